"""Battle-shock tests: what a unit needs, and what a result does."""

from msgspec.structs import replace

from engine.battle.units.wounds import shock
from engine.battle.update import BattleUpdate, Happening
from engine.chances import leadership_chance
from engine.effects.in_force import InForce
from engine.effects.stats import model_stats
from engine.effects.unit_states import due_tests
from engine.game_flow import FLOW
from models.base import Value
from models.battle.battle import DueTest
from models.rules import states


class TestOdds(Value, frozen=True, kw_only=True):
    leadership: int
    dice: int
    modifier: int
    chance: float
    # The rules that have a say in it.
    sources: tuple[str, ...]

    def __str__(self) -> str:
        if not self.dice:
            return "no roll"
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{self.leadership}+ on {self.dice}D6{modifier}"


def odds_of_passing(rules: InForce, test: DueTest) -> TestOdds:
    unit = rules.battle.units[test.unit]
    best = min(
        (model_stats(rules, unit, model)["Ld"] for model in unit.living or unit.models),
        key=lambda stat: stat.now or 0,
    )
    grants = [
        grant
        for grant in rules.grants(unit.id)
        if (e := grant.effect).battle_shock
        or e.battle_shock_dice
        or "battle-shock" in (*e.reroll, *e.substitute)
    ]
    leadership = best.now or 0
    for grant in rules.grants(unit.id):
        if states.PASSES_BATTLE_SHOCK in grant.effect.states:
            return TestOdds(
                leadership=leadership, dice=0, modifier=0, chance=1.0, sources=(grant.source,)
            )
    dice = max((grant.effect.battle_shock_dice or 2 for grant in grants), default=2)
    modifier = test.modifier + sum(grant.effect.battle_shock for grant in grants)
    reroll = any("battle-shock" in grant.effect.reroll for grant in grants)
    die = max((g.die for g in grants if "battle-shock" in g.effect.substitute), default=0)
    sources = (test.source, *best.sources, *(grant.source for grant in grants))
    return TestOdds(
        leadership=leadership,
        dice=dice,
        modifier=modifier,
        chance=leadership_chance(leadership, dice=dice, modifier=modifier, reroll=reroll, die=die),
        sources=tuple(dict.fromkeys(filter(None, sources))),
    )


def next_test(rules: InForce, unit_id: str) -> DueTest:
    """A result entered with no test due is taken as one that some rule on the table forced."""
    return next(iter(due_tests(rules.battle, rules.battle.units[unit_id])), DueTest(unit=unit_id))


def force_test(update: BattleUpdate, test: DueTest) -> None:
    """A unit rolls once in the Command phase's step, with the worst modifier that it is given."""
    forced = list(update.battle.forced_tests)
    if test.replaces_step and update.battle.phase == "command":
        if states.TESTED in update.unit(test.unit).states:
            return
        for other in [each for each in forced if each.unit == test.unit and each.replaces_step]:
            forced.remove(other)
            test = min(other, test, key=lambda each: each.modifier)
    update.change(forced_tests=(*forced, test))


def record_test(update: BattleUpdate, unit_id: str, passed: bool) -> str:
    unit, before = update.unit(unit_id), update.rules
    test = next_test(before, unit_id)
    in_step = test.replaces_step and update.battle.phase == "command"
    _strike_off(update, test, passed)
    if in_step:
        update.set_state(unit_id, states.TESTED)
    result = Happening(
        "battle-shock failed", before, unit_id, forced_by=test.source, states=test.states
    )
    if passed:
        update.happenings.append(result._replace(event="battle-shock passed"))
        if in_step and FLOW[update.battle.edition].shock_persists:
            if states.BATTLE_SHOCKED in unit.states:
                update.lines.append(f"{unit.name} is no longer battle-shocked")
            update.clear_states(unit_id, states.BATTLE_SHOCKED)
    else:
        update.happenings.append(result._replace(unpaid=test.paid_failures == 0))
        update.set_state(unit_id, states.FAILED_TEST)
        shock(update, unit_id)
    return f"{unit.name} {'passed' if passed else 'failed'} battle-shock"


def reverse_failure(update: BattleUpdate, unit_id: str) -> None:
    """The test just failed counts as passed."""
    failed = states.FAILED_TEST in update.unit(unit_id).states
    update.clear_states(unit_id, states.BATTLE_SHOCKED, states.FAILED_TEST)
    if failed:
        update.happenings += [
            Happening("battle-shock failed", update.rules, unit_id, reversed=True),
            Happening("battle-shock passed", update.rules, unit_id),
        ]


def _strike_off(update: BattleUpdate, test: DueTest, passed: bool) -> None:
    forced = list(update.battle.forced_tests)
    if test in forced:
        forced.remove(test)
    if not passed and test.paid_failures:
        forced = [
            replace(other, paid_failures=test.paid_failures - 1)
            if other.source == test.source
            else other
            for other in forced
        ]
    update.change(forced_tests=tuple(forced))
