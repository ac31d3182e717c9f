"""How far each attacking model is from its target, and so which of its weapons reach."""

from math import inf, nextafter
from typing import NamedTuple

from engine.effects.attack.modifiers import attack_grants
from engine.effects.attack.weapons import profiles_for
from engine.effects.casualty_order import living_in_order
from engine.effects.distance import measured_from
from engine.effects.in_force import InForce
from engine.game_flow import FLOW, LONE_OPERATIVE_RANGE
from models.attack.scenario import Situation
from models.battle.battle import InRange
from models.battle.unit import Unit
from models.library.datasheet import Weapon, WeaponProfile
from models.rules import states
from models.rules.condition import Attack

SNAP_RANGE = 24


class LineOfFire(NamedTuple):
    """What is known of one model's way to the target. Its distance is between the two figures."""

    at_least: float = 0
    at_most: float = inf
    # Whether the target has cover from this model. None is as from the rest of its unit.
    cover: bool | None = None
    # Why the model sees nothing of the target, where that is known.
    unseen: str = ""

    def reaches(self, inches: float) -> bool:
        """True unless it is known to be further away, or out of sight."""
        return self.at_least <= inches and not self.unseen

    def is_within(self, inches: float) -> bool:
        """True only if that is known."""
        return self.at_most <= inches

    def told(self, inches: float, within: bool) -> "LineOfFire":
        """With the player's word that it is within so many inches, or not, over all else."""
        if within:
            return LineOfFire(min(self.at_least, inches), min(self.at_most, inches), self.cover)
        at_most = self.at_most if self.at_most > inches else inf
        return self._replace(at_least=max(self.at_least, nextafter(inches, inf)), at_most=at_most)


def lines_of_fire(
    rules: InForce, unit_id: str, target_id: str, attack: Attack
) -> tuple[LineOfFire, ...]:
    """One for each of the unit's models, dead or alive. All that an attack knows of range."""
    unit = rules.battle.units[unit_id]
    if rules.on_board(measured_from(unit), target_id):
        lines = _board_lines(rules, unit, target_id, attack)
    else:
        # A unit that is asked to fight is taken to have closed in, however far away it was.
        line = _unit_line(rules, unit, target_id) if attack == "ranged" else LineOfFire()
        lines = [line] * len(unit.models)
    for count in rules.battle.in_range:
        if (count.unit, count.target) == (unit_id, target_id):
            _apply_count(rules, unit, count, attack, lines)
    return tuple(lines)


def _board_lines(rules: InForce, unit: Unit, target_id: str, attack: Attack) -> list[LineOfFire]:
    """A passenger, or a model with no place, has the best line that there is."""
    from engine.board.battle.facts import fighters, shots

    models = range(len(unit.models))
    if attack == "melee":
        engaged = target_id in rules.engaged_with(unit.id)
        near = fighters(rules, unit.id, target_id) if engaged else ()
        apart = LineOfFire(at_least=FLOW[rules.battle.edition].engagement_range)
        return [apart if near and index not in near else LineOfFire() for index in models]
    found = {
        shot.model: LineOfFire(shot.inches, shot.inches, shot.cover, shot.unseen)
        for shot in shots(rules, measured_from(unit), target_id)
    }
    best = min(found.values(), key=lambda line: (bool(line.unseen), line.at_least))
    return [best if unit.transport else found.get(index, best) for index in models]


def _unit_line(rules: InForce, unit: Unit, target_id: str) -> LineOfFire:
    origin = measured_from(unit)
    if (given := rules.distance(origin, target_id)) is not None:
        return LineOfFire(given, given)
    if rules.engaged_together(origin, target_id):
        return LineOfFire(at_most=FLOW[rules.battle.edition].engagement_range)
    return LineOfFire(at_most=rules.at_most(origin, target_id) or inf)


def _apply_count(
    rules: InForce, unit: Unit, count: InRange, attack: Attack, lines: list[LineOfFire]
) -> None:
    """Those counted are the nearest of the models that carry the weapon."""
    carried = carriers(rules, unit, count.weapon)
    for place, index in enumerate(
        sorted(carried, key=lambda n: (bool(lines[n].unseen), lines[n][:2]))
    ):
        inches = longest_range(carried[index], attack)
        if inches is not None and count.models is not None:
            lines[index] = lines[index].told(inches, place < count.models)
        if inches and count.half_range is not None:
            lines[index] = lines[index].told(inches / 2, place < count.half_range)


def carriers(rules: InForce, unit: Unit, name: str) -> dict[int, Weapon]:
    """The living models that carry a weapon of this name, by index, the best first."""
    return {
        index: weapon
        for index in reversed(living_in_order(rules.battle, unit))
        if name in unit.models[index].weapons
        for weapon in rules.battle.datasheet(unit, unit.models[index].part).weapons
        if weapon.name == name
    }


def range_of(profile: WeaponProfile) -> int:
    """A melee weapon has 0, so a model with any distance left to go cannot use it."""
    return 0 if profile.range == "melee" else profile.range


def longest_range(weapon: Weapon, attack: Attack) -> int | None:
    """None if no profile of it makes this kind of attack."""
    return max(map(range_of, profiles_for(weapon, attack)), default=None)


def range_limit(rules: InForce, attacker: str, target: str) -> tuple[float, str]:
    """The distance beyond which the target cannot be shot, if any, and the rule that says so."""
    grants = attack_grants(rules, target, attacker, "ranged", Situation())
    limits = [(g.effect.targeted_within, g.source) for g in grants if g.effect.targeted_within]
    if states.LONE_OPERATIVE in rules.tags(target):
        limits.append((LONE_OPERATIVE_RANGE, "Lone Operative"))
    return min(limits, default=(inf, ""))
