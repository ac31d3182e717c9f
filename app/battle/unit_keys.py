"""What the keys do to the selected units."""

from collections.abc import Callable, Iterable
from functools import partial

from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.unit_chips import quick_switch_chips, use_chips
from app.widgets.chip_bar import Chip
from engine.battle.now.agenda import agenda
from engine.battle.units.activity import MOVED
from engine.battle.units.roster import listed
from engine.effects.distance_switches import is_on
from models.battle import actions as do
from models.battle.battle import DueTest
from models.battle.unit import Unit
from models.rules import states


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

    def engage(self, charge: bool) -> None:
        """With a target selected, it is that unit that the attacker charges or fights."""
        attacker, target = self._selection.attacker, self._selection.target
        state = states.CHARGED if charge else states.ENGAGED
        rules = self._recorder.rules
        known = bool(target) and target in rules.engaged_with(attacker)
        if target and not (known and charge and is_on(rules, attacker, state)):
            self._recorder.act(do.Engage(attacker, target, charge or not known, charge))
        else:
            self.flip(state)

    def mark_done(self) -> None:
        moving = self._recorder.battle.phase == "movement"
        self.flip(MOVED if moving else states.HAS_ATTACKED)

    def disembark(self) -> None:
        """The selected unit arrives or gets out. For a Transport, its passengers do."""
        battle = self._recorder.battle
        unit = battle.units.get(self._selection.latest)
        away = unit and unit.location != "battlefield"
        leaving = [unit] if unit and away else battle.passengers(self._selection.latest)
        if leaving:
            moves = (do.Relocate(each.id, "battlefield") for each in leaving)
            self._recorder.act(do.Together(tuple(moves)))
        else:
            self._recorder.refused.emit("Click a unit that is in reserves or in a Transport first")

    def reorder(self, by: int) -> None:
        battle = self._recorder.battle
        if unit := battle.units.get(self._selection.latest):
            fellows = [u.id for u in listed(battle, unit.side) if u.transport == unit.transport]
            if 0 <= (place := fellows.index(unit.id) + by) < len(fellows):
                self._recorder.act(do.ReorderUnit(unit.id, fellows[place]))

    def flip_quick_switch(self) -> None:
        self._press(partial(quick_switch_chips, self._recorder), "switch")

    def use_quickly(self) -> None:
        def chips(unit: Unit) -> Iterable[Chip]:
            enemy = next((each for each in self._selection.units if each != unit.id), "")
            return use_chips(self._recorder, unit, enemy)

        self._press(chips, "button")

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
        self._recorder.refused.emit(f"Click a unit that has such a {what} first")
