"""Whether a unit can get at a target: by the player's word, a distance, or the board."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from engine.chances import LONGEST_CHARGE
from engine.effects.attack.ranges import longest_range
from engine.effects.cache import cached_per_battle
from engine.effects.distance import measured_from
from engine.effects.in_force import InForce
from engine.effects.stats import charge_bar
from engine.game_flow import FLOW
from models.attack.scenario import Edition
from models.battle.unit import Unit

OUT_OF_REACH = "Out of reach"
SHORTEST_CHARGE = 2


class Way(NamedTuple):
    """A unit's way into a fight."""

    # The roll that it needs; 0 if it is there already, or has no way.
    charge: int = 0
    why_not: str = ""
    # False where nobody has said how far apart the two are.
    known: bool = True


def inches_between(rules: InForce, one: str, other: str) -> float | None:
    """The player's figure, or else the board's; None if there is neither."""
    units = rules.battle.units
    one, other = measured_from(units[one]), measured_from(units[other])
    return (
        rules.measures.gap(one, other) if rules.on_board(one, other) else rules.distance(one, other)
    )


def is_measured(rules: InForce, one: str, other: str) -> bool:
    return inches_between(rules, one, other) is not None or rules.engaged_together(one, other)


@cached_per_battle
def gun_range(rules: InForce, unit_id: str) -> int:
    """Its longest, with what rules add; 0 if it has no gun."""
    longest = max(_ranges(rules, rules.battle.units[unit_id]), default=0)
    return longest and longest + sum(max(0, g.effect.range) for g in rules.grants(unit_id))


def _ranges(rules: InForce, unit: Unit) -> Iterator[int]:
    for model in set(unit.living):
        for weapon in rules.battle.datasheet(unit, model.part).weapons:
            if weapon.name in model.weapons:
                yield longest_range(weapon, "ranged") or 0


def charge_for(edition: Edition, inches: float) -> int:
    """The roll that crosses a gap of open ground."""
    return max(SHORTEST_CHARGE, ceil(inches - not_rolled(edition)))


def not_rolled(edition: Edition) -> int:
    """What a charge need not roll of a gap: before 11th edition it only had to engage."""
    return FLOW[edition].engagement_range if edition < 11 else 0


@cached_per_battle
def way_to_fight(rules: InForce, attacker: str, target: str, may_charge: bool) -> Way:
    """`may_charge` is false once the Charge phase is over."""
    if rules.engaged_together(attacker, target):
        return Way()
    inches, tags = inches_between(rules, attacker, target), rules.tags(attacker)
    if rules.engaged_with(attacker):
        return Way(why_not="It is engaged with another unit")
    if inches is None:
        return Way(known=False)
    if inches > LONGEST_CHARGE:
        return Way(why_not=f'{OUT_OF_REACH}: {inches:.1f}" is too far to charge')
    if not may_charge:
        return Way(why_not="The Charge phase is over")
    if why_not := charge_bar(tags):
        return Way(why_not=why_not)
    if not rules.on_board(attacker, target):
        return Way(charge_for(rules.battle.edition, inches))
    from engine.board.battle.facts import charge_odds

    charge = charge_odds(rules, attacker, target).charge
    if charge.inches > LONGEST_CHARGE:
        return Way(why_not=f"{OUT_OF_REACH}: {charge.why_not or 'the way round is too long'}")
    return Way(max(SHORTEST_CHARGE, ceil(charge.inches)))
