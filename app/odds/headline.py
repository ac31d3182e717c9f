"""The figures that a player reads first."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from app.services.odds.wording import destroy_chance, likely, mean_wounds
from app.widgets.basics import ElidedLabel, column, label, row, set_tip
from models.attack.odds import Odds


class Headline(QWidget):
    """The chance to destroy, then the mean and the likely range. `role` sizes the chance."""

    def __init__(self, role: str = "numeral", *, stacked: bool = False) -> None:
        """For a narrow panel, `stacked` puts the mean under the chance."""
        super().__init__()
        self.chance = label("", role)
        self._caption = label("to destroy" if stacked else "to\ndestroy", "muted")
        self.mean = label("", "heading")
        self._average = ElidedLabel("on average", "muted")
        self.likely = ElidedLabel("", "muted")
        set_tip(self.likely, "At least four attacks in five end within this range.")
        figures = column(None, row(self.mean, self._average, None), self.likely, None, spacing=0)
        chance = row(self.chance, self._caption)
        if stacked:
            chance.addStretch(1)
            self.setLayout(column(chance, figures, spacing=0))
        else:
            chance.addSpacing(12)
            chance.addLayout(figures, 1)
            self.setLayout(chance)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.show_odds(None)

    def text(self) -> str:
        """All of it in one line; "" while it is blank."""
        return self.accessibleName()

    def show_odds(self, odds: Odds | None) -> None:
        """None blanks the figures and keeps their room."""
        self._caption.setVisible(odds is not None)
        self._average.setVisible(odds is not None)
        if odds is None:
            for part in (self.chance, self.mean, self.likely):
                part.setText("")
            self.setAccessibleName("")
            return
        spread = f"likely {likely(odds.likely_damage, 'wounds')}"
        if len(odds.slain) > 2:
            spread += f", {likely(odds.likely_slain, 'models')}"
        self.chance.setText(destroy_chance(odds))
        self.mean.setText(mean_wounds(odds))
        self.likely.setText(spread)
        self.setAccessibleName(
            f"{destroy_chance(odds)} to destroy, {mean_wounds(odds)} on average, {spread}"
        )
