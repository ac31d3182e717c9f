"""The switches for the zones, objectives and terrain that a rule asks about."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from models.rules.effect import Effect
from models.rules.outcome import Outcome
from models.rules.rule import Rule, Switch
from models.rules.states import OBJECTIVE_SWITCHES, PLACE_SWITCHES
from models.rules.terms import Terms, atoms, keywords_only

Whose = Literal["own", "enemy"]
_BY_NAME = {switch.name: switch for switch in PLACE_SWITCHES}
_OTHER: dict[Whose, Whose] = {"own": "enemy", "enemy": "own"}


def place_switches(rule: Rule) -> Iterator[Switch]:
    """Each is for the units whose keywords fit the terms in which the rule names the place."""
    for whose, terms, own_unit in _terms_read(rule):
        for atom in atoms(terms):
            if atom in _BY_NAME:
                holder = (rule.owner,) if own_unit and rule.kind == "ability" else ()
                yield replace(_BY_NAME[atom], on=whose, terms=(*holder, *keywords_only(terms)))
    parts = list(rule.all_parts)
    conditions = [
        *(part.condition for part in parts),
        *(effect.condition for part in parts for effect in part.effects),
        *(outcome.condition for part in parts for outcome in part.outcomes),
    ]
    asked = {atom for condition in conditions for atom in atoms(condition.army)}
    yield from (switch for switch in OBJECTIVE_SWITCHES if switch.name in asked)


def has_own_switch(rule: Rule, effect: Effect) -> bool:
    """The effect only says when a state holds that the player can set with one click instead."""
    return bool(effect.states) and set(effect.states) <= {each.name for each in rule.switches}


def _terms_read(rule: Rule) -> Iterator[tuple[Whose, Terms, bool]]:
    """Terms over units: whose they are, and whether they are about the rule's own unit."""
    for clause in rule.clauses:
        if clause.on:
            yield "enemy" if clause.on.whose == "enemy" else "own", clause.on.unit, False
        yield from (("own", pick.terms, False) for pick in clause.targets)
        yield from (("enemy", pick.terms, False) for pick in clause.enemies)
        if not clause.stands:
            yield "own", clause.condition.unit, not clause.on
        for part in clause.parts:
            changes: tuple[Effect | Outcome, ...] = (*part.effects, *part.outcomes)
            for change in changes:
                if isinstance(change, Effect) and has_own_switch(rule, change):
                    continue
                lands: Whose = "enemy" if change.to in ("enemy", "enemies") else "own"
                on_itself = change.to in ("unit", "bearer") and not (clause.targets or clause.on)
                for condition in (clause.condition, change.condition):
                    yield lands, condition.unit, on_itself
                    yield "own", condition.bearer, True
                    yield _OTHER[lands], condition.enemy, False
