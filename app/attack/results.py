"""The headline and both histograms, with a pinned result to compare."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from app.odds import DecisionsBar, Headline, Histogram
from app.services.odds.wording import change, destroy_chance, mean_wounds, own_losses
from app.widgets.basics import LineLabel, column, label, row
from models.attack.odds import Odds, Play


class Results(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        # Each is a title and its odds.
        self.shown: tuple[str, Odds] | None = None
        self.pinned: tuple[str, Odds] | None = None
        self.headline = Headline("giant")
        self.title = LineLabel("", "strong")
        self.comparison = LineLabel("", "warning")
        self.wounds = Histogram("wounds", switchable=False)
        self.models = Histogram("models", switchable=False)
        self.decisions = DecisionsBar()
        self.hazard = LineLabel("", "danger")
        self.caveats = LineLabel("", "warning")
        self.message = label("", "muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        charts = row(spacing=12)
        charts.addWidget(self.wounds, 4)
        charts.addWidget(self.models, 3)
        self.setLayout(
            column(
                *(self.title, self.headline, self.comparison, charts, self.message),
                *(self.decisions, self.hazard, self.caveats),
                spacing=3,
                margin=8,
            )
        )
        self.show_message("")

    def show_play(self, title: str, play: Play, warnings: tuple[str, ...]) -> None:
        odds = play.odds
        self.shown = title, odds
        self.title.setText(title)
        self.decisions.show_decisions(play.decisions)
        self.hazard.setText(f"Attacker: {own_losses(odds.attacker)}" if odds.attacker else "")
        caveats = [*warnings, *(f"{line}." for line in odds.left_out)]
        caveats += [f"Not counted: {', '.join(odds.not_counted)}."] * bool(odds.not_counted)
        caveats += ["It depends on a ruling."] * bool(odds.rulings)
        self.caveats.setText(" ".join(caveats))
        self._arrange()

    def show_message(self, message: str) -> None:
        """In place of the odds, so that old figures never stand for a new question."""
        self.shown = None
        self.message.setText(message)
        self._arrange()

    def pin(self, pinned: tuple[str, Odds] | None) -> None:
        self.pinned = pinned
        for chart in (self.wounds, self.models):
            chart.pin(pinned[1] if pinned else None)
        self._arrange()

    def _arrange(self) -> None:
        odds = self.shown[1] if self.shown else None
        for part in (self.headline, self.wounds, self.models):
            part.show_odds(odds)
        self.comparison.setText(_compared(odds, *self.pinned) if odds and self.pinned else "")
        for widget in (self.title, self.headline, self.wounds, self.models, self.decisions):
            widget.setVisible(odds is not None)
        for line in (self.comparison, self.hazard, self.caveats):
            line.setVisible(odds is not None and bool(line.text()))
        self.message.setVisible(odds is None)


def _compared(odds: Odds, title: str, pinned: Odds) -> str:
    chance = change(100 * (odds.destroyed - pinned.destroyed), 1)
    wounds = change(odds.mean_damage - pinned.mean_damage, 1)
    return (
        f"Against the pin: {chance}%, {wounds} wounds. "
        f"Pinned: {destroy_chance(pinned)}, {mean_wounds(pinned)}, {title}"
    )
