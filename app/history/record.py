"""The player's wins, draws and losses, by their army and by the opponent's faction."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from app.services.battles.history import record_by_army, record_by_faction
from app.widgets.basics import row
from app.widgets.name_list import NameTable
from db.player import BattleRow


class RecordTables(QWidget):
    """It takes no room until a battle has been finished."""

    def __init__(self) -> None:
        super().__init__()
        self.by_army, self.by_faction = _table("Your army"), _table("Against")
        self.setLayout(row(self.by_army, self.by_faction))

    def show_battles(self, rows: Sequence[BattleRow]) -> None:
        for table, records in (
            (self.by_army, record_by_army(rows)),
            (self.by_faction, record_by_faction(rows)),
        ):
            table.clear()
            for name, won, drawn, lost, vp, against in records:
                QTreeWidgetItem(table, (name, f"{won}–{drawn}–{lost}", f"{vp:.1f}–{against:.1f}"))
        self.setVisible(bool(self.by_army.topLevelItemCount()))


def _table(title: str) -> NameTable:
    return NameTable(f"Record: {title}", (title, "W–D–L", "Mean VP"), [0])
