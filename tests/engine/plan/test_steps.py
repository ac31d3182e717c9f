"""Charges, split weapons, spending and replies, against single attacks played at the table."""

import random
from collections import Counter
from math import comb

import pytest
from msgspec.structs import replace

from engine.battle.reducer import reduce
from engine.plan import edits
from engine.plan.forecast import forecast
from engine.plan.grid import grid
from engine.plan.planner import Planner
from engine.plan.playing import link_of, roll_step
from engine.plan.reply import reply
from engine.plan.spending import prices
from engine.plan.spread import wounds_of
from models.attack.modifiers import Modifiers
from models.battle import actions as do
from models.battle.plan import Plan
from models.rules.condition import Condition
from models.rules.effect import Effect
from tests.engine.attack.test_against_the_roller import assert_plausible
from tests.engine.plan.plans import plan_of, spending


@pytest.fixture
def table(game):
    at = game.table(game.sample("Drukhari"), game.sample("Death Guard"))
    at.go(2, 0, "shooting")
    return at


def steps_of(table, plan):
    return forecast(Planner(table.battle, plan.side), plan).steps


def test_points_removed_count_slain_models_by_their_own_datasheet(table):
    plan = plan_of(table, "Incubi x Plague Marines", "Ravager > Blight")
    tolls = forecast(Planner(table.battle, 0), plan).tolls
    marines, hauler = (table.unit(name).parts[0].points for name in ("Plague Marines", "Blight"))
    kill = table.odds("Ravager", "Blight", "Dark lance").destroyed
    assert tolls[table.id("Blight")].points == pytest.approx(hauler * kill)
    slain = steps_of(table, plan)[1].odds.mean_slain
    assert tolls[table.id("Plague Marines")].points == pytest.approx(marines / 10 * slain)


def test_overkill_is_the_damage_that_finds_no_wound_to_take(table):
    table.wound("Blight", 9)
    unsaved = table.odds("Raider", "Blight", "Dark lance").destroyed
    # D6+2 averages 5.5, and the last wound takes 1 of it.
    assert steps_of(table, plan_of(table, "Raider > Blight"))[0].overkill == pytest.approx(
        unsaved * 4.5
    )


def test_a_charge_counts_with_its_distance_and_a_command_reroll(table):
    plan = plan_of(table, "Incubi x Blight")
    sure = steps_of(table, plan)[0].after.destroyed
    plan = edits.mark(plan, table.id("Incubi"), table.id("Blight"), charge=9)
    assert steps_of(table, plan)[0].after.destroyed == pytest.approx(sure * 10 / 36)
    plan = spending(Planner(table.battle, 0), plan, 0, "Command Re-roll: Charge")
    assert steps_of(table, plan)[0].arrives == pytest.approx(0.478, abs=5e-4)


def test_split_weapons_go_their_own_ways(table):
    plan = plan_of(table, "Ravager > Blight")
    plan = edits.split(plan, 0, "Dark lance", 1, table.id("Deathshroud"))
    rest, one = steps_of(table, plan).values()
    assert (rest.weapons, one.weapons) == ((("Dark lance", 2),), (("Dark lance", 1),))
    # Re-rolled 3+ to hit, 3+ to wound T7 with S12, and a 4+ invulnerable save.
    assert 1 - one.odds.damage[0] == pytest.approx(8 / 9 * 2 / 3 * 1 / 2)


def test_spending_is_held_to_what_is_in_hand_and_to_each_rules_limit(table):
    table.do(do.SetCounter(0, "Pain tokens", 1))
    planner = Planner(table.battle, 0)
    plan = plan_of(table, "Ravager > Blight", "Kabalite > Blight", "Incubi x Plague Marines")
    plan = edits.mark(plan, table.id("Incubi"), table.id("Plague Marines"), charge=2)
    plan = spending(planner, spending(planner, plan, 0, "Command Re-roll: Wound"), 1, "Empower")
    left = {(price.place, planner.turn.title(price.spend)) for price in prices(planner, plan)}
    assert (2, "Command Re-roll: Wound") in left
    assert not {(1, "Command Re-roll: Wound"), (0, "Command Re-roll: Hit"), (2, "Empower")} & left
    found = forecast(planner, spending(planner, plan, 2, "Empower"))
    assert found.steps[2].warnings == ("Empower: It costs 1 Pain token, with 0 in hand.",)
    assert found.bill.total(0) == {"CP": 1, "Pain tokens": 2}


def test_a_price_is_what_the_use_adds_at_the_table(table):
    planner = Planner(table.battle, 0)
    found = prices(planner, plan_of(table, "Ravager > Blight"))
    price = next(p for p in found if planner.turn.title(p.spend) == "Command Re-roll: Wound")
    before = table.odds("Ravager", "Blight", "Dark lance").destroyed
    table.use("Command Re-roll", "Ravager", options=["Wound"])
    assert price.destroyed == pytest.approx(
        table.odds("Ravager", "Blight", "Dark lance").destroyed - before
    )
    assert [p.gain for p in found] == sorted((p.gain for p in found), reverse=True)


def test_a_use_that_the_battle_already_holds_is_not_paid_twice(table):
    plan = spending(Planner(table.battle, 0), plan_of(table, "Kabalite > Blight"), 0, "Empower")
    planned = steps_of(table, plan)[0].after
    table.use("Empower", "Kabalite")
    found = forecast(Planner(table.battle, 0), plan)
    assert (found.steps[0].after, found.bill.total(0)) == (planned, {})


@pytest.mark.parametrize("cp", [0, 1, 2])
def test_the_opponent_takes_the_best_defence_that_it_can_afford(table, cp):
    table.do(do.SetCounter(1, "CP", cp))
    plan = plan_of(table, "Incubi x Plague Marines", defended=True)
    planner = Planner(table.battle, 0)
    found = forecast(planner, plan)
    taken = [planner.turn.title(spend) for spend in found.plan.steps[0].spends]
    assert taken == [[], ["Command Re-roll: Save"], ["Disgustingly Resilient"]][cp]
    assert (found.points < forecast(planner, replace(plan, defended=False)).points) == bool(cp)


def test_a_survivor_strikes_back_with_what_it_has_left(game):
    mine = game.army("Drukhari", "Raider")
    table = game.table(mine, game.army("Tyranids", "Termagants"))
    planner = Planner(table.battle, 0)
    answer = reply(planner, planner.chains(plan_of(table, "Raider > Termagants"))["b1"], 0)
    dead = table.odds("Raider", "Termagants", "Dark lance").mean_slain
    each = table.mean("Termagants", "Raider", "Fleshborer") / 10
    assert (answer.attack, answer.survives) == ("ranged", pytest.approx(1))
    assert answer.odds.mean_damage == pytest.approx((10 - dead) * each)


def test_in_the_opponents_turn_it_plans_our_next_one(table):
    table.go(2, 1, "movement")
    opening = Planner(table.battle, 0).turn.rules.battle
    assert (opening.round, opening.active, opening.phase) == (3, 0, "command")
    assert opening.sides[0].counters["CP"] == table.counter("CP") + 1


def test_the_grid_follows_wounds_and_marks(table):
    ravager, blight, marines = map(table.id, ("Ravager", "Blight", "Plague Marines"))
    table.wound("Blight", 4)
    table.kill("Deathshroud")
    plan = edits.set_reach(Plan(side=0), [(ravager, marines)], ["ranged"], within=False)
    found = grid(Planner(table.battle, 0), plan, ["ranged"])
    expected = table.odds("Ravager", "Blight", "Dark lance").destroyed
    assert found.cells[ravager, blight].toll.destroyed == pytest.approx(expected)
    assert found.cells[ravager, marines].reason == "Out of reach"
    assert found.cells[table.id("Incubi"), blight].reason == "No ranged weapons"
    assert table.id("Deathshroud") not in [unit.id for unit in found.targets]


def test_rolled_attacks_follow_the_odds_and_repeat_with_their_seed(table):
    planner, blight = Planner(table.battle, 0), table.id("Blight")
    link = link_of(planner, plan_of(table, "Ravager > Blight"), 0)
    lost = Counter()
    for seed in range(120):
        battle = table.battle
        for action in roll_step(planner, link, random.Random(seed)).actions:
            battle = reduce(battle, action).battle
        lost[(10 - sum(wounds_of(battle.units[blight])),)] += 1 / 120
    assert_plausible([table.odds("Ravager", "Blight", "Dark lance").damage], lost, 120)
    assert roll_step(planner, link, random.Random(7)) == roll_step(planner, link, random.Random(7))


def test_weapons_meet_what_explosives_have_left(game):
    def at_the_table():
        table = game.table(game.army("Drukhari", "Wyches"), game.army("Drukhari", "Raider"), cp=1)
        table.go(1, 0, "shooting")
        hurt = Condition(enemy="below starting strength")
        effect = Effect(condition=hurt, attacking=Modifiers(attacks=2))
        table.do(do.AddEffect("a1", effect, "end of turn"))
        return table

    table, expected = at_the_table(), 0
    for mortal in range(7):
        later = at_the_table()
        later.wound("b1", mortal)
        expected += comb(6, mortal) / 64 * (mortal + later.mean("a1", "b1", "pistol"))
    plan = spending(Planner(table.battle, 0), plan_of(table, "a1 > b1"), 0, "Explosives")
    assert steps_of(table, plan)[0].after.wounds == pytest.approx(expected)
