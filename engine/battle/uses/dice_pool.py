"""A pool of dice that buys options with doubles and triples."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from engine.battle.update import BattleUpdate
from engine.effects.in_force import InForce
from models.base import InputError
from models.battle.actions import SetDice
from models.battle.battle import ClauseRef
from models.phrases import counted
from models.rules.rule import Option


def read_dice(text: str, count: int) -> tuple[int, ...]:
    """Digits, with or without spaces or commas between them."""
    faces = re.sub(r"[\s,;.\-/]", "", text)
    if wrong := next((face for face in faces if face not in "123456"), None):
        raise InputError(f'A die shows 1 to 6, not "{wrong}"')
    if len(faces) != count:
        raise InputError(f"The roll is {count} dice, and that is {len(faces)}")
    return tuple(map(int, faces))


def affords(dice: Sequence[int], options: Sequence[Option]) -> bool:
    """Whether separate dice can be found for every option."""

    def pay(left: Counter[int], rest: Sequence[Option]) -> bool:
        return not rest or any(
            pay(left - Counter({face: need.of}), rest[1:])
            for need in rest[0].needs
            for face, showing in left.items()
            if face >= need.at_least and showing >= need.of
        )

    return pay(Counter(dice), options)


def legal_sets(
    dice: Sequence[int], options: Sequence[Option], size: int
) -> tuple[tuple[str, ...], ...]:
    """The names in every set of `size` options that the dice can buy together."""
    return tuple(
        tuple(option.name for option in some)
        for some in combinations(options, size)
        if affords(dice, some)
    )


def allowance(rules: InForce, ref: ClauseRef) -> tuple[int, int]:
    """How many dice the army rolls now, and how many of them it may re-roll."""
    choose = rules.clause(ref).choose
    grants = {
        grant.identity: grant
        for unit in rules.battle.army(ref.side)
        for grant in rules.grants(unit.id)
        if grant.effect.extra_dice or grant.effect.reroll_dice
    }.values()
    extra = sum(grant.effect.extra_dice for grant in grants)
    return (choose.dice if choose else 0) + extra, sum(g.effect.reroll_dice for g in grants)


def set_dice(update: BattleUpdate, action: SetDice) -> str:
    side, (size, rerolls) = action.ref.side, allowance(update.rules, action.ref)
    text = " ".join(map(str, action.dice))
    changed = action.rerolled or action.added
    dice = read_dice(text, len(action.dice) if changed else size)
    rerolled = update.battle.sides[side].rerolled + action.rerolled if changed else 0
    if action.rerolled and rerolled > rerolls:
        update.warnings.append(
            f"The rules in play allow {counted(rerolls, 're-rolls')} of these dice"
        )
    if action.added and len(dice) > size:
        update.warnings.append(f"The rules in play give {size} dice")
    update.change_side(side, dice=tuple(sorted(dice)), rerolled=rerolled)
    return f"{update.rules.title(action.ref)}: {' '.join(map(str, sorted(dice)))}"
