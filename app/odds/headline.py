"""The figures that a player reads first."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from app.services.odds.wording import destroy_chance, likely_range, mean_wounds, verdict
from app.widgets.basics import LineLabel, column, label, row, set_tip
from models.attack.odds import Odds


class Headline(QWidget):
    """The figure that decides, in the size of `role`; then the others, and the likely range.

    Its tool tip has the exact mean, the chance to destroy and what was assumed.
    """

    def __init__(self, role: str = "numeral", *, stacked: bool = False) -> None:
        """For a narrow panel, `stacked` puts the other figures under the first."""
        super().__init__()
        self.figure = label("", role)
        self.meaning = label("", "strong" if stacked else "heading", wrap=stacked)
        self.others = label("", "strong", wrap=stacked)
        self.likely = LineLabel(role="muted")
        set_tip(self.likely, "At least four attacks in five end within this range.")
        first = row(self.figure, self.meaning, spacing=8)
        if stacked:
            first.setStretch(1, 1)
            self.setLayout(column(first, self.others, self.likely, spacing=0))
        else:
            first.addSpacing(12)
            first.addLayout(column(None, self.others, self.likely, None, spacing=0), 1)
            self.setLayout(first)
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_odds(self, odds: Odds | None) -> None:
        """None blanks the figures."""
        parts = self.figure, self.meaning, self.others, self.likely
        if odds is None:
            for part in parts:
                part.setText("")
            self.setAccessibleName("")
            set_tip(self, "")
            return
        figure, meaning, others = verdict(odds)
        texts = figure, meaning, " · ".join(others), likely_range(odds)
        for part, text in zip(parts, texts, strict=True):
            part.setText(text)
        self.setAccessibleName(", ".join((f"{figure} {meaning}", *others, texts[-1])))
        exact = f"{mean_wounds(odds, 3)} on average", f"{destroy_chance(odds)} to destroy"
        set_tip(self, "\n".join((*exact, *odds.assumed)))
