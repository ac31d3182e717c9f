"""The chips that act on one unit, wherever they are shown."""

from collections.abc import Iterator

from app.battle.keeper import Keeper
from app.widgets.chip_bar import Chip
from engine.battle.draft import priced
from engine.battle.offers import quick_uses
from engine.battle.switches import rule_switches
from models import actions as do
from models.rule import Switch
from models.unit import Unit


def switch_chip(keeper: Keeper, unit: Unit, switch: Switch, prefix: str = "") -> Chip:
    on = switch.name in unit.states
    flip = do.SetState(unit.id, switch.name, not on)
    return keeper.chip(prefix + switch.title, flip, on, switch.hint)


def use_chips(keeper: Keeper, unit: Unit) -> Iterator[Chip]:
    rules = keeper.rules
    for ref in quick_uses(rules, unit.id):
        clause = rules.clause(ref)
        kept = [k for k in rules.battle.lasting if k.use.ref == ref and unit.id in k.use.targets]
        action = do.EndLasting(kept[0]) if kept else do.UseRule(ref, targets=(unit.id,))
        tip = f"{clause.summary or rules.rule(ref).summary} {priced(clause.cost)}".strip()
        if kept:
            tip = "Click to end it early. Undo gives back what it cost."
        yield keeper.chip(rules.title(ref), action, bool(kept), tip)


def quick_chips(keeper: Keeper, unit: Unit) -> list[Chip]:
    switches = (switch for switch in rule_switches(keeper.rules, unit.id) if switch.quick)
    return [*(switch_chip(keeper, unit, switch) for switch in switches), *use_chips(keeper, unit)]
