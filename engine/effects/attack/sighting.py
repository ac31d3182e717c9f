"""What the board's sight and cover make of a ranged attack."""

from collections import Counter

from msgspec.structs import replace

from engine.effects.attack.ranges import LineOfFire
from engine.effects.attack.weapons import ready_weapons
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from models.attack.scenario import Situation
from models.battle.unit import Unit
from models.names import fold
from models.rules.terms import holds

_TOWERING_RANGE = 12
Lines = tuple[LineOfFire, ...]


def sighted(
    rules: InForce, unit: Unit, target_id: str, given: Situation, lines: Lines
) -> tuple[Situation, Lines]:
    """Fills in what `given` leaves open. The lines keep only what differs from model to model."""
    living = _living(unit, lines)
    if all(line.cover is None for line in living):
        return given, lines
    seeing = [line for line in living if not line.unseen]
    if (
        given.indirect is None
        and not seeing
        and not given.snap
        and fires_indirectly(rules, unit.id)
    ):
        given = replace(given, indirect=True)
    if given.indirect:
        lines = tuple(line._replace(unseen="") for line in lines)
        if given.spotter is None and _spotted(rules, target_id):
            given = replace(given, spotter=True)
    covers = {line.cover for line in seeing}
    if given.cover is not None or len(covers) < 2:
        lines = tuple(line._replace(cover=None) for line in lines)
        if given.cover is None and covers == {True}:
            given = replace(given, cover=True)
    towers = rules.battle.edition >= 11 and holds("Towering", rules.tags(unit.id))
    if towers and given.plunging is None and any(s.is_within(_TOWERING_RANGE) for s in seeing):
        given = replace(given, plunging=True)
    return given, lines


def _living(unit: Unit, lines: Lines) -> list[LineOfFire]:
    return [line for model, line in zip(unit.models, lines, strict=True) if model.wounds]


@cached_per_battle
def fires_indirectly(rules: InForce, unit_id: str) -> bool:
    unit = rules.battle.units[unit_id]
    return any(
        fold(ability).startswith("indirect")
        for model in set(unit.living)
        for weapon in ready_weapons(rules, unit, model)
        for profile in weapon.profiles
        for ability in profile.abilities
    )


def _spotted(rules: InForce, target_id: str) -> bool:
    from engine.board.battle.facts import sees

    side = 1 - rules.battle.units[target_id].side
    placed = (friend for friend in rules.ids(side) if rules.measures.bases(friend))
    nearest_first = sorted(placed, key=lambda friend: rules.measures.gap(friend, target_id) or 0)
    return any(sees(rules, friend, target_id) for friend in nearest_first)


def without_sight(unit: Unit, lines: Lines) -> list[str]:
    """In words, how many of its models cannot see the target, and why."""
    living = _living(unit, lines)
    return [
        f"{'No model sees' if count == len(living) else f'{count} of {len(living)} do not see'} "
        f"the target on the board: {why}"
        for why, count in Counter(line.unseen for line in living if line.unseen).items()
    ]
