from PySide6.QtWidgets import QLabel

from app.score.result import ResultPanel
from models.battle.actions import EndBattle
from models.score.actions import AddAward, SetPainted
from models.score.score import Award
from tests.scoring import mission_table


def test_the_result_its_breakdown_and_its_plot(qtbot, library):
    table = mission_table(library, ("Take and Hold", "Purge the Foe"))
    table.do(SetPainted(0, True))
    for side, battle_round, vp in ((0, 2, 5), (1, 1, 3), (1, 3, 18)):
        table.do(AddAward(side, Award(round=battle_round, kind="primary", vp=vp)))
    table.go(3, 1, "movement")
    panel = ResultPanel()
    qtbot.addWidget(panel)
    panel.show_battle(table.do(EndBattle()).battle)
    assert panel.plot is None
    panel.show()
    assert panel.headline.text() == "Victory for Blue, 18–15"
    assert panel.pending.text() == "Still to score: Blue and Red"
    figures = {each.accessibleName() for each in panel.findChildren(QLabel)}
    assert {"Red, Painted army: 10", "Blue, Primary: 18", "Blue, Lost to caps: 3"} <= figures
    curves = [list(curve.yData) for curve in panel.plot.getPlotItem().listDataItems()]
    assert curves == [[10, 10, 15, 15], [0, 3, 3, 18]]
