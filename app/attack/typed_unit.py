"""A unit that the player types in."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.attack.row_table import RowTable
from app.services.attack_setup.profile_text import MODELS, WEAPONS, read_list
from app.widgets.basics import column, relabel, row, set_tip
from engine.matchup.setup import TypedUnit
from models.attack.scenario import Combatant, Scenario
from models.attack.scenario_limits import check_scenario
from models.base import InputError


class TypedUnitEditor(QWidget):
    """An attacker shows its weapons, then the models that Hazardous would hurt."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._attacking = True
        self.name, self.keywords = QLineEdit(), QLineEdit("Infantry")
        for box, hint in ((self.name, "Unit's name"), (self.keywords, "Keywords")):
            box.setPlaceholderText(hint)
            box.setAccessibleName(hint)
            set_tip(box, hint)
            box.textEdited.connect(self.changed)
        self.weapons, self.models = RowTable(WEAPONS), RowTable(MODELS)
        self.weapons.changed.connect(self.changed)
        self.models.changed.connect(self.changed)
        self.setLayout(column(row(self.name, self.keywords), self.weapons, self.models, spacing=4))

    def set_attacking(self, attacking: bool) -> None:
        """It is given a row of what its new part needs, if it has none."""
        self._attacking = attacking
        self.weapons.setVisible(attacking)
        relabel(self.models.add, "+ Add a model" + ", for Hazardous losses" * attacking)
        if attacking and not self.weapons.editors:
            self.weapons.show_rows([WEAPONS.blank])
        if not attacking and not self.models.editors:
            self.models.show_rows([MODELS.blank])

    def unit(self) -> TypedUnit:
        unit = Combatant(
            name=self.name.text().strip() or ("Attacker" if self._attacking else "Target"),
            keywords=read_list(self.keywords.text()),
            models=self.models.rows(),
        )
        if any(model.count for model in unit.models):
            try:
                check_scenario(Scenario(edition=11, target=unit))
            except InputError as error:
                raise InputError(str(error).partition(": ")[2]) from None
        elif not self._attacking:
            raise InputError("it needs at least one model")
        return TypedUnit(unit, self.weapons.rows() if self._attacking else ())

    def show_unit(self, typed: TypedUnit) -> None:
        self.name.setText(typed.unit.name)
        self.keywords.setText(", ".join(typed.unit.keywords))
        self.name.setCursorPosition(0)
        self.keywords.setCursorPosition(0)
        self.weapons.show_rows(typed.weapons)
        self.models.show_rows(typed.unit.models)
