"""What is picked on the board."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from engine.board.battle.handling import ModelId
from engine.effects.in_force import InForce


class Selection(QObject):
    """A unit, its target, and any models that were picked singly or with a band."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.unit = self.target = ""
        self.models: frozenset[ModelId] = frozenset()
        # A terrain area or a marker, while terrain is being changed.
        self.piece = ""

    @property
    def units(self) -> tuple[str, ...]:
        return tuple(filter(None, dict.fromkeys((self.unit, *sorted(u for u, _ in self.models)))))

    def choose(self, unit: str = "", target: str = "", models: Iterable[ModelId] = ()) -> None:
        self.unit, self.target, self.models = unit, target, frozenset(models)
        self.changed.emit()

    def choose_piece(self, piece: str) -> None:
        self.piece = piece
        self.changed.emit()

    def click(self, rules: InForce, unit_id: str) -> None:
        """An enemy of the selected unit becomes its target, and the target the selected unit."""
        units = rules.battle.units
        if unit_id in (self.unit, self.target) or not self.unit:
            self.choose(unit_id)
        elif units[unit_id].side != units[self.unit].side:
            self.choose(self.unit, unit_id)
        else:
            self.choose(unit_id, self.target)

    def pick(self, models: Iterable[ModelId]) -> None:
        models = frozenset(models)
        units = sorted({unit_id for unit_id, _ in models})
        self.choose(self.unit if self.unit in units else next(iter(units), ""), "", models)

    def swap(self) -> None:
        if self.target:
            self.choose(self.target, self.unit)

    def held(self, rules: InForce) -> frozenset[ModelId]:
        """The models that keys and buttons move."""
        return self.models or whole_unit(rules, self.unit)

    def keep_to(self, rules: InForce) -> None:
        """Drops whatever is no longer in the battle, and says nothing."""
        living = {unit.id for unit in rules.battle.units.values() if not unit.destroyed}
        self.unit = self.unit if self.unit in living else ""
        self.target = self.target if self.unit and self.target in living else ""
        units = living.intersection(self.units)
        self.models &= frozenset().union(*(whole_unit(rules, unit_id) for unit_id in units))


def whole_unit(rules: InForce, unit_id: str) -> frozenset[ModelId]:
    models = rules.measures.standing(unit_id).models if unit_id else ()
    return frozenset((unit_id, index) for index in models)
