"""What can be planned: by distances, on a board, and with abilities and rolls."""

import random

import pytest

from engine.plan import edits
from engine.plan.forecast import forecast
from engine.plan.grid import cell
from engine.plan.planner import Planner
from engine.plan.playing import link_of, roll_step
from engine.plan.search import suggest
from engine.plan.spending import prices
from models.base import InputError
from models.battle import actions as do
from models.battle.plan import Plan
from tests.boards import lay, put, ruin
from tests.engine.plan.plans import plan_of, spending
from tests.packs.kit import ability, army_rule

BOTH = ["ranged", "melee"]
# Ten attacks at 4+, 4+ and a 4+ save.
VOLLEY = 10 / 8
EMPTY = Plan(side=0)


def planner_of(table, plan):
    return Planner(table.battle, 0, plan.distances)


def cell_of(table, attack, plan=EMPTY, attacker="a1", **more):
    return cell(planner_of(table, plan), plan, attacker, "b1", [attack], **more)


def apart(inches):
    return edits.measure(Plan(side=0), "a1", "b1", inches)


def test_a_fight_is_suggested_only_with_a_distance_or_an_engagement(sketch):
    table = sketch()

    def suggested(plan):
        return [s.attack for s in suggest(planner_of(table, plan), plan, BOTH).plan.steps]

    assert suggested(Plan(side=0)) == ["ranged"]
    assert cell_of(table, "melee").unmeasured
    assert suggested(apart(9)) == BOTH
    assert suggested(apart(13)) == ["ranged"]
    assert suggested(apart(25)) == []
    table.do(do.Engage("a1", "b1"))
    assert suggested(Plan(side=0)) == ["melee"]


@pytest.mark.parametrize(
    ("edition", "inches", "ways"), [(11, 9, 10), (11, 8.1, 10), (10, 9, 15), (11, 1, 36)]
)
def test_a_distance_gives_the_charge_roll(sketch, edition, inches, ways):
    found = cell_of(sketch(edition=edition), "melee", apart(inches))
    assert (found.toll.wounds, found.unmeasured) == (pytest.approx(VOLLEY * ways / 36), False)


def test_a_unit_that_advanced_or_fights_another_cannot_charge(sketch):
    table = sketch(theirs=("Horde", "Tank"))
    table.do(do.SetState("a1", "advanced", True))
    assert cell_of(table, "melee", apart(5)).reason == "It may not charge: it advanced"
    table.do(do.Engage("a1", "b2"))
    assert cell_of(table, "melee", apart(5)).reason == "It is engaged with another unit"


@pytest.mark.parametrize("inches", [-1, 241, float("nan"), float("inf")])
def test_a_distance_that_no_table_has_is_refused(inches):
    with pytest.raises(InputError, match="A distance can be from"):
        apart(inches)


def test_a_typed_distance_holds_in_later_phases_and_brings_auras(sketch):
    aura = ability('effect = [{ to = "enemies", if = { within = 6 }, defending = { hit = 1 } }]')
    table = sketch(aura)
    near, far = (cell_of(table, "ranged", apart(inches)).toll.wounds for inches in (5, 7))
    assert far == pytest.approx(VOLLEY) != near


def test_the_board_decides_range_sight_and_the_charge(sketch):
    table = lay(sketch(theirs=("Tank",)), ruin("Wall", 28, 30, 29, 44, wall=(28, 30, 29, 44)))
    put(table, "Squad", 20, 4.6, wrap=10)
    put(table, "Tank", 31, 9)
    # 8.5" from the nearest base to the hull, and knives wound T8 on a 6.
    assert cell_of(table, "melee").toll.wounds == pytest.approx(10 / 24 * 10 / 36)
    assert cell_of(table, "ranged").toll.wounds == pytest.approx(10 / 24)
    put(table, "Tank", 55, 9)
    assert all(cell_of(table, each).reason.startswith("Out of reach") for each in BOTH)
    put(table, "Squad", 24, 33)
    put(table, "Tank", 34, 38)
    assert "terrain blocks sight" in cell_of(table, "ranged").reason


BOLT = """
when = { turn = "own", phase = "shooting" }
enemy = { within = 18 }
do = [{ to = "enemy", mortal_wounds = { outcomes = [{ on = 4, target = 2 }] } }]
"""


def test_an_ability_that_deals_damage_is_a_step_with_a_target_of_its_own(sketch):
    table = sketch(ability(BOLT), theirs=("Horde", "Tank"))
    assert cell_of(table, "ranged").toll.wounds == pytest.approx(VOLLEY + 1)
    assert cell_of(table, "ranged", weapons_only=True).toll.wounds == pytest.approx(VOLLEY)
    assert cell_of(table, "ranged", apart(20)).toll.wounds == pytest.approx(VOLLEY)
    plan = edits.measure(apart(20), "a1", "b2", 10)
    planner = planner_of(table, plan)
    plan = suggest(planner, plan, ["ranged"]).plan
    assert {(bool(s.ability), s.target) for s in plan.steps} == {(False, "b1"), (True, "b2")}

    place = next(n for n, step in enumerate(plan.steps) if step.ability)
    for action in roll_step(planner, link_of(planner, plan, place), random.Random(0)).actions:
        table.do(action)
    left = forecast(planner_of(table, plan), plan).steps
    assert [(each.ability, each.warnings) for each in left.values()] == [("", ())]


def test_a_unit_with_no_gun_shows_its_ability(sketch):
    table = sketch(ability(BOLT))
    table.arm("Squad", "Knife")
    assert cell_of(table, "ranged").toll.wounds == pytest.approx(1)


def test_wounds_left_on_a_tank_count_for_half_of_their_share(sketch):
    toll = cell_of(sketch(theirs=("Tank",)), "ranged").toll
    assert (toll.points, toll.value) == (0, pytest.approx(10 / 24 * 100 / 40 / 2))


def test_a_leadership_test_is_weighed_by_its_chance(sketch):
    pact = """
    when = { turn = "own", phase = "shooting" }
    target = { is = "Infantry" }
    roll = { leadership = "own" }
    effect = [{ if = { roll = "passed" }, attacking = { hit = 1 } }]
    """
    table = sketch(army_rule(pact))
    planner = Planner(table.battle, 0)
    plan = spending(planner, plan_of(table, "Squad > Horde"), 0, "Test")
    passes = 21 / 36
    expected = passes * 10 / 6 + (1 - passes) * VOLLEY
    assert planner.tolls(plan)["b1"].wounds == pytest.approx(expected)


def test_one_roll_serves_every_attack_that_follows_it(sketch):
    ritual = """
    when = { turn = "own", phase = "shooting", step = "start" }
    target = { is = "Character" }
    enemy = { within = 24 }
    roll = { dice = ["2D6", "3D6"] }
    effect = [{ to = "enemy", if = { roll = [10, 99] }, defending = { reroll_hits = "fails" } }]
    """
    table = sketch(army_rule(ritual), mine=("Squad", "Brutes", "Hero"))
    planner = Planner(table.battle, 0)
    plan = spending(planner, plan_of(table, "Squad > Horde", "Brutes > Horde"), 0, "Test")
    assert plan.steps[0].spends[0].targets == (table.id("Hero"),)
    # All thirteen shots fail, with the ritual or without it.
    unhurt = 1 / 6 * (1 - 3 / 16) ** 13 + 5 / 6 * (1 - 1 / 8) ** 13
    assert forecast(planner, plan).steps[1].odds.damage[0] == pytest.approx(unhurt)


def test_a_miracle_die_of_unknown_value_is_not_priced_as_a_6(game):
    armies = (
        game.army("Adepta Sororitas", "Retributor Squad"),
        game.army("Death Guard", "Chaos Rhino"),
    )
    table = game.table(*armies)
    assert table.counter("Miracle dice") == 1
    planner = Planner(table.battle, 0)
    titles = [planner.turn.title(each.spend) for each in prices(planner, plan_of(table, "a1 > b1"))]
    assert titles
    assert not any("Act of Faith" in title for title in titles)


@pytest.mark.parametrize(
    ("faction", "units", "step", "title", "cost"),
    [
        ("Adepta Sororitas", ["Retributor Squad"], ">", "Act of Faith", "Miracle dice"),
        ("Astra Militarum", ["Kasrkin", "Cadian Castellan"], ">", "Take Aim!", None),
        ("Chaos Space Marines", ["Legionaries"], "x", "Dark Pacts", None),
        ("Thousand Sons", ["Forgefiend", "Ahriman"], ">", "Destiny’s Ruin", None),
        ("Thousand Sons", ["Forgefiend", "Ahriman"], ">", "Doombolt", None),
        ("T’au Empire", ["Hammerhead Gunship", "Pathfinder Team"], ">", "Greater Good", None),
    ],
)
def test_each_armys_own_resource_is_priced(game, faction, units, step, title, cost):
    table = game.table(game.army(faction, *units), game.army("Death Guard", "Chaos Rhino"))
    if cost:
        table.do(do.SetPool(0, cost, (6,)))
    planner = Planner(table.battle, 0)
    found = prices(planner, plan_of(table, f"a1 {step} b1"))
    own = [price for price in found if title in planner.turn.title(price.spend)]
    assert own[0].gain > 0
    assert own[0].cost == ({cost: 1} if cost else {})
