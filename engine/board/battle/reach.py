"""How far a unit's guns and auras reach, and which of its models can attack a target."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.board.bases import Bases
from engine.board.battle.facts import shots
from engine.effects.attack.ranges import lines_of_fire, range_limit
from engine.effects.attack.weapons import profiles_for, range_with, ready_weapons, weapon_grants
from engine.effects.cache import cached_per_battle
from engine.effects.distance import measured_from
from engine.effects.in_force import InForce
from models.battle.unit import Model
from models.board.layout import Point
from models.library.datasheet import WeaponProfile
from models.rules.condition import ENEMY, ENGAGEMENT_RANGE, OTHER, Attack
from models.rules.terms import holds, listed
from models.rules.weapon_fit import fits_weapon


class Gun(NamedTuple):
    name: str
    inches: int
    profile: WeaponProfile


class Ring(NamedTuple):
    names: tuple[str, ...]
    inches: float
    bases: Bases


class AttackLine(NamedTuple):
    ends: tuple[Point, Point]
    outcome: Literal["attacks", "attacks into cover", "out of range", "out of sight"]


@cached_per_battle
def guns_of(rules: InForce, unit_id: str, model: Model) -> tuple[Gun, ...]:
    """Each profile of its ranged weapons, with the range that it has now."""
    unit = rules.battle.units[unit_id]
    grants = weapon_grants(rules, unit, model, rules.grants(unit_id))
    return tuple(
        Gun(weapon.name, int(range_with(profile, own)), profile)
        for weapon in ready_weapons(rules, unit, model)
        for profile in profiles_for(weapon, "ranged")
        for own in [[grant for grant in grants if fits_weapon(grant.effect, weapon, profile)]]
    )


def weapon_rings(rules: InForce, unit_id: str) -> list[Ring]:
    """One for each range, round the models that have a gun of it."""
    models = rules.battle.units[unit_id].models
    names: dict[int, dict[str, None]] = {}
    bases: dict[int, Bases] = {}
    for index, base in zip(*rules.measures.standing(unit_id), strict=True):
        for gun in guns_of(rules, unit_id, models[index]):
            names.setdefault(gun.inches, {})[gun.name] = None
            bases[gun.inches] = (*bases.get(gun.inches, ()), base)
    return [Ring(tuple(names[inches]), inches, bases[inches]) for inches in sorted(names)]


def aura_rings(rules: InForce, unit_id: str) -> list[Ring]:
    """The distances that rules in play measure from the unit."""
    return list({(ring.names, ring.inches): ring for ring in _auras(rules, unit_id)}.values())


def _auras(rules: InForce, unit_id: str) -> Iterator[Ring]:
    side, tags = rules.battle.units[unit_id].side, rules.tags(unit_id)
    in_use = {lasting.use.ref for lasting in rules.battle.lasting}
    for ref, clause in rules.clauses:
        if not (ref.unit == unit_id or clause.stands or ref in in_use):
            continue
        effects = (effect.condition for part in clause.parts for effect in part.effects)
        for asked in (clause.condition, *effects, *clause.targets, *clause.enemies):
            if asked.within in (0, ENGAGEMENT_RANGE):
                continue
            terms = tuple(term for term in listed(asked.of) if term != OTHER)
            if asked.of:
                ours = ref.side == side and ENEMY not in terms and not ref.unit
                bases = rules.measures.bases(unit_id) if ours and holds(terms, tags) else ()
            elif ref.unit == unit_id:
                bases = rules.measures.bases(unit_id, rules.leader_with(asked, unit_id))
            else:
                continue
            if bases and isinstance(asked.within, str):
                yield Ring((asked.within,), rules.range_of(asked.within, unit_id), bases)
            elif bases:
                yield Ring((rules.title(ref),), int(asked.within), bases)


def attack_lines(
    rules: InForce, unit_id: str, target_id: str, attack: Attack, indirect: bool = False
) -> list[AttackLine]:
    """One for each model on the board that has such a weapon; one in all for passengers."""
    unit = rules.battle.units[unit_id]
    lines, found = lines_of_fire(rules, unit_id, target_id, attack), []
    limit, _ = range_limit(rules, measured_from(unit), target_id)
    for shot in shots(rules, measured_from(unit), target_id):
        line = lines[0 if unit.transport else shot.model]
        if attack == "melee":
            found.append(AttackLine(shot.line, "attacks" if line.reaches(0) else "out of range"))
            continue
        models = unit.living if unit.transport else (unit.models[shot.model],)
        if not (
            ranges := [gun.inches for model in models for gun in guns_of(rules, unit_id, model)]
        ):
            continue
        if line.unseen and not indirect:
            found.append(AttackLine(shot.line, "out of sight"))
        elif line.at_least > min(max(ranges), limit):
            found.append(AttackLine(shot.line, "out of range"))
        else:
            covered = line.cover or indirect
            found.append(AttackLine(shot.line, "attacks into cover" if covered else "attacks"))
    return found
