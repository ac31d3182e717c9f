"""What the keys do to the selected units."""

from collections.abc import Callable, Iterable

from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.unit_chips import switch_chip, use_chips
from app.widgets.chip_bar import Chip
from engine.battle.now.agenda import agenda
from engine.effects.distance_switches import is_on
from engine.effects.switches import rule_switches
from models.battle import actions as do
from models.battle.battle import DueTest
from models.battle.unit import Unit


class UnitKeys:
    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        self._recorder, self._selection = recorder, selection

    def flip(self, state: str) -> None:
        """Of a pair, it is the attacker that moved."""
        if unit := self._recorder.battle.units.get(self._selection.attacker):
            self._recorder.act(
                do.SetState(unit.id, state, not is_on(self._recorder.rules, unit.id, state))
            )
        else:
            self._recorder.refused.emit("Click a unit first")

    def flip_quick_switch(self) -> None:
        def chips(unit: Unit) -> Iterable[Chip]:
            switches = rule_switches(self._recorder.rules, unit.id)
            return (switch_chip(self._recorder, unit, each) for each in switches if each.quick)

        self._press(chips, "switch")

    def use_quickly(self) -> None:
        self._press(lambda unit: use_chips(self._recorder, unit), "button")

    def enter_test(self, passed: bool) -> None:
        """For the selected unit's test, else the first that is due, else the selected unit."""
        latest = self._selection.latest
        subjects = (item.subject for item in agenda(self._recorder.rules))
        due = [subject.unit for subject in subjects if isinstance(subject, DueTest)]
        if unit_id := latest if latest in due or not due else due[0]:
            self._recorder.act(do.BattleShockResult(unit_id, passed))
        else:
            self._recorder.refused.emit("No test is due. Click a unit to enter one for it")

    def _press(self, chips_of: Callable[[Unit], Iterable[Chip]], what: str) -> None:
        units = self._recorder.battle.units
        for unit_id in filter(None, (self._selection.latest, *self._selection.units)):
            for chip in chips_of(units[unit_id]):
                chip.on_click()
                return
        self._recorder.refused.emit(f"Click a unit that has a {what} on its row first")
