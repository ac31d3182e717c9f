"""Cavalcade of Chaos, Lords of the Warp and Warptide."""

import pytest

from engine.effects.attack.targeting import shooting_objections
from tests.packs.covers import covers
from tests.packs.daemons import HITS, abilities, force_escape, may_charge, shot
from tests.packs.raid import forced_tests, incursion, mean_mortal_wounds
from tests.table import unit


def cavalcade(game, *units, **set_up):
    return incursion(game, *units, detachment="Cavalcade of Chaos", **set_up)


def lords(game, *units, **set_up):
    return incursion(game, *units, detachment="Lords of the Warp", **set_up)


def tide(game, *units, **set_up):
    return incursion(game, *units, detachment="Warptide", **set_up)


@covers("Unholy Avalanche")
def test_mounted_daemons_shoot_and_charge_after_falling_back(game):
    table = cavalcade(game, "Skull Cannon", "Fiends", at="charge")
    assert [may_charge(table, name, "fell back") for name in ("a1", "a2")] == [True, False]
    assert not shooting_objections(table.rules, "a1")


@covers("Apocalyptic Steeds (Upgrade)")
def test_apocalyptic_steeds_speed_the_whole_unit(game):
    table = cavalcade(game, unit("Seekers", enhancement="Apocalyptic Steeds (Upgrade)"), "Seekers")
    assert [table.stat(name, "M", model=4) for name in ("a1", "a2")] == [14 + 1, 14]


@covers("From Beyond the Veil")
def test_riders_arrive_in_the_first_round(game):
    table = cavalcade(game, "Seekers", at="movement")
    table.move("Seekers", "reserves")
    table.use("From Beyond the Veil", "Seekers")
    assert table.unit("Seekers").location == "battlefield"
    assert table.has("Seekers", "on the battlefield")
    assert not table.last.warnings


@covers("Inescapable Manifestations")
def test_escaping_from_riders_is_worse_when_shocked_and_for_monsters(game):
    rule = "Inescapable Manifestations"
    table = cavalcade(game, "Seekers")
    table.mark("Seekers", "engaged")
    cases = (
        ("Termagants", False, 10 * 2 / 6),
        ("Tyrannofex", False, 3 * 2 / 6),
        ("Termagants", True, 10 * 3 / 6),
        ("Tyrannofex", True, 3 * 3 / 6),
    )
    for turn, (name, shocked, mean) in enumerate(cases, 1):
        table.go(turn, 1, "movement")
        table.mark(name, "battle-shocked", on=shocked)
        assert force_escape(table, rule, name) == pytest.approx(mean)
        assert forced_tests(table) == ({} if shocked else {name: 0})


@covers("Warp-riders")
def test_warp_riders_are_mobile_for_the_phase(game):
    table = cavalcade(game, "Seekers", at="movement")
    table.use("Warp-riders", "Seekers")
    assert table.has("Seekers", "MOBILE")
    table.next()
    assert not table.has("Seekers", "MOBILE")


@covers("Loci of Power")
def test_heralds_are_loci_and_their_bodyguards_and_monsters_are_not(game):
    table = lords(game, unit("Bloodletters", leader="Bloodmaster"), "Skarbrand")
    models = (("a1", 10), ("a1", 0), ("a2", 0))
    lines = [
        (table.stat(name, "Ld", model), table.stat(name, "OC", model)) for name, model in models
    ]
    assert lines == [(7 - 1, 1 + 1), (7, 2), (6, 5)]


@covers("Swollen with Power (Upgrade)")
def test_a_swollen_herald_has_two_more_wounds(game):
    swollen = unit("Bloodletters", leader="Bloodmaster", enhancement="Swollen with Power (Upgrade)")
    assert lords(game, swollen).wounds("a1") == 10 + 4 + 2


@covers("Bilious Blessing")
def test_a_bilious_blessing_rolls_seven_dice(game):
    table = lords(game, "Poxbringer", at="shooting")
    table.use("Bilious Blessing", "Poxbringer", enemies=["Termagants"], answers=[4])
    assert (table.models("Termagants"), mean_mortal_wounds(table, "Bilious Blessing")) == (6, 7 / 2)


@covers("Call to Murder")
def test_the_call_to_murder_needs_a_charge(game):
    table = lords(game, unit("Bloodletters", leader="Bloodmaster"), at="fight")
    assert "Call to Murder" not in table.offered()
    table.mark("a1", "charged")
    table.use("Call to Murder", "a1")
    assert table.weapon("a1", "hellblade").A == "3"


@covers("Carnival of Excess")
def test_the_carnival_gives_fights_first(game):
    table = lords(game, "Tormentbringer", at="fight")
    table.use("Carnival of Excess", "a1")
    assert table.has("a1", "fights first")


@covers("Skirling Magicks")
def test_skirling_magicks_make_guns_lethal(game):
    table = lords(game, unit("Pink Horrors", leader="Fluxmaster"), at="shooting")
    table.use("Skirling Magicks", "a1")
    assert "Lethal Hits" in abilities(table, "a1", "pink flames") - abilities(table, "a1", "claws")


@covers("Shudderblink")
def test_battleline_advance_and_then_shoot_and_charge(game):
    table = tide(game, "Pink Horrors", "Flamers", at="charge")
    assert "Assault" not in abilities(table, "a1", "pink flames")
    assert [may_charge(table, name, "advanced") for name in ("a1", "a2")] == [True, False]
    assert "Assault" in abilities(table, "a1", "pink flames")


@covers("Bane-forged Weapons (Upgrade)")
def test_bane_forged_weapons_add_strength(game):
    table = tide(game, unit("Bloodletters", enhancement="Bane-forged Weapons (Upgrade)"))
    assert table.weapon("a1", "hellblade").S == 5 + 1


@covers("Soul-hungry Slaughterers (Upgrade)")
def test_the_soul_hungry_fire_overwatch_and_intervene_for_a_cp_less(game):
    hungry = unit("Pink Horrors", enhancement="Soul-hungry Slaughterers (Upgrade)")
    table = tide(game, hungry, at="movement", turn=1)
    table.use("Fire Overwatch", "a1")
    table.go(1, 1, "charge")
    table.use("Heroic Intervention", "a1", options=["Into the Fray"])
    assert table.counter("CP") == 5 - 0 - 1


@covers("Daemonic Infestation")
def test_an_infestation_heals_the_hurt_and_then_returns_the_dead(game):
    table = tide(game, "Plaguebearers")
    table.wound("a1", 5)
    table.use("Daemonic Infestation", "a1")
    assert (table.models("a1"), table.wounds("a1")) == (9, 18)


@covers("Incorporeal Entities")
def test_incorporeal_entities_are_harder_to_wound_only_with_stronger_guns(game):
    table = tide(game, "Bloodletters", "Plaguebearers")
    # S5 would wound T4 on 3+, and wounds T5 on 4+.
    for turn, name in enumerate(("Bloodletters", "Plaguebearers"), 1):
        table.go(turn, 1, "shooting")
        table.use("Incorporeal Entities", name)
        assert shot(table, name) == pytest.approx(HITS / 2 * 2 / 3)


def test_a_monster_with_a_bodyguard_escapes_riders_as_infantry_do(game):
    rule = "Inescapable Manifestations"
    guarded = game.army("Tyranids", unit("Tyrant Guard", leader="Hive Tyrant"))
    table = cavalcade(game, "Seekers", enemy=guarded, at="movement", turn=1)
    table.mark("Seekers", "engaged")
    assert force_escape(table, rule, "b1") == pytest.approx(4 * 2 / 6)
