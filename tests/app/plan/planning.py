"""A player at the Plan view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

_LEFT = Qt.MouseButton.LeftButton


class Planning:
    def __init__(self, player):
        self.player = player
        player.tab("Plan")
        self.view = player.window.plan_tab.view

    def _place(self, attacker, target):
        units = self.view.grid.map.grid[:2]
        return [
            next(n for n, unit in enumerate(some) if name in unit.name)
            for name, some in zip((attacker, target), units, strict=True)
        ]

    def _scroll_to(self, attacker, target):
        grid, (line, column) = self.view.grid.map, self._place(attacker, target)
        grid.horizontalScrollBar().setValue(grid.laid_out.across[column])
        grid.verticalScrollBar().setValue(grid.laid_out.down[line])
        return grid.box(line, column).center()

    def pick(self, attacker, target, click=QTest.mouseClick):
        click(self.view.grid.map.viewport(), _LEFT, pos=self._scroll_to(attacker, target))
        self.player.settle()

    def add(self, attacker, target):
        self.pick(attacker, target, QTest.mouseDClick)

    def measure(self, text):
        """Types into the field that is open on the grid."""
        field = self.view.grid.map.editor
        assert field.isVisible()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.player.settle()

    def right_click(self, attacker, target):
        grid, point = self.view.grid.map.viewport(), self._scroll_to(attacker, target)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, grid.mapToGlobal(point))
        QApplication.sendEvent(grid, event)

    def cell(self, attacker, target):
        grid, (line, column) = self.view.grid.map, self._place(attacker, target)
        return grid.text_of(grid.grid.attackers[line].id, grid.grid.targets[column].id)

    def menu(self, chip, *path):
        self.player.click(chip)
        self.player.pick(*path)

    @property
    def cards(self):
        return [card for card in self.view.plan.steps.cards if card.isVisible()]

    @property
    def steps(self):
        return [card.title.text() for card in self.cards]

    @property
    def kill(self):
        """The last step's chance, in percent."""
        return float(self.cards[-1].chance.text().strip("%<>"))

    @property
    def prices(self):
        return [line for line in self.view.plan.prices.rows if line.isVisible()]
