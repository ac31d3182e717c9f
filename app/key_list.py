"""The keys of each tab, as `?` shows them. The Battle view lists its own."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from app.widgets.basics import column, label, native_keys

EVERYWHERE = (
    ("Tab  Enter", "Move to a button and press it"),
    ("Ctrl+1 to Ctrl+8", "Change tab"),
    ("/", "Search the rules"),
    ("F10", "The menu: settings, text size, backups"),
    ("?", "The keys of the tab on show"),
)
_OF_TAB = {
    "Attack": (
        ("Up  Down  Enter", "Pick a unit from those that match what you typed"),
        ("Left  Right", "Read the histogram, once Tab has reached it"),
    ),
    "Plan": (
        ("Arrows  Enter", "Move in the grid; add the cell to the plan"),
        ("X", "Plan for the other side"),
        ("M", "Shooting, Fight or Both"),
        ("0–9  Backspace", "Type the selected pair’s distance; forget it"),
        ("S  Esc", "Suggest a plan; cancel it"),
        ("Ctrl+Up  Ctrl+Down", "Move the step"),
        ("Del  Ctrl+Backspace", "Remove the step"),
        ("Ctrl+Z", "Undo"),
    ),
    "Board": (
        ("U  O  R  T", "Drag units, single models or the ruler; change the table"),
        ("Arrows  Q  E", "Nudge and turn what is picked"),
        ("1 to 8", "Move, advance, charge, sees, seen from, auras, ranges, reserves"),
        ("D  G", "The danger map; the damage map"),
        ("M  X", "Shoot or fight; swap attacker and target"),
        ("Del  Backspace", "Remove the picked model or terrain"),
        ("Esc", "Let go"),
        ("+  -  0", "Zoom in, out, and to the whole table"),
        ("N  Ctrl+Z  Ctrl+Y", "Next phase; undo; redo"),
    ),
    "Armies": (
        ("Ctrl+V", "Read the list on the clipboard"),
        ("Down  Enter", "Open a list such as New army; choose from it"),
    ),
    "Rules": (
        ("Up  Down", "Move through the results"),
        ("PgUp  PgDn", "Scroll the card"),
        ("Enter  Esc", "Large type; back out"),
        ("Alt+Left  Alt+Right", "The page before or after"),
        ("Ctrl+B", "Bookmark"),
        ("Ctrl+Shift+N", "Write a note"),
    ),
    "History": (("Up  Down  Enter", "Pick a battle; open it"),),
}


def key_grid(keys: Iterable[tuple[str, str]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(1)
    grid.setColumnStretch(1, 1)
    for line, (shown, meaning) in enumerate(keys):
        grid.addWidget(label(native_keys(shown), "strong"), line, 0)
        grid.addWidget(label(meaning, wrap=True), line, 1)
    return grid


class KeyList(QFrame):
    """It closes at Esc, or at a click elsewhere."""

    def __init__(self, window: QWidget, tab: str) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "notice")
        grid = key_grid((*_OF_TAB.get(tab, ()), *EVERYWHERE))
        more = label("In a battle, the Battle tab has a key for each frequent action.", "muted")
        self.setLayout(column(label(f"Keys: {tab}", "heading"), grid, more, margin=14))
        self.setMinimumWidth(46 * self.fontMetrics().horizontalAdvance("0") + 200)
        self.adjustSize()
        self.setFocus()
        self.move(window.mapToGlobal(window.rect().center()) - self.rect().center())
