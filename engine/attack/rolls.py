"""Hit and wound rolls: the modifiers on them, their caps, and what each face of a die does."""

from functools import lru_cache
from typing import NamedTuple

from engine.attack.netting import Term, total, widest
from engine.attack.setting import MONSTER_OR_VEHICLE
from engine.attack.weapons import Weapon
from models.attack.modifiers import Reroll
from models.attack.weapon_abilities import Ability

NEVER = 7


class Roll(NamedTuple):
    """The lowest natural faces that succeed and that are critical."""

    needed: int
    critical: int
    reroll: Reroll | None = None
    # Faces that fail whatever they are.
    void: tuple[int, ...] = ()


class Faces(NamedTuple):
    """The chances of one die. `spare` is the part of `fail` that has not been re-rolled."""

    fail: float
    success: float
    critical: float
    spare: float


_AUTOMATIC = Roll(1, NEVER)


@lru_cache(maxsize=512)
def faces(roll: Roll) -> Faces:
    passing = [face for face in range(roll.needed, NEVER) if face not in roll.void]
    critical = sum([face >= roll.critical for face in passing])
    fail, success = 6 - len(passing), len(passing) - critical
    highest = {None: 0, "ones": 1, "ones and twos": 2}.get(roll.reroll, 6)
    again_fail = sum([face not in passing for face in range(1, highest + 1)])
    again_success = success if roll.reroll == "non-critical" else 0
    again = (again_fail + again_success) / 36
    return Faces(
        fail=(fail - again_fail) / 6 + again * fail,
        success=(success - again_success) / 6 + again * success,
        critical=critical / 6 + again * critical,
        spare=(fail - again_fail) / 6,
    )


def showing(roll: Roll, face: int) -> Faces:
    """A die that is not rolled, but counts as this face."""
    passes = face >= roll.needed and face not in roll.void
    critical = passes and face >= roll.critical
    return Faces(float(not passes), float(passes and not critical), float(critical), 0.0)


def retakes(roll: Roll, tokens: int, sixes: int) -> tuple[Faces, list[Faces]]:
    """A die of the roll, and what each of so many single uses makes of one that failed.

    The first `sixes` of them change it to a 6, which unlike a re-roll can follow a re-roll.
    """
    die = faces(roll)
    again = [showing(roll, 6)] * sixes + [faces(roll._replace(reroll=None))] * (tokens - sixes)
    return die._replace(spare=die.fail) if sixes else die, again


def skill_terms(weapon: Weapon) -> list[Term]:
    terms = list(weapon.net.terms("skill"))
    if weapon.ranged and weapon.setting.rules.terrain_changes_skill:
        if all(weapon.cover()):
            terms.append((-1, "cover"))
        if weapon.plunging:
            terms.append((1, "Plunging Fire"))
    return terms


def hit_terms(weapon: Weapon) -> list[Term]:
    terms = list(weapon.net.terms("hit"))
    if not weapon.ranged:
        return terms
    rules, situation = weapon.setting.rules, weapon.situation
    steady = situation.stationary and not (weapon.engaged and rules.engaged_bars_aiming)
    if steady and Ability.HEAVY in weapon.abilities:
        terms.append((1, "Heavy"))
    if not rules.terrain_changes_skill and weapon.stealth():
        terms.append((-1, "Stealth"))
    if weapon.indirect and rules.indirect_hit_modifier:
        terms.append((rules.indirect_hit_modifier, "indirect shooting"))
    in_contact = situation.engaged or not rules.close_quarters_needs_contact
    if not (in_contact and Ability.CLOSE_QUARTERS in weapon.abilities):
        if weapon.engaged and "engaged" not in weapon.ignored:
            terms.append((-1, "shooting while engaged"))
        big = not weapon.setting.target_keywords.isdisjoint(MONSTER_OR_VEHICLE)
        if situation.target_engaged or (situation.engaged and big):
            terms.append((-1, "an engaged target"))
    return terms


def wound_terms(weapon: Weapon, advantage: int) -> list[Term]:
    """`advantage` is S less T."""
    terms = list(weapon.net.terms("wound"))
    if advantage:
        terms += weapon.net.terms("wound_if_stronger" if advantage > 0 else "wound_if_weaker")
    if weapon.situation.charged and Ability.LANCE in weapon.abilities:
        terms.append((1, "Lance"))
    return terms


def ignorer(weapon: Weapon, what: str) -> str | None:
    """The rule that lets the weapon drop harmful modifiers to "hit", "skill" or "wound"."""
    psychic = Ability.PSYCHIC in weapon.abilities and weapon.setting.rules.psychic_ignores_modifiers
    if psychic and what != "wound":
        return "Psychic"
    ignored = weapon.net.listed("ignore_modifiers")
    return next((source for name, source in ignored if name == what), None)


def netted(weapon: Weapon, what: str, terms: list[Term]) -> int:
    if not terms:
        return 0
    if ignorer(weapon, what) is not None:
        terms = [term for term in terms if term[0] > 0]
    change = total(terms)
    return change if what == "skill" else max(-1, min(1, change))


def hits_from(weapon: Weapon) -> int:
    """The lowest natural face that the kind of shooting lets hit."""
    rules, situation = weapon.setting.rules, weapon.situation
    least = weapon.net.lowest("snap_hit", 6) if weapon.snap else 2
    if not weapon.indirect:
        return least
    spotted = situation.stationary and situation.spotter
    return max(least, rules.spotted_hits_from if spotted else rules.indirect_hits_from)


def may_reroll_hits(weapon: Weapon) -> bool:
    blind = weapon.snap or weapon.indirect
    return not weapon.automatic and (weapon.setting.rules.blind_rerolls or not blind)


def hit_roll(weapon: Weapon) -> tuple[Roll, int]:
    """The hit roll, and the BS or WS after its own modifiers."""
    if weapon.row.skill is None or weapon.automatic:
        return _AUTOMATIC, 0
    skill = max(2, min(6, weapon.row.skill - netted(weapon, "skill", skill_terms(weapon))))
    least = hits_from(weapon)
    critical = max(least, weapon.net.lowest("critical_hit", 6))
    needed = max(least, min(critical, skill - netted(weapon, "hit", hit_terms(weapon))))
    setting = weapon.setting
    if weapon.snap:
        needed = least
    critical = min(critical, max(needed, weapon.net.lowest("critical_hit_on_success", 6)))
    if weapon.snap and not (
        setting.rules.snap_criticals or setting.scenario.rulings.snap_criticals
    ):
        critical = NEVER
    void = tuple(sorted({face for face, _ in weapon.net.terms("hit_fails_on")}))
    reroll = weapon.net.reroll("reroll_hits") if may_reroll_hits(weapon) else None
    return Roll(needed, critical, _fishing(reroll, weapon.choices.fish_hits), void), skill


def critical_wound(weapon: Weapon) -> int:
    return weapon.net.lowest("critical_wound", weapon.amount(Ability.ANTI).bonus or 6)


def wound_reroll(weapon: Weapon) -> Reroll | None:
    reroll: Reroll | None = weapon.net.reroll("reroll_wounds")
    if Ability.TWIN_LINKED in weapon.abilities:
        reroll = widest(reroll, "fails")
    return _fishing(reroll, weapon.choices.fish_wounds)


def _fishing(reroll: Reroll | None, fish: bool) -> Reroll | None:
    return "non-critical" if fish and reroll == "fails" else reroll


def wound_table(strength: int, toughness: int) -> int:
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    if strength < toughness:
        return 6 if 2 * strength <= toughness else 5
    return 4
