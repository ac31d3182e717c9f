"""The roll that a clause makes as it is used: a Leadership test, or a total with thresholds."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.chances import leadership_chance
from engine.distribution import rolled
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from engine.effects.stats import model_stats
from models.battle.battle import Battle, Use
from models.dice import DiceText, parse_dice
from models.names import fold
from models.rules.condition import Rolled
from models.rules.rule import DiceRoll


class RollResult(NamedTuple):
    """Results of the roll that all do the same."""

    label: str
    # The lowest total among them, or the test's result.
    value: Rolled
    # By the dice that the player may choose to roll. Empty while the unit that tests is unknown.
    chances: dict[DiceText, float]


def roll_results(rules: InForce, use: Use) -> tuple[RollResult, ...]:
    """Every result that the use tells apart, worst first; none if its clause makes no roll."""
    roll = rules.clause(use.ref).roll
    if roll is None or use.at_end:
        return ()
    tester = next(iter(use.enemies), "") if roll.leadership == "enemy" else use.user
    grants = rules.grants(tester) if tester else ()
    title = rules.title(use.ref)
    modifier = roll_modifier(grants, title)
    if not roll.leadership:
        return _totals(roll, _thresholds(rules.battle, use), modifier)
    if not tester:
        return RollResult("Failed", "failed", {}), RollResult("Passed", "passed", {})
    unit = rules.battle.units[tester]
    needed = min(model_stats(rules, unit, m)["Ld"].now or 0 for m in unit.living or unit.models)
    modifier += sum(grant.effect.leadership_test for grant in grants)
    reroll = any("leadership" in g.effect.reroll or title in g.effect.reroll_for for g in grants)
    chance = leadership_chance(needed, modifier=modifier, reroll=reroll)
    return (
        RollResult("Failed", "failed", {"2D6": 1 - chance}),
        RollResult(f"Passed ({needed - modifier}+)", "passed", {"2D6": chance}),
    )


def roll_modifier(grants: Iterable[Grant], title: str) -> int:
    """What effects add to the dice of a clause. "Deadly Demise" stands for it with any number."""
    return sum(
        change
        for grant in grants
        for name, change in grant.effect.rolls.items()
        if fold(name) in (fold(title), fold(title.rpartition(" ")[0]))
    )


def result_label(rules: InForce, use: Use) -> str:
    results = roll_results(rules, use)
    return next((each.label for each in results if each.value == use.roll), str(use.roll)).lower()


def least_useful_roll(battle: Battle, use: Use) -> Rolled | None:
    """What a roll that has not been made is taken to be: the least that serves its player."""
    roll = battle.rules[use.ref.rule].clauses[use.ref.clause].roll
    if roll is None:
        return None
    if roll.leadership:
        return "failed" if roll.leadership == "enemy" else "passed"
    lowest = min(parse_dice(dice).count + parse_dice(dice).bonus for dice in roll.dice)
    return next((total for total in _thresholds(battle, use) if total > lowest), lowest)


def _thresholds(battle: Battle, use: Use) -> list[int]:
    """The totals from which the use does something other than at one less."""
    parts = battle.parts_used(use)
    asked = [
        *(effect.condition.roll for part in parts for effect in part.effects),
        *(outcome.condition.roll for part in parts for outcome in part.outcomes),
    ]
    return sorted({n for each in asked if isinstance(each, tuple) for n in (each[0], each[1] + 1)})


def _totals(roll: DiceRoll, thresholds: list[int], modifier: int) -> tuple[RollResult, ...]:
    chances = {
        dice: {
            total + modifier: chance
            for total, chance in enumerate(rolled(parse_dice(dice)).tolist())
            if chance
        }
        for dice in roll.dice
    }
    lowest = min(min(totals) for totals in chances.values())
    highest = max(max(totals) for totals in chances.values())
    starts = [lowest, *(total for total in thresholds if lowest < total <= highest)]
    results = []
    for first, past in zip(starts, [*starts[1:], highest + 1], strict=True):
        label = str(first) if past == first + 1 else f"{first}–{past - 1}"
        if past > highest and past > first + 1:
            label = f"{first}+"
        within = {
            dice: sum(chance for total, chance in totals.items() if first <= total < past)
            for dice, totals in chances.items()
        }
        results.append(RollResult(label, first, within))
    return tuple(results)
