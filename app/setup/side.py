"""One player's side of the set-up: pick or paste an army, then change what differs on the table."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from app.armies.editor import ArmyEditor
from app.armies.sources import ListSources
from app.services.armies.editing import EditedArmy
from app.services.armies.saved import Armies
from app.widgets.basics import button, column, label, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.message_line import MessageLine
from db.library import Library
from models.army import Army
from models.attack.scenario import Edition
from models.base import InputError
from models.rules.condition import BattleSize

_NO_LIST = "No list: CP and VP only"
_LONGEST_NAME = 40


class SidePanel(QFrame):
    changed = Signal()
    # The player gave it a list or a saved army, which the battle should follow.
    brought = Signal()

    def __init__(
        self, library: Library, armies: Armies, side: int, open_datasheet: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._library, self._armies, self._side = library, armies, side
        self._player = f"Player {side + 1}"
        self._edition: Edition = 11
        # The edition of its army before the last edit.
        self._was: Edition = 11
        self._saved: list[Army] = []
        self._picked: Army | EditedArmy | None = None
        self._pasted: EditedArmy | None = None
        self.own = False
        self.setProperty("role", "panel")
        self._choices: ChoiceBox[Army | EditedArmy] = ChoiceBox(
            f"{self._player} army", self.take, 8
        )
        self._name = QLineEdit(maxLength=_LONGEST_NAME)
        self._name.setAccessibleName(f"{self._player} name")
        self._name.setAcceptDrops(False)
        self._name.textEdited.connect(self.changed)
        self.editor = ArmyEditor(library, self._player, open_datasheet)
        self.editor.changed.connect(self._edited)
        self.message = MessageLine("danger")
        sources = ListSources(self, self._take_list, self.message.say)
        paste = button("Paste a list", sources.paste, tip="Reads the list on the clipboard")
        choose = button("Open…", sources.choose_file, tip="Or drop a list’s file here")
        self._keep = button("Save", self._save, tip="Keeps this list under Armies")
        for each in (paste, choose, self._keep):
            each.setAccessibleName(f"{self._player}: {each.text()}")
        heading = row(label(self._player, "heading"), self._choices, paste, choose)
        heading.setStretchFactor(self._choices, 1)
        naming = row(label("Name on screen", "muted"), self._name, None, self._keep)
        naming.setStretchFactor(self._name, 1)
        self.setLayout(column(heading, naming, self.message, self.editor, margin=8))

    @property
    def army(self) -> Army:
        army = self.editor.draft.army
        return replace(army, name=self._name.text().strip() or army.name)

    def set_battle(self, edition: Edition, size: BattleSize) -> None:
        """An army that the player brought stays; the review offers to change its edition."""
        self._edition = edition
        self.editor.set_battle(edition, size)
        if self._picked is None or not (self.own or self.army.edition == edition):
            samples = self._library.sample_armies(edition)
            bare = Army(name=self._player, edition=edition)
            # The second and third in 11th edition; the only two in 10th.
            self._show((*samples, bare, bare)[self._side + (len(samples) > 2)])
        self._offer()

    def follow_library(self) -> None:
        sample, picked = None, self._picked
        if isinstance(picked, Army) and picked.units and not self.own:
            samples = self._library.sample_armies(picked.edition)
            self._picked = sample = next((a for a in samples if a.name == picked.name), picked)
        if self._pasted and self._pasted is not picked:
            self._pasted.follow_library()
        self.editor.follow_library(sample)
        self._offer()

    def offer_saved(self, saved: list[Army]) -> None:
        self._saved = saved
        self._offer()

    def take(self, choice: Army | EditedArmy) -> None:
        self._show(choice)
        self._offer()
        (self.brought if self.own else self.changed).emit()

    def _show(self, choice: Army | EditedArmy) -> None:
        self._picked, self.own = choice, isinstance(choice, EditedArmy) or choice in self._saved
        draft = (
            choice
            if isinstance(choice, EditedArmy)
            else EditedArmy(self._library, self._armies, choice)
        )
        # A list's own name is often a joke, and too long for the battle's headings.
        army = draft.army
        self._name.setText(army.faction if isinstance(choice, EditedArmy) else army.name)
        self._name.setCursorPosition(0)
        self._keep.setVisible(isinstance(choice, EditedArmy))
        self._was = army.edition
        self.message.say("")
        self.editor.show_draft(draft, all_detachments=not self.own)

    def _offer(self) -> None:
        edition, library = self._edition, self._library
        pasted = [(f"Imported: {self._pasted.army.name}", self._pasted)] if self._pasted else []
        saved = (
            (army.name + f" ({army.edition}th)" * (army.edition != edition), army)
            for army in self._saved
        )
        samples = (
            (army.name + " (sample)" * bool(self._saved), army)
            for army in library.sample_armies(edition)
        )
        empty = (
            (f"Build one: {faction}", Army(name=faction, edition=edition, faction=faction))
            for faction in library.factions(edition)
        )
        bare = _NO_LIST, Army(name=self._player, edition=edition)
        choices: list[tuple[str, Army | EditedArmy]] = [*pasted, *saved, *samples, bare, *empty]
        if isinstance(self._picked, Army) and self._picked not in (each for _, each in choices):
            # It was changed or deleted under Armies since it was picked.
            choices.insert(0, (f"{self._picked.name} (as it was)", self._picked))
        self._choices.offer(choices, self._picked)

    def _take_list(self, data: bytes | str) -> None:
        self._pasted = EditedArmy(self._library, self._armies, data)
        self.take(self._pasted)

    def _edited(self) -> None:
        was, self._was = self._was, self.army.edition
        (self.changed if was == self._was else self.brought).emit()

    def _save(self) -> None:
        try:
            _, saved = self._armies.add(self.editor.draft.army)
        except InputError as error:
            self.message.say(str(error))
        else:
            self.message.say(f"Saved under Armies as “{saved.name}”.", "good")
