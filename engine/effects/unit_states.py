"""A unit's keywords and states before any rule adds to them."""

from collections.abc import Iterable

from engine.effects.distance import engaged_with
from engine.effects.model_keywords import keyword_tags, keywords_among, model_tags
from engine.game_flow import FLOW
from models.battle.battle import Battle, DueTest
from models.battle.unit import Model, Unit
from models.names import fold
from models.rules.states import (
    BATTLE_SHOCKED,
    ENGAGED,
    HOLDS_HOME,
    HOLDS_MORE,
    HOLDS_ONE_AWAY,
    HOLDS_TWO_AWAY,
    HOLDS_ZONE,
    MODEL_COUNTS,
    ON_OBJECTIVE,
    TESTED,
    WARLORD,
    on_marked_objective,
)
from models.rules.terms import Terms, holds

_LOCATION_STATES = {
    "battlefield": "on the battlefield",
    "reserves": "in reserves",
    "embarked": "embarked",
}


def passenger_count(battle: Battle, transport_id: str, terms: Terms = ()) -> int:
    return sum(
        holds(terms, model_tags(battle.datasheet(unit, model.part), model.name, model.profile))
        for unit in battle.passengers(transport_id)
        for model in unit.living
    )


def copies_of(wargear: str, models: Iterable[Model]) -> int:
    return sum(fold(item) == fold(wargear) for model in models for item in model.wargear)


def strength(battle: Battle, unit: Unit) -> tuple[int, int]:
    """What is left and the starting strength: in models, or in wounds for a lone model."""
    models = unit.models
    if FLOW[battle.edition].parts_split and (parts := unit.living_parts):
        models = tuple(model for model in models if model.part in parts)
    if len(models) == 1:
        return models[0].wounds, battle.profile(unit, models[0]).W
    return sum(model.wounds > 0 for model in models), sum(not m.added for m in models)


def _strength_states(battle: Battle, unit: Unit) -> set[str]:
    left, start = strength(battle, unit)
    facts = {
        "below starting strength": left < start,
        "at or below half-strength": 2 * left <= start,
        "below half-strength": 2 * left < start,
    }
    return {state for state, holds in facts.items() if holds}


def due_tests(battle: Battle, unit: Unit) -> tuple[DueTest, ...]:
    """The battle-shock tests that the unit still has to take this phase, in order."""
    if unit.destroyed or battle.over:
        return ()
    forced = tuple(test for test in battle.forced_tests if test.unit == unit.id)
    flow = FLOW[battle.edition]
    in_step = (
        battle.phase == "command"
        and battle.active == unit.side
        and TESTED not in unit.states
        and (flow.tests_off_the_battlefield or unit.location == "battlefield")
        and not any(test.replaces_step for test in forced)
        and (
            flow.tests_when in _strength_states(battle, unit)
            or (flow.shock_persists and BATTLE_SHOCKED in unit.states)
        )
    )
    return (*forced, DueTest(unit=unit.id, replaces_step=True)) if in_step else forced


def _objective_states(battle: Battle, unit: Unit) -> set[str]:
    states = set()
    for objective in battle.objectives:
        if objective.name == unit.objective:
            states.add(ON_OBJECTIVE)
            if objective.holder == unit.side:
                states.add("on own objective")
            elif objective.holder is not None:
                states.add("on enemy objective")
            states.update(
                on_marked_objective(mark.name, mark.side == unit.side) for mark in objective.marks
            )
    return states


def objective_facts(battle: Battle, side: int) -> dict[str, bool]:
    """The army states that the objectives kept can answer."""
    if not battle.objectives:
        return {}
    held = [each for each in battle.objectives if each.holder == side]
    theirs = sum(each.holder == 1 - side for each in battle.objectives)
    facts = {HOLDS_MORE: len(held) > theirs}
    if any(each.home is not None for each in battle.objectives):
        away = sum(each.home != side for each in held)
        facts |= {HOLDS_HOME: away < len(held), HOLDS_ONE_AWAY: away > 0, HOLDS_TWO_AWAY: away > 1}
        for state, home in zip(HOLDS_ZONE, (side, None, 1 - side), strict=True):
            there = [each.holder == side for each in battle.objectives if each.home == home]
            facts[state] = any(there) and 2 * sum(there) >= len(there)
    return facts


def army_states(battle: Battle, side: int) -> set[str]:
    clicked = set(battle.sides[side].states)
    if HOLDS_TWO_AWAY in clicked:
        clicked.add(HOLDS_ONE_AWAY)
    facts = objective_facts(battle, side)
    return (clicked - facts.keys()) | {state for state, so in facts.items() if so}


def own_tags(battle: Battle, unit: Unit) -> set[str]:
    """A destroyed unit keeps every keyword, for the rules that ask what it was."""
    living = unit.living_parts
    tags = {*unit.states, *_strength_states(battle, unit), *_objective_states(battle, unit)}
    tags.update(MODEL_COUNTS[: max(0, len(unit.living) - 1)])
    for part in living or range(len(unit.parts)):
        models = ((m.name, m.profile) for m in unit.living or unit.models if m.part == part)
        tags |= keywords_among(battle.datasheet(unit, part), models)
    leaders = [part for part in living if unit.parts[part].joined]
    attached = len(living if FLOW[battle.edition].parts_split else unit.parts) > 1
    characters = sum(battle.is_character(unit, model) for model in unit.living)
    sheets = (keyword_tags(battle.datasheet(unit, part)) for part in living)
    led_parts = {model.part for model in unit.living if not battle.profile(unit, model).follower}
    tests = due_tests(battle, unit)
    facts = {
        ENGAGED: bool(engaged_with(battle, unit.id)),
        "attached": attached,
        "led": attached and bool(leaders),
        "two characters": characters > 1,
        "only characters": 0 < characters == len(unit.living),
        "all monsters or vehicles": bool(living)
        and all(holds("Monster/Vehicle", s) for s in sheets),
        "only followers": bool(living - led_parts),
        "yet to arrive": unit.yet_to_arrive,
        WARLORD: any(unit.parts[part].warlord for part in led_parts),
        "wounded": any(model.wounds < battle.profile(unit, model).W for model in unit.living),
        "destroyed": not living,
        _LOCATION_STATES[unit.location]: bool(living),
        "has passengers": bool(battle.passengers(unit.id)),
        "test due": bool(tests),
        "step test due": any(test.replaces_step for test in tests[:1]),
    }
    return tags | {state for state, holds in facts.items() if holds}
