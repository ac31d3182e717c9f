"""The objectives, from one player's home to the other's. A click gives one to either player."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from app.battle.recorder import BattleRecorder
from app.battle.tint import tint
from app.widgets.basics import button, clear_layout, column, label, relabel, row, say, set_tip
from app.widgets.chip_bar import Chip
from app.widgets.popup import pop_up
from engine.battle.objectives import marks_in_play
from engine.score.naming import labels_of
from models.battle.actions import ChangeObjective
from models.battle.battle import Objective

_ARROWS = "◀", "▶"


class ObjectiveStrip(QFrame):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self.setProperty("role", "panel")
        self._cells: dict[str, _Cell] = {}
        self._line = row(spacing=6, margin=4)
        self.setLayout(self._line)

    def refresh(self) -> None:
        objectives = self._recorder.battle.objectives
        if [each.name for each in objectives] != list(self._cells):
            clear_layout(self._line)
            self._cells = {each.name: _Cell(self._recorder, each) for each in objectives}
            for cell in self._cells.values():
                self._line.addWidget(cell, 1)
        for objective in objectives:
            self._cells[objective.name].show_objective(objective)


class _Cell(QWidget):
    def __init__(self, recorder: BattleRecorder, objective: Objective) -> None:
        super().__init__()
        self._recorder, self._objective = recorder, objective
        self._name = button("", self._offer_more, role="weapon")
        self._facts = label(role="small", wrap=True)
        self._facts.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._holders = [button(_ARROWS[s], partial(self._give, s), role="chip") for s in (0, 1)]
        for side, made in enumerate(self._holders):
            words = f"{objective.name}: {recorder.battle.sides[side].name}"
            made.setAccessibleName(words)
            made.setProperty("tight", True)
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            set_tip(made, f"{words} holds it. A second click leaves it to no one.")
        heading = row(None, self._name, None, spacing=0)
        self.setLayout(
            column(heading, row(*self._holders, spacing=1), self._facts, None, spacing=0)
        )

    def show_objective(self, objective: Objective) -> None:
        self._objective = objective
        # Its place in the strip says whose home or expansion it is.
        of_a_side = objective.role in ("home", "expansion")
        relabel(self._name, str(objective.role).capitalize() if of_a_side else objective.name)
        self._name.setAccessibleName(objective.name)
        set_tip(self._name, f"{objective.name}: secure it, or mark it")
        for side, made in enumerate(self._holders):
            made.setChecked(objective.holder == side)
            tint(made, self._recorder.colour(side))
        facts = ["secured"] if objective.secured else []
        facts += [mark.name for mark in objective.marks]
        say(self._facts, ", ".join((*facts, *labels_of(self._recorder.battle, objective.name))))

    def _give(self, side: int) -> None:
        holder = None if self._objective.holder == side else side
        self._recorder.act(ChangeObjective(replace(self._objective, holder=holder)))

    def _offer_more(self) -> None:
        pop_up(self, self._changes(self._objective))

    def _changes(self, objective: Objective) -> Iterator[Chip]:
        def changing(text: str, on: bool, **fields: Any) -> Chip:
            return self._recorder.chip(text, ChangeObjective(replace(objective, **fields)), on)

        for side, player in enumerate(self._recorder.battle.sides):
            yield changing(f"Held by {player.name}", objective.holder == side, holder=side)
        yield changing("Held by no one", objective.holder is None, holder=None)
        if objective.holder is not None:
            yield changing("Secured", objective.secured, secured=not objective.secured)
        for mark in marks_in_play(self._recorder.rules):
            others = tuple(m for m in objective.marks if (m.name, m.side) != (mark.name, mark.side))
            on = others != objective.marks
            yield changing(mark.name.capitalize(), on, marks=others if on else (*others, mark))
