"""What a player with dice in hand has to roll for each pool of an attack."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.attack import reasons, rolls
from engine.attack.damage import Harm, harms
from engine.attack.pools import Bonus, Pool
from engine.attack.rolls import NEVER, Roll
from engine.attack.sequence import Attack
from engine.attack.tally import Kind
from engine.distribution import rolled
from models.attack.scenario import Scenario, WeaponRow
from models.attack.weapon_abilities import Ability
from models.dice import Dice

_REROLLS = {
    None: "",
    "ones": "re-roll 1s",
    "ones and twos": "re-roll 1s and 2s",
    "fails": "re-roll",
    "non-critical": "re-roll non-crits",
}


class Needed(NamedTuple):
    """One step of the attack sequence."""

    # Such as "3+", "2D6+2" or "auto". An invulnerable save is "4++".
    figure: str
    # What else to do with the dice, in a word or two.
    remark: str = ""
    # The figure is not the one that the datasheets alone give.
    changed: bool = False
    # Each change and ability, with the rule behind it.
    why: tuple[str, ...] = ()


class PoolRolls(NamedTuple):
    weapons: tuple[WeaponRow, ...]
    dice: Needed
    hit: Needed
    wound: Needed
    save: Needed
    damage: Needed


def to_roll(scenario: Scenario) -> tuple[PoolRolls, ...]:
    """In the order in which the pools are resolved, against the target as it stands."""
    return tuple(
        PoolRolls(
            _by_name(pool),
            *(step(pool) for step in (_dice, _hit, _wound, _save, _damage)),
        )
        for pool in Attack(scenario).pools
    )


def _by_name(pool: Pool) -> tuple[WeaponRow, ...]:
    rows: dict[str, WeaponRow] = {}
    for row in (weapon.row for weapon in pool.weapons):
        earlier = rows[row.name].count if row.name in rows else 0
        rows[row.name] = replace(row, count=earlier + row.count)
    return tuple(rows.values())


def _sum_of(terms: Iterable[tuple[int, Dice]], bonus: int) -> str:
    """So many of each roll, as "2D6+D3+2"."""
    by_sides: Counter[int] = Counter()
    for count, dice in terms:
        by_sides[dice.sides] += count * dice.count
        bonus += count * dice.bonus
    random = "+".join(str(Dice(n, sides, 0)) for sides, n in sorted(by_sides.items())[::-1] if n)
    if not random:
        return str(bonus)
    return f"{random}{bonus:+}" if bonus else random


def _dice(pool: Pool) -> Needed:
    terms, bonus = [], 0
    for each in pool.dice:
        parts = each.attacks, each.before_floor, each.after_floor
        if any(part.count for part in parts):
            terms += [(each.weapons, part) for part in parts]
            bonus += each.weapons * (each.modifier + each.blast)
        else:
            bonus += each.weapons * int(np.argmax(each.modified(rolled(each.attacks))))
    figure = _sum_of(terms, bonus)
    printed = _sum_of(((each.weapons, each.attacks) for each in pool.dice), 0)
    pairs = zip(pool.weapons, pool.dice, strict=True)
    why = (words for weapon, dice in pairs for words in reasons.attack_changes(pool, weapon, dice))
    return Needed(figure, "", figure != printed, tuple(dict.fromkeys(why)))


def _face(roll: Roll, printed: int | None, why: Iterable[str], sign: str = "+") -> Needed:
    return Needed(f"{roll.needed}{sign}", _REROLLS[roll.reroll], roll.needed != printed, tuple(why))


def _hit(pool: Pool) -> Needed:
    weapon = pool.weapons[0]
    if weapon.automatic:
        source = weapon.granted_by.get(Ability.TORRENT)
        return Needed("auto", "", bool(source), (f"Torrent from {source}",) if source else ())
    return _face(pool.profile.hit, weapon.row.skill, reasons.hit_changes(pool))


def _wound(pool: Pool) -> Needed:
    weapon, rank = pool.weapons[0], reasons.toughest(pool)
    roll = pool.profile.wound_roll(pool.profile.defences[rank].toughness)
    printed = rolls.wound_table(weapon.row.S, weapon.setting.ranks[rank].model.T)
    return _face(roll, printed, reasons.wound_changes(pool))


def _first_rank(pool: Pool) -> int:
    """The models that take the first saves. A scenario lists groups in the defender's order."""
    ranks = pool.weapons[0].setting.ranks
    if pool.profile.precision and not pool.profile.precision_on_criticals:
        return pool.profile.precision[0]

    def tier(place: int) -> tuple[bool, bool]:
        return ranks[place].model.character, not ranks[place].model.wounds_lost

    return min(range(len(ranks)), key=tier)


def _save(pool: Pool) -> Needed:
    weapon, first = pool.weapons[0], _first_rank(pool)
    setting = weapon.setting
    saves = [defence.save_roll(setting.rules) for defence in pool.profile.defences]
    roll, model = saves[first], setting.ranks[first].model
    why = [words for words in reasons.save_changes(pool, first) if words != "invulnerable save"]
    if pool.profile.precision:
        why.append(f"Precision on {setting.ranks[pool.profile.precision[0]].model.name}")
    why += dict.fromkeys(
        f"{f'{other.needed}+' if other.needed < NEVER else 'none'} for {rank.model.name}"
        for rank, other in zip(setting.ranks, saves, strict=True)
        if other.needed != roll.needed
    )
    why += reasons.changes_to_every_save(pool)
    by_attack = model.InSv_ranged if weapon.ranged else model.InSv_melee
    printed = min(NEVER, model.Sv - weapon.row.AP, model.InSv or NEVER, by_attack or NEVER)
    if roll.needed == NEVER:
        return Needed("none", "", printed != NEVER, tuple(why))
    return _face(roll, printed, why, "++" if reasons.is_invulnerable(pool, first) else "+")


def _damage(pool: Pool) -> Needed:
    setting, profile, first = pool.weapons[0].setting, pool.profile, _first_rank(pool)
    harm = harms(setting.rules, setting.scenario.rulings, profile, Kind(False, Bonus()))[first]
    figure = _modified(profile.damage, harm)
    remark = f"FNP {harm.feel_no_pain}+" if harm.feel_no_pain < NEVER else ""
    why = [*reasons.damage_changes(pool), *reasons.damage_by_model(pool)]
    if "-" in figure:
        why.append("never below 1")
    return Needed(figure, remark, figure != str(profile.damage), tuple(why))


def _modified(damage: Dice, harm: Harm) -> str:
    damage = Dice(0, 0, harm.set_to) if harm.set_to else damage
    if not (damage.count or harm.melta.count):
        return str(np.argmax(harm.modified(rolled(damage))))
    if not harm.halve:
        return _sum_of([(1, damage), (1, harm.melta)], harm.before_halving + harm.after_halving)
    late = [(1, harm.melta)] if harm.melta_after_halving else []
    early = [(1, damage)] if late else [(1, damage), (1, harm.melta)]
    after = _sum_of(late, harm.after_halving)
    sign = "" if after.startswith("-") else "+"
    return f"½({_sum_of(early, harm.before_halving)})" + ("" if after == "0" else sign + after)
