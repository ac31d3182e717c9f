"""The switches that are made from the distances in rules, such as 'Within 6" of Mortarion'."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.effects.cache import cached_per_battle
from engine.effects.distance import (
    Reach,
    attack_reaches,
    measured_to,
    on_the_table,
    reaches,
    units_in_words,
)
from engine.effects.in_force import InForce
from models.battle.battle import ClauseRef, Use
from models.phrases import capitalised
from models.rules.condition import ENEMY, ENGAGEMENT_RANGE, Condition
from models.rules.effect import Until
from models.rules.places import has_own_switch
from models.rules.rule import Switch
from models.rules.terms import holds, keywords_only


class DistanceSwitch(NamedTuple):
    switch: Switch
    reach: Reach


@cached_per_battle
def distance_switches(rules: InForce, unit_id: str) -> dict[str, DistanceSwitch]:
    """By name, those that could change what some rule in play does to this unit."""
    found: dict[str, DistanceSwitch] = {}
    side = rules.battle.units[unit_id].side
    for condition, ref, source, lasts in _asked_of(rules, unit_id):
        for asked in reaches(condition, ref.side, source, rules.leader_with(condition, source)):
            # An outcome takes a unit to be out of reach until the player says that it is within.
            reach = asked if lasts else asked._replace(beyond=False)
            if reach.state not in found and _is_open(rules, unit_id, reach):
                found[reach.state] = DistanceSwitch(_switch(rules, side, reach, ref, lasts), reach)
    return found


def attack_distance_switches(
    rules: InForce, unit_id: str, enemy_id: str
) -> dict[str, DistanceSwitch]:
    """By name, those about the other unit in an attack. They last the phase."""
    found = {}
    for grant in rules.possible(unit_id):
        for reach in attack_reaches(grant.effect.condition, enemy_id):
            label = f'{"Over" if reach.beyond else "Within"} {reach.inches}"'
            label = "Closest target" if reach.closest else label
            hint = f"{grant.source} asks this of {rules.battle.units[enemy_id].name}."
            switch = Switch(name=reach.state, label=label, hint=hint, clears="end of phase")
            found[reach.state] = DistanceSwitch(switch, reach)
    return found


def distance_switch(rules: InForce, unit_id: str, name: str) -> DistanceSwitch | None:
    """The unit's switch of this name, if it is one that was made from a distance."""
    enemy_id = measured_to(name)
    found = distance_switches(rules, unit_id).get(name)
    if not found and enemy_id in rules.battle.units:
        return attack_distance_switches(rules, unit_id, enemy_id).get(name)
    return found


def is_on(rules: InForce, unit_id: str, name: str) -> bool:
    """Whether the switch of this name is on, by a click or because that follows from the rest."""
    if made := distance_switch(rules, unit_id, name):
        return bool(rules.answer(unit_id, made.reach, rules.tags))
    return name in rules.own_tags(unit_id)


def _asked_of(rules: InForce, unit_id: str) -> Iterator[tuple[Condition, ClauseRef, str, bool]]:
    """Conditions with a distance, each with its clause, its unit and whether it is an effect's."""
    tags = rules.tags(unit_id)

    def fits(condition: Condition, bearer: str) -> bool:
        return holds(keywords_only(condition.unit), tags) and (
            not bearer or holds(keywords_only(condition.bearer), rules.tags(bearer))
        )

    for grant in rules.possible(unit_id):
        both = grant.condition, grant.effect.condition
        if (
            any(condition.measures for condition in both)
            and all(fits(condition, grant.bearer) for condition in both)
            and not has_own_switch(rules.rule(grant.ref), grant.effect)
        ):
            source = grant.ref.unit or grant.bearer
            yield from ((condition, grant.ref, source, True) for condition in both)
    for ref, condition, landing in _outcome_distances(rules):
        if unit_id in landing and fits(condition, ref.unit):
            yield condition, ref, ref.unit, False


@cached_per_battle
def _outcome_distances(rules: InForce) -> list[tuple[ClauseRef, Condition, tuple[str, ...]]]:
    """Each with the units that the outcome could land on."""
    return [
        (ref, outcome.condition, landing or rules.ids(ref.side ^ (outcome.to == "enemy")))
        for ref, clause in rules.clauses
        for part in clause.parts
        for outcome in part.outcomes
        if outcome.condition.measures
        for landing in [rules.reached(outcome.to, Use(ref=ref, moment=0))]
    ]


def _is_open(rules: InForce, unit_id: str, reach: Reach) -> bool:
    """False where a click could change nothing: it is its own source, or there is none."""
    sources = rules.sources(unit_id, reach, rules.tags)
    present = any(on_the_table(rules.battle.units[source]) for source in sources)
    return unit_id not in sources and (present or rules.unentered(reach, sources))


def _switch(rules: InForce, side: int, reach: Reach, ref: ClauseRef, lasts: bool) -> Switch:
    """As a unit of `side` has it."""
    if reach.unit:
        unit = rules.battle.units[reach.unit]
        # An aura is measured from the model that has it, which may be one of several parts.
        alone = ref.unit != unit.id or not unit.parts[ref.part].joined
        what = unit.name if alone else unit.parts[ref.part].name
    else:
        what = units_in_words(reach.of if reach.side == side else (ENEMY, *reach.of))
    where = capitalised(reach.worded(what))
    if lasts and rules.rule(ref).kind == "army rule" and not reach.beyond:
        # The whole army turns on it, so it has the rule's word and a button on every row.
        return Switch(name=reach.state, label=rules.title(ref), hint=f"{where}.", quick=True)
    clause, hint = rules.clause(ref), f"For {rules.title(ref)}"
    if reach.unit and isinstance(reach.inches, str) and reach.inches != ENGAGEMENT_RANGE:
        hint += f': {rules.range_of(reach.inches, reach.unit)}"'
    # A click must not outlive its switch, or nobody could take it back.
    until: Until = "end of battle" if clause.stands else clause.until
    clears: Until = until if lasts else "end of phase"
    return Switch(name=reach.state, label=where, hint=f"{hint}.", clears=clears)
