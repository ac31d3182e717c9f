"""The Data view."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.data.changes import Changes
from app.data.datasheet_form import DatasheetForm
from app.data.errata_panel import ErrataPanel
from app.data.erratum_form import ErratumForm
from app.data.form import Form
from app.data.imports_panel import ImportsPanel
from app.data.job import Job
from app.data.versions import Versions
from app.services.data.differences import armies_in_use
from app.services.data.download import FEEDS, Feed
from app.services.library import errata_shelf, kept_imports, packs_folder
from app.widgets.basics import button, column, label, letters, panel, row, scrolling
from db.library import Library
from db.player import PlayerFile
from models.base import InputError
from models.library.own_erratum import OwnErratum

_SIDE_WIDTH_IN_LETTERS, _WIDEST_SIDE = 54, 520


class DataView(QWidget):
    # The library that it was given now holds other things.
    library_changed = Signal()

    def __init__(self, library: Library, file: PlayerFile, feeds: Sequence[Feed] = FEEDS) -> None:
        super().__init__()
        self._library, self._file = library, file
        # The errata changed while a job ran, so the library must be built once more.
        self._rebuild_pending = False
        self.form: Form | None = None
        self.job = Job()
        self.imports = ImportsPanel(self.job, feeds)
        self.errata = ErrataPanel(file, library)
        self.changes, self.versions = Changes(), Versions()
        self.problems, self.notices = (
            self._read_only_box("Left out"),
            self._read_only_box("Your rules"),
        )
        self._left_out = panel(
            column(label("Left out: these could not be used", "warning"), self.problems, margin=10)
        )
        self._noticed = panel(
            column(label("Your rules: these are in use", "strong"), self.notices, margin=10)
        )
        self.packs_button = button("Open their folder", self._open_packs)
        self.reload_button = button("Reload", self.rebuild, tip="Read the packs again")
        packs = row(label("Your rule packs", "strong"), None, self.packs_button, self.reload_button)
        parts = (panel(column(part, margin=10)) for part in (self.imports, self.errata, packs))
        sides = column(*parts, spacing=8)
        sides.setStretch(1, 1)
        self._side = scrolling(sides)
        self._fit()
        facts = (panel(column(part, margin=10)) for part in (self.versions, self.changes))
        main = column(*facts, self._left_out, self._noticed, spacing=8)
        main.setStretch(1, 1)
        self.setLayout(row(self._side, main, spacing=8, margin=8))
        self.job.finished.connect(self._swap)
        self.job.failed.connect(self._failed)
        self.errata.form_wanted.connect(self.edit_erratum)
        self.errata.changed.connect(self.rebuild)

    def edit_erratum(self, key: str) -> None:
        """Open an entry’s or article’s form over any tab; "" is for a new datasheet."""
        try:
            earlier = self._erratum_on(key)
            form: Form
            if not key or (earlier and earlier.datasheet):
                form = DatasheetForm(self.window(), self._library, earlier)
            else:
                form = ErratumForm(self.window(), self._library, key, earlier)
        except InputError as error:
            self.errata.say(str(error), "danger")
            return
        self.form = form
        form.saved.connect(lambda erratum: self._save(form, earlier, erratum))
        form.finished.connect(lambda: setattr(self, "form", None))
        form.open()

    def rebuild(self) -> None:
        self._rebuild_pending = self.job.busy
        if not self.job.busy:
            self.job.run(lambda _progress: "Your errata and rule packs are applied.")

    def shut_down(self) -> None:
        self.job.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.layout():
            self._fit()

    def _erratum_on(self, key: str) -> OwnErratum | None:
        """The player's own, even if it was written while the entry had another key."""

        def current(key: str) -> str:
            entry = self._library.entry(key)
            return entry.key if entry else key

        errata = errata_shelf(self._file).all().values()
        return next((each for each in errata if current(each.target) == current(key)), None)

    def _read_only_box(self, name: str) -> QPlainTextEdit:
        box = QPlainTextEdit(readOnly=True)
        box.setAccessibleName(name)
        box.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 16)
        return box

    def _fit(self) -> None:
        self._side.setFixedWidth(min(letters(self, _SIDE_WIDTH_IN_LETTERS), _WIDEST_SIDE))

    def _refresh(self) -> None:
        imports = kept_imports()
        self.imports.show_imports(imports)
        self.versions.show_library(self._library)
        lines = [*self._library.problems(), *(note for each in imports[-1:] for note in each.notes)]
        armies = []
        try:
            self.errata.refresh()
            armies = armies_in_use(self._library, self._file) if imports else []
        except InputError as error:
            lines.append(str(error))
        title = f"{imports[-1].title}, of {imports[-1].date}" if imports else ""
        self.changes.show_changes(title, self._library.differences(), armies)
        self.problems.setPlainText("\n".join(lines))
        self._left_out.setVisible(bool(lines))
        notices = self._library.notices()
        self.notices.setPlainText("\n".join(notices))
        self._noticed.setVisible(bool(notices))

    def _save(self, form: Form, earlier: OwnErratum | None, erratum: OwnErratum | None) -> None:
        shelf = errata_shelf(self._file)
        changes: dict[str, OwnErratum | None] = {earlier.target: None} if earlier else {}
        try:
            if erratum:
                if erratum.target not in changes and erratum.target in shelf.all():
                    raise InputError(
                        f"You already have an erratum or a datasheet on {erratum.name}. "
                        "Give this one another name, or remove that one first."
                    )
                changes[erratum.target] = erratum
            shelf.change(changes)
        except InputError as error:
            form.show_error(str(error))
            return
        self.errata.say("")
        self.rebuild()

    def _swap(self, library: Library) -> None:
        self._library.take_over(library)
        if self.form and not self._rebuild_pending and self.form.bar.isVisible():
            self.form.accept()
        self.library_changed.emit()
        if self.isVisible():
            self._refresh()
        if self._rebuild_pending:
            self.rebuild()

    def _failed(self, error: Exception) -> None:
        if self._rebuild_pending:
            self.rebuild()
        elif self.form and self.form.bar.isVisible():
            self.form.show_error(f"It is saved, but the library could not follow: {error}")

    def _open_packs(self) -> None:
        try:
            packs_folder().mkdir(exist_ok=True)
        except OSError as error:
            self.job.say(f"{packs_folder()}: cannot be made ({error.strerror})", "danger")
            return
        self.job.say(f"Rule packs go in {packs_folder()}")
        QDesktopServices.openUrl(QUrl.fromLocalFile(packs_folder()))
