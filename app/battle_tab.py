"""The Battle tab: the set-up until there is a battle, and then the battle."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from app.battle.view import BattleView
from app.services.battles.live_battle import LiveBattle
from app.services.battles.taught_rules import taught_rules
from app.services.player import prefer, preferences
from db.library import Library
from db.player import BattleStore, PlayerFile
from engine.battle.uses.own_effects import with_taught
from models.base import InputError
from models.battle.actions import Action, BeginBattle
from models.battle.battle import Battle

if TYPE_CHECKING:
    from app.setup.view import SetupView


class BattleTab(QStackedWidget):
    # Another battle was opened, or this one changed.
    changed = Signal()
    working_asked = Signal(object)
    datasheet_asked = Signal(str)
    advice_asked = Signal(int)

    def __init__(self, library: Library, file: PlayerFile) -> None:
        super().__init__()
        self._library, self._file, self._store = library, file, BattleStore(file)
        self.view: BattleView | None = None
        self.setup: SetupView | None = None
        if (last := preferences(file).battle) is None:
            self.new_battle()
        else:
            self.open_battle(last)

    @property
    def battle(self) -> Battle | None:
        return self.view.recorder.battle if self.view else None

    def new_battle(self) -> "SetupView":
        """The battle in progress stays as it is, in the history."""
        if self.setup is None:
            # A start in mid-battle does not wait for the list readers.
            from app.setup.view import SetupView

            self.setup = SetupView(self._library, self._file)
            self.setup.started.connect(self._start)
            self.setup.datasheet_asked.connect(self.datasheet_asked)
            self.setup.back.clicked.connect(self._show_battle)
            self.addWidget(self.setup)
        self.setup.rulings = preferences(self._file).rulings
        self.setup.back.setVisible(self.view is not None)
        self.setCurrentWidget(self.setup)
        return self.setup

    def open_battle(self, battle_id: int) -> None:
        if self.view and self.view.recorder.live.id == battle_id:
            self._show_battle()
        else:
            self._play(lambda: LiveBattle(self._store, battle_id))

    def shut_down(self) -> None:
        if self.view:
            self.view.shut_down()

    def _start(self, deployed: Battle, set_up: Sequence[Action], at_once: bool) -> None:
        def begun() -> LiveBattle:
            rules = with_taught(deployed.rules, taught_rules(self._file).all())
            live = LiveBattle.deploy(self._store, replace(deployed, rules=rules), set_up)
            if at_once:
                live.act(BeginBattle())
            return live

        self._play(begun)

    def _play(self, load: Callable[[], LiveBattle]) -> None:
        try:
            live = load()
            if preferences(self._file).battle != live.id:
                prefer(self._file, battle=live.id)
        except InputError as error:
            self.new_battle().message.say(f"The battle could not be opened: {error}")
            return
        self.shut_down()
        if self.view:
            self.removeWidget(self.view)
            self.view.deleteLater()
        view = self.view = BattleView(live, self._library, taught_rules(self._file))
        view.recorder.changed.connect(self.changed)
        view.working_asked.connect(self.working_asked)
        view.centre.advice_asked.connect(self.advice_asked)
        view.recorder.requests.reference.connect(self.datasheet_asked)
        self.addWidget(view)
        self._show_battle()
        self.changed.emit()

    def _show_battle(self) -> None:
        if self.view:
            self.setCurrentWidget(self.view)
