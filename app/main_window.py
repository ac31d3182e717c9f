"""The window: a tab for each view, and what passes between them."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QMenu, QScrollArea, QWidget

from app.battle.view import BattleView
from app.battle_tab import BattleTab
from app.key_list import KeyList
from app.menu import Commands, fill_menu
from app.safety.bar import SafetyBar
from app.safety.your_data import YourData
from app.services.player import prefer, preferences
from app.theme import app_icon, apply_theme
from app.widgets.basics import button, column, row
from app.widgets.calm_tabs import CalmTabs
from app.widgets.late_tab import LateTab
from db.library import Library
from db.player import BattleStore, PlayerFile
from engine.battle.now.suggestions import AttackOnShow
from models.army import Army
from models.base import InputError

if TYPE_CHECKING:
    from app.armies.view import ArmiesView
    from app.attack.view import AttackView
    from app.board.view import BoardView
    from app.data.view import DataView
    from app.history.view import HistoryView
    from app.plan.view import PlanView
    from app.rules.view import RulesView
    from models.battle.battle import Battle


class MainWindow(QWidget):
    def __init__(self, library: Library, file: PlayerFile) -> None:
        super().__init__()
        self._library, self._file = library, file
        self.preferences = preferences(file)
        self.setWindowTitle("Tallyman")
        self.setWindowIcon(app_icon())
        self.battle_tab = BattleTab(library, file)
        self.board_tab = LateTab(self._board_view)
        self.attack_tab = LateTab(self._attack_view)
        self.plan_tab = LateTab(self._plan_view)
        self.armies_tab = LateTab(self._armies_view)
        self.rules_tab = LateTab(self._rules_view)
        self.data_tab = LateTab(self._data_view)
        self.history_tab = LateTab(self._history_view)
        self.tabs, self.safety = CalmTabs(), SafetyBar(file)
        # With large text on a small screen, a view scrolls and the window stays in reach.
        self.room = QScrollArea(widgetResizable=True)
        self.room.setFrameShape(QFrame.Shape.NoFrame)
        self.room.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.room.setWidget(self.tabs)
        self.setLayout(column(self.safety, self.room, spacing=0))
        # The tabs come last, since Qt styles a view afresh each time that it changes parent.
        for title, tab in {
            "Battle": self.battle_tab,
            "Attack": self.attack_tab,
            "Plan": self.plan_tab,
            "Board": self.board_tab,
            "Armies": self.armies_tab,
            "Rules": self.rules_tab,
            "History": self.history_tab,
            "Data": self.data_tab,
        }.items():
            number = self.tabs.addTab(tab, title)
            self._bind(f"Ctrl+{number + 1}", lambda tab=tab: self.tabs.setCurrentWidget(tab))
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        opener = button("Menu", role="flat", tip="F10")
        opener.setMenu(self.menu)
        corner = QWidget()
        search = button("/ Search", self.search, role="flat")
        corner.setLayout(row(search, button("? Keys", self.show_keys, role="flat"), opener))
        corner.setContentsMargins(0, 0, 4, 3)
        self.tabs.setCornerWidget(corner)
        self.your_data = YourData(file, self.safety)
        self._bind("/", self.search)
        self._bind("?", self.show_keys)
        self._bind("F10", opener.click)
        self.battle_tab.changed.connect(self._share_the_battle)
        self.battle_tab.working_asked.connect(self._show_working)
        self.battle_tab.advice_asked.connect(self._show_advice)
        self.battle_tab.datasheet_asked.connect(self._show_datasheet)

    def new_battle(self) -> None:
        self.tabs.setCurrentWidget(self.battle_tab)
        self.battle_tab.new_battle()

    def show_battle(self, battle_id: int | None = None) -> None:
        view = self.battle_tab.view
        if (battle_id := battle_id or (view.recorder.live.id if view else None)) is not None:
            self.battle_tab.open_battle(battle_id)
        self.tabs.setCurrentWidget(self.battle_tab)

    def show_keys(self) -> None:
        if view := next((v for v in self.findChildren(BattleView) if v.isVisible()), None):
            view.open_keys()
        else:
            KeyList(self, self.tabs.tabText(self.tabs.currentIndex())).show()

    def search(self) -> None:
        self.tabs.setCurrentWidget(self.rules_tab)
        self.rules_tab.view.focus_search()

    def prefer(self, **changes: object) -> None:
        try:
            self.preferences = prefer(self._file, **changes)
        except InputError as error:
            self.safety.report_fault(str(error))
            return
        app = QApplication.instance()
        if isinstance(app, QApplication) and "rulings" not in changes:
            apply_theme(app, self.preferences.theme, self.preferences.text_scale)
        if setup := self.battle_tab.setup:
            setup.rulings = self.preferences.rulings
        if attack := self.attack_tab.built:
            attack.set_rulings(self.preferences.rulings)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Outside a dialog, Qt lets only Space press a button."""
        focus = QApplication.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(focus, QAbstractButton):
                focus.click()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if board := self.board_tab.built:
            board.shut_down()
        self.battle_tab.shut_down()
        for view in (*self._calculators(), self.data_tab.built):
            if view:
                view.shut_down()
        # Where the window stood is not worth an error on the way out.
        with suppress(InputError):
            self._file.save_setting("window", bytes(self.saveGeometry().data()))

    def restore_place(self) -> bool:
        """Its size and place when it was last closed, if it ever was."""
        place = self._file.setting("window", bytes)
        return place is not None and self.restoreGeometry(place)

    def _follow_library(self) -> None:
        """Each view keeps what the player set in it, and shows the library's new numbers."""
        tabs = (self.attack_tab, self.plan_tab, self.armies_tab, self.rules_tab)
        for view in (self.battle_tab.setup, *(tab.built for tab in tabs)):
            if view:
                view.follow_library()

    def _fill_menu(self) -> None:
        entries = self.your_data.entries()
        commands = Commands(self.new_battle, self.show_battle, self.show_keys, self.prefer, entries)
        fill_menu(self.menu, commands, self.preferences, self.battle_tab.view)

    def _play_with(self, army: Army) -> None:
        self.tabs.setCurrentWidget(self.battle_tab)
        self.battle_tab.new_battle().bring(army)

    def _bind(self, key: str, run: object) -> None:
        QShortcut(QKeySequence(key), self).activated.connect(run)

    def _share_the_battle(self) -> None:
        for view in self._calculators():
            view.set_battle(self.battle_tab.battle)
        if board := self.board_tab.built:
            board.follow()

    def _calculators(self) -> "list[AttackView | PlanView]":
        return [view for view in (self.attack_tab.built, self.plan_tab.built) if view]

    def _show_working(self, shown: AttackOnShow) -> None:
        self.tabs.setCurrentWidget(self.attack_tab)
        self.attack_tab.view.show_working(shown)

    def _show_advice(self, side: int) -> None:
        self.tabs.setCurrentWidget(self.plan_tab)
        self.plan_tab.view.advise(side, in_sandbox=False)

    def _show_datasheet(self, key: str) -> None:
        self.tabs.setCurrentWidget(self.rules_tab)
        self.rules_tab.view.show_page(key)

    def _attack_view(self) -> "AttackView":
        from app.attack.view import AttackView
        from app.services.armies.saved import Armies

        def sandbox() -> "Battle | None":
            copy = self.plan_tab.built and self.plan_tab.built.session.copy
            return copy.battle if copy else None

        view = AttackView(self._library, Armies(self._library, self._file).all, sandbox)
        view.set_rulings(self.preferences.rulings)
        view.set_battle(self.battle_tab.battle)
        return view

    def _board_view(self) -> "BoardView":
        from app.board.source import Source
        from app.board.view import BoardView

        show_plan = partial(self.tabs.setCurrentWidget, self.plan_tab)
        view = BoardView(self._library, Source(self.battle_tab, self.plan_tab, show_plan))
        view.battle_wanted.connect(self.new_battle)
        return view

    def _plan_view(self) -> "PlanView":
        from app.plan.view import PlanView

        view = PlanView(self._library, self._file)
        view.set_battle(self.battle_tab.battle)
        return view

    def _rules_view(self) -> "RulesView":
        from app.rules.view import RulesView

        view = RulesView(self._library, self._file, lambda: self.battle_tab.battle)
        view.erratum_wanted.connect(lambda key: self.data_tab.view.edit_erratum(key))
        return view

    def _armies_view(self) -> "ArmiesView":
        from app.armies.view import ArmiesView

        view = ArmiesView(self._library, self._file)
        view.play_asked.connect(self._play_with)
        view.datasheet_wanted.connect(self._show_datasheet)
        return view

    def _data_view(self) -> "DataView":
        from app.data.view import DataView

        view = DataView(self._library, self._file)
        view.library_changed.connect(self._follow_library)
        return view

    def _history_view(self) -> "HistoryView":
        from app.history.view import HistoryView

        view = HistoryView(BattleStore(self._file))
        view.opened.connect(self.show_battle)
        return view
