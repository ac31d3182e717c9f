import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from app.widgets.basics import LineLabel, button, clear_layout, column, label, native_keys, row
from app.widgets.flow_layout import FlowLayout


def test_players_text_stays_text(qtbot):
    name, pressable = label("<b>Bob</b>"), button("Hack & slash", tip="<i>S</i> < T")
    assert name.textFormat() == Qt.TextFormat.PlainText
    assert pressable.shortcut().isEmpty()
    assert pressable.accessibleName() == "Hack & slash"
    assert "&lt;i&gt;S&lt;/i&gt; &lt; T" in pressable.toolTip()


def test_a_chip_toggles_and_calls_back_without_arguments(qtbot):
    calls = []
    chip = button("Cover", lambda *arguments: calls.append(arguments), role="chip")
    qtbot.addWidget(chip)
    qtbot.mouseClick(chip, Qt.MouseButton.LeftButton)
    assert chip.isChecked()
    assert calls == [()]


def test_a_long_name_asks_for_one_line_and_wraps_in_less(qtbot):
    name = LineLabel("Poxwalkers led by Typhus, Herald of the Plague God")
    qtbot.addWidget(name)
    line = name.fontMetrics().height()
    assert name.sizeHint().height() < 2 * line < name.heightForWidth(120)


def test_keys_are_named_as_a_mac_names_them(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    assert native_keys("Ctrl+Shift+N, or Alt+Left") == "⌘⇧N, or ⌥Left"


@pytest.mark.parametrize(
    ("tip", "shown"),
    [
        ("Ctrl+Shift+N", "⌘⇧N"),
        ("Renamed Ctrl+Alt+Del (Ctrl+Z)", "Renamed Ctrl+Alt+Del (⌘Z)"),
        ("Remove Ctrl+Alt+Del", "Remove Ctrl+Alt+Del"),
        ("Night Shift+Archon: 5/5", "Night Shift+Archon: 5/5"),
    ],
)
def test_on_a_mac_a_tip_renames_its_shortcut_and_no_name(qtbot, monkeypatch, tip, shown):
    monkeypatch.setattr("sys.platform", "darwin")
    assert button("Go", tip=tip).toolTip() == f"<qt>{shown}</qt>"


def test_clearing_a_layout_removes_nested_widgets(qtbot):
    holder = QWidget()
    qtbot.addWidget(holder)
    holder.setLayout(column(button("a"), None, row(button("b"))))
    clear_layout(holder.layout())
    assert holder.layout().count() == 0
    qtbot.waitUntil(lambda: not holder.findChildren(QPushButton))


def test_a_flow_wraps_and_skips_hidden_widgets(qtbot):
    holder = QWidget()
    qtbot.addWidget(holder)
    flow = FlowLayout(holder, spacing=10)
    boxes = [QWidget() for _ in range(4)]
    for box in boxes:
        box.setFixedSize(100, 20)
        flow.addWidget(box)
    boxes[1].hide()
    holder.resize(250, 100)
    holder.show()
    assert [boxes[index].pos().toTuple() for index in (0, 2, 3)] == [(0, 0), (110, 0), (0, 30)]
    assert (flow.heightForWidth(250), flow.heightForWidth(320)) == (50, 20)
