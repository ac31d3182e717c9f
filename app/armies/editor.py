"""An army with its review: the one editor that the Armies view and the set-up both show."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from app.armies.picker import UnitPicker
from app.armies.review import Review
from app.armies.settings import Settings
from app.armies.unit_table import UnitTable
from app.services.armies.editing import Edit, EditedArmy
from app.services.armies.offers import Offer, offers
from app.services.armies.verdict import Verdict
from app.widgets.basics import button, column, label, restyle, row, scrolling, set_tip
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.focus import keeping_place
from app.widgets.message_line import MessageLine
from db.library import Library
from engine.army.edits import with_unit
from engine.army.entries import entry_of
from engine.lists.doubts import Doubt
from engine.lists.limits import MOST_UNITS
from models.army import Army
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet
from models.rules.condition import BattleSize

_MOST_WARNINGS = 4
_MOST_IN_A_TIP = 30
_ROOM_ROUND_A_ROW = 70


class ArmyEditor(QWidget):
    changed = Signal()
    refused = Signal(str)
    verdict: Verdict

    def __init__(
        self,
        library: Library,
        name: str,
        open_datasheet: Callable[[str], None],
        *,
        wide: bool = False,
    ) -> None:
        """`name` tells its controls from another editor's, for a screen reader.

        A `wide` one offers units beside the army, and any other below it.
        """
        super().__init__()
        self._library = library
        self._draft: EditedArmy | None = None
        self._size: BattleSize | None = None
        self._edition: Edition | None = None
        self._all_detachments = True
        self.review = Review(self._mend, self.play_on, self._show)
        self._detachments = ChipBar()
        self._caption = label("DETACHMENTS", "caption")
        self._settings = Settings(name, self.edit)
        self._units = UnitTable(self.edit, open_datasheet)
        self._empty = label("No units yet. Choose Add a unit, below.", "muted", wrap=True)
        parts = self.review, self._caption, self._detachments, self._settings, self._units
        body = column(*parts, self._empty, None)
        body.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(body)
        self.picker = UnitPicker(name, self._offers, self._add_unit)
        middle = (row if wide else column)(self._scroll, self.picker)
        middle.setStretch(0, 2 if wide else 1)
        middle.setStretch(1, 1)
        self._add = button("Add a unit…", self.picker.open)
        self._add.setAccessibleName(f"{name}: add a unit")
        self._undo = button("Undo edit", lambda: self._do(EditedArmy.undo), role="link")
        self._reprice = button("", self._use_todays_points, role="link")
        self._reprice.setAccessibleName("Use today’s prices")
        self.points, self.legality = label(role="strong"), label(role="badge")
        self.warnings, self._caveats = MessageLine("warning"), MessageLine("small")
        faults = column(self.warnings, self._caveats, spacing=4)
        footing = row(self._add, self._undo, None, self.points, spacing=10)
        footing.addWidget(self.legality, alignment=Qt.AlignmentFlag.AlignVCenter)
        verdict = row(faults, self._reprice)
        verdict.setStretch(0, 1)
        lines = column(middle, verdict, footing, spacing=4)
        lines.setStretch(0, 1)
        self.setLayout(lines)

    @property
    def draft(self) -> EditedArmy:
        assert self._draft is not None
        return self._draft

    def show_draft(self, draft: EditedArmy, *, all_detachments: bool = False) -> None:
        self._draft, self._all_detachments = draft, all_detachments or not draft.army.detachments
        if self._size:
            draft.set_size(self._size)
        self._scroll.verticalScrollBar().setValue(0)
        self.picker.hide()
        self._show()

    def set_battle(self, edition: Edition, size: BattleSize) -> None:
        """Without a battle, the army is held to its own size."""
        if (edition, size) != (self._edition, self._size):
            self._edition, self._size = edition, size
            if self._draft:
                self._draft.set_size(size)
                self._show()

    def set_size(self, size: BattleSize) -> None:
        """The army's own, for an editor with no battle."""
        self._do(lambda draft: draft.set_size(size))
        self.edit(lambda army: replace(army, size=size, points_limit=None))

    def follow_library(self, sample: Army | None = None) -> None:
        if self._draft:
            self._draft.follow_library(sample)
            self._show()

    def edit(self, edit: Edit) -> None:
        before = self.draft.army
        self._do(lambda draft: draft.edit(edit))
        self._follow(before)

    def play_on(self, edition: Edition) -> None:
        self._do(lambda draft: draft.play_on(edition))

    def _mend(self, doubt: Doubt, answer: str) -> None:
        self._do(lambda draft: draft.mend(doubt, answer))

    def _do(self, change: Callable[[EditedArmy], None]) -> None:
        try:
            change(self.draft)
        except InputError as error:
            self._show()
            self.warnings.say(str(error))
            self.refused.emit(str(error))
            return
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        draft = self.draft
        army, self.verdict = draft.army, draft.verdict(self._size)
        with keeping_place(self._scroll):
            self.review.show_draft(draft, self._edition)
            self._show_detachments(army)
            # A battle's set-up has its own.
            self._settings.setVisible(self._size is None and army.mode == "standard")
            self._settings.show_army(
                draft, self.verdict, self._library.missions(army.edition).dispositions
            )
            self._units.show_draft(draft)
        self._empty.setVisible(not army.units and bool(draft.codex.sheets))
        self._add.setVisible(bool(draft.codex.sheets) and len(army.units) < MOST_UNITS)
        self._undo.setVisible(draft.can_undo)
        self.picker.refresh()
        self._show_verdict(self.verdict, judged=bool(army.units))

    def _show_verdict(self, verdict: Verdict, judged: bool) -> None:
        self._reprice.setText(f"Use today’s prices: {verdict.todays_points:,}")
        self._reprice.setVisible(verdict.todays_points != verdict.points)
        self.points.setText(verdict.total * judged)
        sound = not (verdict.warnings or verdict.outdated)
        self.legality.setText(f"{'✓' if sound else '!'} {verdict.word}")
        restyle(self.legality, tone="good" if sound else "warning")
        self.legality.setVisible(judged)
        warnings, more = verdict.warnings, len(verdict.warnings) - _MOST_WARNINGS
        rest = [f"And {more} more: point here for them."] if more > 1 else warnings[_MOST_WARNINGS:]
        self.warnings.say("\n".join((*warnings[:_MOST_WARNINGS], *rest)))
        set_tip(self.warnings, "\n".join(warnings[:_MOST_IN_A_TIP]) * (more > 1))
        self._caveats.say(" ".join(verdict.caveats))

    def _show_detachments(self, army: Army) -> None:
        costs = {each.name: each.detachment_points for each in self.draft.codex.all_detachments}
        names = [*costs, *army.detachments] if self._all_detachments else army.detachments
        chips = [
            Chip(
                name + f" ({costs.get(name)} DP)" * bool(costs.get(name)),
                partial(self._toggle_detachment, name),
                name in army.detachments,
            )
            for name in dict.fromkeys(names)
        ]
        if not self._all_detachments and costs.keys() - army.detachments:
            chips.append(Chip("Other detachments…", self._unfold))
        self._detachments.show_chips(chips)
        self._caption.setVisible(bool(chips))

    def _unfold(self) -> None:
        self._all_detachments = True
        self._show()

    def _toggle_detachment(self, name: str) -> None:
        """Only 11th edition's standard game lets an army combine detachments."""
        army, self._all_detachments = self.draft.army, True
        others = tuple(other for other in army.detachments if other != name)
        kept = others if (army.edition, army.mode) == (11, "standard") else ()
        taken = others if name in army.detachments else (*kept, name)
        self.edit(lambda army: replace(army, detachments=taken))

    def _offers(self, text: str) -> list[Offer]:
        return offers(self._library, self.draft.fielded, text)

    def _add_unit(self, sheet: Datasheet) -> None:
        if len(self.draft.army.units) < MOST_UNITS:
            self.edit(lambda army: with_unit(army, entry_of(sheet)))

    def _follow(self, before: Army) -> None:
        """Scrolls to a unit that is new, or that has moved to its bodyguard."""
        units = self.draft.army.units
        moved = [
            at
            for at, (was, now) in enumerate(zip(before.units, units, strict=False))
            if was.leads != now.leads
        ]
        if len(units) != len(before.units):
            moved = [len(before.units)] if len(units) > len(before.units) else []
        if moved:
            # Its row has no place until Qt has laid the list out again.
            QTimer.singleShot(0, self, partial(self._scroll_to, moved[0]))

    def _scroll_to(self, place: int) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if widget := self._units.widget_of(place):
            self._scroll.ensureWidgetVisible(widget, 0, _ROOM_ROUND_A_ROW)

    def _use_todays_points(self) -> None:
        self.edit(self.draft.at_todays_prices)
