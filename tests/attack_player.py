"""An Attack view worked by clicks and keys, as a player would."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QFileDialog,
    QStyle,
    QStyleOptionButton,
)

from app.attack.view import AttackView
from app.widgets.worker import Worker
from tests.player import exact_mean


def is_busy(view):
    return any(worker.busy for worker in view.findChildren(Worker))


class AttackPlayer:
    def __init__(self, library, wait_until):
        self.view = AttackView(library)
        self.inputs, self.results = self.view.inputs, self.view.results
        self.conditions, self.explanation = self.inputs.conditions, self.view.explanation
        self._wait_until = wait_until
        self.view.resize(1366, 700)
        self.view.show()

    @property
    def attacker(self):
        return self.inputs.attacker

    @property
    def target(self):
        return self.inputs.target

    def settle(self):
        self._wait_until(lambda: not is_busy(self.view))
        # Qt shows new widgets and lays them out on the next turn of its loop.
        QApplication.processEvents()

    def click(self, widget):
        assert widget.isVisible()
        assert widget.isEnabled()
        spot = widget.rect().center()
        if isinstance(widget, QCheckBox):
            option = QStyleOptionButton()
            widget.initStyleOption(option)
            part = QStyle.SubElement.SE_CheckBoxIndicator
            spot = widget.style().subElementRect(part, option, widget).center()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=spot)
        self.settle()

    def type(self, box, text):
        assert box.isVisible()
        box.selectAll()
        QTest.keyClick(box, Qt.Key.Key_Delete)
        QTest.keyClicks(box, text)
        self.settle()

    def fill(self, editor, **texts):
        for key, text in texts.items():
            self.type(editor.boxes[key], text)

    def pick(self, chip, text):
        """Click the entry of a button's menu."""
        assert chip.isVisible()
        if menu := chip.menu():
            menu.popup(chip.mapToGlobal(chip.rect().bottomLeft()))
        else:
            QTest.mouseClick(chip, Qt.MouseButton.LeftButton)
            menu = QApplication.activePopupWidget()
        entry = next(each for each in menu.actions() if text in each.text())
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
        self.settle()

    def select(self, combo, text):
        assert combo.isVisible()
        index = combo.findText(text, Qt.MatchFlag.MatchContains)
        assert index >= 0, [combo.itemText(n) for n in range(combo.count())]
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(index, 0))
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        self.settle()

    def tab(self, tabs, title):
        bar = tabs.tabBar()
        index = next(n for n in range(bar.count()) if bar.tabText(n).startswith(title))
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        self.settle()
        return tabs.currentWidget()

    def page(self, title):
        """The words on a page of the explanation, with single spaces."""
        return " ".join(self.tab(self.explanation.tabs, title).toPlainText().split())

    def find(self, panel, name):
        self.click(panel.sources["Library"])
        self.type(panel.library.search.box, name)
        QTest.keyClick(panel.library.search.box, Qt.Key.Key_Return)
        self.settle()

    def chips(self, owner):
        return [each for each in owner.findChildren(QAbstractButton) if each.isVisible()]

    def chip(self, owner, start):
        chips = self.chips(owner)
        found = [chip for chip in chips if chip.accessibleName().startswith(start)]
        assert found, [chip.accessibleName() for chip in chips]
        return found[0]

    def with_file(self, monkeypatch, control, path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
        self.click(control)

    @property
    def mean(self):
        return exact_mean(self.results.headline)

    @property
    def message(self):
        return self.results.message.text() if self.results.message.isVisible() else ""


def open_attack_view(qtbot, library):
    def wait_until(done):
        if not done():
            qtbot.waitUntil(done, timeout=60_000)

    user = AttackPlayer(library, wait_until)
    qtbot.addWidget(user.view, before_close_func=AttackView.shut_down)
    return user
