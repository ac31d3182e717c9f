"""The units that the player has clicked: first an attacker, then its target."""

from PySide6.QtCore import QObject, Signal

from engine.battle.units.roster import listed
from models.battle.battle import Battle


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.attacker = ""
        self.target = ""
        # The one that was clicked last, which the keys act on.
        self.latest = ""

    @property
    def units(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.attacker, self.target)))

    def click(self, battle: Battle, unit_id: str) -> None:
        """Another unit of the same army takes its fellow's place; a second click lets go."""
        if unit_id == self.attacker:
            self.choose("")
        elif unit_id == self.target:
            self.choose(self.attacker)
        elif not self.attacker or battle.units[unit_id].side == battle.units[self.attacker].side:
            self.choose(unit_id, self.target, unit_id)
        else:
            self.choose(self.attacker, unit_id)

    def step(self, battle: Battle, side: int | None, by: int) -> None:
        """Moves up or down an army's list; with no `side`, that of the latest unit."""
        if side is None:
            side = battle.units[self.latest].side if self.latest else battle.active
        ids = [
            unit.id for unit in listed(battle, side) if not unit.destroyed or unit.id in self.units
        ]
        current = next((unit_id for unit_id in self.units if unit_id in ids), None)
        if not ids:
            return
        wanted = ids[(ids.index(current) + by) % len(ids)] if current else ids[0]
        if wanted in self.units:
            self.choose(self.attacker, self.target, wanted)
        else:
            self.click(battle, wanted)

    def swap(self) -> None:
        if self.target:
            self.choose(self.target, self.attacker)

    def choose(self, attacker: str, target: str = "", latest: str = "") -> None:
        self.attacker, self.target = attacker, target
        self.latest = latest or target or attacker
        self.changed.emit()

    def forget(self) -> None:
        """Lets go without a signal, for a caller that is about to draw everything."""
        self.attacker = self.target = self.latest = ""
