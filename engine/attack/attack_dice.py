"""How many attack dice a pool gathers."""

from functools import lru_cache
from math import comb
from typing import Literal, NamedTuple

from engine.attack.netting import Term, total
from engine.attack.rerolls import Result, results, rolled_with
from engine.attack.weapons import NO_DICE, Weapon
from engine.distribution import Array, add, certain, frozen, overlay, rolled, shifted
from models.attack.weapon_abilities import Ability
from models.dice import Dice, parse_dice

# Independent numbers that add up to a pool's attacks: each distribution, and how many of it.
Factors = list[tuple[Array, int]]


class AttackDice(NamedTuple):
    """The attacks of `weapons` weapons alike."""

    weapons: int
    attacks: Dice
    reroll: Literal["ones", "low"] | None
    modifier: int
    # Rapid Fire, added before or after A is held to at least 1.
    before_floor: Dice
    after_floor: Dice
    blast: int

    def modified(self, roll: Array) -> Array:
        if self.before_floor.highest:
            roll = add(roll, rolled(self.before_floor))
        if self.modifier:
            roll = shifted(roll, self.modifier, least=1)
        if self.after_floor.highest:
            roll = add(roll, rolled(self.after_floor))
        return add(roll, certain(self.blast)) if self.blast else roll


def attack_terms(weapon: Weapon) -> list[Term]:
    locked = weapon.setting.rules.extra_attacks_fixed and Ability.EXTRA_ATTACKS in weapon.abilities
    return [
        (rule.attacks, rule.source)
        for rule in weapon.modifiers
        if rule.attacks and (rule.names_weapon or not locked)
    ]


def attack_dice(weapon: Weapon) -> AttackDice:
    rapid_fire = weapon.within_half_range(Ability.RAPID_FIRE)
    early = weapon.setting.rules.rapid_fire_changes_attacks
    blast = 0 if "ignore_blast" in weapon.net else weapon.amount(Ability.BLAST).bonus
    per_five = blast + weapon.amount(Ability.CLEAVE).bonus
    return AttackDice(
        weapon.row.count,
        parse_dice(weapon.row.A),
        weapon.net.reroll("reroll_attacks"),
        total(attack_terms(weapon)),
        rapid_fire if early else NO_DICE,
        NO_DICE if early else rapid_fire,
        per_five * (weapon.setting.models // 5),
    )


@lru_cache(maxsize=512)
def _per_weapon(dice: AttackDice) -> Array:
    return frozen(dice.modified(rolled_with(dice.attacks, dice.reroll)))


def counting_work(pool: tuple[AttackDice, ...], tokens: int, whole_roll: bool) -> float:
    """What `attack_counts` will take, as `limits` counts it."""
    work, low_results, highest = 0.0, 0, 0
    for dice in _open_to(pool, tokens):
        each = results(dice.attacks, whole_roll)
        low_results += sum([result.gain > 0 for result in each])
        highest += dice.weapons * len(_per_weapon(dice))
        # Every weapon's every result meets every set of low results that can be held.
        work += dice.weapons * len(each) * comb(low_results + tokens, tokens) * (9000 + 5 * highest)
    return work


def _open_to(pool: tuple[AttackDice, ...], tokens: int) -> list[AttackDice]:
    return [dice for dice in pool if tokens and dice.attacks.count and not dice.reroll]


@lru_cache(maxsize=32)
def attack_counts(pool: tuple[AttackDice, ...], tokens: int, whole_roll: bool) -> list[Factors]:
    """Entry n: the pool's attacks in the cases that spend n single re-rolls.

    They go on the weapons whose rolls gain most, among those with no re-roll of their own.
    """
    open_to = _open_to(pool, tokens)
    settled = [(_per_weapon(dice), dice.weapons) for dice in pool if dice not in open_to]
    if not open_to:
        return [settled]
    options: list[tuple[Result, Array, Array]] = []
    # The worst rolls so far are held apart, by their place in `options`; the rest are summed.
    cases: dict[tuple[int, ...], Array] = {(): certain(0)}
    for dice in open_to:
        first = len(options)
        for result in results(dice.attacks, whole_roll):
            kept = dice.modified(certain(result.value))
            options.append((result, kept, dice.modified(result.again)))
        for _ in range(dice.weapons):
            cases = _roll_one_more(cases, options, first, tokens)
    by_spent = [certain(0) * 0.0 for _ in range(tokens + 1)]
    for held, chances in cases.items():
        for option in held:
            chances = add(chances, options[option][2])
        by_spent[len(held)] = overlay(by_spent[len(held)], chances)
    return [[*settled, (chances, 1)] for chances in by_spent]


def _roll_one_more(
    cases: dict[tuple[int, ...], Array],
    options: list[tuple[Result, Array, Array]],
    first: int,
    tokens: int,
) -> dict[tuple[int, ...], Array]:
    following: dict[tuple[int, ...], Array] = {}
    for held, chances in cases.items():
        for option in range(first, len(options)):
            result = options[option][0]
            ranked = sorted((*held, option), key=lambda n: -options[n][0].gain)
            room = min(tokens, len(held) + (result.gain > 0))
            outcome = chances * result.chance
            for kept in ranked[room:]:
                outcome = add(outcome, options[kept][1])
            key = tuple(ranked[:room])
            following[key] = overlay(following[key], outcome) if key in following else outcome
    return following
