"""Lists in which a long name takes more lines, and is never cut short."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QResizeEvent, QStaticText, QTextOption
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
)

from app.theme import colours
from app.widgets.basics import letters

# An item's second text, shown under its name.
DESCRIPTION = Qt.ItemDataRole.AccessibleDescriptionRole
_KEY = Qt.ItemDataRole.UserRole
_LEFT, _MARGIN, _SELECTED_EDGE = 8, 4, 3
_LEAST_LETTERS = 16
_Index = QModelIndex | QPersistentModelIndex


class NameDelegate(QStyledItemDelegate):
    """Draws an item's text over its description, both wrapped to a row that is `width()` wide.

    The name is in the item's own colour, and in bold if `bold` or the item's own font says so.
    With `excerpt`, the description is cut to one line.
    """

    def __init__(
        self,
        parent: QObject,
        width: Callable[[], int],
        *,
        bold: bool = False,
        excerpt: bool = False,
    ) -> None:
        super().__init__(parent)
        self._width, self._bold, self._excerpt = width, bold, excerpt

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        width = self._width()
        room = width - _LEFT - _MARGIN
        heights = (_height(text, font, room) for text, font in self._texts(option, index, room))
        return QSize(width, sum(heights) + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        theme, row, room = colours(), option.rect, self._width() - _LEFT - _MARGIN
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(row, theme.selected)
            if index.column() == 0:
                painter.fillRect(row.x(), row.y(), _SELECTED_EDGE, row.height(), theme.accent)
        brush = index.data(Qt.ItemDataRole.ForegroundRole)
        inks = brush.color() if brush else theme.text, theme.muted
        top = row.y() + _MARGIN + max(0, row.height() - self.sizeHint(option, index).height()) // 2
        for (text, font), ink in zip(self._texts(option, index, room), inks, strict=False):
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawStaticText(row.x() + _LEFT, top, _wrapped(text, font, room))
            top += _height(text, font, room)
        painter.restore()

    def _texts(
        self, option: QStyleOptionViewItem, index: _Index, room: int
    ) -> list[tuple[str, QFont]]:
        name_font, own = QFont(option.font), index.data(Qt.ItemDataRole.FontRole)
        name_font.setBold(self._bold or (own is not None and own.bold()))
        texts = [(index.data(), name_font)]
        if description := " ".join((index.data(DESCRIPTION) or "").split()):
            if self._excerpt:
                metrics = option.fontMetrics
                description = metrics.elidedText(description, Qt.TextElideMode.ElideRight, room)
            texts.append((description, option.font))
        return texts


class NameList(QListWidget):
    def __init__(self, name: str, *, bold: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._row_width = self.width()
        self.setItemDelegate(NameDelegate(self, lambda: self._row_width, bold=bold))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # As if there were a scroll bar, so that its coming and going changes no row's height.
        width = self.contentsRect().width() - self.verticalScrollBar().sizeHint().width()
        if width != self._row_width:
            self._row_width = width
            self.scheduleDelayedItemsLayout()


class NameTable(QTreeWidget):
    """The columns of `names` wrap, and share the width that the others leave."""

    def __init__(self, name: str, headings: Sequence[str], names: Sequence[int]) -> None:
        super().__init__()
        self._names, self._name_width = names, 0
        self.setAccessibleName(name)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setStyleSheet("QTreeView::item { padding: 0 4px; }")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().sectionResized.connect(self._share_the_width)
        wrapping = NameDelegate(self, lambda: self._name_width)
        for column in names:
            self.setItemDelegateForColumn(column, wrapping)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_the_width()

    def _share_the_width(self) -> None:
        others = sum(self.columnWidth(n) for n in range(self.columnCount()) if n not in self._names)
        room = self.contentsRect().width() - self.verticalScrollBar().sizeHint().width() - others
        width = max(letters(self, _LEAST_LETTERS), room // len(self._names))
        if width != self._name_width:
            self._name_width = width
            self.scheduleDelayedItemsLayout()


class Row(NamedTuple):
    key: str
    name: str
    place: str


class Results(NameList):
    def __init__(self) -> None:
        super().__init__("Found", bold=True)

    def show_found(self, rows: Sequence[Row]) -> None:
        self.clear()
        for row in rows:
            item = QListWidgetItem(row.name, self)
            item.setData(_KEY, row.key)
            item.setData(DESCRIPTION, row.place)

    def key_at(self, row: int) -> str:
        return str(self.item(row).data(_KEY))

    def row_of(self, key: str) -> int:
        """-1 if it is not listed."""
        return next((row for row in range(self.count()) if self.key_at(row) == key), -1)


def _wrapped(text: str, font: QFont, room: int) -> QStaticText:
    made, option = QStaticText(text), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setTextOption(option)
    made.setTextWidth(max(room, 1))
    made.prepare(font=font)
    return made


def _height(text: str, font: QFont, room: int) -> int:
    metrics = QFontMetrics(font)
    # A search measures every hit at each key, and most need no laying out.
    if metrics.horizontalAdvance(text) < room:
        return metrics.height()
    return ceil(_wrapped(text, font, room).size().height())
