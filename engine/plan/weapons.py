"""Sharing a unit's weapons between its steps."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.effects.attack.weapons import weapon_names
from engine.effects.in_force import InForce
from models.battle.plan import PlanStep
from models.battle.unit import Unit
from models.rules.condition import Attack

Shares = tuple[tuple[str, int], ...]


def carried(rules: InForce, unit_id: str, attack: Attack) -> Counter[str]:
    names = weapon_names(rules, unit_id, attack)
    held: Counter[str] = Counter()
    for model in rules.battle.units[unit_id].living:
        held += Counter(model.weapons) - Counter(model.spent)
    return Counter({name: held[name] for name in names})


def fellows(steps: Sequence[PlanStep], step: PlanStep) -> list[PlanStep]:
    """The steps that share a unit's weapons in one phase, `step` among them."""
    return [each for each in steps if each.slot == step.slot]


def share_of(rules: InForce, steps: Sequence[PlanStep], step: PlanStep) -> Shares | None:
    """The weapons that this step uses; None if it has the unit to itself."""
    named = [share for other in fellows(steps, step) for share in other.weapons]
    if not named:
        return None
    left = carried(rules, step.attacker, step.attack)
    for other in fellows(steps, step):
        taken = Counter(dict(other.weapons)) & left
        if other is step and step.weapons:
            return tuple(taken.items())
        left -= taken
    return tuple(left.items())


def armed_with(unit: Unit, shares: Shares) -> Unit:
    """The unit with every other weapon marked as fired."""
    wanted, models = Counter(dict(shares)), []
    for model in unit.models:
        ready = Counter(model.weapons) - Counter(model.spent)
        taken = ready & wanted if model.wounds else Counter()
        wanted -= taken
        models.append(replace(model, spent=(*model.spent, *(ready - taken).elements())))
    return replace(unit, models=tuple(models))
