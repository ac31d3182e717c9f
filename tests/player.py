"""A player at the real window: they click what they can see, press keys and read the screen."""

from contextlib import ExitStack
from pathlib import Path
from time import sleep

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QMenu,
    QScrollArea,
    QWidget,
)
from shiboken6 import isValid

from app.launch import opened_window
from app.widgets.worker import Worker
from models.names import fold

_MOST_WAITS = 10_000
_REAL_LISTS = Path(__file__).parent / "journeys" / "lists"


def _name(widget):
    return widget.accessibleName() or getattr(widget, "text", str)().replace("&&", "&")


def _words(widget):
    rich = isinstance(widget, QLabel) and widget.textFormat() == Qt.TextFormat.RichText
    return QTextDocumentFragment.fromHtml(widget.text()).toPlainText() if rich else widget.text()


def exact_mean(headline):
    return headline.accessibleDescription().partition(" on average")[0]


class Player:
    """`inputs` counts clicks, keys and typed values."""

    def __init__(self):
        self.inputs = 0
        self._open = ExitStack()
        self.start()

    def after_each_input(self):
        """For a test to replace."""

    def start(self, size=(1366, 768)):
        self.window = self._open.enter_context(opened_window(QApplication.instance()))
        if size:
            self.window.showNormal()
            self.window.resize(*size)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def quit(self):
        self._open.close()
        self.window.deleteLater()
        QTest.qWait(1)

    def restart(self):
        self.quit()
        self.start()

    @property
    def view(self):
        return self.window.battle_tab.view

    def settle(self):
        busy = []
        for _ in range(_MOST_WAITS):
            QApplication.processEvents()
            # Looking through every widget is slow, so those found are waited for first.
            busy = [w for w in busy if isValid(w) and w.busy]
            busy = busy or [w for w in self.window.findChildren(Worker) if w.busy]
            if not busy:
                QApplication.processEvents()
                return
            # Qt's own sleep keeps the interpreter, and the workers would starve.
            sleep(0.002)
        raise AssertionError("the window is still calculating")

    # Hands

    def find(self, name, within=None, kind=QAbstractButton):
        """By its whole name if there is one such, else by the start of it."""
        shown = [w for w in (within or self.window).findChildren(kind) if w.isVisible()]
        found = [w for w in shown if _name(w) == name]
        found = found or [w for w in shown if _name(w).startswith(name)]
        assert len(found) == 1, f"{len(found)} of {name!r} among {[_name(w) for w in shown]}"
        return found[0]

    def press_on(self, widget):
        assert widget.isVisible()
        assert widget.isEnabled(), f"{_name(widget)} is disabled"
        parent = widget.parentWidget()
        while parent and not isinstance(parent, QScrollArea):
            parent = parent.parentWidget()
        if parent:
            parent.ensureWidgetVisible(widget)
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
        self._done()

    def click(self, name, within=None):
        self.press_on(self.find(name, within))

    def key(self, *names):
        for name in names:
            pressed = QKeySequence(name)[0]
            focus = QApplication.focusWidget() or self.window
            QTest.keyClick(focus, pressed.key(), pressed.keyboardModifiers())
            self._done()

    def type(self, text, into=None):
        """Into the named field, or wherever the keys go."""
        if into:
            fields = (w for w in self.window.findChildren(QWidget) if w.accessibleName() == into)
            (field,) = (w for w in fields if w.isVisible() and hasattr(w, "selectAll"))
            field.setFocus()
            field.selectAll()
        for character in text:
            QTest.keyClicks(QApplication.focusWidget() or self.window, character)
        self._done()

    def choose(self, box, text):
        combo = self.find(box, kind=QComboBox)
        index = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert index >= 0, [combo.itemText(i) for i in range(combo.count())]
        combo.showPopup()
        listing = combo.view()
        listing.setCurrentIndex(listing.model().index(index, 0))
        QTest.keyClick(listing, Qt.Key.Key_Return)
        self.inputs += 1
        self._done()

    def pick(self, *path):
        """From the menu that is open, and then from its submenus."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for text in path:
            action = next((a for a in menu.actions() if a.text().startswith(text)), None)
            assert action, [a.text() for a in menu.actions()]
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = QApplication.activePopupWidget()
            self._done()

    def tab(self, title):
        bar = self.window.tabs.tabBar()
        index = [bar.tabText(i) for i in range(bar.count())].index(title)
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        self._done()

    def menu(self, *path):
        self.click("Menu")
        self.pick(*path)

    def _done(self):
        self.inputs += 1
        self.settle()
        # With no window manager, nothing gives the keys back to the window when a pop-up closes.
        if not QApplication.activePopupWidget() and not QApplication.focusWidget():
            self.window.activateWindow()
            self.settle()
        self.after_each_input()

    # The battle

    def set_up(self, one, other, *clicks):
        """`clicks` come first: an edition, a size."""
        for name in clicks:
            self.click(name)
        self.choose("Player 1 army", one)
        self.choose("Player 2 army", other)

    def paste(self, name, button="Paste a list"):
        """One of the real 2,000-point lists."""
        QApplication.clipboard().setText((_REAL_LISTS / f"{name}.txt").read_text(encoding="utf-8"))
        self.click(button)
        QApplication.clipboard().clear()

    def paste_armies(self, one, other):
        self.paste(one, "Player 1: Paste a list")
        self.paste(other, "Player 2: Paste a list")

    def row(self, name):
        rows = [row for army in self.view.armies for row in army.rows.values()]
        found = [row for row in rows if fold(row.name.text()) == fold(name)]
        found = found or [row for row in rows if fold(name) in fold(row.name.text())]
        assert len(found) == 1, f"{name} names {[row.name.text() for row in found]}"
        return found[0]

    def select(self, *names):
        """An attacker and perhaps a target, with no more clicks than it takes."""
        rows = [self.row(name) for name in names]
        selection = self.view.selection
        sides = [self.view.recorder.battle.units[unit].side for unit in selection.units]
        first = self.view.recorder.battle.units[rows[0].unit_id].side
        if sides and (sides[0] != first or len(sides) > len(rows)):
            self.key("Esc")
        for row in rows:
            if row.unit_id not in selection.units:
                self.press_on(row)

    def casualties(self, text):
        self.type(text)
        self.key("Return")

    def now_row(self, title, side=None):
        panel = self.view.centre.now
        whose = "" if side is None else self.view.recorder.battle.sides[side].name
        rows = [r for r in panel.rows if r.isVisible() and r.title.text().startswith(title)]
        rows = [r for r in rows if side is None or r.item.side == side]
        assert rows, f"no {whose} {title} among {self.now}"
        return rows[0]

    def answer(self, title, button=None, side=None):
        """Presses a button on a line of the Now panel: by default its first."""
        row = self.now_row(title, side)
        if button:
            self.click(button, row)
        else:
            self.press_on(next(b for b in row.findChildren(QAbstractButton) if b.isVisible()))

    def open_rule(self, title):
        """From the list of all rules."""
        self.key("R")
        self.type(title)
        self.key("Return")

    def go(self, battle_round, army, phase):
        self.key("J")
        self.click(f"Round {battle_round}, {army}: {phase}")

    # Eyes

    @property
    def now(self):
        return [row.title.text() for row in self.view.centre.now.rows if row.isVisible()]

    @property
    def moment(self):
        bar = self.view.phases
        lit = [b.text() for b in bar.findChildren(QAbstractButton) if b.isChecked()]
        return bar.round.text().strip(), bar.turn.text(), *lit

    def figure(self, name, side):
        return self.view.armies[side].figures[name].numeral.text()

    @property
    def cp(self):
        return tuple(int(self.figure("CP", side)) for side in (0, 1))

    @property
    def vp(self):
        return tuple(int(self.figure("VP", side)) for side in (0, 1))

    @property
    def mean(self):
        """To three decimals, as the headline's tool tip has it."""
        return exact_mean(self.view.centre.focus.odds.headline)

    @property
    def chance(self):
        """To destroy, as the headline's tool tip has it."""
        tip = self.view.centre.focus.odds.headline.accessibleDescription()
        return tip.splitlines()[1].removesuffix(" to destroy")

    @property
    def rolls(self):
        """For each pool: its weapons, and then its dice, hit, wound, save and damage."""
        lines = self.view.centre.focus.odds.rolls.lines
        return [
            (self.text(line.weapons).replace("\xa0▾", ""), *(each.text() for each in line.figures))
            for line in lines
            if line.weapons.isVisible()
        ]

    @property
    def warning(self):
        said = self.view.status.said
        return said.accessibleDescription() if said.property("role") else ""

    def strength(self, name):
        return self.row(name).strength.text()

    def badges(self, name):
        return self.row(name).badges.text()

    def text(self, within=None):
        """Every label and button that can be seen."""
        root = within or self.window
        parts = [*root.findChildren(QLabel), *root.findChildren(QAbstractButton)]
        return "\n".join(_words(part) for part in parts if part.isVisible())
