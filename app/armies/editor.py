"""An army with its review: the one editor that the Armies view and the set-up both show."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.armies.review import Review
from app.armies.unit_table import UnitTable
from app.services.armies.editing import Edit, EditedArmy, size_of
from app.widgets.basics import button, column, label, row, scrolling
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.choice_box import ChoiceBox
from app.widgets.focus import keeping_place
from app.widgets.message_line import MessageLine
from db.library import Library
from engine.army.edits import with_unit
from engine.army.entries import entry_of
from engine.army.limits import army_points
from engine.lists.doubts import Doubt
from engine.lists.identify import is_kin
from engine.lists.limits import MOST_UNITS
from models.army import Army
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet
from models.rules.condition import BattleSize

_MOST_WARNINGS = 4


class ArmyEditor(QWidget):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, library: Library, name: str, box_width: int) -> None:
        """`name` tells its controls from another editor's, for a screen reader."""
        super().__init__()
        self._library = library
        self._draft: EditedArmy | None = None
        self._size: BattleSize | None = None
        self._edition: Edition | None = None
        self._all_detachments = True
        self.review = Review(self._mend, self.play_on, self._show)
        self._detachments = ChipBar()
        self._units = UnitTable(self.edit, box_width)
        self._add: ChoiceBox[Datasheet | str] = ChoiceBox(f"{name} add", self._add_unit, 8)
        self._undo = button("Undo edit", lambda: self._do(EditedArmy.undo), role="link")
        self._reprice = button("", self._use_todays_points, role="link")
        self.points, self.warnings = label(role="strong"), MessageLine("warning")
        self._captions = label("DETACHMENTS", "caption"), label("UNITS", "caption")
        parts = self.review, self._captions[0], self._detachments, self._captions[1], self._units
        self._empty = label("No units yet. Choose Add a unit, below.", "muted", wrap=True)
        body = column(*parts, self._empty, None)
        body.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(body)
        footing = row(self._add, self._undo, None, self._reprice, self.points, spacing=10)
        self.setLayout(column(self._scroll, footing, self.warnings))

    @property
    def draft(self) -> EditedArmy:
        assert self._draft is not None
        return self._draft

    def show_draft(self, draft: EditedArmy, *, all_detachments: bool = False) -> None:
        self._draft, self._all_detachments = draft, all_detachments or not draft.army.detachments
        if self._size:
            draft.set_size(self._size)
        self._offer_units(draft.army.faction)
        self._scroll.verticalScrollBar().setValue(0)
        self._show()

    def set_battle(self, edition: Edition, size: BattleSize) -> None:
        """Without a battle, the army is held to its own size."""
        if (edition, size) != (self._edition, self._size):
            self._edition, self._size = edition, size
            if self._draft:
                self._draft.set_size(size)
                self._offer_units(self._draft.army.faction)
                self._show()

    def set_size(self, size: BattleSize) -> None:
        """The army's own, for an editor with no battle."""
        self._do(lambda draft: draft.set_size(size))
        self.edit(lambda army: replace(army, size=size))

    def follow_library(self, sample: Army | None = None) -> None:
        if self._draft:
            self._draft.follow_library(sample)
            self._offer_units(self._draft.army.faction)
            self._show()

    def edit(self, edit: Edit) -> None:
        self._do(lambda draft: draft.edit(edit))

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
        self._offer_units(self.draft.army.faction)
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        draft = self.draft
        army, points, todays = draft.army, army_points(draft.army), draft.todays_points
        with keeping_place(self._scroll):
            self.review.show_draft(draft, self._edition)
            self._show_detachments(army)
            self._units.show_draft(draft)
        self._empty.setVisible(not army.units and bool(draft.codex.sheets))
        self._captions[1].setVisible(bool(army.units))
        self._undo.setVisible(draft.can_undo)
        self._reprice.setText(f"Use the library’s prices: {todays}")
        self._reprice.setAccessibleName("Use the library’s prices")
        self._reprice.setVisible(todays != points)
        self.points.setText(f"{points} points" * bool(points))
        warnings = draft.warnings(self._size or size_of(army))
        more = len(warnings) - _MOST_WARNINGS
        rest = [f"And {more} more warnings."] if more > 1 else warnings[_MOST_WARNINGS:]
        self.warnings.say("\n".join((*warnings[:_MOST_WARNINGS], *rest)))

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
        self._captions[0].setVisible(bool(chips))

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

    def _offer_units(self, faction: str) -> None:
        """The faction's units, and then the other factions, for allies."""
        army, library = self.draft.army, self._library
        own = faction == army.faction
        sheets = self.draft.codex.sheets if own else library.datasheets(army.edition, faction)
        sheets = tuple(sorted(sheets, key=lambda sheet: not (own or is_kin(sheet, army.faction))))
        allies = (name for name in library.factions(army.edition) if name != faction)
        choices: list[tuple[str, Datasheet | str]] = [
            ("Add a unit…" if own else f"Add from {faction}…", ""),
            *((sheet.name, sheet) for sheet in sheets),
            *(
                (f"{'Back to' if name == army.faction else 'Ally:'} {name}…", name)
                for name in allies
            ),
        ]
        self._add.offer(choices)
        self._add.setVisible(bool(sheets) and len(army.units) < MOST_UNITS)

    def _add_unit(self, choice: Datasheet | str) -> None:
        if isinstance(choice, Datasheet):
            self.edit(lambda army: with_unit(army, entry_of(choice)))
        elif choice:
            self._offer_units(choice)

    def _use_todays_points(self) -> None:
        self.edit(self.draft.at_todays_prices)
