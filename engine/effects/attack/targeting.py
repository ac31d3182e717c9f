"""What the players must be told before an attack: why it cannot be made, or only from close by."""

from engine.effects.attack.firing_deck import deck_of
from engine.effects.attack.modifiers import attack_grants
from engine.effects.in_force import InForce
from engine.effects.shooting_bans import only_assault, shooting_bans
from models.attack.scenario import Situation
from models.rules import states
from models.rules.condition import Attack
from models.rules.terms import holds

_LONE_OPERATIVE_RANGE = 12
_ELSEWHERE = {"embarked": "embarked", "reserves": "in reserves"}
_ADVANCED = "It advanced: only its Assault weapons count."


def attack_warnings(
    rules: InForce, attacker: str, target: str, attack: Attack, snap: bool = False
) -> list[str]:
    """Every objection, and then the limit on its range."""
    reasons = target_bars(rules, attacker, target, attack)
    if deck := deck_of(rules, attacker, attack):
        carrier = rules.battle.units[deck.transport].name
        reasons.append(f"{carrier} fires one gun for each model ({deck.source}).")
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
    grants = attack_grants(rules, target, attacker, attack, Situation())
    return [f"{g.source} forbids this target." for g in grants if g.effect.untargetable][:1]


def _range_limit(rules: InForce, attacker: str, target: str) -> list[str]:
    grants = attack_grants(rules, target, attacker, "ranged", Situation())
    limits = [(g.effect.targeted_within, g.source) for g in grants if g.effect.targeted_within]
    if states.LONE_OPERATIVE in rules.tags(target):
        limits.append((_LONE_OPERATIVE_RANGE, "Lone Operative"))
    return [f'{source}: only from within {inches}".' for inches, source in sorted(limits)[:1]]


def shooting_objections(
    rules: InForce, unit_id: str, target_id: str = "", snap: bool = False
) -> list[str]:
    """Why the unit may not shoot, or not with everything, or not at that target."""
    deck = deck_of(rules, unit_id, "ranged")
    tags = rules.tags(deck.transport if deck else unit_id)
    facts = {
        "The target is engaged, so it cannot be shot.": bool(target_id)
        and holds((states.ENGAGED, "not Monster/Vehicle"), rules.tags(target_id))
        and holds(f"not {states.ENGAGED}/{states.AS_IF_UNENGAGED}", tags),
        "A rule forbids Overwatch at this target.": bool(target_id)
        and (snap or states.SNAP_SHOOTING in tags)
        and states.NO_OVERWATCH in rules.tags(target_id),
        _ADVANCED: only_assault(tags),
    }
    return [*(reason for reason, applies in facts.items() if applies), *shooting_bans(tags)]
