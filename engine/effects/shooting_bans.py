"""What a unit may have done that keeps it from shooting."""

from collections.abc import Iterable, Set

from models.battle.battle import Battle
from models.battle.unit import Unit
from models.names import fold
from models.rules import states
from models.rules.effect import Effect
from models.rules.terms import holds

_HINDRANCES = (
    states.ADVANCED,
    states.FELL_BACK,
    states.ACTING,
    states.ENGAGED,
    states.CANNOT_SHOOT,
)


def only_assault(tags: Set[str]) -> bool:
    return states.ADVANCED in tags and states.MAY_SHOOT[states.ADVANCED] not in tags


def shooting_bans(tags: Set[str]) -> list[str]:
    """The reasons, in words, why a unit with these states may not shoot at all."""
    facts = {
        "It fell back and may not shoot.": states.FELL_BACK in tags
        and states.MAY_SHOOT[states.FELL_BACK] not in tags,
        "It is performing an action and may not shoot.": states.ACTING in tags
        and holds(("not Titanic", f"not {states.MAY_SHOOT_WHILE_ACTING}"), tags),
        "A rule stops it from shooting this turn.": states.CANNOT_SHOOT in tags,
    }
    return [reason for reason, applies in facts.items() if applies]


def unable_to_shoot(battle: Battle, unit: Unit, tags: Set[str], effects: Iterable[Effect]) -> bool:
    """Whether its states leave the unit no gun to fire, its passengers' included."""
    if tags.isdisjoint(_HINDRANCES):
        return False
    effects = list(effects)
    lenders = battle.passengers(unit.id) if any(each.firing_deck for each in effects) else ()
    printed = (
        profile.abilities
        for armed in (unit, *lenders)
        for model in armed.living
        for weapon in battle.datasheet(armed, model.part).weapons
        if weapon.name in model.weapons
        for profile in weapon.profiles
    )
    granted = (effect.attacking.abilities for effect in effects if effect.attacking)
    abilities = {fold(ability) for each in (*printed, *granted) for ability in each}
    pinned = holds((states.ENGAGED, f"not Monster/Vehicle/{states.AS_IF_UNENGAGED}"), tags)
    return (
        bool(shooting_bans(tags))
        or (only_assault(tags) and "assault" not in abilities)
        or (pinned and abilities.isdisjoint(("pistol", "close quarters")))
    )
