"""Chained attacks against the dice-by-dice roller, and against working out every state apart."""

from collections import defaultdict
from functools import cache

import msgspec
import pytest

from engine.plan import edits
from engine.plan.forecast import forecast
from engine.plan.planner import Planner
from engine.plan.spread import odds_of, wounds_of
from models.attack.modifiers import Modifiers
from models.battle import actions as do
from models.rules.condition import Condition
from models.rules.effect import Effect
from tests.engine.attack.dice import sampled
from tests.engine.attack.roller import Roller
from tests.engine.attack.rows import gun, troops
from tests.engine.attack.test_against_the_roller import assert_plausible
from tests.engine.plan.plans import plan_of
from tests.table import unit


def teach(table, name, **effect):
    table.do(do.AddEffect(table.id(name), Effect(**effect), "end of battle"))


def wounded_and_attached(game):
    """The Ravager re-rolls only at starting strength; Typhus is tougher and better armoured."""
    table = game.table(game.sample("Drukhari"), game.sample("Death Guard"))
    table.go(1, 0, "shooting")
    table.do(do.SetWounds(table.id("Typhus"), 10, 4))
    return table, plan_of(
        table, "Raider > Typhus", "Ravager > Typhus", "Kabalite > Typhus", "Incubi x Typhus"
    )


def precision_then_the_rest(game):
    table = game.table(game.sample("World Eaters"), game.sample("Drukhari"))
    teach(table, "Jakhals", attacking=Modifiers(abilities=("Precision",)))
    table.kill("Wyches", 2)
    return table, plan_of(table, "Berzerkers > Wyches", "Jakhals > Wyches", "Jakhals x Wyches")


def blast_and_half_strength(game):
    mine = game.army("Death Guard", "Plague Marines", "Plagueburst Crawler", "Poxwalkers")
    table = game.table(mine, game.army("Tyranids", unit("Termagants", 1)))
    weak = Condition(enemy="below half-strength")
    teach(table, "Poxwalkers", condition=weak, attacking=Modifiers(hit=1, wound=1, attacks=1))
    return table, plan_of(
        table, "Marines > Termagants", "Crawler > Termagants", "Poxwalkers x Termagants"
    )


def a_leaders_gift_ends(game):
    theirs = game.army("Death Guard", unit("Plague Marines", leader="Plague Surgeon"))
    table = game.table(game.sample("Drukhari"), theirs)
    teach(table, "Marines", condition=Condition(unit="led"), defending=Modifiers(feel_no_pain=4))
    teach(table, "Ravager", attacking=Modifiers(abilities=("Precision",)))
    table.wound("Marines", 1)
    return table, plan_of(table, "Ravager > Marines", "Incubi x Marines")


def tenth_edition(game):
    table = game.table(game.sample("Karagar’s Rampagers", 10), game.sample("Tyranids", 10))
    teach(table, "Jakhals", attacking=Modifiers(abilities=("Devastating Wounds",)))
    table.wound("Warriors", 1)
    return table, plan_of(table, "Jakhals > Warriors", "Jakhals x Warriors", "Karagar x Warriors")


SITUATIONS = [
    wounded_and_attached,
    precision_then_the_rest,
    blast_and_half_strength,
    a_leaders_gift_ends,
    tenth_edition,
]


def chained(table, plan):
    planner = Planner(table.battle, 0)
    ((target, chain),) = planner.chains(plan).items()
    return planner, planner.units[target], chain


@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_chain_agrees_with_the_roller(game, situation):
    """Each attack is rolled against the battle as the dice of the last one left it."""
    planner, target, chain = chained(*situation(game))

    @cache
    def roller(link, wounds):
        scenario = planner.assault(link).strike(wounds).scenario
        written = msgspec.json.decode(msgspec.json.encode(scenario))
        written["weapons"] = [gun(count=1) | row for row in written["weapons"]]
        for side in ("target", "attacker"):
            written[side]["models"] = [troops() | row for row in written[side]["models"]]
        return Roller(written)

    def entered(wounds, rolled):
        """Models of one stat line are told apart only by the wounds that they had."""
        left = list(wounds)
        places = [n for n in reversed(range(len(wounds))) if wounds[n]]
        for row, start, end in zip(rolled.rows, rolled.start, rolled.wounds, strict=True):
            place = next(
                n
                for n in places
                if (planner.turn.battle.profile(target, target.models[n]).name, wounds[n])
                == (row["name"], start)
            )
            places.remove(place)
            left[place] = end
        return tuple(left)

    def play(d6):
        wounds = first = wounds_of(target)
        for link in chain:
            if any(wounds):
                (rolling := roller(link, wounds))(d6)
                wounds = entered(wounds, rolling.unit)
        return sum(first) - sum(wounds), wounds.count(0) - first.count(0)

    odds = odds_of(target, planner.result(target.id, chain).spread)
    assert_plausible((odds.damage, odds.slain), sampled(play, 1500, seed=3), 1500)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_sharing_work_between_states_changes_nothing(game, situation):
    """With the players' choices fixed, each state worked out from scratch gives the same."""
    table, plan = situation(game)
    for place, step in forecast(Planner(table.battle, 0), plan).steps.items():
        fixed = plan.steps[place].decisions
        for decision in step.decisions:
            fixed = fixed.fixing(decision.id, decision.chosen)
        plan = edits.change_step(plan, place, decisions=fixed)
    planner, target, chain = chained(table, plan)
    for end, link in enumerate(chain):
        apart = defaultdict(float)
        for standing, chance in planner.result(target.id, chain[:end]).spread.items():
            for after, share in planner.assault(link)({standing: 1.0}).spread.items():
                apart[after] += chance * share
        together = planner.result(target.id, chain[: end + 1]).spread
        for measure in ("damage", "slain"):
            one, other = (getattr(odds_of(target, s), measure) for s in (together, apart))
            assert one == pytest.approx(other, abs=1e-9)


def test_a_later_attack_loses_what_it_has_only_against_a_whole_unit(game):
    table = game.table(game.sample("Drukhari"), game.sample("Death Guard"))
    plan = plan_of(table, "Raider > Blight", "Ravager > Blight")
    first = table.odds("Raider", "Blight", "Dark lance").damage
    expected = first[-1]
    for lost, chance in enumerate(first[:-1]):
        later = game.table(game.sample("Drukhari"), game.sample("Death Guard"))
        later.wound("Blight", lost)
        expected += chance * later.odds("Ravager", "Blight", "Dark lance").destroyed
    steps = forecast(Planner(table.battle, 0), plan).steps
    assert steps[1].after.destroyed == pytest.approx(expected)
    assert steps[1].before.destroyed == pytest.approx(first[-1])


def test_a_defence_that_works_once_is_not_there_for_the_next_attacker(game):
    mine = game.army("Drukhari", "Raider", "Raider")
    table = game.table(mine, game.army("Death Guard", "Myphitic Blight-haulers"))
    harmed = 1 - table.odds("a1", "b1", "Dark lance").damage[0]
    teach(table, "b1", defending=Modifiers(negate_failed_saves=1))
    steps = forecast(Planner(table.battle, 0), plan_of(table, "a1 > b1", "a2 > b1")).steps
    assert steps[0].after.wounds == 0
    assert 1 - steps[1].odds.damage[0] == pytest.approx(harmed**2)
