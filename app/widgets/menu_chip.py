"""A chip that opens a list of options."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from app.widgets.basics import literal
from app.widgets.line_breaks import broken

_WIDEST = 380


class MenuChip(QPushButton):
    """`on_pick` hears the option picked, or None for the entry `neither` that heads the list."""

    def __init__(
        self, neither: str, options: Sequence[str], on_pick: Callable[[str | None], object]
    ) -> None:
        super().__init__()
        self.setProperty("role", "chip")
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._on_pick = on_pick
        self._ticked: Collection[str] = ()
        menu = QMenu(self)
        self.entries = {
            option: menu.addAction(literal(option or neither)) for option in (None, *options)
        }
        for option, entry in self.entries.items():
            entry.setCheckable(True)
            entry.triggered.connect(lambda _=False, option=option: self._pick(option))
        if options:
            menu.insertSeparator(self.entries[options[0]])
        self.setMenu(menu)

    def show_choice(self, text: str, ticked: Collection[str]) -> None:
        """The chip is filled while any option is ticked."""
        self.setText(f"{literal(broken(text, _WIDEST, self.fontMetrics()))} ▾")
        self.setAccessibleName(text)
        self.setChecked(bool(ticked))
        self._ticked = ticked
        self._tick()

    def _pick(self, option: str | None) -> None:
        # A click toggles its entry by itself, but the ticks are the owner's to set.
        self._tick()
        self._on_pick(option)

    def _tick(self) -> None:
        for option, entry in self.entries.items():
            entry.setChecked(option in self._ticked if option else not self._ticked)
