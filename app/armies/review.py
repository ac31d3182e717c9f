"""What was made of a list: its totals, each guess and each line that was not understood."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout

from app.services.armies.editing import EditedArmy
from app.widgets.basics import button, clear_layout, column, label, restyle, row
from app.widgets.choice_box import ChoiceBox
from app.widgets.flow_layout import FlowLayout
from engine.army.prices import army_points
from engine.lists.doubts import Doubt
from engine.lists.reader import Reading
from models.attack.scenario import Edition
from models.phrases import counted, noun

# A doubt's likeliest answers are buttons, so that one click mends it. The rest are in a list.
_BUTTONS = {"leader": 6, "line": 1}
_USUAL_BUTTONS = 3
_MOST_SHOWN = 60
_NO_TENTH = (
    "The library has no 10th-edition datasheets for most of this army. To get them, import "
    "Wahapedia’s 10th edition in the Data tab."
)


class Review(QFrame):
    def __init__(
        self,
        mend: Callable[[Doubt, str], None],
        play_on: Callable[[Edition], None],
        redraw: Callable[[], None],
    ) -> None:
        super().__init__()
        self._mend, self._play_on, self._redraw = mend, play_on, redraw
        self._draft: EditedArmy | None = None
        # Doubts stay in place once mended, so that a slip can be taken back.
        self._shown: set[str] = set()
        self.setProperty("role", "notice")
        self._lines = column(margin=8, spacing=4)
        self.setLayout(self._lines)

    def show_draft(self, draft: EditedArmy, wanted: Edition | None) -> None:
        """`wanted` is the edition of the battle that the army is for."""
        if draft is not self._draft:
            self._shown = set()
        self._draft = draft
        clear_layout(self._lines)
        reading, army = draft.reading, draft.army
        if reading:
            self._add_totals(reading)
        stranded = army.edition == 10 and 2 * len(draft.fielded.lacking) > len(army.units)
        if stranded:
            self._add_edition(_NO_TENTH, 11)
        elif wanted not in (None, army.edition):
            self._add_edition(f"It is an army of {army.edition}th edition.", wanted)
        asked = tuple(doubt.text.rstrip(".") for doubt in reading.doubts) if reading else ()
        # The verdict names what has been withdrawn.
        asked += draft.fielded.withdrawn
        gaps = [gap for gap in draft.fielded.gaps if not (stranded or gap.startswith(asked))]
        for text in (*(reading.notices if reading else ()), *gaps):
            self._lines.addWidget(label(text, "warning", wrap=True))
        if reading:
            self._add_doubts(reading)
        unsure = reading and (
            reading.notices or not reading.adds_up or not all(d.settled for d in reading.doubts)
        )
        amiss = unsure or gaps or stranded or wanted not in (None, army.edition)
        restyle(self, tone="" if amiss else "quiet")
        self.setVisible(bool(self._lines.count()))

    def _add_totals(self, reading: Reading) -> None:
        army, stated = reading.army, reading.stated_points
        points, count = army_points(army), len(army.units)
        units = f"{count} of its {reading.stated_units}" if reading.stated_units else str(count)
        total = f"{points} points" if stated is None else f"{points} of its {stated} points"
        agrees = reading.adds_up
        said = f"{'✓' if agrees else '!'} Read {units} {noun('units', count)} and {total}"
        self._lines.addWidget(label(said, "good" if agrees else "warning", wrap=True))
        facts = (army.faction, f"{reading.written_edition}th edition", f"from {reading.app}")
        self._lines.addWidget(label(" · ".join(facts), "small", wrap=True))

    def _add_edition(self, why: str, edition: Edition) -> None:
        self._lines.addWidget(label(why, "warning", wrap=True))
        play = button(f"Play it on {edition}th-edition datasheets", partial(self._play_on, edition))
        self._lines.addLayout(row(play, None))

    def _add_doubts(self, reading: Reading) -> None:
        self._shown |= {doubt.key for doubt in reading.doubts if not doubt.settled}
        hidden = {doubt.key for doubt in reading.doubts} - self._shown
        shown = [doubt for doubt in reading.doubts if doubt.key in self._shown]
        if len(shown) > _MOST_SHOWN:
            # Those that are mended make room for the rest.
            shown.sort(key=lambda doubt: doubt.settled)
            said = f"The first {_MOST_SHOWN} of {len(shown)} things to check:"
            self._lines.addWidget(label(said, "strong"))
        for doubt in shown[:_MOST_SHOWN]:
            self._lines.addWidget(label(doubt.text, "muted" if doubt.settled else "", wrap=True))
            self._lines.addLayout(self._answers(doubt))
        if hidden:
            said = f"Show {counted(len(hidden), 'remembered corrections')}"
            self._lines.addLayout(
                row(button(said, partial(self._reveal, hidden), role="link"), None)
            )

    def _answers(self, doubt: Doubt) -> QLayout:
        answers = FlowLayout()
        first = doubt.choices[: _BUTTONS.get(doubt.kind, _USUAL_BUTTONS)]
        chosen = (choice for choice in doubt.choices if choice[1] == doubt.chosen)
        for text, answer in dict.fromkeys((*first, *chosen)):
            chip = button(text, partial(self._mend, doubt, answer), role="chip")
            chip.setChecked(answer == doubt.chosen)
            chip.setAccessibleName(f"{doubt.text} {text}")
            answers.addWidget(chip)
        if len(doubt.choices) > len(first):
            box = ChoiceBox(f"{doubt.text} Other", partial(self._choose, doubt), 8)
            box.setProperty("role", "chip")
            other = "It is a unit…" if doubt.kind == "line" else "Other…"
            answers.addWidget(box.offer([(other, ""), *doubt.choices[len(first) :]]))
        return answers

    def _choose(self, doubt: Doubt, answer: str) -> None:
        if answer:
            self._mend(doubt, answer)

    def _reveal(self, keys: set[str]) -> None:
        self._shown |= keys
        self._redraw()
