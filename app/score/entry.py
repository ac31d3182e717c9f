"""VP as plain numbers, and the list of what has been awarded."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QSpinBox, QVBoxLayout, QWidget

from app.score.cards import Act, action_button
from app.widgets.basics import button, column, label, row
from app.widgets.drop_down import DropDown
from app.widgets.flow_layout import flow
from engine.score.awards import MOST_VP, describe
from engine.score.tally import Tally
from models.battle.battle import Battle
from models.battle.moment import ROUNDS
from models.score.actions import AddAward, RemoveAward, SetTotal
from models.score.score import Award, AwardKind


class PlainEntry(QWidget):
    acted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._side = 0
        self._round_shown = 0
        self.vp = QSpinBox()
        self.vp.setRange(0, MOST_VP)
        self.vp.setValue(5)
        self.vp.setAccessibleName("VP")
        self.round = DropDown("Round", 0)
        self.round.addItems([f"R{number}" for number in range(1, ROUNDS + 1)])
        letter = QApplication.font().pixelSize()
        self.vp.setFixedWidth(3 * letter + 18)
        self.round.setFixedWidth(2 * letter + 28)
        self.primary = button("+ Primary", lambda: self._add("primary"))
        self.secondary = button("+ Secondary", lambda: self._add("secondary"))
        self.total = button(
            "Set total",
            lambda: self.acted.emit(SetTotal(self._side, self.vp.value())),
            tip="Make this number the total, whatever the caps",
        )
        self.setLayout(
            flow(
                label("VP", "caption"),
                self.vp,
                self.round,
                self.primary,
                self.secondary,
                self.total,
            )
        )

    def show_side(self, battle: Battle, side: int) -> None:
        if (battle.round, side) != (self._round_shown, self._side):
            self.round.setCurrentIndex(battle.round - 1)
        self._round_shown, self._side = battle.round, side

    def _add(self, kind: AwardKind) -> None:
        if self.vp.value():
            award = Award(round=self.round.currentIndex() + 1, kind=kind, vp=self.vp.value())
            # A late entry is the exception: the next one must not land in its round unnoticed.
            self.round.setCurrentIndex(self._round_shown - 1)
            self.acted.emit(AddAward(self._side, award))


def award_list(counted: Tally, side: int, latest: int, act: Act) -> QVBoxLayout:
    """The latest first."""
    lines = column(spacing=0)
    for index, each in reversed(list(enumerate(counted.awards))[-latest:]):
        award, name = each.award, describe(each.award)
        when = label("End" if award.end_of_battle else f"R{award.round}", "muted")
        when.setMinimumWidth(28)
        if award.kind == "painted":
            when.clear()
        remove = RemoveAward(side, index)
        cross = action_button(
            "×", f"Remove award {index + 1}: {name}", act, remove, "flat", "Remove"
        )
        lines.addLayout(row(when, label(name), None, label(f"{each.vp:+}", "strong"), cross))
        if each.cap:
            cut = f"{award.vp - each.vp} of {award.vp} lost to the cap of {each.cap}"
            lines.addLayout(row(label(cut, "warning", wrap=True)))
    return lines
