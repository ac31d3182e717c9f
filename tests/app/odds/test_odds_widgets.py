import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QPushButton

from app.odds import DecisionsBar, Headline, Histogram
from engine.attack import resolve
from models.attack.odds import Decision, Decisions
from models.attack.scenario import Combatant, ModelRow, Scenario, WeaponRow


def coin_flips(count, models=2):
    """Each attack slays a model half the time."""
    flamer = WeaponRow(count=count, range=12, A=1, skill=None, S=4, AP=0, D=2)
    target = Combatant(models=(ModelRow(count=models, T=4, Sv=7, W=2),))
    return resolve(Scenario(edition=11, weapons=(flamer,), target=target))


@pytest.fixture
def chart(qtbot):
    chart = Histogram()
    qtbot.addWidget(chart)
    chart.resize(430, 200)
    chart.show_odds(coin_flips(2))
    with qtbot.waitExposed(chart):
        chart.show()
    return chart


@pytest.mark.parametrize(
    ("attacks", "models", "chance"),
    [(2, 2, "25.0%"), (1, 2, "0%"), (12, 12, "<0.1%"), (80, 80, "<0.1%"), (200, 1, ">99.9%")],
)
def test_the_headline_never_rounds_to_a_certainty(qtbot, attacks, models, chance):
    headline = Headline()
    qtbot.addWidget(headline)
    headline.show_odds(coin_flips(attacks, models))
    assert f"\n{chance} to destroy" in headline.accessibleDescription()


@pytest.mark.parametrize(
    ("attacks", "models", "words"),
    [
        (1, 1, ("50.0%", "to destroy")),
        (6, 10, ("3.0", "models slain")),
        # Three of six coins is 42 in 64.
        (6, 3, ("65.6%", "to destroy")),
    ],
)
def test_the_headline_is_the_figure_that_decides(qtbot, attacks, models, words):
    headline = Headline()
    qtbot.addWidget(headline)
    headline.show_odds(coin_flips(attacks, models))
    assert (headline.figure.text(), headline.meaning.text()) == words


def test_the_chart_covers_the_likely_range(chart):
    chart.show_odds(coin_flips(3, models=20))
    assert chart.plot.counts == range(7)


def test_the_headline_reads_in_order_and_can_be_blank(qtbot):
    headline = Headline()
    qtbot.addWidget(headline)
    headline.show_odds(coin_flips(2))
    expected = "25.0% to destroy, 1.0 models slain, 2.0 wounds, likely 0–4 wounds, 0–2 models"
    assert headline.accessibleName() == expected
    headline.show_odds(None)
    assert headline.accessibleName() == headline.figure.text() == ""


def test_bars_and_curve_follow_the_measure(chart, qtbot):
    assert chart.values == pytest.approx([0.25, 0, 0.5, 0, 0.25])
    qtbot.mouseClick(chart.chips["models"], Qt.MouseButton.LeftButton)
    none, one = chart.plot.bars.opts["height"]
    assert one == pytest.approx(2 * none)
    assert list(chart.plot.curve.getData()[1]) == pytest.approx([1, 0.75, 0.25])


def test_hovering_reads_out_a_bar_and_the_pinned_one(chart, qtbot):
    chart.pin(coin_flips(1))
    qtbot.mouseMove(chart.plot.viewport(), QPoint(chart.plot.x_of(2), 60))
    qtbot.waitUntil(chart.readout.isVisible)
    assert chart.readout.text().splitlines() == [
        "2 wounds lost",
        "Exactly 50.0%, at least 75.0%",
        "Pinned 50.0%, at least 50.0%",
    ]


def test_the_arrow_keys_read_out_bars_too(chart, qtbot):
    qtbot.keyClick(chart, Qt.Key.Key_Left)
    assert chart.readout.text().startswith("4 wounds lost: destroyed")


def test_no_odds_leave_no_old_bars(chart):
    chart.show_odds(None)
    assert not chart.plot.isVisible()


def test_a_decision_is_fixed_and_released(qtbot):
    bar = DecisionsBar()
    qtbot.addWidget(bar)
    choice = Decision(id="lethal", label="Lethal Hits", options=("Take", "Decline"), chosen="Take")
    bar.show_decisions((choice,))
    bar.show()
    chip = bar.findChild(QPushButton)
    assert (chip.text(), chip.isChecked()) == ("Lethal Hits: Take ▾", False)
    heard = []
    bar.changed.connect(heard.append)
    for entry in ("Decline", "Leave it to good play"):
        qtbot.mouseClick(chip, Qt.MouseButton.LeftButton)
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(each for each in menu.actions() if each.text() == entry))
        qtbot.keyClick(menu, Qt.Key.Key_Return)
    assert heard == [Decisions((("lethal", "Decline"),)), Decisions()]


def test_two_choices_of_one_weapon_can_be_told_apart(qtbot):
    bar = DecisionsBar()
    qtbot.addWidget(bar)
    options = ("Pistol – low", "Pistol – high")
    bar.show_decisions(
        tuple(
            Decision(id=label, label=label, options=options, chosen=options[1])
            for label in ("Pistol", "3 × Pistol")
        )
    )
    texts = [chip.text() for chip in bar.findChildren(QPushButton)]
    assert texts == ["Pistol: high ▾", "3 × Pistol: high ▾"]


def test_importing_the_widgets_leaves_pyqtgraph_for_later():
    check = "import sys, app.odds; sys.exit('pyqtgraph' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check], cwd=Path(__file__).parents[3]) == 0
