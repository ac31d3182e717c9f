"""A cheat sheet as a PDF: two columns of A4, with no card split across them."""

from collections.abc import Iterator, Mapping
from html import escape

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from app.battle.unit_tables import unit_tables
from app.services.armies.cheat_sheet import Card, CheatSheet, Line, cheat_sheet
from app.theme import colours
from db.library import Library
from engine.effects.in_force import InForce
from models.army import Army
from models.battle.unit import Unit

# Text is laid out at this many dots to the inch, whatever the screen has.
_DPI = 144
_GUTTER, _GAP, _FOOTING = 20, 8, 24
_STYLE = "p { margin-top: 2px; margin-bottom: 0; } td td { padding-right: 7px; }"
_GREY, _CHANGED = "#555555", "#9a3d00"


def pdf_of(library: Library, army: Army, notes: Mapping[str, str]) -> bytes:
    sheet = cheat_sheet(library, army, inked_tables, notes)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(sheet.title)
    writer.setCreator("Tallyman")
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(10, 10, 10, 8), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        pages = _Pages(writer, painter, sheet.title)
        for html in blocks(sheet):
            pages.add(html)
    return bytes(buffer.data().data())


def blocks(sheet: CheatSheet) -> Iterator[str]:
    """Each is kept whole in one column."""
    yield f'<p style="font-size:14pt"><b>{escape(sheet.title)}</b></p><p>{_grey(sheet.facts)}</p>'
    for place, note in enumerate(sheet.notes):
        yield _band("Notes") * (not place) + f"<p>{escape(note)}</p>"
    yield from map(_card, sheet.cards)
    for title, lines in sheet.phases.items():
        for place, line in enumerate(lines):
            yield _band(title) * (not place) + _line(line)


def inked_tables(rules: InForce, unit: Unit) -> str:
    """The battle's own tables, in colours that show on paper."""
    tables, end, remarks = unit_tables(rules, unit).rpartition("</table>")
    # The card gives each ability in full; only the footnotes of changed numbers are needed.
    html = tables + end + "<br>".join(r for r in remarks.split("<br>") if r.startswith("*"))
    for screen, ink in ((colours().muted, _GREY), (colours().warning, _CHANGED)):
        html = html.replace(f'"color:{screen}"', f'"color:{ink}"')
    return html


def _grey(text: str) -> str:
    return f'<span style="color:{_GREY}">{escape(text)}</span>'


def _band(title: str) -> str:
    cell = f'<td bgcolor="#222222" style="color:white"><b>{escape(title.upper())}</b></td>'
    return f'<table width="100%" cellpadding="3" cellspacing="0"><tr>{cell}</tr></table>'


def _line(line: Line) -> str:
    options = "".join(
        f'<p style="margin-left:10px"><i>{escape(name)}</i>: {escape(text)}</p>'
        for name, text in line.options
    )
    note = f'<p style="background-color:#fff3c4">My note: {escape(line.note)}</p>' * bool(line.note)
    heading = f"<b>{escape(line.title)}</b> {_grey(line.tags)}"
    return f"<p>{heading} {escape(line.text)}</p>{options}{note}"


def _card(card: Card) -> str:
    title = f'<b style="font-size:9pt">{escape(card.title)}</b> &nbsp;{_grey(card.facts)}'
    body = card.tables + "".join(map(_line, card.rules))
    return (
        '<table width="100%" cellpadding="4" cellspacing="0" border="0.5" '
        'style="border-collapse:collapse; border-color:#777777; border-style:solid">'
        f'<tr><td bgcolor="#e4e4e4">{title}</td></tr><tr><td>{body}</td></tr></table>'
    )


class _Pages:
    def __init__(self, writer: QPdfWriter, painter: QPainter, title: str) -> None:
        self._writer, self._painter, self._title = writer, painter, title
        self._width = (writer.width() - _GUTTER) / 2
        self._height = writer.height() - _FOOTING
        self._font = QFont()
        self._font.setPointSizeF(7)
        self._column, self._top = 0, 0.0
        self._write_footing()

    def add(self, html: str) -> None:
        document = QTextDocument()
        document.documentLayout().setPaintDevice(self._writer)
        document.setDefaultFont(self._font)
        document.setDocumentMargin(0)
        document.setDefaultStyleSheet(_STYLE)
        document.setHtml(html)
        document.setTextWidth(self._width)
        size = document.size()
        # A block that is too large for a whole column is made smaller, never cut.
        scale = min(1.0, self._height / max(size.height(), 1), self._width / max(size.width(), 1))
        if self._top and self._top + scale * size.height() > self._height:
            self._next_column()
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))
        self._painter.save()
        self._painter.translate(self._column % 2 * (self._width + _GUTTER), self._top)
        self._painter.scale(scale, scale)
        document.documentLayout().draw(self._painter, context)
        self._painter.restore()
        self._top += scale * size.height() + _GAP

    def _next_column(self) -> None:
        self._column, self._top = self._column + 1, 0.0
        if not self._column % 2:
            self._writer.newPage()
            self._write_footing()

    def _write_footing(self) -> None:
        self._painter.setFont(self._font)
        self._painter.setPen(QColor(_GREY))
        box = QRectF(0, self._height, self._writer.width(), _FOOTING)
        foot = Qt.AlignmentFlag.AlignBottom
        self._painter.drawText(box, foot, "* changed by a rule · Tallyman · Powered by 40kdc-data")
        page = f"{self._title[:50]} · {self._column // 2 + 1}"
        self._painter.drawText(box, foot | Qt.AlignmentFlag.AlignRight, page)
