"""Shadow Legion."""

import pytest

from engine.effects.attack.targeting import shooting_objections
from tests.packs.covers import covers
from tests.packs.daemons import HITS, abilities, clawed, may_charge, shot
from tests.packs.raid import forced_tests, incursion, mean_mortal_wounds
from tests.table import unit

MARINES = unit("Legionaries", faction="Chaos Space Marines")


def legion(game, *units, **set_up):
    return incursion(game, *units, detachment="Shadow Legion", **set_up)


@covers("Thralls of the First Prince")
def test_all_join_the_legion_and_those_of_no_god_are_undivided(game):
    table = legion(game, "Be’lakor", MARINES, "Fiends")
    found = [(table.has(u, "SHADOW LEGION"), table.has(u, "UNDIVIDED")) for u in ("a1", "a2", "a3")]
    assert found == [(True, True), (True, True), (True, False)]


@covers("First Prince of Chaos")
def test_each_gods_daemons_have_their_own_gift(game):
    table = legion(game, "Flesh Hounds", "Pink Horrors", "Nurglings", "Daemonettes", at="charge")
    assert [may_charge(table, name, "advanced") for name in ("a1", "a4")] == [True, False]
    assert not shooting_objections(table.rules, "a1")
    assert [shot(table, "a2"), clawed(table, "a2")] == pytest.approx(
        [10 / 3 * 2 / 3 / 2, 10 / 3 / 2 / 2]
    )
    # S5 would wound T3 on 3+; S3 is no stronger.
    assert [shot(table, "a3"), clawed(table, "a3")] == pytest.approx([HITS / 2 * 2 / 3] * 2)
    assert table.notes("Daemonettes") == ["Shadow’s Caress"]


@covers("First Prince of Chaos")
def test_a_failed_dark_pact_costs_wounds_and_still_gives_its_ability(game):
    table = legion(game, MARINES)
    for turn, ability in ((1, "Lethal Hits"), (2, "Sustained Hits 1")):
        table.go(turn, 0, "shooting")
        table.use("Dark Pacts", "a1", options=[ability])
        assert abilities(table, "a1", "boltgun") == {ability}
        table.go(turn, 0, "fight")
        table.use("Dark Pacts", "a1", options=[f"{ability}, test failed"], answers=[2])
        assert (abilities(table, "a1", "close combat"), table.wounds("a1")) == (
            {ability},
            10 - 2 * turn,
        )
        assert "Dark Pacts" not in table.offered()


@covers("Fade to Darkness")
def test_a_unit_fades_only_after_a_kill(game):
    table = legion(game, unit("Bloodmaster", enhancement="Fade to Darkness"), at="fight")
    assert "Fade to Darkness" not in table.offered()
    table.kill("Termagants", by="Bloodmaster")
    table.use("Fade to Darkness")
    assert table.unit("Bloodmaster").location == "reserves"


@covers("Malice Made Manifest")
def test_malice_wounds_an_engaged_enemy(game):
    table = legion(game, unit("Bloodmaster", enhancement="Malice Made Manifest"), at="fight")
    table.mark("Bloodmaster", "engaged")
    table.use("Malice Made Manifest", enemies=["Termagants"], answers=[3])
    assert table.models("Termagants") == 7
    assert mean_mortal_wounds(table, "Malice Made Manifest") == pytest.approx((4 * 2 + 3) / 6)


@covers("Mantle of Gloom (Aura)")
def test_the_gloom_takes_control_down_to_nothing(game):
    table = legion(game, unit("Bloodmaster", enhancement="Mantle of Gloom (Aura)"))
    table.mark("Hive Guard", "in the gloom")
    assert [table.stat(name, "OC") for name in ("Hive Guard", "Termagants")] == [1 - 1, 2]


@covers("Binding Shadow")
def test_binding_shadow_takes_daemons_and_marines_but_not_two_of_a_kind(game):
    table = legion(game, "Fiends", MARINES, "Flamers", "Seekers", at="fight", turn=1)
    table.use("Binding Shadow", "Fiends", "Legionaries")
    assert [table.unit(name).location for name in ("a1", "a2")] == ["reserves"] * 2
    table.go(2, 1, "fight")
    table.use("Binding Shadow", "Flamers", "Seekers", warned=True)


@covers("Channelled Wrath")
def test_channelled_wrath_gives_lance_and_khorne_ap_too(game):
    table = legion(game, "Bloodletters", "Fiends")
    for turn, (name, weapon, ap) in enumerate((("a1", "hellblade", -3), ("a2", "claws", -2))):
        table.go(1, turn, "fight")
        table.use("Channelled Wrath", name)
        assert ("Lance" in abilities(table, name, weapon), table.weapon(name, weapon).AP) == (
            True,
            ap,
        )


@covers("Death Denied")
def test_death_denied_heals_and_returns_a_model_only_for_tzeentch(game):
    table = legion(game, "Fiends", "Flamers")
    table.wound("Fiends", 4 + 3)
    table.wound("Flamers", 3 + 2)
    table.use("Death Denied", "Fiends")
    table.go(2, 0, "command")
    table.use("Death Denied", "Flamers")
    assert [table.wounds(name) for name in ("Fiends", "Flamers")] == [2 * 4, 3 * 3]


@covers("Encroaching Darkness")
def test_units_that_just_arrived_ignore_cover(game):
    table = legion(game, "Soul Grinder", MARINES, at="shooting")
    assert "Encroaching Darkness" not in table.offered()
    for name in ("a1", "a2"):
        table.move(name, "reserves")
        table.move(name, "battlefield")
    table.use("Encroaching Darkness", "a1", "a2")
    assert (
        abilities(table, "a1", "harvester")
        == abilities(table, "a2", "boltgun")
        == {"Ignores Cover"}
    )


@covers("Shade Path")
def test_the_shade_path_shortens_a_charge_and_nurgles_forces_a_test(game):
    table = legion(game, "Fiends", "Nurglings")
    for turn, (name, tests) in enumerate((("Fiends", {}), ("Nurglings", {"Termagants": 0})), 1):
        table.go(turn, 1, "charge")
        table.use("Shade Path", name, enemies=["Termagants"])
        assert (table.charge("Termagants")[0], forced_tests(table)) == (-1, tests)


@covers("Spiteful Demise")
def test_slaaneshs_daemons_die_the_more_spitefully(game):
    for name, mean in (("Nurglings", (2 * 2 + 3) / 6), ("Fiends", (2 * 2 + 3 * 3) / 6)):
        table = legion(game, name, at="fight")
        table.kill(name)
        table.use("Spiteful Demise", enemies=["Termagants"], answers=[3])
        assert mean_mortal_wounds(table, "Spiteful Demise") == pytest.approx(mean)
        assert (table.models("Termagants"), table.counter("CP")) == (7, 4)


@covers("First Prince of Chaos")
def test_only_overwatch_at_slaanesh_is_forbidden(game):
    table = legion(game, "Daemonettes", "Nurglings", at="movement")
    found = [
        shooting_objections(table.rules, table.id("Termagants"), table.id(name), snap)
        for name, snap in (("Daemonettes", True), ("Daemonettes", False), ("Nurglings", True))
    ]
    assert found == [["A rule forbids Overwatch at this target."], [], []]


def test_the_legions_marines_are_reminded_of_deep_strike_from_round_two(game):
    table = legion(game, MARINES, at="movement")
    table.move("a1", "reserves")
    assert "Deep Strike" not in table.offered()
    table.go(2, 0, "movement")
    assert "Deep Strike" in table.offered()


def test_marines_that_fell_back_make_a_pact_only_to_fight(game):
    table = legion(game, MARINES, at="shooting")
    table.mark("a1", "fell back")
    assert "Dark Pacts" not in table.offered()
    table.go(1, 0, "fight")
    assert "Dark Pacts" in table.offered()
