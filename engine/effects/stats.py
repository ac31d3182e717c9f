"""A unit's and an army's numbers as they stand now, and which rules changed them."""

from collections.abc import Iterable, Sequence, Set
from math import ceil
from typing import Literal, NamedTuple

from engine.chances import charge_chance
from engine.effects.attack.modifiers import unconditional, with_set_values
from engine.effects.attack.weapons import copies_fitting, grants_on, range_with, weapon_grants
from engine.effects.cache import cached_per_battle
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from engine.game_flow import DETECTION_RANGE, FLOW, LEAST_DETECTION, MOST_DETECTION
from models.attack.weapon_abilities import is_known, parse_ability
from models.base import Value
from models.battle.unit import Model, Unit
from models.dice import Dice, DiceText, parse_dice
from models.library.datasheet import Weapon, WeaponProfile
from models.names import fold
from models.rules.rule import RoundValue
from models.rules.states import ACTING, BATTLE_SHOCKED, CANNOT_CHARGE, ENGAGED, MAY_CHARGE

_Changes = Iterable[tuple[str, int | None]]


class Stat(Value, frozen=True):
    """None is a printed '-'."""

    printed: int | None
    now: int | None
    sources: tuple[str, ...] = ()


class WeaponStats(Value, frozen=True, kw_only=True):
    """`changed` gives, for each field that rules have changed, their names."""

    range: int | Literal["melee"]
    A: str
    skill: int | None
    S: int
    AP: int
    D: str
    abilities: tuple[str, ...]
    changed: dict[str, tuple[str, ...]]


def _added(printed: int | None, changes: _Changes, least: int, most: int = 999) -> Stat:
    """The limits hold back modifiers; they never move a printed value."""
    real = [(source, amount) for source, amount in changes if amount]
    if printed is None or not real:
        return Stat(printed, printed)
    now = printed + sum(amount for _, amount in real)
    now = max(min(least, printed), min(max(most, printed), now))
    return Stat(printed, now, tuple(source for source, _ in real))


def _best_roll(printed: int | None, offers: _Changes) -> Stat:
    better = [(roll, source) for source, roll in offers if roll and roll < (printed or 7)]
    return Stat(printed, min(better)[0], (min(better)[1],)) if better else Stat(printed, printed)


def model_stats(rules: InForce, unit: Unit, model: Model) -> dict[str, Stat]:
    """M, T, Sv, InSv, FNP, W, Ld and OC, with what holds against any attack."""
    printed = rules.battle.profile(unit, model)
    grants = [g for g in unconditional(rules, unit.id) if rules.covers(g, unit, model)]
    profile, set_by = with_set_values(printed, grants)
    effects = [(grant.source, grant.effect) for grant in grants]
    defence = [(s, e.defending) for s, e in effects if e.defending and not e.defending.only_if]
    saves = [(source, -modifiers.save) for source, modifiers in defence]
    for source, modifiers in defence:
        save = profile.Sv + sum(change for _, change in saves)
        saves.append((source, -1 if save > (modifiers.improve_save_to or save) else 0))

    pain = _best_roll(None, ((s, m.feel_no_pain) for s, m in defence))
    bonus = _added(pain.now or 7, ((s, -m.feel_no_pain_bonus) for s, m in defence), 2)
    if bonus.sources:
        pain = Stat(None, bonus.now, pain.sources + bonus.sources)

    least = min((e.least_objective_control for _, e in effects if e.objective_control), default=1)
    control = _added(profile.OC, ((s, e.objective_control) for s, e in effects), least)
    for source, effect in effects:
        if effect.halve_objective_control and control.now:
            control = Stat(profile.OC, ceil(control.now / 2), (*control.sources, source))
    if BATTLE_SHOCKED in rules.tags(unit.id):
        shocked = FLOW[rules.battle.edition].shocked_objective_control
        control = Stat(profile.OC, shocked, ("Battle-shock",))
    stats = {
        "M": _added(profile.M, _changes_to("move", grants), 1),
        "T": _added(profile.T, ((s, m.toughness) for s, m in defence), 1),
        "Sv": _added(profile.Sv, saves, 2, 7),
        "InSv": _best_roll(profile.InSv, ((s, m.invulnerable) for s, m in defence)),
        "FNP": pain,
        "W": Stat(profile.W, profile.W),
        "Ld": _added(profile.Ld, ((s, -e.leadership) for s, e in effects), 5, 8),
        "OC": control,
    }
    return stats | {
        field: Stat(getattr(printed, field), stats[field].now, (source, *stats[field].sources))
        for field, source in set_by.items()
    }


def weapon_stats(
    rules: InForce, unit: Unit, model: Model, weapon: Weapon, profile: WeaponProfile
) -> WeaponStats:
    """With what holds against any target."""
    attack = "melee" if profile.range == "melee" else "ranged"
    grants = [
        grant
        for grant in weapon_grants(rules, unit, model, rules.grants(unit.id))
        if not (effect := grant.effect).condition.needs_attack
        and effect.condition.attack in (None, attack)
        # The line stands for every copy that the model carries.
        and (effect.only_one != "weapon" or copies_fitting(rules, unit, model, effect) == 1)
    ]
    grants = grants_on(weapon, profile, grants)
    profile, set_by = with_set_values(profile, grants)
    modifiers = [(g.source, g.effect.attacking) for g in grants if g.effect.attacking]
    named = {grant.source for grant in grants if grant.effect.weapon}
    extra = any(fold(ability) == "extra attacks" for ability in profile.abilities)
    fixed_attacks = extra and FLOW[rules.battle.edition].extra_attacks_fixed
    attacks = [(s, 0 if fixed_attacks and s not in named else m.attacks) for s, m in modifiers]
    damage = [(s, m.damage) for s, m in modifiers]
    skill = _added(profile.skill, ((s, -m.skill) for s, m in modifiers), 2, 6)
    strength = _added(profile.S, ((s, m.strength) for s, m in modifiers), 1)
    ap = _added(profile.AP, ((s, -m.ap) for s, m in modifiers), -99, 0)
    lost = {kind for _, m in modifiers for kind in m.loses_abilities}
    granted = [ability for _, m in modifiers for ability in m.abilities]
    changed = {
        "range": tuple(g.source for g in grants if g.effect.range and attack == "ranged"),
        "A": tuple(source for source, amount in attacks if amount),
        "skill": skill.sources,
        "S": strength.sources,
        "AP": ap.sources,
        "D": tuple(source for source, amount in damage if amount),
        "abilities": tuple(source for source, m in modifiers if m.abilities or m.loses_abilities),
    }
    changed |= {field: (source, *changed[field]) for field, source in set_by.items()}
    return WeaponStats(
        range=range_with(profile, grants),
        A=_plus(profile.A, sum(amount for _, amount in attacks)),
        skill=skill.now,
        S=strength.now or 1,
        AP=ap.now or 0,
        D=_plus(profile.D, sum(amount for _, amount in damage)),
        abilities=tuple(
            ability
            for ability in dict.fromkeys((*profile.abilities, *granted))
            if not (is_known(ability) and parse_ability(ability).kind in lost)
        ),
        changed={field: sources for field, sources in changed.items() if sources},
    )


def _plus(text: DiceText, amount: int) -> str:
    dice = parse_dice(text)
    bonus = dice.bonus + amount
    return str(Dice(dice.count, dice.sides, bonus if dice.count else max(1, bonus)))


def round_values(rules: InForce, side: int) -> tuple[RoundValue, ...]:
    battle = rules.battle
    return tuple(value for key in battle.sides[side].rules for value in battle.rules[key].values)


def value_now(rules: InForce, side: int, value: RoundValue, unit_id: str = "") -> Stat:
    """A unit's value; with no unit, the army's, counting the effects aimed at the whole army."""
    battle = rules.battle
    printed = value.at(battle.round)
    if (overwritten := battle.sides[side].overwritten.get(value.name)) is not None:
        return Stat(printed, overwritten, ("Overwritten",))
    grants = {
        grant.identity: grant
        for unit in ([battle.units[unit_id]] if unit_id else battle.army(side))
        for grant in rules.possible(unit.id)
        if value.name in grant.effect.values
        and (unit_id or (grant.effect.to == "army" and not grant.effect.condition.unit))
        and grant in rules.grants(unit.id)
    }
    changes = [(g.source, g.effect.values[value.name]) for g in grants.values()]
    return _added(printed, changes, 0, 999 if value.most is None else value.most)


class ChargeRoll(NamedTuple):
    modifier: int
    reroll: bool
    # The rules that have a say in it.
    sources: tuple[str, ...]
    # The value of a kept die that stands in for one of those rolled.
    die: int = 0

    def chance(self, distance: float) -> float:
        return charge_chance(distance, modifier=self.modifier, reroll=self.reroll, die=self.die)


def charge_roll(
    rules: InForce, unit_id: str, roll: Literal["advance", "charge"] = "charge"
) -> ChargeRoll:
    """A unit's charge roll, or its advance roll."""
    grants = rules.grants(unit_id)
    changes = _changes_to(roll, grants)
    rerolls = [grant.source for grant in grants if roll in grant.effect.reroll]
    dice = {grant.source: grant.die for grant in grants if roll in grant.effect.substitute}
    sources = dict.fromkeys((*(source for source, _ in changes), *rerolls, *dice))
    modifier = sum(amount for _, amount in changes)
    return ChargeRoll(modifier, bool(rerolls), tuple(sources), max(dice.values(), default=0))


def charge_bar(tags: Set[str]) -> str:
    """Why a unit that is free of the enemy may not charge, or ""."""
    moved = [move for move, leave in MAY_CHARGE.items() if move in tags and leave not in tags]
    if moved:
        return f"It may not charge: it {' and '.join(moved)}"
    return "" if tags.isdisjoint((CANNOT_CHARGE, ACTING, ENGAGED)) else "It may not charge"


@cached_per_battle
def move_of(rules: InForce, unit_id: str) -> int:
    """Its slowest model's Move."""
    unit = rules.battle.units[unit_id]
    return min((model_stats(rules, unit, m)["M"].now or 0 for m in set(unit.living)), default=0)


def longest_advance(rules: InForce, unit_id: str) -> int:
    return fixed_advance(rules, unit_id).now or 6 + charge_roll(rules, unit_id, "advance").modifier


def fixed_advance(rules: InForce, unit_id: str) -> Stat:
    """What it adds to its Move in place of an advance roll; None where it rolls."""
    offers = [(g.effect.fixed_advance, g.source) for g in rules.grants(unit_id)]
    inches, source = max(offers, default=(0, ""))
    return Stat(None, inches, (source,)) if inches else Stat(None, None)


def detection_range(rules: InForce, unit_id: str) -> Stat:
    """From how far it can be seen while it is hidden."""
    changes = ((g.source, g.effect.detection_range) for g in rules.grants(unit_id))
    return _added(DETECTION_RANGE, changes, LEAST_DETECTION, MOST_DETECTION)


def _changes_to(
    what: Literal["move", "advance", "charge"], grants: Sequence[Grant]
) -> list[tuple[str, int]]:
    changes = ((grant.source, getattr(grant.effect, what)) for grant in grants)
    real = [(source, amount) for source, amount in changes if amount]
    if real and any(g.effect.lone_penalty and getattr(g.effect, what) for g in grants):
        worst = min(real, key=lambda change: change[1])
        return [change for change in real if change[1] > 0 or change is worst]
    return real
