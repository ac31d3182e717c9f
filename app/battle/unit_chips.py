"""The chips that act on one unit, wherever they are shown."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.chip_bar import Chip
from app.widgets.popup import pop_up
from engine.battle.formations import transports
from engine.battle.now.offers import quick_uses
from engine.battle.now.suggestions import asks_more
from engine.battle.units.activity import ACTIVITY_SWITCHES, MOVES
from engine.battle.units.arrivals import may_lead
from engine.battle.units.movement import disembark_modes
from engine.battle.update import priced
from engine.battle.uses.timing import in_window
from engine.effects.distance_switches import is_on
from engine.effects.in_force import InForce
from engine.effects.switches import rule_switches
from models.battle import actions as do
from models.battle.battle import Battle
from models.battle.unit import Unit
from models.rules import states
from models.rules.rule import Switch

# By the phase, and whether it is the unit's own turn.
_BY_PHASE = {
    ("movement", True): MOVES,
    ("shooting", True): (states.HAS_ATTACKED, states.ACTING),
    ("shooting", False): (states.IN_COVER,),
    ("charge", True): (states.CHARGED, states.ENGAGED),
    ("fight", True): (states.HAS_ATTACKED, states.ENGAGED),
    ("fight", False): (states.HAS_ATTACKED, states.ENGAGED),
}
_WAYS_OUT: dict[do.Disembark, tuple[str, str]] = {
    "tactical": ("Disembark", "Before its Transport moves. It may then move and charge."),
    "combat": (
        "Combat disembark",
        "Where there is no room: hazard rolls, battle-shock, no charge.",
    ),
    "rapid": ("Rapid disembark", "After its Transport has moved or arrived. It cannot charge."),
    "assault": ("Assault disembark", "Where a rule allows it after a normal move. It may charge."),
    "shock": ("Shock disembark", "Where a rule allows it after an advance. It cannot charge."),
}


def switch_chip(
    recorder: BattleRecorder,
    unit: Unit,
    switch: Switch,
    prefix: str = "",
    rules: InForce | None = None,
) -> Chip:
    """`rules` is the battle as an attack reads it, where that is not as it stands."""
    on = is_on(rules or recorder.rules, unit.id, switch.name)
    flip = do.SetState(unit.id, switch.name, not on)
    return recorder.chip(prefix + switch.title, flip, on, switch.hint)


def use_chips(recorder: BattleRecorder, unit: Unit, enemy: str = "") -> Iterator[Chip]:
    """The unit's one-click rules, aimed at `enemy`. One that needs more answers opens its page."""
    rules = recorder.rules
    for ref in quick_uses(rules, unit.id):
        clause = rules.clause(ref)
        kept = [k for k in rules.battle.lasting if k.use.ref == ref and unit.id in k.use.targets]
        use = do.UseRule(
            ref, targets=(unit.id,), enemies=(enemy,) if enemy and clause.enemies else ()
        )
        tip = f"{clause.summary or rules.rule(ref).summary} {priced(clause.cost)}".strip()
        if kept:
            tip = "Click to end it early. Undo gives back what it cost."
            yield recorder.chip(rules.title(ref), do.EndLasting(kept[0]), True, tip)
        elif not in_window(rules.battle, clause, ref.side):
            continue
        elif asks_more(rules, use):
            yield Chip(f"{rules.title(ref)}…", partial(recorder.requests.use.emit, use), tip=tip)
        else:
            yield recorder.chip(rules.title(ref), use, tip=tip)


def quick_switch_chips(recorder: BattleRecorder, unit: Unit) -> list[Chip]:
    switches = rule_switches(recorder.rules, unit.id)
    return [switch_chip(recorder, unit, switch) for switch in switches if switch.quick]


def phase_switches(battle: Battle, unit: Unit) -> list[Switch]:
    """The core switches that the unit has a use for in this phase."""
    own_turn = unit.side == battle.active
    names = () if battle.deploying else _BY_PHASE.get((battle.phase, own_turn), ())
    known = {switch.name: switch for switch in (*states.CORE_SWITCHES, *ACTIVITY_SWITCHES)}
    return [known[name] for name in names]


def shock_chips(recorder: BattleRecorder, unit: Unit) -> Iterator[Chip]:
    for verb in ("Pass", "Fail"):
        yield recorder.chip(f"{verb} battle-shock", do.BattleShockResult(unit.id, verb == "Pass"))


def place_chips(recorder: BattleRecorder, unit: Unit, parent: QWidget) -> Iterator[Chip]:
    battle, acting = recorder.battle, recorder.chip
    if unit.location == "embarked" and not battle.deploying:
        for mode in disembark_modes(recorder.rules, unit.id):
            text, tip = _WAYS_OUT[mode]
            yield acting(text, do.Relocate(unit.id, "battlefield", mode=mode), tip=tip)
    elif unit.location != "battlefield":
        text = "On the battlefield" if battle.deploying else "Arrives"
        yield acting(text, do.Relocate(unit.id, "battlefield"))
    away = unit.location == "reserves"
    yield acting("In reserves", do.Relocate(unit.id, "battlefield" if away else "reserves"), away)
    rides = [
        acting(f"In {other.name}", do.Relocate(unit.id, "embarked", other.id))
        for other in transports(battle, unit.side)
        if other.id not in (unit.id, unit.transport)
    ]
    if not rides and unit.location != "embarked" and not battle.datasheet(unit, 0).transport:
        rides = [acting("Embarked", do.Relocate(unit.id, "embarked"))]
    yield from _folded("Embark", rides, parent)
    leads = [acting(f"Lead {u.name}", do.Attach(unit.id, u.id)) for u in may_lead(battle, unit)]
    yield from _folded("Lead a unit", leads, parent)
    places = []
    for objective in battle.objectives:
        there = unit.objective == objective.name
        placing = do.PlaceAtObjective(unit.id, "" if there else objective.name)
        places.append(acting(f"At {objective.name}", placing, there))
    yield from _folded("At an objective", places, parent)


def _folded(title: str, chips: list[Chip], parent: QWidget) -> list[Chip]:
    """More than two go into a menu, which takes the name of the one that is lit."""
    if len(chips) <= 2:
        return chips
    lit = next((chip.text for chip in chips if chip.on), "")
    return [Chip(f"{lit or title} ▾", partial(pop_up, parent, chips), bool(lit))]
