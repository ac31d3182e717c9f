"""One key for each frequent action, and the page that lists them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from app.battle.now_panel import SHOWN
from app.battle.pages.page import Page
from app.key_list import EVERYWHERE, key_grid
from models.rules import states

if TYPE_CHECKING:
    from app.battle.view import BattleView


class Key(NamedTuple):
    shown: str
    meaning: str
    presses: dict[str, Callable[[], object]]


def _keys_of(view: "BattleView") -> list[Key]:
    recorder, centre, unit_keys = view.recorder, view.centre, view.unit_keys
    odds = centre.focus.odds

    def key(name: str, meaning: str, press: Callable[[], object]) -> Key:
        return Key(name, meaning, {name: press})

    def counting(side: int, down: str, up: str) -> Key:
        step = partial(view.step_cp, side)
        name = recorder.battle.sides[side].name
        return Key(
            f"{down}  {up}", f"CP of {name}", {down: partial(step, -1), up: partial(step, 1)}
        )

    typing = {str(n): partial(centre.focus.casualties.begin_typing, str(n)) for n in range(10)}
    moves = {"Up": (None, -1), "Down": (None, 1), "Left": (0, 0), "Right": (1, 0)}
    return [
        key("Space", "Next phase", view.phases.next_phase),
        key("T", "Next turn", view.phases.next_turn),
        key("J", "Jump to any phase", view.open_jump),
        key("Ctrl+Z", "Undo", recorder.undo),
        Key("Ctrl+Y", "Redo", dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), recorder.redo)),
        Key(
            f"F1–F{SHOWN}",
            "The first button of that line of Now",
            {f"F{n + 1}": partial(view.press_now, n) for n in range(SHOWN)},
        ),
        key("R", "All rules", centre.open_rules),
        Key(
            "P  F",
            "Pass or fail the battle-shock test",
            {"P": partial(unit_keys.enter_test, True), "F": partial(unit_keys.enter_test, False)},
        ),
        counting(0, "[", "]"),
        counting(1, "-", "="),
        key("V", "Score", lambda: centre.open_score(recorder.battle.active)),
        Key(
            "Arrows",
            "Pick a unit; left and right change army",
            {name: partial(view.move_selection, *move) for name, move in moves.items()},
        ),
        key("Esc", "Go back, or let go of the units", view.back),
        key("X", "Swap attacker and target", view.selection.swap),
        key("M", "Shoot or fight", odds.switch_attack),
        key("I", "Type the distance in inches", odds.range.begin_typing),
        key("C", "Cover", partial(odds.chips.press, "Cover")),
        key("H", "Half range", partial(odds.chips.press, "Half range")),
        key("W", "The working, in the Attack view", view.ask_working),
        Key("0–9", "Casualties: a number, then Enter", dict(typing)),
        key("D", "The unit is destroyed", centre.focus.casualties.destroy_unit),
        key("Q", "The unit’s first switch, such as Afflicted", unit_keys.flip_quick_switch),
        key("E", "The unit’s own button, such as Empower", unit_keys.use_quickly),
        key("S", "Stationary", partial(unit_keys.flip, states.STATIONARY)),
        key("A", "Advanced", partial(unit_keys.flip, states.ADVANCED)),
        key("B", "Fell back", partial(unit_keys.flip, states.FELL_BACK)),
        key("G", "Charged, at the target if there is one", partial(unit_keys.engage, True)),
        key("N", "Engaged", partial(unit_keys.engage, False)),
        key("Z", "Done: it has moved, shot or fought", unit_keys.mark_done),
        key("U", "It arrives or disembarks, or unloads", unit_keys.disembark),
        Key(
            "Ctrl+Up  Ctrl+Down",
            "Move it in its army’s list",
            {"Ctrl+Up": partial(unit_keys.reorder, -1), "Ctrl+Down": partial(unit_keys.reorder, 1)},
        ),
        key("K", "Start or stop the clock", view.clocks.toggle),
        key("O", "Odds off, or on again", view.toggle_odds),
        key("L", "Log", view.open_log),
    ]


def bind_keys(view: "BattleView") -> None:
    for key in _keys_of(view):
        for name, press in key.presses.items():
            shortcut = QShortcut(QKeySequence(name), view)
            # A key held down a moment too long must not skip a phase.
            shortcut.setAutoRepeat(name in ("Up", "Down"))
            shortcut.activated.connect(press)


def needs_key(focus: QWidget | None, event: QKeyEvent) -> bool:
    """Qt lets a text field keep its keys from the shortcuts, but no other control."""
    if event.key() == Qt.Key.Key_Escape or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return False
    if isinstance(focus, QCheckBox):
        return event.key() == Qt.Key.Key_Space
    if isinstance(focus, QAbstractSpinBox | QPlainTextEdit | QTextEdit):
        return event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
    return isinstance(focus, QComboBox | QAbstractItemView)


class KeysPage(Page):
    def __init__(self, view: "BattleView") -> None:
        super().__init__(view.recorder, "Keys")
        own = ((key.shown, key.meaning) for key in _keys_of(view))
        self.fill(key_grid((*own, *EVERYWHERE)))
