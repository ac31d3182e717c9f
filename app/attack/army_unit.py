"""A unit taken from one of the player's saved armies."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.services.attack_setup.ranking import Entrant, units_of_army
from app.widgets.basics import column
from app.widgets.choice_box import ChoiceBox
from engine.matchup.setup import BattleUnit, LibraryUnit
from models.army import Army
from models.base import InputError


class ArmyUnitPicker(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.armies: Mapping[str, Army] = {}
        self.entrants: list[Entrant] = []
        self.army: ChoiceBox[str] = ChoiceBox("Saved army", self._choose_army)
        self.units: ChoiceBox[int] = ChoiceBox("Unit of the army", lambda _: self.changed.emit())
        self.setLayout(column(self.army, self.units, spacing=4))

    def offer(self, armies: Mapping[str, Army]) -> None:
        """It does not emit `changed`."""
        armies = {key: army for key, army in armies.items() if army.units}
        if armies != self.armies:
            self.armies = armies
            self.army.offer([(army.name, key) for key, army in armies.items()], self.army.value)
            self._list_units(self.units.value)

    def unit(self) -> BattleUnit | LibraryUnit:
        if (place := self.units.value) is None:
            raise InputError("save an army in the Armies tab first.")
        return self.entrants[place].unit

    def _list_units(self, current: int | None) -> None:
        army = self.armies.get(self.army.value or "")
        self.entrants = units_of_army(army) if army else []
        named = (each.name + f"  {each.points} pts" * bool(each.points) for each in self.entrants)
        self.units.offer([(text, place) for place, text in enumerate(named)], current)

    def _choose_army(self, _key: str) -> None:
        self._list_units(None)
        self.changed.emit()
