"""What the latest import changed: old and new values, the player's own armies first."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QPlainTextEdit, QTableView, QWidget

from app.data.form import text_box
from app.services.data.differences import (
    IN_AN_ARMY,
    in_order,
    nearness,
    old_and_new,
    overruling,
    shown,
)
from app.widgets.basics import button, column, label, row
from models.army import Army
from models.library.values import Difference
from models.names import fold

# Each with its share of the width.
_COLUMNS = {"Faction": 0.14, "Name": 0.2, "What": 0.23, "Old": 0.15, "New": 0.15, "Note": 0.13}
_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.changes: Sequence[Difference] = ()
        self.near = nearness(())

    def show(self, changes: Sequence[Difference]) -> None:
        self.beginResetModel()
        self.changes = changes
        self.endResetModel()

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.changes)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        titled = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return list(_COLUMNS)[section] if titled else None

    def data(self, index: _Index, role: int = 0) -> Any:
        if not index.isValid() or role not in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.FontRole,
        ):
            return None
        change = self.changes[index.row()]
        ours = self.near(change) == IN_AN_ARMY
        if role == Qt.ItemDataRole.FontRole:
            font = QFont()
            font.setBold(ours and index.column() == 1)
            font.setStrikeOut(change.overruled_by is not None and index.column() == 4)
            return font
        notes = ["yours"] * ours + ["overruled"] * (change.overruled_by is not None)
        old, new = ("", "new") if change.is_new else old_and_new(change)
        cells = (change.faction or "Core", change.name, change.field, old, new, ", ".join(notes))
        return cells[index.column()]


class Changes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._all: list[Difference] = []
        self._rows = _Rows(self)
        self.heading = label("What changed", "title")
        self.summary = label("", "muted", wrap=True)
        self.filter = text_box("Filter the changes", hint="Name or faction")
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self._refill)
        self.overruled = button(
            "Overruled", self._refill, role="chip", tip="Changes that a newer source overrules"
        )
        self.new = button("New entries", self._refill, role="chip", tip="What the library lacked")
        self.overruled.setChecked(True)
        self.new.setChecked(True)
        self.table = QTableView(showGrid=False)
        self.table.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("What changed")
        self.table.setModel(self._rows)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.geometriesChanged.connect(self._share_the_width)
        self.table.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.table.selectionModel().currentRowChanged.connect(self._explain)
        self.detail = QPlainTextEdit(readOnly=True)
        self.detail.hide()
        self.detail.setAccessibleName("The change in full")
        self.detail.setFixedHeight(self.fontMetrics().lineSpacing() * 7 + 16)
        tools = row(self.heading, None, self.filter, self.overruled, self.new)
        lines = column(tools, self.summary, self.table, self.detail, None)
        # The spare room is the table's, unless that is hidden.
        lines.setStretchFactor(self.table, 1000)
        self.setLayout(lines)

    def show_changes(self, title: str, changes: Sequence[Difference], armies: list[Army]) -> None:
        """`title` names the import; "" if there is none."""
        self._rows.near = nearness(armies)
        self._all = in_order(changes, armies)
        new = sum(each.is_new for each in changes)
        overruled = sum(each.overruled_by is not None for each in changes)
        counts = f"{len(changes) - new:,} changed ({overruled:,} overruled), {new:,} new"
        if not title:
            self.summary.setText(
                "After an import or an update, old and new values are listed here."
            )
        elif not changes:
            self.summary.setText(
                f"{title}: no value changed. Its wording is on the cards in Rules."
            )
        else:
            self.summary.setText(f"{title}: {counts}. Your own armies come first.")
        for each in (self.filter, self.overruled, self.new, self.table):
            each.setVisible(bool(changes))
        self._refill()

    def _share_the_width(self) -> None:
        for place, share in enumerate(list(_COLUMNS.values())[:-1]):
            self.table.setColumnWidth(place, int(share * self.table.viewport().width()))
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Only those in sight, since an import can change tens of thousands of values."""
        table, line = self.table, max(0, self.table.rowAt(0))
        while line < self._rows.rowCount() and table.rowViewportPosition(line) < table.height():
            table.resizeRowToContents(line)
            line += 1

    def _refill(self) -> None:
        words = fold(self.filter.text()).split()
        overruled, new = self.overruled.isChecked(), self.new.isChecked()
        self._rows.show(
            [
                each
                for each in self._all
                if (overruled or each.overruled_by is None) and (new or not each.is_new)
                if all(word in each.key or word in each.field.lower() for word in words)
            ]
        )
        self._fit_rows()
        self.detail.hide()

    def _explain(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        change = self._rows.changes[index.row()]
        place = ", ".join(
            filter(None, (change.owner, change.faction, f"{change.edition}th edition"))
        )
        lines = [f"{change.name} ({place}): {change.field}"]
        if not change.is_new:
            lines += [f"Old: {shown(change.old)}", f"New: {shown(change.new)}"]
        if why := overruling(change):
            lines.insert(1, f"This is {why}.")
        self.detail.setPlainText("\n".join(lines))
        self.detail.show()
