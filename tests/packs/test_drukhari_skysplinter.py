"""Skysplinter Assault."""

import pytest

from engine.attack.mortal_wounds import inflicted
from engine.battle.uses.questions import mortal_wounds
from tests.packs.covers import covers
from tests.packs.raid import TOKENS, embark, raid
from tests.table import unit

FULCRUM = unit("Incubi", leader="Archon", enhancement="Sadistic Fulcrum")


def assault(game, *units, **set_up):
    return raid(game, *units, "Raider", detachment="Skysplinter Assault", **set_up)


def cult(enhancement):
    return unit("Wyches", leader="Succubus", enhancement=enhancement)


def exact_mean(table):
    """Of the mortal wounds that the last use rolled for."""
    use = table.battle.uses[-1]
    outcome = table.rules.clause(use.ref).outcomes[0]
    roll = mortal_wounds(table.rules, use, outcome.mortal_wounds, use.enemies[0])
    return sum(wounds * chance for wounds, chance in enumerate(inflicted(roll, "target")))


def disembark(table, name):
    embark(table, name, "Raider")
    table.move(name, "battlefield")


@covers("Rain of Cruelty")
def test_wyches_leaping_from_a_raider_ignore_cover_and_have_lance_for_the_turn(game):
    table = assault(game, "Wyches", at="movement")
    disembark(table, "Wyches")
    pistols = table.mean("Wyches", "Hive Guard", "pistol", cover=True)
    assert pistols == pytest.approx(10 * 2 / 3 * 2 / 3 * 1 / 3)
    blades = table.mean("Wyches", "Hive Guard", "blade", charged=True)
    assert blades == pytest.approx(40 * 2 / 3 * 2 / 6 * 1 / 2)
    table.go(1, 1, "command")
    assert not table.weapon("Wyches", "blade").abilities


@covers("Phantasmal Smoke")
def test_phantasmal_smoke_gives_cover_only_beside_a_transport(game):
    table = assault(game, cult("Phantasmal Smoke"))
    shots = "Termagants", "Wyches", "fleshborer"
    assert table.mean(*shots) == pytest.approx(10 * 1 / 2 * 2 / 3 * 5 / 6)
    table.mark("Wyches", "near a transport")
    assert table.mean(*shots) == pytest.approx(10 * 1 / 3 * 2 / 3 * 5 / 6)


@covers("Sadistic Fulcrum")
def test_empowering_the_fulcrum_while_shooting_lets_a_raider_re_roll_hits(game):
    table = assault(game, FULCRUM, at="fight", tokens=2)
    table.use("Empower", "Incubi")
    assert "Sadistic Fulcrum" not in table.offered()
    table.go(2, 0, "shooting")
    table.use("Empower", "Incubi")
    table.use("Sadistic Fulcrum", "Raider")
    assert table.mean("Raider", "Termagants", "lance") == pytest.approx(8 / 9 * 5 / 6)


@covers("Spiteful Raider")
def test_a_spiteful_raider_gains_a_second_token_for_a_melee_kill_on_an_objective(game):
    table = assault(game, cult("Spiteful Raider"), at="shooting", tokens=0)
    table.mark("Termagants", "on an objective")
    table.mark("Hive Guard", "on an objective")
    table.kill("Termagants", by="Wyches")
    assert table.counter(TOKENS) == 1
    table.go(1, 0, "fight")
    table.kill("Hive Guard", by="Wyches")
    assert table.counter(TOKENS) == 1 + 2
    table.kill("Tyrannofex", by="Wyches")
    assert table.counter(TOKENS) == 3 + 1
    table.use("Spiteful Raider")
    assert table.counter(TOKENS) == 5


def test_a_nightmare_shroud_notes_its_safety_only_after_disembarking(game):
    table = assault(game, cult("Nightmare Shroud"), at="movement")
    assert "Nightmare Shroud" not in table.notes("Wyches")
    disembark(table, "Wyches")
    assert "Nightmare Shroud" in table.notes("Wyches")


@covers("Night Shield")
def test_a_night_shield_gives_a_raider_a_four_up_save_for_the_phase(game):
    table = assault(game, at="shooting", turn=1)
    table.use("Night Shield", "Raider")
    assert table.stat("Raider", "InSv") == 4
    table.next()
    assert table.stat("Raider", "InSv") == 6


@covers("Skyborne Annihilation")
def test_skyborne_annihilation_sustains_twice_for_kabalites_and_once_for_wyches(game):
    for name, gun, shots, extra in (
        ("Kabalite Warriors", "rifle", 20, 2),
        ("Wyches", "pistol", 10, 1),
    ):
        table = assault(game, name, at="shooting")
        assert "Skyborne Annihilation" not in table.offered()
        disembark(table, name)
        table.use("Skyborne Annihilation", name)
        hits = shots * (4 / 6 + extra / 6)
        assert table.mean(name, "Hive Guard", gun) == pytest.approx(hits * 2 / 3 * 1 / 3)


@covers("Vicious Blades")
def test_vicious_blades_need_passengers_and_deal_mortal_wounds(game):
    # Ten dice at 5+, less what the cap of six takes from seven to ten successes.
    capped = 10 / 3 - (120 * 8 + 2 * 45 * 4 + 3 * 10 * 2 + 4) / 3**10
    for name, mean in (("Wyches", capped), ("Wracks", 5 * 3 / 6)):
        table = assault(game, name, at="fight")
        assert "Vicious Blades" not in table.offered()
        embark(table, name, "Raider")
        table.use("Vicious Blades", "Raider", enemies=["Termagants"], answers=[3])
        assert table.models("Termagants") == 7
        assert exact_mean(table) == pytest.approx(mean)


@covers("Wraithlike Retreat")
def test_retreating_incubi_must_embark_but_wyches_need_not(game):
    table = assault(game, "Incubi", "Wyches", at="fight")
    table.use("Wraithlike Retreat", "Incubi", "Raider", options=["Embark"])
    assert table.has("Incubi", "embarked")
    assert table.has("Raider", "has passengers")
    table.go(1, 1, "fight")
    table.use("Wraithlike Retreat", "Wyches", options=["Stay on foot"])
    assert table.has("Wyches", "on the battlefield")


def test_incubi_that_retreat_with_no_transport_get_a_warning(game):
    for option, warning in (
        ("Embark", "It needs a Transport to embark in"),
        ("Stay on foot", "Incubi is not a unit that it can pick"),
    ):
        table = assault(game, "Incubi", at="fight")
        result = table.use("Wraithlike Retreat", "Incubi", options=[option], warned=True)
        assert list(result.warnings) == [warning]


@covers("Wraithlike Retreat")
def test_retreating_wyches_may_embark_too(game):
    table = assault(game, "Wyches", at="fight")
    table.use("Wraithlike Retreat", "Wyches", "Raider", options=["Embark"])
    assert table.unit("Wyches").transport == table.id("Raider")


@covers("Wraithlike Retreat")
def test_a_retreat_from_combat_is_a_fall_back_that_enemy_wyches_punish(game):
    for engaged in (True, False):
        table = assault(game, "Incubi", at="fight", enemy=game.army("Drukhari", "Wyches"))
        table.mark("Incubi", "engaged", on=engaged)
        table.use("Wraithlike Retreat", "Incubi", "Raider", options=["Embark"])
        assert ("No Escape" in table.offered(1)) == engaged


def test_wraithlike_retreat_does_not_target_the_transport(game):
    table = assault(game, "Incubi", at="fight")
    table.mark("Raider", "battle-shocked")
    table.use("Wraithlike Retreat", "Incubi", "Raider", options=["Embark"])
    assert table.has("Incubi", "embarked")


@covers("Sadistic Fulcrum")
def test_the_fulcrum_reaches_guns_fired_from_the_raiders_deck(game):
    table = assault(game, FULCRUM, "Kabalite Warriors", at="shooting", tokens=1)
    embark(table, "Kabalite Warriors", "Raider")
    plain = table.mean("Kabalite Warriors", "Hive Guard", "rifle")
    table.use("Empower", "Incubi")
    table.use("Sadistic Fulcrum", "Raider")
    # Hitting on 3+, a re-roll adds a third.
    assert table.mean("Kabalite Warriors", "Hive Guard", "rifle") == pytest.approx(plain * 4 / 3)


@covers("Vicious Blades")
def test_vicious_blades_of_mixed_passengers_roll_against_two_numbers(game):
    table = assault(game, "Wracks", "Haemonculus", at="fight")
    embark(table, "Wracks", "Raider")
    embark(table, "Haemonculus", "Raider")
    table.use("Vicious Blades", "Raider", enemies=["Termagants"], answers=[2])
    assert table.models("Termagants") == 8
    assert exact_mean(table) == pytest.approx(5 * 3 / 6 + 2 / 6)


@covers("Eviscerating Fly-by")
def test_cluster_caltrops_re_roll_one_fly_by_die(game):
    table = assault(game, unit("Reavers", carrying=["Cluster caltrops"]), at="movement")
    table.use("Eviscerating Fly-by", enemies=["Termagants"])
    # One of the three dice fails seven times in eight, and its re-roll is a 4+ again.
    assert exact_mean(table) == pytest.approx(3 / 2 + 7 / 8 * 1 / 2)
