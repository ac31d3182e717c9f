"""Chips for the states, choices and stratagems that the rules in play read."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal

from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.matchup.toggle import ON, Toggle


class ToggleBar(ChipBar):
    # A toggle's id, and what is now chosen for it.
    chose = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._toggles: list[Toggle] = []

    def show_toggles(self, toggles: Iterable[Toggle]) -> None:
        self._toggles = list(toggles)
        self.show_chips(map(self._chip, self._toggles))

    def _chip(self, toggle: Toggle) -> Chip:
        on = bool(toggle.chosen)
        if not toggle.options:
            return Chip(toggle.label, partial(self._choose, toggle, ON * (not on)), on, toggle.tip)
        text = toggle.label + f": {' + '.join(toggle.chosen)}" * on
        return Chip(f"{text} ▾", partial(self._offer, toggle), on, toggle.tip)

    def _offer(self, toggle: Toggle) -> None:
        entries = [Chip("None", partial(self._choose, toggle, ()), not toggle.chosen)]
        for option in toggle.options:
            on = option in toggle.chosen
            others = tuple(name for name in toggle.chosen if name != option)
            chosen = others if on else (*others, option)[-toggle.most :]
            entries.append(Chip(option, partial(self._choose, toggle, chosen), on))
        pop_up(self, entries)

    def _choose(self, toggle: Toggle, chosen: tuple[str, ...]) -> None:
        """The chip changes at once, since the next click may come before the answer does."""
        self.show_toggles(
            replace(each, chosen=chosen) if each.id == toggle.id else each for each in self._toggles
        )
        self.chose.emit(toggle.id, chosen)
