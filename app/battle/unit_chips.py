"""The chips that act on one unit, wherever they are shown."""

from collections.abc import Iterator

from app.battle.recorder import BattleRecorder
from app.widgets.chip_bar import Chip
from engine.battle.now.offers import quick_uses
from engine.battle.update import priced
from engine.effects.distance_switches import is_on
from engine.effects.in_force import InForce
from engine.effects.switches import rule_switches
from models.battle import actions as do
from models.battle.unit import Unit
from models.rules.rule import Switch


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


def use_chips(recorder: BattleRecorder, unit: Unit) -> Iterator[Chip]:
    rules = recorder.rules
    for ref in quick_uses(rules, unit.id):
        clause = rules.clause(ref)
        kept = [k for k in rules.battle.lasting if k.use.ref == ref and unit.id in k.use.targets]
        action = do.EndLasting(kept[0]) if kept else do.UseRule(ref, targets=(unit.id,))
        tip = f"{clause.summary or rules.rule(ref).summary} {priced(clause.cost)}".strip()
        if kept:
            tip = "Click to end it early. Undo gives back what it cost."
        yield recorder.chip(rules.title(ref), action, bool(kept), tip)


def quick_chips(recorder: BattleRecorder, unit: Unit) -> list[Chip]:
    switches = (switch for switch in rule_switches(recorder.rules, unit.id) if switch.quick)
    return [
        *(switch_chip(recorder, unit, switch) for switch in switches),
        *use_chips(recorder, unit),
    ]
