"""Abilities that are used to make a stratagem cheaper, found from the stratagem."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.battle.uses import timing
from engine.battle.uses.picks import candidates
from engine.battle.uses.prices import is_discount_on, is_stratagem, shortfalls
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from models.battle.actions import UseRule
from models.battle.battle import ClauseRef, Use
from models.rules.effect import Discount
from models.rules.rule import Clause


class OpenDiscount(NamedTuple):
    # What to do before paying.
    action: UseRule
    discount: Discount


def only_discounts(clause: Clause) -> bool:
    """It is of no use but in paying for a stratagem."""
    cheapens = any(effect.discount for effect in clause.effects)
    rest = all(effect.discount or effect.is_note for effect in clause.effects)
    return cheapens and rest and not (clause.outcomes or clause.options or clause.roll)


def open_discounts(rules: InForce, stratagem: ClauseRef, unit_id: str) -> Iterator[OpenDiscount]:
    """Those that the player could use now, for this stratagem on this unit."""
    if not is_stratagem(rules, stratagem):
        return
    name = rules.rule(stratagem).name
    for found in _by_unit(rules, stratagem.side).get(unit_id, ()):
        if is_discount_on(found.discount, name):
            yield found


@cached_per_battle
def _by_unit(rules: InForce, side: int) -> dict[str, list[OpenDiscount]]:
    found: dict[str, list[OpenDiscount]] = {}
    for ref, clause in rules.usable_clauses:
        if ref.side != side or not (
            clause.when and only_discounts(clause) and _is_open(rules, ref)
        ):
            continue
        picks = [(each,) for each in candidates(rules, ref, clause.targets, side)]
        for targets in picks if clause.targets else [()]:
            use = Use(ref=ref, moment=rules.battle.moment, targets=targets)
            for effect in clause.effects:
                if effect.discount:
                    offer = OpenDiscount(UseRule(ref, targets), effect.discount)
                    for unit_id in rules.reached(effect.to, use):
                        found.setdefault(unit_id, []).append(offer)
    return found


def _is_open(rules: InForce, ref: ClauseRef) -> bool:
    clause = rules.clause(ref)
    return (
        clause.prompt != "automatic"
        and not clause.on
        and timing.may_use_now(rules, ref)
        and not timing.used_up(rules, ref)
        and not shortfalls(rules, ref.side, clause.cost)
    )
