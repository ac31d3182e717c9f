"""A plan's steps as cards, each with its target's chance to be dead by then."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from app.services.odds.wording import destroy_chance
from app.services.planning.wording import step_figures, step_title, why_not_pending
from app.widgets.basics import column, label, restyle, row, scrolling, set_tip
from app.widgets.message_line import MessageLine
from engine.plan.forecast import Forecast, StepForecast
from engine.plan.planner import Planner
from models.battle.plan import Plan, PlanStep


class _StepCard(QFrame):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.title, self.chance = label(role="strong", wrap=True), label(role="heading")
        self.figures = label(role="small", wrap=True)
        self.spends, self.warnings = MessageLine("accent"), MessageLine("warning")
        self._destroyed = label("destroyed", "small")
        set_tip(self.chance, "The chance that the target is destroyed by the end of this step")
        set_tip(
            self.figures,
            "Averages. Overkill is damage that finds no wound to take. The step is not needed when "
            "earlier ones have destroyed its target.",
        )
        for line in (self.chance, self._destroyed):
            line.setAlignment(Qt.AlignmentFlag.AlignRight)
        words = column(self.title, self.figures, self.spends, self.warnings, spacing=0)
        sides = row(words, column(self.chance, self._destroyed, None, spacing=0), margin=3)
        sides.setStretch(0, 1)
        self.setLayout(sides)

    def show_step(
        self, planner: Planner, number: int, step: PlanStep, found: StepForecast | None
    ) -> None:
        turn, pending = planner.turn, planner.is_pending(step)
        self.title.setText(f"{number}. {step_title(turn, step)}")
        restyle(self.title, role="strong" if pending else "muted")
        self.chance.setText(destroy_chance(found.odds) if found else "")
        self._destroyed.setVisible(found is not None)
        if found:
            figures = step_figures(found)
        else:
            figures = "…" if pending else why_not_pending(planner, step)
        self.figures.setText("Locked · " * step.locked + figures)
        spends = ("They use " * (s.ref.side != turn.side) + turn.title(s) for s in step.spends)
        self.spends.say(" · ".join(spends) if pending else "")
        self.warnings.say(" ".join(found.warnings) if found else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.clicked.emit()
        else:
            super().keyPressEvent(event)


class StepList(QWidget):
    clicked = Signal(int)

    def __init__(self, when_empty: str) -> None:
        super().__init__()
        self.cards: list[_StepCard] = []
        self._empty = label(when_empty, "muted", wrap=True)
        self._lines = column(spacing=3)
        self._area = scrolling(column(self._empty, self._lines, None, spacing=0))
        self._selected: int | None = None
        self.setLayout(column(self._area))

    def show_steps(
        self, planner: Planner, plan: Plan, found: Forecast | None, selected: int | None = None
    ) -> None:
        steps = (found.plan if found else plan).steps
        self._empty.setVisible(not steps)
        while len(self.cards) < len(steps):
            card = _StepCard()
            card.clicked.connect(partial(self.clicked.emit, len(self.cards)))
            self.cards.append(card)
            self._lines.addWidget(card)
        for place, card in enumerate(self.cards):
            if place < len(steps):
                card.show_step(planner, place + 1, steps[place], found and found.steps.get(place))
                restyle(card, selected=place == selected)
            card.setVisible(place < len(steps))
        if selected is not None and selected != self._selected:
            # A card that has just been added has no place until the layouts have run.
            QTimer.singleShot(
                0, self, partial(self._area.ensureWidgetVisible, self.cards[selected])
            )
        self._selected = selected
