"""Which switches a battle shows: those that some rule in play reads."""

from engine.effects.attack.bearing import Bearing
from engine.effects.attack.weapons import has_ability
from engine.effects.distance_switches import attack_distance_switches, distance_switches
from engine.effects.in_force import InForce
from engine.effects.unit_states import objective_facts
from models.attack.scenario import Proposal
from models.rules import states
from models.rules.condition import Attack
from models.rules.rule import Switch
from models.rules.terms import atoms, holds


def rule_switches(rules: InForce, unit_id: str) -> tuple[Switch, ...]:
    """The switches that rules in play have for this unit."""
    side, tags = rules.battle.units[unit_id].side, rules.tags(unit_id)
    found = {
        switch.name: switch
        for owner, switch in rules.switches
        if switch.on == ("own" if owner == side else "enemy") and holds(switch.terms, tags)
    }
    return (*found.values(), *(made.switch for made in distance_switches(rules, unit_id).values()))


def army_switches(rules: InForce, side: int) -> tuple[Switch, ...]:
    found = {s.name: s for owner, s in rules.switches if s.on == "army" and owner == side}
    known = objective_facts(rules.battle, side)
    return tuple(switch for name, switch in found.items() if name not in known)


def attack_switches(
    rules: InForce, bearing: Bearing, unit_id: str, enemy_id: str
) -> tuple[Switch, ...]:
    """The unit's switches that could change the attack."""
    read = bearing.states[unit_id].keys()
    made = attack_distance_switches(rules, unit_id, enemy_id).values()
    return tuple(each.switch for each in made if each.switch.name in read) + tuple(
        switch
        for switch in (*rule_switches(rules, unit_id), *states.CORE_SWITCHES)
        if not read.isdisjoint((switch.name, *switch.implies))
    )


def table_facts(rules: InForce, unit_id: str, attack: Attack, proposal: Proposal) -> list[str]:
    """The fields of the situation that the player has to supply for this attack."""
    if attack == "melee":
        return []
    chosen = (row for choice in proposal.weapons for o in choice.options for row in o.weapons)
    rows = [*proposal.scenario.weapons, *chosen]
    read = {a for grant in rules.possible(unit_id) for a in atoms(grant.effect.condition.situation)}
    needed = {
        "cover": True,
        "half_range": any(has_ability(row, "melta", "rapid fire") for row in rows),
        "indirect": any(has_ability(row, "indirect") for row in rows),
        "spotter": rules.battle.edition == 11 and proposal.scenario.situation.indirect,
        "snap": states.SNAP_SHOOTING not in rules.tags(unit_id),
        "plunging": True,
    }
    return [
        fact for fact, matters in needed.items() if matters or (fact in read and fact != "snap")
    ]


def likely_attack(rules: InForce, unit_id: str) -> Attack:
    """The kind of attack to show first for the unit, going by the phase and its weapons."""
    battle, unit = rules.battle, rules.battle.units[unit_id]
    if states.SNAP_SHOOTING in rules.tags(unit_id):
        return "ranged"
    has_guns = any(
        weapon.name in model.weapons and weapon.profiles[0].range != "melee"
        for model in unit.living
        for weapon in battle.datasheet(unit, model.part).weapons
    )
    return "ranged" if has_guns and battle.phase not in ("charge", "fight") else "melee"
