"""The Battle view of one battle: it puts the parts together and draws them after each step."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QSizePolicy, QWidget

from app.battle.army_panel import ArmyPanel
from app.battle.centre import Centre
from app.battle.clocks import Clocks
from app.battle.keys import KeysPage, bind_keys, needs_key
from app.battle.pages.jump_page import JumpPage
from app.battle.pages.log_page import LogPage
from app.battle.phase_bar import PhaseBar
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.status_line import StatusLine
from app.battle.unit_keys import UnitKeys
from app.services.battles.live_battle import LiveBattle
from app.theme import colours, is_theme_change
from app.widgets.basics import column, row
from db.library import Library
from db.player import Shelf
from models.battle import actions as do
from models.rules.states import CP
from models.rules.taught import TaughtRule

_LEAST_HEIGHT = 480


class BattleView(QWidget):
    # The `AttackOnShow`.
    working_asked = Signal(object)

    def __init__(self, live: LiveBattle, library: Library, taught_rules: Shelf[TaughtRule]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        recorder = self.recorder = BattleRecorder(live, library, self)
        selection = self.selection = Selection(self)
        self.unit_keys = UnitKeys(recorder, selection)
        self.clocks = Clocks(recorder, self)
        self.phases, self.status = PhaseBar(recorder), StatusLine(recorder)
        self.armies = [ArmyPanel(recorder, selection, s, self.clocks.faces[s]) for s in (0, 1)]
        self.centre = Centre(recorder, selection, taught_rules)
        self._drawn = recorder.battle

        columns = row(self.armies[0], self.centre, self.armies[1], spacing=4)
        for part, share in ((self.armies[0], 10), (self.centre, 21), (self.armies[1], 10)):
            columns.setStretchFactor(part, share)
            # The columns keep their sizes whatever is in them, so nothing jumps under the
            # pointer, and the window is not painted anew for each line that comes or goes.
            part.setMinimumSize(20 * share, _LEAST_HEIGHT)
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        lines = column(self.phases, columns, self.status, spacing=4, margin=4)
        lines.setStretchFactor(columns, 1)
        self.setLayout(lines)

        recorder.changed.connect(self.refresh)
        selection.changed.connect(self._show_selection)
        for army in self.armies:
            army.unit_clicked.connect(self._click_unit)
        self.clocks.warned.connect(self.status.warn)
        self.phases.jump.clicked.connect(self.open_jump)
        self.status.log.clicked.connect(self.open_log)
        self.centre.focus.working.clicked.connect(self.ask_working)
        bind_keys(self)
        self._recolour = QTimer(self, singleShot=True)
        self._recolour.timeout.connect(self._follow_the_theme)
        self._look = colours(), QApplication.font()
        self.refresh()
        if recorder.battle.over:
            self.open_result()

    def refresh(self) -> None:
        battle, was = self.recorder.battle, self._drawn
        self._drawn = battle
        gone = not set(was.units) <= set(battle.units)
        then, now = ((each.moment, each.deploying, each.over) for each in (was, battle))
        if gone or now != then:
            # A pair that was for shooting would hide what the next phase has to offer.
            self.selection.forget()
            self.centre.drop_page()
        focus = QApplication.focusWidget()
        self.phases.refresh()
        for army in self.armies:
            army.refresh()
        self.centre.refresh()
        self.status.refresh()
        self._keep_the_keys(focus)
        self.clocks.follow_the_turn()
        if battle.over and not was.over:
            self.open_result()

    def shut_down(self) -> None:
        self.clocks.shut_down()
        self.centre.focus.odds.calculator.shut_down()

    def open_jump(self) -> None:
        self.centre.open(JumpPage(self.recorder))

    def open_log(self) -> None:
        self.centre.open(LogPage(self.recorder))

    def open_keys(self) -> None:
        self.centre.open(KeysPage(self))

    def open_result(self) -> None:
        self.centre.open_result()

    def toggle_odds(self) -> None:
        self.recorder.act(do.SetOddsOff(not self.recorder.battle.odds_off))

    def step_cp(self, side: int, by: int) -> None:
        self.armies[side].figures[CP].step(by)

    def press_now(self, place: int) -> None:
        if not self.centre.page:
            self.centre.now.press(place)

    def move_selection(self, side: int | None, by: int) -> None:
        if self.centre.page:
            self.focusNextPrevChild(by > 0 or side == 1)
            return
        self.selection.step(self.recorder.battle, side, by)

    def ask_working(self) -> None:
        odds = self.centre.focus.odds
        if self.selection.target and not self.recorder.battle.odds_off:
            self.working_asked.emit(odds.shown)

    def back(self) -> None:
        typing = QApplication.focusWidget()
        if isinstance(typing, QLineEdit) and not self.centre.page:
            # Otherwise leaving the field would enter what is in it.
            typing.setModified(False)
            self.setFocus()
            self.centre.focus.casualties.field.clear()
            self.refresh()
        elif self.centre.page:
            self.centre.close_page()
        else:
            if self.centre.before:
                self.centre.before.let_go()
            self.selection.choose("")

    def hasHeightForWidth(self) -> bool:
        """Or Qt would make the window as tall as all the wrapped text in it would like."""
        return False

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and needs_key(QApplication.focusWidget(), event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space is the next phase wherever the focus is, so Enter presses buttons."""
        focus = QApplication.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focus, QAbstractButton):
            focus.click()
        elif self.centre.page:
            self.centre.page.confirm()

    def showEvent(self, event: QShowEvent) -> None:
        self.setFocus()
        if self._look != (colours(), QApplication.font()):
            self._recolour.start()
        elif not event.spontaneous():
            # The library may have learnt more of a rule while another tab was on show.
            self.centre.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if is_theme_change(event) and self.isVisible():
            self._recolour.start()

    def _follow_the_theme(self) -> None:
        self._look = colours(), QApplication.font()
        for army in self.armies:
            army.space_the_rows()
        self.refresh()

    def _click_unit(self, unit_id: str) -> None:
        if not (self.centre.before and self.centre.before.place(unit_id)):
            self.selection.click(self.recorder.battle, unit_id)

    def _show_selection(self) -> None:
        self.setFocus()
        self.centre.drop_page()
        for army in self.armies:
            army.show_units()
            for unit_id in self.selection.units:
                army.reveal(unit_id)
        self.centre.refresh()

    def _keep_the_keys(self, focus: QWidget | None) -> None:
        """When the focused widget goes, Qt picks the next one, which may be a field."""
        if self.isVisible() and focus and self.isAncestorOf(focus) and not focus.hasFocus():
            self.setFocus()
