"""Distances in a rule that could never be measured, or would always hold."""

from collections.abc import Iterator

from db.library.packs.checks import HELD_BY_A_UNIT
from db.library.packs.mentions import values_in
from models.rules.condition import ENEMY, OTHER, Distance
from models.rules.effect import Effect
from models.rules.outcome import Outcome
from models.rules.rule import Clause, Rule
from models.rules.terms import atoms, listed


def distance_faults(rule: Rule) -> Iterator[str]:
    for value in values_in(rule):
        if isinstance(value, Distance):
            yield from _contradictions(value)
    for clause in rule.clauses:
        yield from _unanchored(clause, rule.kind in HELD_BY_A_UNIT)


def _contradictions(distance: Distance) -> Iterator[str]:
    within, beyond = distance.within, distance.beyond
    if distance.of and not distance.measures:
        yield '"of" needs "within", "beyond" or "visible"'
    if distance.wholly and not within:
        yield '"wholly" needs "within"'
    if any(isinstance(inches, int) and inches < 0 for inches in (within, beyond)):
        yield "a distance cannot be negative"
    elif isinstance(within, int) and isinstance(beyond, int) and 0 < within <= beyond:
        yield f'nothing is within {within}" and beyond {beyond}"'
    for term in listed(distance.of):
        for word in (ENEMY, OTHER):
            if word != term and word in atoms(term):
                yield f'"{word}" is a term of its own, as in of = ["{word}", "Infantry"]'


def _unanchored(clause: Clause, held: bool) -> Iterator[str]:
    """With no `of`, a distance is to the rule's unit, or else to the clause's first target."""
    picks_a_unit = bool(clause.targets or clause.on)
    if not held:
        # A target cannot be measured to itself.
        asked = values_in(clause.targets if picks_a_unit else _without_also(clause))
        if any(isinstance(each, Distance) and _to_own_unit(each) for each in asked):
            yield 'a distance needs "of" here: the rule has no unit of its own to measure to'
            return
    for part in clause.parts:
        changes: tuple[Effect | Outcome, ...] = (*part.effects, *part.outcomes)
        for change in changes:
            itself = change.to == "bearer" or (change.to == "unit" and not (held and picks_a_unit))
            if itself and _to_own_unit(change.condition):
                yield 'a distance measures the unit to itself; add "of", or to = "army" for an aura'


def _without_also(clause: Clause) -> list[object]:
    return [getattr(clause, field) for field in Clause.__struct_fields__]


def _to_own_unit(distance: Distance) -> bool:
    return distance.measures and not distance.of
