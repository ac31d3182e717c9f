"""Objectives as chips: who holds each, whether it is secured, and what rules have marked it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from app.battle.recorder import BattleRecorder
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.battle.objectives import marks_in_play
from models.battle.actions import ChangeObjective
from models.battle.battle import Objective


class ObjectiveStrip(ChipBar):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__(tight=True)
        self._recorder = recorder

    def refresh(self) -> None:
        battle = self._recorder.battle
        self.setVisible(bool(battle.objectives))
        chips = []
        for objective in battle.objectives:
            held = objective.holder is not None
            holder = "no one" if objective.holder is None else battle.sides[objective.holder].name
            facts = (holder, *["secured"] * objective.secured, *(m.name for m in objective.marks))
            text = (
                f"{objective.name}: {', '.join(facts)}"
                if held or objective.marks
                else objective.name
            )
            chips.append(Chip(text, partial(self._offer, objective), held))
        self.show_chips(chips)

    def _offer(self, objective: Objective) -> None:
        pop_up(self, self._changes(objective))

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
