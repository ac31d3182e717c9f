import pytest
from PySide6.QtGui import QImage, QTextDocumentFragment

from app.score.result import ResultPanel
from app.score.sheet import save_picture
from models.base import InputError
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
    words = " ".join(QTextDocumentFragment.fromHtml(panel.sheet.text()).toPlainText().split())
    assert words == (
        "● Red (first turn) R1 R2 R3 R4 R5 VP Primary 5 5 Painted army 10 Total 0 5 0 15 "
        "■ Blue R1 R2 R3 R4 R5 VP Primary 3 15 18 Lost to caps 3 Total 3 0 15 18"
    )
    curves = [list(curve.yData) for curve in panel.plot.getPlotItem().listDataItems()]
    assert curves == [[10, 10, 15, 15], [0, 3, 3, 18]]


def test_the_sheet_is_saved_as_a_picture(qapp, library, tmp_path):
    table = mission_table(library)
    save_picture(table.battle, tmp_path / "empty.png")
    for number in range(1, 6):
        table.do(AddAward(0, Award(round=number, kind="secondary", vp=5, card=f"<b>{number}")))
    save_picture(table.battle, tmp_path / "full.png")
    empty, full = (QImage(str(tmp_path / name)) for name in ("empty.png", "full.png"))
    assert 0 < empty.height() < full.height()
    with pytest.raises(InputError, match="sheet"):
        save_picture(table.battle, tmp_path / "full.png" / "sheet.png")
