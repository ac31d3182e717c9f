"""The list of what was found: each name, over what and whose it is."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QListWidgetItem

from app.rules.name_list import DESCRIPTION, NameDelegate, NameList
from app.services.reference.bookmarks import Mark
from app.services.reference.wording import kind_name
from db.search import Hit

_KEY = Qt.ItemDataRole.UserRole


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


class TwoLines(NameDelegate):
    """For a drop-down list: an item's name in bold, over the start of its description."""

    def __init__(self, parent: QObject, width: int) -> None:
        super().__init__(parent, lambda: width, bold=True, excerpt=True)
