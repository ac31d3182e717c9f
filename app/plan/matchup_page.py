"""The match-up sheet for the two armies on show, and its PDF."""

from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QFrame, QProgressBar, QTextBrowser

from app.plan.controller import PlanController
from app.plan.job import Job
from app.services.planning.matchup_sheet import PAPER, Inks, sheet_html, title_of
from app.theme import colours
from app.widgets.basics import button, column, row
from app.widgets.file_prompts import FilePrompts
from db.atomic_files import write_whole
from engine.plan.matchup import Matchup, matchup
from models.base import InputError

_DPI, _MOST_PAGES = 144, 2
_POINT_SIZES = (8.0, 7.5, 7.0, 6.5, 6.0)


def pdf_of(found: Matchup) -> bytes:
    """On A4, in the largest type that keeps it to two pages, and never smaller than 6 points."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title_of(found))
    writer.setCreator("Tallyman")
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(10, 10, 10, 10), QPageLayout.Unit.Millimeter)
    document, font = QTextDocument(), QFont()
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    for size in _POINT_SIZES:
        font.setPointSizeF(size)
        document.setDefaultFont(font)
        document.setHtml(f'<body style="color:black">{sheet_html(found, PAPER)}</body>')
        if document.pageCount() <= _MOST_PAGES:
            break
    document.print_(writer)
    return bytes(buffer.data().data())


class MatchupPage(QFrame):
    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._controller, self._job, self._prompts = controller, Job(self), FilePrompts(self)
        self._asked: tuple[object, ...] = ()
        self.found: Matchup | None = None
        self.sheet = QTextBrowser(openLinks=False)
        self.sheet.setAccessibleName("Match-up sheet")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setFixedSize(240, 8)
        self._saving = button("Save as PDF", self._save, role="primary", tip="One or two pages")
        swap = button("Swap sides", controller.reverse, tip="The sheet for the other army")
        self.setLayout(column(row(self._saving, swap, self._progress, None), self.sheet, margin=6))
        self._job.progressed.connect(self._progress.setValue)
        self._job.failed.connect(self.sheet.setPlainText)

    def refresh(self) -> None:
        planned = self._controller.planned_battle
        if (asked := (planned.battle, planned.side)) == self._asked:
            self._show(self.found)
            return
        self._asked = asked
        self._show(None)
        self._job.start(partial(matchup, *asked), self._show)

    def hideEvent(self, event: object) -> None:
        if self._job.busy:
            self._job.cancel()
            self._asked = ()

    def _show(self, found: Matchup | None) -> None:
        self.found, theme = found, colours()
        self._saving.setEnabled(found is not None)
        self._progress.setVisible(found is None)
        if found:
            self.sheet.setHtml(sheet_html(found, Inks(theme.muted, theme.selected, theme.raised)))
        else:
            self.sheet.setPlainText("Trying every unit against every other…")

    def _save(self) -> None:
        if self.found and (path := self._prompts.to_save(title_of(self.found), "pdf")):
            try:
                write_whole(path, pdf_of(self.found))
            except InputError as error:
                self._controller.said.emit(str(error), True)
            else:
                self._controller.said.emit(f"Saved {path}", False)
