"""The overlays and maps, against the exact geometry and against odds worked by hand."""

import random

import numpy as np
import pytest
from shapely import Point

from engine.board.bases import Base
from engine.board.battle.facts import position_of, squad_of
from engine.board.battle.moving import spots
from engine.board.battle.setting_up import deploy
from engine.board.maps.damage import damage_map
from engine.board.maps.danger import danger_map
from engine.board.maps.fields import reach_field, reserves_ground, sight_field
from engine.board.position import Squad
from engine.board.sight import sight
from engine.effects.in_force import InForce
from models.battle import actions as do
from models.board.actions import SetLayout
from tests.boards import lay, put, ruin
from tests.packs.kit import THEM, US, Sketch, ability

MOVING = 1, US, "movement"


@pytest.fixture
def sketch(library):
    return Sketch(library)


def finished(work, table, name, step=1):
    rules = InForce(table.battle)
    *_, found = work(rules, spots(rules, table.id(name), step=step))
    return lambda *point: found.outlooks[found.spots.nearest(point)]


def test_the_field_of_view_agrees_with_exact_sight(sketch, library):
    table, rng = sketch(mine=["Brutes"]), random.Random(1)
    table.do(SetLayout(library.layouts()[20]))
    put(table, "Brutes", 29, 14)
    rules = InForce(table.battle)
    field, squad = sight_field(rules, [table.id("Brutes")]), squad_of(rules, table.id("Brutes"))
    terrain, agreed, seen = position_of(rules).terrain, 0, 0
    points = np.array([(rng.randrange(240), rng.randrange(176)) for _ in range(250)]) / 4 + 0.125
    points = points[~(terrain.on_top(points) & terrain.is_dense).any(axis=1)]
    for point in points:
        exact = sight(
            terrain, squad, Squad("dot", THEM, (Base(*point, 0.002, 0.002),))
        ).visible.any()
        agreed, seen = agreed + (exact == (field.at(point) > 0)), seen + exact
    assert agreed >= 0.98 * len(points)
    assert 30 < seen < 200


def test_a_hidden_unit_is_seen_only_from_near(sketch):
    table = lay(sketch(mine=["Hero"]), ruin("Ruin", 5, 15, 15, 25))
    put(table, "Hero", 10, 20)
    field = sight_field(InForce(table.battle), [table.id("Hero")], seen_from=True)
    assert (field.at((25.2, 20)), field.at((25.8, 20))) == (1, 0)


def test_reach_goes_round_walls_and_fades_with_the_dice(sketch):
    table = lay(sketch(mine=["Wagon"], at=MOVING), ruin("Ruin", 14, 5, 16, 35, (14.5, 5, 15, 35)))
    put(table, "Wagon", 10, 20)
    move, advance, charge = (
        reach_field(InForce(table.battle), [table.id("Wagon")], kind)
        for kind in ("move", "advance", "charge")
    )
    # Its edge begins 2" from its middle, and it moves 12".
    assert (move.at((10, 33.3)), move.at((10, 34.8)), move.at((19, 20))) == (1, 0, 0)
    assert advance.at((10.2, 37.7)) == pytest.approx(3 / 6, abs=0.01)
    assert charge.at((10.2, 41.7)) == pytest.approx(15 / 36, abs=0.01)


def test_where_reserves_arrive(sketch):
    table = lay(sketch(mine=["Hero"], theirs=["Boss"], at=MOVING))
    put(table, "Boss", 30, 3)
    table.move("Hero", "reserves")
    ((names, ground),) = reserves_ground(InForce(table.battle), US)
    points = (20, 3), (23, 3), (20, 7), (55, 3)
    assert (names, [ground.contains(Point(p)) for p in points]) == (
        ["Hero"],
        [True, False, False, False],
    )


def test_danger_by_range_and_by_the_charge(sketch):
    table = lay(sketch(mine=["Wagon"], theirs=["Brutes"], at=MOVING))
    put(table, "Wagon", 20, 20)
    put(table, "Brutes", 45, 20, step=(1.1, 0))
    at = finished(danger_map, table, "Wagon")
    # After its 6" move the gap is 36.5" less the spot's x. One attack in 24 wounds T8 unsaved.
    assert (at(12, 20).wounds, at(13, 20).wounds) == (0, pytest.approx(3 / 24))
    assert at(29, 20).wounds == pytest.approx(3 / 24 + 15 / 36 * 3 / 24)
    assert [blow.how for blow in at(29, 20).blows] == ['within 24"', "charge 8+ (42%)"]
    assert at(13, 20).points == pytest.approx(10 * 3 / 24)


def test_danger_knows_walls_hiding_and_where_the_enemy_can_get(sketch):
    areas = ruin("Screen", 22, 0, 24, 24), ruin("Wood", 15, 29, 19, 33)
    table = lay(sketch(mine=["Hero"], theirs=["Brutes"], at=MOVING), *areas)
    put(table, "Hero", 18, 26)
    put(table, "Brutes", 44, 14, step=(1.1, 0))
    at = finished(danger_map, table, "Hero")
    # Behind the screen; past its end; and hidden in the wood, over 15" from anywhere they reach.
    assert [at(*spot).wounds for spot in ((19, 21), (22, 30), (18, 30))] == [
        0,
        pytest.approx(3 / 8),
        0,
    ]


def test_passengers_are_a_danger_too(sketch):
    table = lay(sketch(mine=["Hero"], theirs=["Wagon", "Brutes"], at=MOVING))
    table.move("Brutes", "embarked", "Wagon")
    put(table, "Hero", 20, 20)
    put(table, "Wagon", 39, 20)
    blows = finished(danger_map, table, "Hero")(20, 20).blows
    assert ("melee", "charge 8+ (42%)") in [
        (b.attack, b.how) for b in blows if b.unit == table.id("Brutes")
    ]


def test_a_unit_that_stays_in_a_fight_is_struck_and_not_shot(sketch):
    table = lay(sketch(mine=["Hero"], theirs=["Boss", "Tank"], at=MOVING))
    put(table, "Hero", 20, 20)
    put(table, "Boss", 21.5, 20)
    put(table, "Tank", 50, 20)
    at = finished(danger_map, table, "Hero")
    assert [blow.how for blow in at(20, 20).blows] == ["engaged"]
    assert {blow.attack for blow in at(16, 20).blows} == {"melee", "ranged"}


def test_damage_is_model_by_model(sketch):
    table = lay(sketch(mine=["Brutes"], theirs=["Boss"], at=MOVING))
    put(table, "Brutes", 22.1, 20, step=(-1.1, 0))
    put(table, "Boss", 50.5, 20)
    at = finished(damage_map, table, "Brutes")
    # The front model is 27.4" away, and each of the others 1.1" more.
    assert [at(x, 20).wounds * 8 for x in (24, 25, 26, 27)] == pytest.approx([0, 1, 2, 3])
    assert at(27, 20).points == pytest.approx(20 * 3 / 8)


def test_maps_while_deploying_cover_the_zone(sketch):
    table = lay(sketch(mine=["Hero"], theirs=["Brutes"]))
    table.do(deploy(InForce(table.battle), US, THEM))
    points = spots(InForce(table.battle), table.id("Hero"), step=2).points
    assert points[:, 0].max() <= 11.5
    assert np.ptp(points[:, 1]) >= 40
    table.do(do.GoTo(1))
    assert np.ptp(spots(InForce(table.battle), table.id("Hero"), step=2).points[:, 1]) <= 12


@pytest.mark.parametrize(("states", "charges"), [("[]", True), ('["cannot charge"]', False)])
def test_a_unit_that_may_not_charge_gains_nothing_by_it(sketch, states, charges):
    rule = ability(f"effect = [{{ move = 1, states = {states} }}]", "Hero")
    table = lay(sketch(rule, mine=["Hero"], theirs=["Boss"], at=MOVING))
    put(table, "Hero", 20, 20)
    put(table, "Boss", 28, 20)
    blows = finished(damage_map, table, "Hero")(22, 20).blows
    assert any(blow.attack == "melee" for blow in blows) == charges
