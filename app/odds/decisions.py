"""The players' choices behind a result, each of which can be fixed or left to good play."""

from functools import partial

from PySide6.QtCore import Signal

from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from models.attack.odds import Decision, Decisions

_BEST_PLAY = "Leave it to good play"


class DecisionsBar(ChipBar):
    """A chip with a menu for each decision; a fixed one is filled. With none it takes no room."""

    # The new `fixed`, to pass to `best_play`.
    changed = Signal(object)

    def __init__(self, *, tight: bool = False) -> None:
        super().__init__(tight=tight)
        self.fixed = Decisions()

    def show_decisions(self, decisions: tuple[Decision, ...]) -> None:
        self.show_chips(self._chip(each, decisions) for each in decisions)

    def reset(self) -> None:
        """Forget what was fixed, as for a new pair of units. It does not emit `changed`."""
        self.fixed = Decisions()

    def _chip(self, decision: Decision, every: tuple[Decision, ...]) -> Chip:
        label, chosen = decision.label, decision.chosen
        tip = f"{label}: {chosen}\n{'Fixed by you' if decision.fixed else 'Chosen as good play'}"
        weapon, _, profile = chosen.partition(" – ")
        # "Lakrimae: Lakrimae – strike" says the weapon's name twice.
        if weapon in label:
            twins = sum(each.chosen == chosen for each in every) > 1
            label, chosen = (label, profile or weapon) if twins else ("", chosen)
        text = f"{label}: {chosen}" if label else f"Uses {chosen}"
        return Chip(f"{text} ▾", partial(self._offer, decision), decision.fixed, tip)

    def _offer(self, decision: Decision) -> None:
        taken = decision.chosen if decision.fixed else None
        pop_up(
            self,
            (
                Chip(option or _BEST_PLAY, partial(self._fix, decision.id, option), option == taken)
                for option in (None, *decision.options)
            ),
        )

    def _fix(self, decision: str, option: str | None) -> None:
        self.fixed = self.fixed.fixing(decision, option)
        self.changed.emit(self.fixed)
