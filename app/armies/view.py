"""The Armies tab: saved armies, and importing, editing and printing one."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from app.armies.editor import ArmyEditor
from app.armies.printing import pdf_of
from app.armies.shelf import ArmyShelf
from app.armies.sources import ListSources
from app.services.armies.editing import EditedArmy
from app.services.armies.saved import Armies
from app.services.reference.bookmarks import Marks
from app.services.reference.search import Reference
from app.widgets.basics import button, column, label, native_keys, panel, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.file_prompts import FilePrompts
from app.widgets.kept_text import KeptText
from app.widgets.message_line import MessageLine
from db.atomic_files import write_whole
from db.library import Library
from db.player import PlayerFile
from engine.lists.limits import LONGEST_NAME
from models.army import Army
from models.base import InputError
from models.rules.condition import BattleSize

_WELCOME = (
    "Copy a list from any list builder, a chat or your own notes, and press Ctrl+V.\n"
    "Or drop a file here: text, JSON, .ros or .rosz. You review it before it is saved.\n\n"
    "No list at hand? New army starts one from a faction or a sample."
)


class ArmiesView(QWidget):
    # A saved army that the player wants to take to a new battle.
    play_asked = Signal(object)
    # A datasheet's key.
    datasheet_wanted = Signal(str)

    def __init__(self, library: Library, file: PlayerFile) -> None:
        super().__init__()
        self._library, self._file, self._armies = library, file, Armies(library, file)
        # The saved army on show; None during a review.
        self._key: str | None = None
        # The list under review.
        self._unsaved: EditedArmy | None = None
        # Each with its key, the latest last.
        self._deleted: list[tuple[str, Army]] = []
        self._prompts = FilePrompts(self)
        sources = ListSources(self, self._review, self._say)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(sources.paste)
        self.shelf = ArmyShelf(library, sources)
        self.shelf.picked.connect(self._guarded(self._open))
        self.shelf.begun.connect(self._guarded(self._add))
        self.message = MessageLine()
        self._undo = button("Undo delete", self._guarded(self._undelete))
        self.editor = ArmyEditor(library, "Army", self.datasheet_wanted.emit, wide=True)
        self.editor.changed.connect(self._guarded(self._edited))
        self.editor.refused.connect(self._refused)
        welcome = label(native_keys(_WELCOME), "muted", wrap=True)
        welcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        for page in (welcome, self._army_page()):
            self._pages.addWidget(page)
        status = row(self.message, self._undo)
        status.setStretch(0, 1)
        self.setLayout(row(self.shelf, panel(column(status, self._pages, margin=8)), margin=5))
        self._say("")

    def _army_page(self) -> QWidget:
        act = self._guarded
        self._name = QLineEdit(maxLength=LONGEST_NAME, placeholderText="Name")
        self._name.setAccessibleName("Army name")
        self._name.textEdited.connect(self._rename)
        self._name.editingFinished.connect(act(self._list))
        self._size: ChoiceBox[BattleSize] = ChoiceBox("Battle size", self.editor.set_size, 10)
        self._notes = KeptText("Notes", self._annotate, lambda: self._army.notes, self._refused)
        self._notes.setPlaceholderText("Your notes, printed with the army")
        self._notes.setFixedHeight(7 * self.fontMetrics().lineSpacing() // 2)
        self._copy_all = button("Copy with notes", act(partial(self._copy, True)), role="link")
        self._reviewing = [
            button("Discard", act(self._discard)),
            button("Save army", act(self._save), role="primary"),
        ]
        self._keeping = [
            button("Duplicate", act(lambda: self._add(self._army))),
            button("Copy", act(self._copy), tip="The list as text, without your notes"),
            button("Export…", act(partial(self._write, "txt"))),
            button("Print…", act(partial(self._write, "pdf")), tip="A cheat sheet, as a PDF"),
            button("Delete", act(self._delete), role="danger"),
            button("Play", act(self._play), role="primary"),
        ]
        heading = row(self._name, self._size, *self._reviewing, *self._keeping)
        page = QWidget()
        page.setLayout(column(heading, self.editor, row(self._notes, self._copy_all)))
        self._show_buttons(reviewing=True)
        return page

    def follow_library(self) -> None:
        if self._unsaved:
            self._unsaved.follow_library()
        self.editor.follow_library()
        self.shelf.offer_new(self._library)

    def showEvent(self, event: QShowEvent) -> None:
        self._guarded(self._list)()
        if not self._pages.currentIndex():
            self._guarded(self._open_latest)()

    def _guarded(self, action: Callable[..., object]) -> Callable[..., None]:
        def run(*arguments: object) -> None:
            try:
                action(*arguments)
            except InputError as error:
                self._say(str(error))

        return run

    @property
    def _army(self) -> Army:
        return self.editor.draft.army

    def _say(self, text: str, role: str = "danger") -> None:
        self.message.say(text, role)
        self._undo.setVisible(bool(self._deleted))

    def _list(self) -> None:
        unsaved = self._unsaved.army if self._unsaved else None
        self.shelf.show_armies(self._armies.all(), unsaved, self._key)

    def _show(self, draft: EditedArmy, key: str | None) -> None:
        self._key = key
        self.editor.show_draft(draft)
        self._show_words()
        self._show_buttons(reviewing=key is None)
        self._pages.setCurrentIndex(1)
        self._say("")
        self._list()

    def _show_buttons(self, reviewing: bool) -> None:
        """Hiding comes first: both sets at once would widen a small window."""
        for each in (*self._reviewing, *self._keeping):
            each.hide()
        for each in self._reviewing if reviewing else self._keeping:
            each.show()

    def _show_words(self) -> None:
        army = self._army
        if self._name.text().strip() != army.name:
            self._name.setText(army.name)
        self._notes.show_text(army.notes)
        self._copy_all.setVisible(bool(army.notes))
        self._size.offer(((size, size) for size in get_args(BattleSize)), self.editor.verdict.size)

    def _review(self, data: bytes | str) -> None:
        self._unsaved = EditedArmy(self._library, self._armies, data)
        self._show(self._unsaved, None)

    def _open(self, key: str) -> None:
        if army := self._armies.get(key):
            self._show(EditedArmy(self._library, self._armies, army, key), key)
        elif self._unsaved:
            self._show(self._unsaved, None)
        else:
            self._key = None
            self._pages.setCurrentIndex(0)
            self._list()

    def _open_latest(self) -> None:
        self._open(next(iter(self._armies.all()), ""))

    def _add(self, army: Army) -> None:
        self._open(self._armies.save(replace(army, name=self._armies.unused_name(army.name))))

    def _save(self) -> None:
        key, army = self._armies.add(self._army)
        self._unsaved = None
        self._open(key)
        self._say(f"Saved “{army.name}”.", "good")

    def _discard(self) -> None:
        self._unsaved = None
        self._open_latest()

    def _edited(self) -> None:
        self._show_words()
        self._say("")
        self._list()

    def _refused(self, reason: str) -> None:
        self.editor.show_draft(self.editor.draft)
        self._show_words()
        self._say(reason)

    def _rename(self, name: str) -> None:
        try:
            self.editor.draft.reword(name=name.strip() or self._army.name)
        except InputError as error:
            self._refused(str(error))

    def _annotate(self, notes: str) -> None:
        self.editor.draft.reword(notes=notes)
        self._copy_all.setVisible(bool(notes))

    def _delete(self) -> None:
        if key := self._key:
            army = self._army
            self._armies.delete(key)
            self._deleted.append((key, army))
            self._open_latest()
            self._say(f"Deleted “{army.name}”.", "")

    def _undelete(self) -> None:
        key, army = self._deleted[-1]
        self._armies.save(army, key)
        self._deleted.pop()
        self._open(key)

    def _play(self) -> None:
        self.play_asked.emit(self._armies.get(self._key or "") or self._army)

    def _copy(self, notes: bool = False) -> None:
        QGuiApplication.clipboard().setText(self._armies.text(self._army, notes))
        self._say("The list is on the clipboard.", "good")

    def _pdf(self, army: Army) -> bytes:
        marks = Marks(self._file, Reference(self._library)).all()
        return pdf_of(self._library, army, {key: mark.note for key, mark in marks.items()})

    def _write(self, suffix: str) -> None:
        army = self._army
        if path := self._prompts.to_save(army.name, suffix):
            content = self._pdf(army) if suffix == "pdf" else self._armies.text(army).encode()
            write_whole(path, content)
            self._say(f"Saved {path}", "good")
