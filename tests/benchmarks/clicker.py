"""Seeded random inputs on every tab of the real window: faults, and the memory that is held.

Run it from the project's root: python -m tests.benchmarks.clicker [INPUTS [SEED]]
It exits 1 on a fault, or if the process ends above 300 MB. Linux only.
"""

import os
import random
import sys
import tempfile
import traceback

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QWidget,
)

from app import lean_imports  # noqa: F401
from app.services import library
from tests.benchmarks.light import megabytes
from tests.lists import TEXTS
from tests.player import Player

MOST_MEGABYTES = 300
# These leave the window or the machine.
NEVER = ("Update", "Open their folder", "Menu")
KEYS = ("Space", "Esc", "Return", "Down", "Right", "Ctrl+Z", "Ctrl+Y", *"TMXDPFRV123")
TYPED = ("3", "12", "plague", "2 left", "12223466", "<b>", "marine")


def is_target(widget):
    if isinstance(widget, QAbstractButton):
        return not widget.accessibleName().startswith(NEVER)
    painted = type(widget).mousePressEvent is not QWidget.mousePressEvent
    ours = type(widget).__module__.startswith("app.")
    return isinstance(widget, QComboBox | QLineEdit | QAbstractScrollArea) or (ours and painted)


def one_input(player, dice):
    window, popup = player.window, QApplication.activePopupWidget()
    if isinstance(popup, QMenu) and (entries := [a for a in popup.actions() if not a.menu()]):
        dice.choice(entries).trigger()
    if popup:
        popup.close()
    elif form := QApplication.activeModalWidget():
        # A player cannot reach what is behind it.
        form.close() if dice.random() < 0.1 else use_one_of(form, dice)
    elif dice.random() < 0.03:
        window.tabs.setCurrentIndex(dice.randrange(window.tabs.count()))
    elif dice.random() < 0.2:
        player.key(dice.choice(KEYS))
    else:
        use_one_of(window.tabs.currentWidget(), dice)
    player.settle()
    # The real event loop does this between inputs; `processEvents` alone never does.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def use_one_of(parent, dice):
    shown = (w for w in parent.findChildren(QWidget) if w.isVisible() and w.isEnabled())
    if found := list(filter(is_target, shown)):
        use(dice.choice(found), dice)


def use(widget, dice):
    if isinstance(widget, QComboBox):
        if widget.count():
            widget.setCurrentIndex(index := dice.randrange(widget.count()))
            widget.activated.emit(index)
    elif isinstance(widget, QLineEdit):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, dice.choice(TYPED))
        QTest.keyClick(widget, Qt.Key.Key_Return)
    else:
        area = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        start, end = (
            QPoint(dice.randint(0, area.width()), dice.randint(0, area.height())) for _ in "ab"
        )
        QTest.mousePress(area, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(area, end := end if area is not widget else start)
        QTest.mouseRelease(area, Qt.MouseButton.LeftButton, pos=end)


def main(inputs=4000, seed=1):
    faults, dice = [], random.Random(seed)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TALLYMAN_HOME"] = home
        library.builds_apart = True
        application = QApplication([])
        for dialog in ("getOpenFileName", "getSaveFileName"):
            setattr(QFileDialog, dialog, lambda *_: ("", ""))
        QFileDialog.getExistingDirectory = lambda *_: ""
        QDesktopServices.openUrl = lambda _url: True
        QGuiApplication.clipboard().setText(TEXTS["wtc compact"])
        player = Player()
        sys.excepthook = lambda *error: faults.append("".join(traceback.format_exception(*error)))
        player.click("Start battle")
        for done in range(1, inputs + 1):
            one_input(player, dice)
            if done % 1000 == 0:
                print(f"after {done} inputs: {megabytes():.0f} MB", flush=True)
        held = megabytes()
        player.quit()
        application.clipboard().clear()
    print(
        *dict.fromkeys(faults),
        f"{len(faults)} faults; {held:.0f} MB (target {MOST_MEGABYTES})",
        sep="\n",
    )
    return int(bool(faults) or held > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
