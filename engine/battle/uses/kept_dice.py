"""Dice that an army keeps with their values, such as Miracle dice."""

from collections.abc import Iterable

from engine.battle.update import BattleUpdate
from models.base import InputError
from models.battle.actions import SetPool
from models.battle.battle import Battle, Use
from models.rules.rule import Option

MOST_DICE = 40


def pools_of(battle: Battle, side: int) -> tuple[str, ...]:
    return tuple(pool for key in battle.sides[side].rules if (pool := battle.rules[key].pool))


def unrolled(battle: Battle, side: int, pool: str) -> int:
    """How many of the pool's dice have no value yet."""
    player = battle.sides[side]
    return player.counters.get(pool, 0) - len(player.pools.get(pool, ()))


def pool_choices(battle: Battle, use: Use) -> tuple[int, ...]:
    """The values, lowest first, of which the use could pay with one."""
    values = {*battle.sides[use.ref.side].pools.get(_pool_paid(battle, use), ())}
    named = {part.die for part in battle.parts_used(use) if isinstance(part, Option) and part.die}
    return tuple(sorted(values & named if named else values))


def likely_die(battle: Battle, use: Use) -> int:
    """The highest where the die stands in for a roll, else the lowest; 0 if it pays with none."""
    if not (values := pool_choices(battle, use)):
        return 0
    return values[-1] if _substitutes(battle, use) else values[0]


def unknown_die(battle: Battle, use: Use) -> str:
    """The objection to a die that stands in for a roll before anyone has said what it shows."""
    side = use.ref.side
    costs = (name for part in battle.parts_used(use) for name in part.cost)
    pool = next((n for n in costs if n in pools_of(battle, side) and unrolled(battle, side, n)), "")
    if pool and not (use.die or pool_choices(battle, use)) and _substitutes(battle, use):
        return f"Click a ? to say what the {pool} show; until then this one counts as a 6"
    return ""


def _substitutes(battle: Battle, use: Use) -> bool:
    return any(
        effect.substitute or any(m and m.substitute for m in (effect.attacking, effect.defending))
        for part in battle.parts_used(use)
        for effect in part.effects
    )


def take_die(update: BattleUpdate, use: Use) -> None:
    """Takes its value out of the pool. Paying the use's cost then lowers the count."""
    if not use.die:
        return
    pool, pools = _pool_paid(update.battle, use), update.battle.sides[use.ref.side].pools
    dice = list(pools.get(pool, ()))
    if use.die not in dice:
        raise InputError(f"There is no {use.die} among the {pool or 'dice kept'}")
    dice.remove(use.die)
    update.change_side(use.ref.side, pools=pools | {pool: tuple(dice)})


def add_dice(update: BattleUpdate, side: int, pool: str, dice: Iterable[int]) -> None:
    pools = update.battle.sides[side].pools
    update.change_side(side, pools=pools | {pool: tuple(sorted((*pools.get(pool, ()), *dice)))})


def set_pool(update: BattleUpdate, action: SetPool) -> str:
    side, pool, dice = action.side, action.name, tuple(sorted(action.dice))
    if len(dice) > MOST_DICE or not all(1 <= die <= 6 for die in dice):
        raise InputError(f"{pool} are up to {MOST_DICE} dice, each from 1 to 6")
    update.count(side, pool, max(0, len(dice) - update.battle.sides[side].counters.get(pool, 0)))
    update.change_side(side, pools=update.battle.sides[side].pools | {pool: dice})
    return f"{update.side_name(side)}: {pool} {' '.join(map(str, dice)) or 'cleared'}"


def _pool_paid(battle: Battle, use: Use) -> str:
    pools = battle.sides[use.ref.side].pools
    costs = (name for part in battle.parts_used(use) for name in part.cost) if pools else ()
    return next((name for name in costs if name in pools), "")
