"""Every battle, and the result and log of the one selected."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QPlainTextEdit,
    QTreeWidgetItem,
    QWidget,
)

from app.history.record import RecordTables
from app.score.result import ResultPanel
from app.services.battles.battle_files import import_battle, read_battle, write_battle
from app.services.battles.history import HEADINGS, columns
from app.services.battles.log_text import log_text
from app.services.battles.sound_battle import sound_battle
from app.widgets.basics import button, column, label, panel, row
from app.widgets.file_prompts import FilePrompts
from app.widgets.message_line import MessageLine
from app.widgets.name_list import DESCRIPTION, NameTable
from db.player import BattleStore
from engine.battle.log.replay import battle_of
from models.base import InputError
from models.phrases import dotted

_ARMIES = HEADINGS.index("Armies")


class HistoryView(QWidget):
    opened = Signal(int)

    def __init__(self, store: BattleStore) -> None:
        super().__init__()
        self._store, self._prompts = store, FilePrompts(self)
        self.battles = NameTable("Battles", HEADINGS, [_ARMIES, HEADINGS.index("Result")])
        self.battles.currentItemChanged.connect(self._show_selected)
        self.battles.itemActivated.connect(self._open)

        self.open_button = button("Open", self._open, role="primary", tip="Play on, or look back")
        self.export_button = button("Export…", self._export)
        self.import_button = button("Import…", self._import)
        self.message = MessageLine()
        self.result = ResultPanel()
        self.log = QPlainTextEdit(readOnly=True)
        self.log.setAccessibleName("Log")
        detail = column(margin=10)
        detail.addWidget(self.result, 3)
        detail.addWidget(self.log, 2)
        self._detail = panel(detail)

        buttons = (self.open_button, self.export_button, self.import_button)
        left = column(row(label("Battles", "title"), None, *buttons), self.message, self.battles)
        self.record = RecordTables()
        left.setStretchFactor(self.battles, 2)
        left.addWidget(self.record, 1)
        both = row(spacing=10, margin=10)
        both.addLayout(left, 3)
        both.addWidget(self._detail, 2)
        self.setLayout(both)

    @property
    def selected(self) -> int | None:
        item = self.battles.currentItem()
        return int(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def refresh(self, select: int | None = None) -> None:
        select = select or self.selected
        self.battles.clear()
        self.message.say("")
        with self._reporting():
            items = {}
            self.record.show_battles(rows := self._store.rows())
            for each in rows:
                occasion = each.glance.occasion
                item = items[each.id] = QTreeWidgetItem(self.battles, columns(each))
                item.setData(_ARMIES, DESCRIPTION, dotted((occasion.opponent, occasion.event)))
                item.setData(0, Qt.ItemDataRole.UserRole, each.id)
            if items:
                self.battles.setCurrentItem(items.get(select or 0) or next(iter(items.values())))
            else:
                self.message.say("No battles yet. Each one that you start is kept here.", "muted")
                self._show_selected()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _open(self) -> None:
        if (battle_id := self.selected) is not None:
            self.opened.emit(battle_id)

    def _import(self) -> None:
        if path := self._prompts.to_open("Import a battle", "Tallyman battles (*.json)"):
            with self._reporting():
                imported = import_battle(self._store, read_battle(path))
                self.refresh(imported.id)
                self.message.say(f"{path.name}: {imported.message}", "good")

    def _export(self) -> None:
        battle_id = self.selected
        if battle_id is not None and (path := self._prompts.to_save(f"battle-{battle_id}", "json")):
            with self._reporting():
                write_battle(path, sound_battle(self._store, battle_id))
                self.message.say(f"Exported to {path}", "good")

    def _show_selected(self) -> None:
        battle_id, shown = self.selected, False
        if battle_id is not None:
            with self._reporting():
                saved = self._store.load(battle_id)
                battle = battle_of(saved)
                self.result.show_battle(battle)
                self.log.setPlainText(log_text(saved.steps[: saved.cursor], battle))
                shown = True
        self._detail.setVisible(shown)
        self.open_button.setEnabled(shown)
        self.export_button.setEnabled(battle_id is not None)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.message.say(str(error), "danger")
