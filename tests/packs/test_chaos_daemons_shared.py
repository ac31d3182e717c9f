"""Abilities that daemons of several gods have, each on every datasheet."""

import pytest

from tests.packs.covers import covers
from tests.packs.daemons import force_escape
from tests.packs.raid import forced_tests, incursion, mean_mortal_wounds
from tests.table import unit

MUSICAL = (
    "Bloodcrushers",
    "Bloodletters",
    "Daemonettes",
    "Pink Horrors",
    "Plague Drones",
    "Plaguebearers",
    "Seekers",
)


@covers("Daemonic Icon", "Instrument of Chaos")
def test_an_icon_and_an_instrument_help_the_whole_unit_that_carries_them(game):
    gear = ("Daemonic Icon", "Instrument of Chaos")
    table = incursion(game, *(unit(name, carrying=gear) for name in MUSICAL), "Bloodletters")
    found = [(table.stat(u.id, "Ld", model=2), table.charge(u.id)[0]) for u in table.battle.army(0)]
    assert found == [(6, 1)] * len(MUSICAL) + [(7, 0)]


@covers("Bane of Cowards", "Soporific Musk")
def test_infantry_that_flee_make_a_desperate_escape_and_monsters_do_not(game):
    for name, rule in (("Bloodletters", "Bane of Cowards"), ("Fiends", "Soporific Musk")):
        table = incursion(game, name, name, at="movement", turn=1)
        table.mark("a2", "engaged")
        table.mark("Tyrannofex", "fell back")
        assert rule not in table.offered()
        table.mark("Termagants", "fell back")
        assert table.offered().count(rule) == 1
        # Ten hazard rolls, each failed on a 1 or 2.
        assert mean_mortal_wounds(table, rule) == pytest.approx(10 * 2 / 6)
        table.use(rule, answers=[4])
        assert (table.models("Termagants"), forced_tests(table)) == (6, {"Termagants": 0})
        table.mark("Hive Guard", "battle-shocked", "fell back")
        assert mean_mortal_wounds(table, rule) == pytest.approx(6 * 3 / 6)


@covers("Fortification")
def test_an_enemy_at_a_fortification_is_shot_at_minus_one_but_not_by_pistols(game):
    for building in ("Skull Altar", "Feculent Gnarlmaw"):
        table = incursion(game, building, "Soul Grinder", "Pink Horrors")
        table.mark("Termagants", "at a fortification")
        # Three shots, now at 4+, wound on 2+ and are saved on a 6.
        assert table.mean("Soul Grinder", "Termagants", "harvester") == pytest.approx(
            3 / 2 * 5 / 6 * 5 / 6
        )
        assert not table.scenario("Pink Horrors", "Termagants", "flames").weapons[0].modifiers


@covers("Fortification")
def test_a_shocked_unit_leaves_a_fortification_without_a_desperate_escape(game):
    for building in ("Skull Altar", "Feculent Gnarlmaw"):
        table = incursion(game, building, at="movement", turn=1)
        table.mark("Termagants", "at a fortification")
        assert not table.mark("Termagants", "battle-shocked", "fell back").warnings
        assert table.mark("Hive Guard", "battle-shocked", "fell back").warnings


ESCAPES = {
    "Bane of Cowards": "Bloodletters",
    "Soporific Musk": "Fiends",
    "Inescapable Manifestations": "Seekers",
}


def surrounded(game, **set_up):
    table = incursion(
        game, *ESCAPES.values(), detachment="Cavalcade of Chaos", at="movement", turn=1, **set_up
    )
    for name in ESCAPES.values():
        table.mark(name, "engaged")
    return table


def test_nobody_falls_back_from_unengaged_bloodletters_or_fiends(game):
    table = incursion(game, "Bloodletters", "Fiends", at="movement", turn=1)
    table.mark("Termagants", "fell back")
    assert not set(ESCAPES) & set(table.offered())


@covers(*ESCAPES)
def test_a_unit_that_flees_two_kinds_of_daemon_rolls_once_at_both_penalties(game):
    bane, musk, riders = ESCAPES
    for rules in ((bane, musk), (musk, riders), (riders, bane), (riders, musk), (musk, bane)):
        table = surrounded(game)
        table.mark("Termagants", "fell back")
        means = [force_escape(table, rule, "Termagants") for rule in rules]
        assert (sum(means), len(table.battle.forced_tests)) == (pytest.approx(10 * 2 / 6), 1)
        table = surrounded(game)
        table.mark("Termagants", "battle-shocked", "fell back")
        # At -2, a die fails on 1-4.
        means = [force_escape(table, rule, "Termagants") for rule in rules]
        assert (sum(means), len(table.battle.forced_tests)) == (pytest.approx(10 * 4 / 6), 1)


@covers(*ESCAPES)
def test_the_second_penalty_is_for_a_unit_that_was_shocked_before_it_fled(game):
    bane, musk, riders = ESCAPES
    for first, second in ((bane, musk), (musk, bane), (bane, riders)):
        for shocked in (False, True):
            table = surrounded(game)
            table.mark("Termagants", *["battle-shocked"] * shocked, "fell back")
            force_escape(table, first, "Termagants")
            table.test("Termagants", passed=False)
            assert force_escape(table, second, "Termagants") == pytest.approx(shocked * 10 / 6)
            assert not forced_tests(table)


@covers(*ESCAPES)
def test_a_shocked_unit_that_flees_three_kinds_of_daemon_takes_all_three_penalties(game):
    table = surrounded(game)
    table.mark("Termagants", "battle-shocked", "fell back")
    means = []
    for rule in ESCAPES:
        means.append(force_escape(table, rule, "Termagants"))
        if forced_tests(table):
            table.test("Termagants", passed=True)
    # At -3, a die fails on 1-5.
    assert sum(means) == pytest.approx(10 * 5 / 6)


def test_a_unit_that_flees_bloodletters_and_a_world_eaters_champion_rolls_once(game):
    army = game.army(
        "World Eaters",
        "Master of Executions",
        unit("Bloodletters", faction="Chaos Daemons"),
        detachment="Vessels of Wrath",
    )
    table = game.table(army, game.army("Tyranids", "Termagants"), cp=5)
    table.go(1, 1, "movement")
    for name in ("a1", "a2"):
        table.mark(name, "engaged")
    table.mark("Termagants", "fell back")
    table.use("Punish the Craven", "a1", enemies=["Termagants"])
    assert force_escape(table, "Bane of Cowards", "Termagants") == 0
    assert len(table.battle.forced_tests) == 1


def test_a_defiler_passes_the_escape_that_riders_force_and_still_tests(game):
    table = surrounded(game, enemy=game.army("Death Guard", "Defiler"))
    assert force_escape(table, "Inescapable Manifestations", "Defiler") == 0
    assert forced_tests(table) == {"Defiler": 0}


def test_a_fortification_gives_cover_to_the_enemy_too(game):
    table = incursion(game, "Skull Altar", "Feculent Gnarlmaw", at="shooting")
    assert {"Cover", "Diseased Cover"} <= set(table.offered())


def test_warp_stalkers_lose_nothing_to_the_bane_of_cowards(game):
    enemy = game.army("World Eaters", "Eightbound", detachment="Possessed Slaughterband")
    table = surrounded(game, enemy=enemy)
    table.use("Warp Stalkers", "Eightbound", side=1)
    table.mark("Eightbound", "fell back")
    for rule in ("Bane of Cowards", "Soporific Musk"):
        assert force_escape(table, rule, "Eightbound") == 0
