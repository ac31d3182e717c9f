"""Who may fight next in the Fight phase."""

from typing import NamedTuple

from engine.battle.units.activity import WAS_ENGAGED, fights_first
from engine.battle.units.roster import listed
from engine.effects.distance import on_the_table
from engine.effects.in_force import InForce
from engine.game_flow import FLOW
from models.rules import states


class FightOrder(NamedTuple):
    # The player who picks now, and the ids of the units that they may pick.
    side: int
    units: tuple[str, ...]
    fights_first: bool
    # Every other unit that has yet to fight, those with Fights First in front.
    later: tuple[str, ...]


def fight_order(rules: InForce) -> FightOrder | None:
    """None outside the Fight phase, and once every eligible unit has fought."""
    battle, flow = rules.battle, FLOW[rules.battle.edition]
    if battle.phase != "fight" or battle.over:
        return None
    marks = {states.ENGAGED, states.CHARGED}
    if flow.one_order_of_fights:
        marks.add(WAS_ENGAGED)
    eligible = [
        unit
        for side in (battle.active, 1 - battle.active)
        for unit in listed(battle, side)
        if on_the_table(unit) and states.HAS_ATTACKED not in unit.states
        if not marks.isdisjoint(rules.own_tags(unit.id))
    ]
    if not eligible:
        return None
    first = [unit for unit in eligible if fights_first(rules, unit.id)]
    step = first or eligible
    side = battle.active if flow.active_fights_first else 1 - battle.active
    if battle.fought and (last := battle.units.get(battle.fought[-1][0])):
        new_step = battle.fought[-1][1] and not first
        if flow.one_order_of_fights or not new_step:
            side = 1 - last.side
    if not any(unit.side == side for unit in step):
        side = 1 - side
    now = tuple(unit.id for unit in step if unit.side == side)
    later = dict.fromkeys(unit.id for unit in (*first, *eligible) if unit.id not in now)
    return FightOrder(side, now, bool(first), tuple(later))
