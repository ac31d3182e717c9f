"""What the players must be told before an attack: why it cannot be made, or only from close by."""

from engine.effects.attack.firing_deck import deck_of
from engine.effects.attack.modifiers import attack_grants
from engine.effects.attack.ranges import lines_of_fire, range_limit
from engine.effects.distance import measured_from
from engine.effects.in_force import InForce
from engine.effects.shooting_bans import only_assault, shooting_bans
from models.attack.scenario import Situation
from models.phrases import counted
from models.rules import states
from models.rules.condition import Attack
from models.rules.terms import holds

_ELSEWHERE = {"embarked": "embarked", "reserves": "in reserves"}
_ADVANCED = "It advanced: only its Assault weapons count."


def attack_warnings(
    rules: InForce, attacker: str, target: str, attack: Attack, snap: bool = False
) -> list[str]:
    """Every objection, and then the limit on its range."""
    reasons = target_bars(rules, attacker, target, attack)
    if deck := deck_of(rules, attacker, attack):
        carrier = rules.battle.units[deck.transport].name
        guns = counted(deck.places, "guns")
        reasons.append(f"{carrier} fires up to {guns} for all aboard ({deck.source}).")
    for unit in (
        rules.battle.units[each] for each in (deck.transport if deck else attacker, target)
    ):
        if unit.location != "battlefield":
            reasons.append(f"{unit.name} is {_ELSEWHERE[unit.location]}.")
    if attack == "melee":
        return reasons
    return [
        *reasons,
        *shooting_objections(rules, attacker, target, snap),
        *_range_limit(rules, attacker, target),
    ]


def shooting_bars(rules: InForce, attacker: str, target: str) -> list[str]:
    """The objections that leave it no shot at all: having advanced only narrows its weapons."""
    return [why for why in shooting_objections(rules, attacker, target) if why != _ADVANCED]


def target_bars(rules: InForce, attacker: str, target: str, attack: Attack) -> list[str]:
    if not any(grant.effect.untargetable for grant in rules.possible(target)):
        return []
    grants = attack_grants(rules, target, attacker, attack, Situation())
    return [f"{g.source} forbids this target." for g in grants if g.effect.untargetable][:1]


def _range_limit(rules: InForce, attacker: str, target: str) -> list[str]:
    inches, source = range_limit(rules, measured_from(rules.battle.units[attacker]), target)
    lines = lines_of_fire(rules, attacker, target, "ranged")
    met = all(line.is_within(inches) for line in lines)
    return [] if met else [f'{source}: only from within {inches}".']


def shooting_objections(
    rules: InForce, unit_id: str, target_id: str = "", snap: bool = False
) -> list[str]:
    """Why the unit may not shoot, or not with everything, or not at that target."""
    deck = deck_of(rules, unit_id, "ranged")
    shooter = deck.transport if deck else unit_id
    tags = rules.tags(shooter)
    facts = {
        "The target is engaged, so it cannot be shot.": bool(target_id)
        and holds((states.ENGAGED, "not Monster/Vehicle"), rules.tags(target_id))
        and not rules.engaged_together(shooter, target_id),
        "A rule forbids Overwatch at this target.": bool(target_id)
        and (snap or states.SNAP_SHOOTING in tags)
        and states.NO_OVERWATCH in rules.tags(target_id),
        _ADVANCED: only_assault(tags),
    }
    return [*(reason for reason, applies in facts.items() if applies), *shooting_bans(tags)]
