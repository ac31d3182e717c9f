"""The places that are suggested for a unit, each with what it gains and risks."""

from functools import partial
from math import atan2, hypot, pi
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.plan.controller import PlanController
from app.services.odds.wording import change
from app.services.planning.wording import chance
from app.widgets.basics import button, clear_layout, column, label, row

if TYPE_CHECKING:
    from engine.plan.places import Place

_HINT = "Select a cell in the row of a unit on the board, and press Suggest a move."
_ARROWS = "→↘↓↙←↖↑↗"


class MoveList(QWidget):
    chosen = Signal(object)

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller, self._lines = controller, column(spacing=2)
        self.setLayout(self._lines)
        controller.placed.connect(self.refresh)

    def refresh(self) -> None:
        clear_layout(self._lines)
        if (found := self._controller.places) is None:
            self._lines.addWidget(label(_HINT, "muted", wrap=True))
        else:
            name = self._controller.planner.units[found.unit].name
            self._lines.addWidget(label(name, "strong", wrap=True))
            for number, place in enumerate((*found.offered, found.here), 1):
                heading = row(label(_where(place), "accent"), None)
                if place.actions:
                    tip = "In the sandbox, with its attacks from there. The Board tab shows it"
                    go = button(
                        "Move there", partial(self.chosen.emit, place), role="link", tip=tip
                    )
                    go.setAccessibleName(f"Move to place {number}")
                    heading.addWidget(go)
                self._lines.addLayout(heading)
                self._lines.addWidget(
                    label(self._worth(place, found.unit, found.here), "small", wrap=True)
                )
        self._lines.addStretch(1)

    def _worth(self, place: "Place", unit_id: str, here: "Place") -> str:
        units = self._controller.planner.units
        attacks = dict.fromkeys(
            f"{'Shoots' if step.attack == 'ranged' else 'Fights'} {units[step.target].name}."
            for step in place.plan.steps
            if step.attacker == unit_id
        )
        gains = [f"{change(place.value - here.value, 0)} pts"]
        gains += [f"{change(place.vp - here.vp, 1)} VP"] * (abs(place.vp - here.vp) >= 0.05)
        gains += [f"{chance(place.goal or 0)} for the goal"] * (place.goal is not None)
        risk = f"Risks {place.risk.points:.0f} pts, {chance(place.risk.destroyed)} to be destroyed."
        gained = [f"Gains {', '.join(gains)}."] * bool(place.actions)
        return " ".join([*(attacks or ["No attack."]), *gained, risk])


def _where(place: "Place") -> str:
    across, down = place.shift
    words = "Stay"
    if place.actions:
        arrow = _ARROWS[round(atan2(down, across) / (pi / 4)) % len(_ARROWS)]
        words = f'{arrow} {hypot(across, down):.1f}" to {place.point[0]:.0f}, {place.point[1]:.0f}'
    return words + f", on {place.objective}" * bool(place.objective)
