"""Importing from files, updating from the web, and rolling back."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QWidget

from app.data.form import text_box
from app.data.job import Job
from app.services.data.download import Feed, download
from app.services.data.imports import import_data, roll_back
from app.widgets.basics import button, column, label, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.file_prompts import FilePrompts
from db.imports.index import Kept
from db.imports.records import UndatedError
from db.library.progress import Progress
from models.base import InputError

_NONE_YET = (
    "Tallyman comes with summaries of the rules. Import the official wording, newer numbers and "
    "all of 10th edition from Game Datacards or Wahapedia."
)
_MOST_LISTED = 4


class ImportsPanel(QWidget):
    def __init__(self, job: Job, feeds: Sequence[Feed]) -> None:
        super().__init__()
        self._job, self._feed = job, feeds[0]
        self._imports: Sequence[Kept] = ()
        self._path: Path | None = None
        self._prompts = FilePrompts(self)
        self.listing = label(wrap=True)
        self.folder_button = button("Import a folder…", self._choose_folder)
        self.file_button = button("A zip or file…", self._choose_file)
        self.roll_back_button = button("Roll back", self._roll_back, tip="Undo the last import")
        self.feeds = ChoiceBox("Update from", self._choose_feed, 20)
        self.feeds.offer((feed.title, feed) for feed in feeds)
        tip = "Download it and import it. Tallyman goes online at no other time."
        self.update_button = button("Update", self._update, role="primary", tip=tip)
        self.credit = label(self._feed.credit, "small", wrap=True)
        self.date = text_box("The data’s date", hint="The data’s date, as 2026-07-23")
        self.date.returnPressed.connect(self._import_again)
        self.dated_button = button("Import", self._import_again)
        self._asking = QWidget(visible=False)
        self._asking.setLayout(row(self.date, self.dated_button))
        updating = row(self.feeds, self.update_button)
        updating.setStretch(0, 1)
        self.setLayout(
            column(
                label("Imported data", "title"),
                self.listing,
                row(self.folder_button, self.file_button, self.roll_back_button),
                updating,
                self.credit,
                job,
                self._asking,
            )
        )
        job.busy_changed.connect(self._enable)
        job.failed.connect(self._ask_for_the_date)

    def show_imports(self, imports: Sequence[Kept]) -> None:
        self._imports = imports
        lines = [
            f"{each.title}, of {each.date}\n    {each.contents}" if each.date else each.title
            for each in imports[::-1][:_MOST_LISTED]
        ]
        if len(imports) > _MOST_LISTED:
            lines.append(f"and {len(imports) - _MOST_LISTED} earlier")
        self.listing.setText("\n".join(lines) or _NONE_YET)
        self._enable(self._job.busy)

    def import_path(self, path: Path, date: str = "") -> None:
        self._path = path
        self._job.run(lambda progress: _imported(path, date, progress))

    def _enable(self, busy: bool) -> None:
        for each in (self.folder_button, self.file_button, self.update_button, self.feeds):
            each.setEnabled(not busy)
        self.roll_back_button.setEnabled(not busy and bool(self._imports))
        if busy:
            self._asking.hide()

    def _choose_folder(self) -> None:
        if path := self._prompts.folder_to_open("Import a folder"):
            self.import_path(path)

    def _choose_file(self) -> None:
        if path := self._prompts.to_open("Import data", "Data (*.zip *.json *.csv)"):
            self.import_path(path)

    def _ask_for_the_date(self, error: Exception) -> None:
        if isinstance(error, UndatedError):
            self._job.say(f"{error}\nWhen was this data made? The newest source wins.", "warning")
            self._asking.show()
            self.date.setFocus()

    def _import_again(self) -> None:
        if self._path and not self._job.busy:
            self.import_path(self._path, self.date.text().strip())

    def _choose_feed(self, feed: Feed) -> None:
        self._feed = feed
        self.credit.setText(feed.credit)

    def _update(self) -> None:
        scratch = TemporaryDirectory(prefix="tallyman-", ignore_cleanup_errors=True)
        feed, folder = self._feed, Path(scratch.name)

        def work(progress: Progress) -> str:
            try:
                return f"{_imported(folder, '', progress)} {feed.credit}"
            except InputError as error:
                raise InputError(str(error).replace(str(folder), feed.title, 1)) from None

        self._job.run_after_download(
            lambda progress, cancelled: download(feed, folder, progress, cancelled),
            work,
            scratch.cleanup,
        )

    def _roll_back(self) -> None:
        self._job.run(lambda progress: f"Rolled back {roll_back(progress).title}.")


def _imported(path: Path, date: str, progress: Progress) -> str:
    outcome = import_data(path, date, progress)
    if outcome.repeated:
        return "This data was already imported, so nothing changed."
    return f"Imported {outcome.kept.title}."
