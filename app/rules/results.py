"""The list of what was found: each name, over what and whose it is."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from app.services.reference.bookmarks import Mark
from app.services.reference.wording import kind_name
from app.theme import colours
from db.search import Hit

_KEY = Qt.ItemDataRole.UserRole
_PLACE = Qt.ItemDataRole.AccessibleDescriptionRole
_MARGIN = 5
_Index = QModelIndex | QPersistentModelIndex


class Row(NamedTuple):
    key: str
    name: str
    place: str


def found_row(hit: Hit, *, in_play: bool, with_edition: bool) -> Row:
    kind = f"{kind_name(hit.kind)} {hit.number}".strip()
    parts = (
        f"{hit.edition}th" * with_edition,
        kind,
        hit.standing,
        (hit.owner or hit.faction) + f" and {hit.copies} more" * bool(hit.copies),
        hit.mode.title() * (hit.mode != "standard"),
    )
    return Row(hit.address, hit.name, "● " * in_play + " · ".join(filter(None, parts)))


def marked_row(mark: Mark) -> Row:
    parts = ("No longer in the library" * mark.lost, "Your note" * bool(mark.note), mark.place)
    return Row(mark.key, "★ " * mark.bookmarked + mark.name, " · ".join(filter(None, parts)))


class Results(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Found")
        self.setItemDelegate(TwoLines(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_found(self, rows: Sequence[Row]) -> None:
        self.clear()
        for row in rows:
            item = QListWidgetItem(row.name, self)
            item.setData(_KEY, row.key)
            item.setData(_PLACE, row.place)

    def key_at(self, row: int) -> str:
        return str(self.item(row).data(_KEY))

    def row_of(self, key: str) -> int:
        """-1 if it is not listed."""
        return next((row for row in range(self.count()) if self.key_at(row) == key), -1)


class TwoLines(QStyledItemDelegate):
    """An item's text in bold, over its accessible description."""

    def __init__(self, parent: QObject, width: int = 0) -> None:
        super().__init__(parent)
        self._width = width

    def sizeHint(self, option: QStyleOptionViewItem, _index: _Index) -> QSize:
        return QSize(self._width, 2 * (option.fontMetrics.height() + _MARGIN))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        theme = colours()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.selected))
            painter.fillRect(option.rect.adjusted(0, 0, 3 - option.rect.width(), 0), theme.accent)
        inside = option.rect.adjusted(2 * _MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        for text, colour, bold, side in (
            (index.data(), theme.text, True, Qt.AlignmentFlag.AlignTop),
            (index.data(_PLACE) or "", theme.muted, False, Qt.AlignmentFlag.AlignBottom),
        ):
            font = QFont(option.font)
            font.setBold(bold)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            fitted = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, inside.width()
            )
            painter.drawText(inside, side, fitted)
        painter.restore()
