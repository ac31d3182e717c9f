"""What the selected units are about: the odds of one against the other, or either one's card."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from app.battle.casualty_entry import CasualtyEntry
from app.battle.odds_panel import OddsPanel
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.unit_card import UnitCard
from app.widgets.basics import button, column, label, row
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.now.agenda import Item
from engine.battle.units.roster import short_name
from models.battle.actions import Credit


class FocusPanel(QFrame):
    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        super().__init__()
        self._recorder, self._selection = recorder, selection
        self.setProperty("role", "panel")
        self._items: Sequence[Item] = ()
        self._pair: tuple[str, ...] = ()
        # The unit whose card is shown in place of the odds.
        self._carded = ""
        self.title = label(role="strong", wrap=True)
        self._tabs = ChipBar(wrap=False, tight=True)
        self.working = button("Working", role="link", tip="How these odds come about (W)")
        self.odds, self.card = OddsPanel(recorder, selection), UnitCard(recorder)
        self.casualties = CasualtyEntry(recorder)
        self.odds.attack_changed.connect(self._refresh_again)
        heading = row(self.title, self._tabs, self.working)
        heading.setStretch(0, 1)
        lines = column(heading, self.odds, self.card, self.casualties, spacing=3, margin=6)
        for stretching in (self.odds, self.card):
            lines.setStretchFactor(stretching, 1)
        self.setLayout(lines)

    def refresh(self, items: Sequence[Item]) -> None:
        selection, battle = self._selection, self._recorder.battle
        self._items = items
        if selection.units != self._pair:
            self._pair = selection.units
            self._carded = "" if selection.target else selection.attacker
        if selection.target:
            self.title.setText(" → ".join(short_name(battle, each) for each in selection.units))
        elif selection.attacker:
            self.title.setText(battle.units[selection.attacker].name)
        pages = {"Roll": "", "Attacker": selection.attacker, "Target": selection.target}
        tabs = [
            Chip(text, partial(self._turn_to, unit_id), unit_id == self._carded)
            for text, unit_id in pages.items()
        ]
        tabs.append(Chip("⇄", selection.swap, tip="Swap (X)"))
        self._tabs.show_chips(tabs if selection.target else ())
        for widget, shown in (
            (self.working, bool(selection.target) and not battle.odds_off),
            (self.card, bool(self._carded)),
            (self.odds, bool(selection.target) and not self._carded),
            (self.casualties, bool(selection.units) and not battle.deploying),
        ):
            widget.setVisible(shown)
        if selection.target:
            self.odds.refresh(items)
        else:
            self.odds.stop()
        if subject := self._carded or selection.target:
            attacked = subject == selection.target
            credit = Credit(selection.attacker, self.odds.attack) if attacked else None
            self.casualties.show_unit(subject, credit)
            if self._carded:
                self.card.show_unit(subject, credit)

    def _turn_to(self, unit_id: str) -> None:
        self._carded = unit_id
        self._refresh_again()

    def _refresh_again(self) -> None:
        self.refresh(self._items)
