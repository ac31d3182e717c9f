"""Whether a unit has had its go in this phase."""

from engine.battle.update import BattleUpdate
from engine.effects.in_force import InForce
from engine.game_flow import FLOW
from models.rules import states
from models.rules.condition import Phase
from models.rules.rule import Switch

MOVED = "moved"
# Its last opponent was destroyed in this Fight phase.
WAS_ENGAGED = "was engaged"
MOVES = (states.STATIONARY, MOVED, states.ADVANCED, states.FELL_BACK)

ACTIVITY_SWITCHES = (
    Switch(name=MOVED, hint="It made a normal move.", clears="end of turn"),
    Switch(
        name=states.HAS_ATTACKED,
        label="Done",
        hint="It has shot or fought in this phase.",
        clears="end of phase",
    ),
)

_ACTS: dict[Phase, tuple[str, ...]] = {
    "command": (),
    "movement": (*MOVES, states.SET_UP),
    "shooting": (states.HAS_ATTACKED, states.ACTING),
    "charge": (states.CHARGED,),
    "fight": (states.HAS_ATTACKED,),
}


def has_acted(rules: InForce, unit_id: str) -> bool:
    battle, unit = rules.battle, rules.battle.units[unit_id]
    acts = set(_ACTS[battle.phase])
    # It still has a move to make after a tactical disembark.
    if states.DISEMBARKED in unit.states and states.CANNOT_CHARGE not in unit.states:
        acts.discard(states.SET_UP)
    its_go = unit.side == battle.active or battle.phase == "fight"
    return its_go and not unit.destroyed and not acts.isdisjoint(unit.states)


def fights_first(rules: InForce, unit_id: str) -> bool:
    battle, tags = rules.battle, rules.tags(unit_id)
    own_turn = battle.units[unit_id].side == battle.active
    by_charge = states.CHARGED in tags and (
        own_turn or FLOW[battle.edition].any_charge_fights_first
    )
    return by_charge or states.FIGHTS_FIRST in tags


def mark_attacked(update: BattleUpdate, unit_id: str) -> None:
    """In the Fight phase, it also takes its place in the order of fights."""
    fought = update.battle.fought
    if update.battle.phase == "fight" and unit_id not in dict(fought):
        update.change(fought=(*fought, (unit_id, fights_first(update.rules, unit_id))))
    update.set_state(unit_id, states.HAS_ATTACKED)
