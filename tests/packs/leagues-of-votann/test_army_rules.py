import pytest

from tests.packs.kit import BETTER, PLAIN, THEM, US, army_rule

YP = "Yield Points"


def oathband(sketch, *written, points=0):
    table = sketch(*written, faction="Leagues of Votann", mine=("Squad", "Wagon"))
    table.stock(YP, points)
    return table


def test_objectives_yield_points_in_both_command_phases_and_most_from_round_2(sketch):
    table = oathband(sketch)
    table.hold(Home=US, Left=US, Right=US, Away=THEM)
    table.go(2, US, "command")
    assert table.counter(YP) == 2
    table.next()
    assert table.counter(YP) == 6


def test_the_points_just_gained_count_toward_fortify_takeover(sketch):
    for points, may_reroll in ((5, True), (6, False)):
        table = oathband(sketch, points=points)
        table.hold(Home=US, Away=THEM)
        table.next()
        assert table.charge("Squad")[1] == may_reroll


def test_the_army_changes_only_as_its_own_command_phase_ends(sketch):
    table = oathband(sketch, points=7)
    table.next()
    table.stock(YP, 0)
    table.go(1, THEM, "movement")
    assert not table.charge("Squad")[1]
    table.go(2, US, "movement")
    assert table.charge("Squad")[1]


def test_hostile_acquisition_aims_at_enemies_on_objectives(sketch):
    table = oathband(sketch)
    table.mark("Squad", "on own objective")
    assert table.shots() == PLAIN
    table.mark("Horde", "on an objective")
    assert table.shots() == table.blows() == BETTER


def test_fortify_takeover_aims_from_objectives_of_its_own(sketch):
    table = oathband(sketch, points=7)
    table.next()
    table.mark("Horde", "on an objective")
    assert table.shots() == PLAIN
    table.mark("Squad", "on own objective")
    assert table.shots() == BETTER


def test_fortify_takeover_blunts_stronger_attacks_but_not_for_vehicles(sketch):
    strength_9 = army_rule("effect = [{ attacking = { strength = 5 } }]", side=THEM)
    table = oathband(sketch, strength_9, points=7)
    assert table.shot_at() == pytest.approx(10 / 4 * 5 / 6)
    table.next()
    assert table.shot_at() == table.shot_at("Wagon") == pytest.approx(10 / 4 * 4 / 6)
