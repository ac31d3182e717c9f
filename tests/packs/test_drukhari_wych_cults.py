"""Spectacle of Spite and Exhibition of Slaughter."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import raid
from tests.table import unit

SPECTACLE, EXHIBITION = "Spectacle of Spite", "Exhibition of Slaughter"
# Wyches hit on 3+ and wound Hive Guard on 6s; with Lethal Hits a 6 to hit wounds by itself.
WOUNDS, LETHAL_WOUNDS = 40 * 4 / 6 * 1 / 6, 40 * (1 / 6 + 3 / 6 * 1 / 6)


def cult(enhancement):
    return unit("Wyches", leader="Succubus", enhancement=enhancement)


def line(table, name):
    blade, pistol = (table.weapon(name, weapon) for weapon in ("blade", "pistol"))
    return {
        **{stat: table.stat(name, stat) for stat in ("M", "T", "Ld")},
        "A": blade.A,
        "WS": blade.skill,
        "S": blade.S,
        "shots": pistol.A,
        "BS": pistol.skill,
        "pistol S": pistol.S,
    }


SOBER = {"M": 8, "T": 3, "Ld": 7, "A": "4", "WS": 3, "S": 3, "shots": "1", "BS": 3, "pistol S": 2}


@covers("Combat Drugs")
def test_each_drug_changes_its_own_numbers_and_no_others(game):
    changes = {
        "Adrenalight": {"A": "5"},
        "Hypex": {"M": 10},
        "Serpentin": {"WS": 2},
        "Painbringer": {"T": 4},
        "Grave Lotus": {"S": 4},
        "Splintermind": {"Ld": 6, "BS": 2},
    }
    for drug, changed in changes.items():
        table = raid(game, "Wyches", detachment=SPECTACLE)
        table.use("Combat Drugs", options=[drug])
        assert line(table, "Wyches") == SOBER | changed


def test_painbringer_and_adrenalight_show_in_the_odds(game):
    table = raid(game, "Wyches", detachment=SPECTACLE)
    table.use("Combat Drugs", options=["Painbringer", "Adrenalight"], at_random=True)
    # S3 against T4, and the Wyches' 4+ invulnerable save in melee.
    assert table.mean("Termagants", "Wyches", "claws") == pytest.approx(10 * 1 / 2 * 1 / 3 * 1 / 2)
    assert table.mean("Wyches", "Hive Guard", "blade") == pytest.approx(50 * 2 / 3 * 1 / 6 * 1 / 2)


def test_a_drug_reaches_only_the_wych_cult_and_wears_off_at_the_next_command_phase(game):
    table = raid(game, "Wyches", "Incubi", detachment=SPECTACLE)
    table.use("Combat Drugs", options=["Hypex"])
    table.go(1, 1, "fight")
    assert (table.stat("Wyches", "M"), table.stat("Incubi", "M")) == (10, 7)
    table.next()
    assert table.stat("Wyches", "M") == 8
    assert "Combat Drugs" in table.offered()


def test_a_drug_cannot_be_picked_twice_but_can_be_rolled_again(game):
    table = raid(game, "Wyches", detachment=SPECTACLE)
    table.use("Combat Drugs", options=["Hypex"])
    table.go(2, 0, "command")
    table.use("Combat Drugs", options=["Hypex", "Painbringer"], at_random=True)
    assert line(table, "Wyches") == SOBER | {"M": 10, "T": 4}
    table.go(3, 0, "command")
    table.use("Combat Drugs", options=["Painbringer"])
    table.go(4, 0, "command")
    table.use("Combat Drugs", options=["Hypex"], warned=True)


def test_pharmacophex_adds_a_drug_for_one_unit_and_a_repeat_adds_nothing(game):
    table = raid(game, cult("Pharmacophex"), "Wyches", detachment=SPECTACLE)
    table.use("Combat Drugs", options=["Hypex"])
    table.use("Pharmacophex", options=["Painbringer"], at_random=True)
    assert line(table, "a1") == SOBER | {"M": 10, "T": 4}
    assert line(table, "a2") == SOBER | {"M": 10}
    table.go(2, 0, "command")
    table.use("Combat Drugs", options=["Adrenalight"])
    table.use("Pharmacophex", options=["Adrenalight"], at_random=True)
    assert line(table, "a1") == SOBER | {"A": "5"}


@covers("Chronoshard")
def test_the_chronoshard_gives_fights_first_for_one_phase_of_the_battle(game):
    table = raid(game, cult("Chronoshard"), detachment=SPECTACLE, at="fight")
    table.use("Chronoshard")
    assert table.has("Wyches", "fights first")
    table.go(1, 1, "fight")
    assert not table.has("Wyches", "fights first")
    assert "Chronoshard" not in table.offered()


@covers("Morghenna’s Curse")
def test_morghennas_curse_sharpens_her_glaive_and_not_their_blades(game):
    table = raid(game, cult("Morghenna’s Curse"), detachment=SPECTACLE)
    glaive, blade = (table.weapon("Wyches", name) for name in ("glaive", "blade"))
    assert (glaive.AP, glaive.D, blade.AP, blade.D) == (-3, "2", -1, "1")


@covers("Acrobatic Display")
def test_acrobatic_display_gives_a_five_up_save_for_the_phase_in_either_detachment(game):
    for detachment in (SPECTACLE, EXHIBITION):
        table = raid(game, "Wyches", detachment=detachment, at="shooting", turn=1)
        table.use("Acrobatic Display", "Wyches")
        assert table.counter("CP") == 4
        assert table.mean("Termagants", "Wyches", "fleshborer") == pytest.approx(
            10 / 2 * 2 / 3 * 4 / 6
        )
        table.next()
        assert table.mean("Termagants", "Wyches", "fleshborer") == pytest.approx(
            10 / 2 * 2 / 3 * 5 / 6
        )


@covers("Deadly Debut")
def test_deadly_debut_gives_charging_wyches_lethal_hits_and_ap(game):
    table = raid(game, "Wyches", detachment=SPECTACLE, at="fight")
    assert "Deadly Debut" not in table.offered()
    table.mark("Wyches", "charged")
    table.use("Deadly Debut", "Wyches")
    assert table.mean("Wyches", "Hive Guard", "blade") == pytest.approx(LETHAL_WOUNDS * 2 / 3)


def test_deadly_debut_gives_other_units_no_ap(game):
    table = raid(game, "Incubi", detachment=SPECTACLE, at="fight")
    table.mark("Incubi", "charged")
    table.use("Deadly Debut", "Incubi")
    klaive = table.weapon("Incubi", "klaive")
    assert (klaive.abilities, klaive.AP) == (("Lethal Hits",), -2)


@covers("Feigned Weakness")
def test_feigned_weakness_lets_a_unit_that_fell_back_shoot_and_charge(game):
    table = raid(game, "Incubi", detachment=SPECTACLE, at="movement")
    assert "Feigned Weakness" not in table.offered()
    table.mark("Incubi", "fell back")
    table.use("Feigned Weakness", "Incubi")
    table.go(1, 0, "charge")
    assert table.has("Incubi", "may shoot after falling back")
    assert not table.mark("Incubi", "charged").warnings
    table.go(1, 1, "command")
    assert not table.has("Incubi", "may charge after falling back")


@covers("Preternatural Agility")
def test_preternatural_agility_shrugs_off_soulrot_for_the_phase_and_keeps_hypex(game):
    guard = game.army("Death Guard", "Plague Marines")
    table = raid(game, "Wyches", detachment=SPECTACLE, enemy=guard)
    table.use("Plague", options=["Scabrous Soulrot"], side=1)
    table.use("Combat Drugs", options=["Hypex"])
    table.next()
    table.mark("Wyches", "afflicted")
    assert table.stat("Wyches", "M") == 8 + 2 - 1
    table.use("Preternatural Agility", "Wyches")
    assert table.stat("Wyches", "M") == 8 + 2
    table.next()
    assert table.stat("Wyches", "M") == 8 + 2 - 1
    assert "Preternatural Agility" in table.notes("Wyches")


@covers("Preternatural Agility")
def test_hellions_made_agile_in_reserves_land_and_charge_through_models(game):
    table = raid(game, "Hellions", detachment=SPECTACLE)
    table.move("Hellions", "reserves")
    table.go(2, 0, "movement")
    table.use("Preternatural Agility", "Hellions")
    table.move("Hellions", "battlefield")
    table.go(2, 0, "charge")
    assert "Preternatural Agility" in table.notes("Hellions")


def test_berserk_fugue_costs_two_and_leaves_a_note_for_the_phase(game):
    table = raid(game, "Wyches", detachment=SPECTACLE, at="fight")
    table.use("Berserk Fugue", "Wyches")
    assert (table.counter("CP"), table.notes("Wyches")) == (3, ["Berserk Fugue"])
    table.next()
    assert not table.notes("Wyches")


def test_only_an_unengaged_wych_cult_unit_can_charge_an_enemy_that_fell_back(game):
    table = raid(game, "Wyches", "Incubi", detachment=SPECTACLE, at="movement", turn=1)
    assert "A Challenge Met" not in table.offered()
    table.mark("Termagants", "fell back")
    assert "A Challenge Met" in table.offered()
    table.mark("Wyches", "engaged")
    assert "A Challenge Met" not in table.offered()


@covers("Exacting Cruelty")
def test_exacting_cruelty_gives_lethal_hits_against_infantry_but_not_monsters(game):
    table = raid(game, "Wyches", "Incubi", detachment=EXHIBITION)
    assert table.mean("Wyches", "Hive Guard", "blade") == pytest.approx(LETHAL_WOUNDS * 1 / 2)
    # The Tyrannofex is also wounded on 6s, and saves on 3+ after AP.
    assert table.mean("Wyches", "Tyrannofex", "blade") == pytest.approx(WOUNDS * 1 / 3)
    assert not table.weapon("Incubi", "klaive").abilities


@covers("Planned Strikes")
def test_planned_strikes_give_lethal_hits_against_a_monster(game):
    table = raid(game, "Wyches", detachment=EXHIBITION, at="fight")
    table.use("Planned Strikes", "Wyches")
    assert table.mean("Wyches", "Tyrannofex", "blade") == pytest.approx(LETHAL_WOUNDS * 1 / 3)


@covers("Hyperstimm Trafficker")
def test_hyperstimms_toughen_the_whole_unit(game):
    table = raid(game, cult("Hyperstimm Trafficker"), "Wyches", detachment=EXHIBITION)
    assert [table.stat("a1", "T", model) for model in (0, 10)] == [4, 4]
    assert table.stat("a2", "T") == 3


@covers("Sculpting the Stage")
def test_sculpting_the_stage_lets_advancing_wyches_start_an_action(game):
    table = raid(game, "Wyches", "Wyches", detachment=EXHIBITION, at="movement")
    table.use("Sculpting the Stage", "a1")
    table.mark("a1", "advanced")
    table.mark("a2", "advanced")
    table.next()
    assert not table.mark("a1", "performing an action").warnings
    assert table.mark("a2", "performing an action").warnings
