"""The list of the player's errata, and sharing them."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.services.data.differences import shown
from app.services.data.own_errata import add_errata, export_errata, read_errata
from app.services.library import errata_shelf
from app.widgets.basics import button, column, label, relabel, row
from app.widgets.file_prompts import FilePrompts
from app.widgets.message_line import MessageLine
from app.widgets.name_list import NameList
from db.library import Library
from db.player import PlayerFile
from models.base import InputError
from models.library.own_erratum import OwnErratum


class ErrataPanel(QWidget):
    # The key of the one to edit; "" for a new datasheet.
    form_wanted = Signal(str)
    # The player's file has changed, and the library has yet to follow.
    changed = Signal()

    def __init__(self, file: PlayerFile, library: Library) -> None:
        super().__init__()
        self._file, self._library = file, library
        self._prompts = FilePrompts(self)
        self._errata: list[OwnErratum] = []
        self._offer: Callable[[], object] = lambda: None
        self.hint = label(
            "To change a number, keyword or wording, find it in Rules and press Your erratum.",
            "muted",
            wrap=True,
        )
        self.list = NameList("Your errata")
        # It gives way before the panels around it have to scroll.
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.list.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.list.itemActivated.connect(self._edit)
        self.list.currentRowChanged.connect(self._enable)
        self.new_button = button("Write a datasheet…", lambda: self.form_wanted.emit(""))
        self.edit_button = button("Edit…", self._edit)
        self.remove_button = button("Remove", self._remove)
        self.export_button = button("Export yours…", self._export, tip="For a club to share")
        self.import_button = button("Import a club’s…", self._import)
        self.message = MessageLine()
        self.message.setMinimumWidth(1)
        self.offer_button = button("", lambda: self._offer(), role="link")
        lines = column(
            label("Your errata", "title"),
            self.hint,
            self.list,
            row(self.new_button, self.edit_button, self.remove_button),
            row(self.export_button, self.import_button),
            self.message,
            row(self.offer_button, None),
        )
        lines.setStretchFactor(self.list, 1)
        self.setLayout(lines)
        self.say("")

    def refresh(self) -> None:
        self._errata = list(errata_shelf(self._file).all().values())
        self.list.clear()
        self.list.addItems([f"{each.name}: {self._gist(each)}" for each in self._errata])
        self._enable()

    def say(
        self, text: str, role: str = "muted", offer: tuple[str, Callable[[], object]] | None = None
    ) -> None:
        self.message.say(text, role)
        self.offer_button.setVisible(offer is not None)
        if offer:
            relabel(self.offer_button, offer[0])
            self._offer = offer[1]

    def _gist(self, erratum: OwnErratum) -> str:
        library = self._library
        entry = library.entry(erratum.target)
        applied = [each for each in library.errata([entry.key]) if each.own] if entry else []
        if not applied and not library.article(erratum.target):
            return "not applied; see Left out"
        if erratum.datasheet:
            return "your own datasheet"
        changes = [
            change.field
            if isinstance(change.new, list)
            else f"{change.field} {shown(change.old)} → {shown(change.new)}"
            for each in applied
            for change in each.changes
        ]
        return ", ".join(changes + ["wording"] * bool(erratum.wording)) or erratum.note

    def _enable(self) -> None:
        for each in (self.edit_button, self.remove_button):
            each.setEnabled(self.list.currentRow() >= 0)
        self.export_button.setEnabled(bool(self._errata))

    def _edit(self) -> None:
        self.form_wanted.emit(self._errata[self.list.currentRow()].target)

    def _remove(self) -> None:
        erratum = self._errata[self.list.currentRow()]
        if self._write(lambda: errata_shelf(self._file).remove(erratum.target)):
            undo = ("Put it back", lambda: self._add([erratum], replace=True))
            self.say(f"Removed your erratum on {erratum.name}.", offer=undo)

    def _export(self) -> None:
        if path := self._prompts.to_save("errata", "json"):
            try:
                export_errata(path, self._errata)
                self.say(f"Saved {path}.", "good")
            except InputError as error:
                self.say(str(error), "danger")

    def _import(self) -> None:
        if path := self._prompts.to_open("Import errata", "Errata (*.json)"):
            try:
                self._add(read_errata(path, self._library), replace=False)
            except InputError as error:
                self.say(str(error), "danger")

    def _add(self, errata: list[OwnErratum], replace: bool) -> None:
        own = {} if replace else errata_shelf(self._file).all()
        rivals = [each for each in errata if own.get(each.target, each) != each]
        if not self._write(lambda: add_errata(self._file, errata, replace=replace)):
            return
        added = f"Errata added: {sum(each.target not in own for each in errata)}."
        if rivals:
            names = ", ".join(each.name for each in rivals[:5]) + ", …" * (len(rivals) > 5)
            offer = ("Use theirs instead", lambda: self._add(rivals, replace=True))
            self.say(f"{added} Yours were kept on {names}.", "warning", offer)
        else:
            self.say(added, "good")

    def _write(self, write: Callable[[], object]) -> bool:
        try:
            write()
        except InputError as error:
            self.say(str(error), "danger")
            return False
        self.changed.emit()
        return True
