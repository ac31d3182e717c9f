"""Which one-off results a use has, and the questions that their dice raise."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.battle.uses.rolls import roll_modifier
from engine.effects.in_force import InForce
from engine.effects.stats import model_stats
from engine.effects.unit_states import copies_of, passenger_count
from models.attack.scenario import MortalWounds
from models.base import Value
from models.battle.battle import Use
from models.dice import DiceText, parse_dice
from models.rules.outcome import COUNTED, MortalTable, NewUnit, Outcome
from models.rules.states import CP

_ASKED = {
    "destroy": "Models destroyed in",
    "heal": "Wounds regained by",
    "mend": "Wounds regained by",
    "return": "Models returned to",
    "add": "Successes for",
    "revive": "Wounds on returning, for",
}


class Question(Value, frozen=True):
    """A number that the player reads off the table."""

    id: str
    label: str
    most: int


def outcomes_of(rules: InForce, use: Use) -> tuple[Outcome, ...]:
    own = rules.clause(use.ref).outcomes
    return (*own, *(outcome for option in rules.chosen(use) for outcome in option.outcomes))


def live_outcomes(rules: InForce, use: Use) -> Iterator[tuple[int, Outcome, list[str]]]:
    """Each outcome whose condition holds, with its index and the units that it lands on."""
    for index, outcome in enumerate(outcomes_of(rules, use)):
        # Its distance is that of each unit that it lands on.
        anywhere = replace(outcome.condition, within=0, beyond=0, visible=False)
        if outcome.at_end != use.at_end or not rules.holds(anywhere, use.ref, "", use.user):
            continue
        if not outcome.condition.allows_roll(use.roll):
            continue
        landing = [
            unit_id
            for unit_id in rules.reached(outcome.to, use)
            if rules.lands_on(outcome.condition, use.ref, unit_id, use.user)
        ]
        if landing or not (outcome.condition.unit or outcome.condition.measures):
            yield index, outcome, landing


def mortal_wounds(rules: InForce, use: Use, table: MortalTable, victim: str) -> MortalWounds:
    """The table as the odds engine takes it, with its number of dice worked out."""
    dice, unit = table.dice, rules.battle.units.get(use.user)
    if isinstance(dice, str):
        stats = [(m, model_stats(rules, unit, m)) for m in unit.living] if unit else []
        dice = {
            "models": len(stats),
            # The most that there can be: it bounds the question, and no odds are given.
            "counted": table.most or (len(unit.models) if unit else 0),
            "passengers": passenger_count(rules.battle, use.user),
            "enemy models": len(rules.battle.units[victim].living),
            "toughness": max((line["T"].now or 0 for _, line in stats), default=0),
            "wounds lost": max(((line["W"].now or 0) - m.wounds for m, line in stats), default=0),
        }[dice]
    title = rules.title(use.ref)
    # A clause with a roll of its own has had its modifier there.
    modified = unit and not rules.clause(use.ref).roll
    modifier = roll_modifier(rules.grants(use.user), title) if modified else 0
    rows = {max(1, row.on - modifier): row for row in sorted(table.outcomes, key=lambda r: r.on)}
    return MortalWounds(
        name=title,
        dice=dice,
        outcomes=tuple(replace(row, on=on) for on, row in rows.items() if on <= 6),
        boosted=passenger_count(rules.battle, use.user, table.boosted) if table.boosted else 0,
        rerolls=copies_of(table.reroll_per, unit.living) if table.reroll_per and unit else 0,
        most=table.most,
        psychic=table.psychic,
    )


def questions(rules: InForce, use: Use) -> tuple[Question, ...]:
    """The numbers that the player has to enter for its outcomes, in order."""
    names = {unit.id: unit.name for unit in rules.battle.units.values()}
    asked = []
    for index, outcome, landing in live_outcomes(rules, use):
        if table := outcome.mortal_wounds:
            rolls = {u: mortal_wounds(rules, use, table, u) for u in landing}
            asked += [
                Question(f"{index} lost {u}", f"Wounds lost by {names[u]}", _most(roll, "target"))
                for u, roll in rolls.items()
            ]
            backfire = sum(_most(roll, "attacker") for roll in rolls.values())
            if backfire and use.user:
                label = f"Wounds lost by {names[use.user]}"
                asked.append(Question(f"{index} backfire", label, backfire))
        for kind, amount in amounts(outcome).items():
            for u in landing if isinstance(amount, str) else ():
                most = _room(rules, u, kind) if amount == COUNTED else parse_dice(amount).highest
                asked.append(Question(f"{index} {kind} {u}", f"{_ASKED[kind]} {names[u]}", most))
        asked += [
            Question(f"{index} gain {counter}", f"{counter} gained", parse_dice(amount).highest)
            for counter, amount in outcome.gain.items()
            if isinstance(amount, str)
        ]
        if (new := outcome.add_unit) and isinstance(new.models, str) and new.models != "models":
            label = f"Models in the new {new.datasheet}"
            asked.append(Question(f"{index} new", label, parse_dice(new.models).highest))
    return tuple(asked)


def amounts(outcome: Outcome) -> dict[str, DiceText]:
    """What it does to a unit's models, by the word in its questions' ids."""
    return {
        "destroy": outcome.destroy_models,
        "heal": outcome.heal,
        "mend": outcome.heal_unit,
        "return": outcome.return_models,
        "revive": outcome.revive,
        "add": COUNTED if outcome.add_models else 0,
    }


def new_unit_size(rules: InForce, use: Use, new: NewUnit) -> int:
    """0 where it is rolled."""
    if new.models == "models":
        return len(rules.battle.units[use.user].living)
    return new.models if isinstance(new.models, int) else 0


def _room(rules: InForce, unit_id: str, kind: str) -> int:
    unit = rules.battle.units[unit_id]
    if kind in ("return", "add"):
        return len(unit.models) - len(unit.living)
    if kind == "destroy":
        return len(unit.living)
    lost = [rules.battle.profile(unit, model).W - model.wounds for model in unit.living]
    return max(lost, default=0) if kind == "heal" else sum(lost)


def _most(roll: MortalWounds, on: str) -> int:
    highest = max((parse_dice(getattr(row, on)).highest for row in roll.outcomes), default=0)
    return min(roll.dice * highest, roll.most or roll.dice * highest)


def gains_extra_cp(rules: InForce, use: Use) -> bool:
    """Whether it gives CP that count toward the cap of one extra a round."""
    gains = (o.gain.get(CP, 0) for _, o, _ in live_outcomes(rules, use) if not o.refund)
    return any(isinstance(amount, str) or amount > 0 for amount in gains)
