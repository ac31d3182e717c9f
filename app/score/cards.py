"""A mission card in the score panel: to read, or with a button for each line that scores."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from app.widgets.basics import button, column, label, panel, row
from app.widgets.chip_bar import Chip, ChipBar
from engine.score import secondaries
from engine.score.missions import AFTER_THE_BATTLE, Scoring, lines_of
from engine.score.naming import choices_for, named_for
from models.battle.actions import Action
from models.battle.battle import Battle
from models.battle.moment import ROUNDS, active_side, phase_of, round_of
from models.score import actions as do
from models.score.mission import Card, Line

Act = Callable[[Action], None]
# No mission has more objectives. Choosing the highest count offers higher ones.
_COUNTS_OFFERED = 6


def action_button(
    text: str, name: str, act: Act, action: Action, role: str = "", tip: str = ""
) -> QPushButton:
    """`name` says what it does, for screen readers and to find it again after a redraw."""
    made = button(text, lambda: act(action), role=role, tip=tip)
    made.setAccessibleName(name)
    return made


def scoring_card(battle: Battle, scoring: Scoring, act: Act) -> QFrame:
    card, late = scoring.card, scoring.moment < battle.moment
    when = _when(battle, scoring.moment) if scoring.moment != battle.moment else ""
    name = f"{card.name} ({when})" if when else card.name
    head = _heading(card)
    if not late:
        for extra in _hand_buttons(battle, scoring.side, card, act):
            head.addWidget(extra)
    if not scoring.dealt_with:
        skip = do.SkipScoring(scoring.side, ((scoring.moment, card.name),))
        head.addWidget(action_button("No VP", f"{name}: no VP", act, skip, "link"))
    body = column(head, spacing=3, margin=6)
    if when:
        body.addWidget(label(when, "small", wrap=True))
    if card.names and not late and not scoring.dealt_with:
        body.addWidget(_naming(battle, scoring.side, card, act))
    for index in scoring.counts:
        body.addLayout(_scoring_line(scoring, name, index, act))
    if card.note and not scoring.primary:
        body.addWidget(label(card.note, "small", wrap=True))
    return panel(body, "card" if scoring.dealt_with else "notice")


def reading_card(battle: Battle, side: int, card: Card, act: Act) -> QFrame:
    extras = _hand_buttons(battle, side, card, act)
    body = column(_heading(card, *extras), spacing=2, margin=6)
    if card.names:
        body.addWidget(_naming(battle, side, card, act))
    timing = ""
    for line in lines_of(battle.sides[side].score, card).values():
        if line.last_round < battle.round:
            continue
        if _timing(line, battle.round) != timing:
            timing = _timing(line, battle.round)
            body.addWidget(label(timing, "small", wrap=True))
        body.addLayout(_worded(line, label(_worth(line), "strong")))
    redraw = secondaries.open_redraw(battle, side, card.name)
    for text, role in ((card.note, "small"), (redraw.text if redraw else "", "warning")):
        if text:
            body.addWidget(label(text, role, wrap=True))
    return panel(body, "card")


def _heading(card: Card, *buttons: QPushButton) -> QHBoxLayout:
    head = row(label(card.name, "strong", wrap=True), *buttons, spacing=2)
    head.setStretch(0, 1)
    return head


def _naming(battle: Battle, side: int, card: Card, act: Act) -> ChipBar:
    """Once all are named, only they show; a click on one lets it go and offers the rest again."""
    assert card.names
    named, most = named_for(battle, side, card, battle.moment), card.names.most
    words = choices_for(battle, side, card)
    words |= {each: battle.units[each].name for each in named if each in battle.units}
    chips = []
    for name, text in words.items():
        if name in named:
            rest = tuple(each for each in named if each != name)
            less = do.NameForCard(side, card.name, rest)
            chips.append(Chip(f"{card.names.label}: {text}", partial(act, less), True))
        elif len(named) < most:
            chips.append(Chip(text, partial(act, do.NameForCard(side, card.name, (*named, name)))))
    bar = ChipBar(tight=True)
    bar.show_chips(chips)
    return bar


def _scoring_line(scoring: Scoring, title: str, index: int, act: Act) -> QHBoxLayout | QVBoxLayout:
    line, confirmed = scoring.card.lines[index], scoring.counts[index]
    known = None if confirmed else scoring.known.get(index)

    def chip(text: str, count: int) -> QPushButton:
        claim = do.ScoreLine(
            scoring.side, scoring.card.name, index, count * (count != confirmed), scoring.moment
        )
        name = f"{title}: {line.text}" + (f": {count}" if line.each else "")
        tip = "Take it back" if count == confirmed else f"{line.worth(count)} VP"
        made = action_button(text, name, act, claim, "chip", tip)
        made.setChecked(count == confirmed)
        if not confirmed and known and line.worth(known) == line.worth(count):
            made.setProperty("tone", "warning")
        made.setMinimumWidth(34 if line.each else 58)
        return made

    if not line.each:
        return _worded(line, chip(f"+{line.vp} VP", 1), known)
    most = (
        ceil(line.most / line.vp) if line.most else max(_COUNTS_OFFERED, confirmed + 1, known or 0)
    )
    if most == 1:
        return _worded(line, chip(f"+{line.worth(1)} VP", 1), known)
    counts = range(max(1, most - _COUNTS_OFFERED), most + 1)
    chips = [chip(f"{n}+" if line.most and n == most else str(n), n) for n in counts]
    worth = label(f"{line.worth(confirmed)} VP", "strong") if confirmed else None
    return column(
        _worded(line, known=known),
        row(worth or label(_worth(line), "small"), None, *chips, spacing=3),
        spacing=1,
    )


def _worded(line: Line, beside: QWidget | None = None, known: int | None = None) -> QHBoxLayout:
    """`known` is the count that the battle's record gives."""
    box = row()
    box.addWidget(label(("+ " if line.bonus else "") + line.text, wrap=True), 1)
    if known is not None:
        answer = str(known or "none") if line.each else "yes" if known else "no"
        box.addWidget(label(answer, "warning" if known else "muted"))
    if beside:
        box.addWidget(beside, 0, Qt.AlignmentFlag.AlignTop)
    return box


def _hand_buttons(battle: Battle, side: int, card: Card, act: Act) -> list[QPushButton]:
    score = battle.sides[side].score
    if card.name not in score.hand or battle.over:
        return []
    offers: list[tuple[str, str, Action]] = []
    if secondaries.open_redraw(battle, side, card.name):
        offers.append(("Redraw", "redraw", do.RedrawCard(side, card.name)))
    if (battle.active, battle.phase) == (side, "command") and not secondaries.has_swapped(score):
        offers.append(("Swap 1 CP", "swap", do.SwapCard(side, card.name)))
    pays = not secondaries.why_no_cp(battle, side)
    offers.append(
        ("Discard +1 CP" if pays else "Discard", "discard", do.DiscardCard(side, card.name))
    )
    return [
        action_button(text, f"{card.name}: {verb}", act, action, "link")
        for text, verb, action in offers
    ]


def _worth(line: Line) -> str:
    if not line.each or line.most == line.vp:
        return f"{line.vp} VP"
    return f"{line.vp} VP each" + (f", up to {line.most}" if line.most else "")


def _when(battle: Battle, moment: int) -> str:
    if moment == AFTER_THE_BATTLE:
        return "End of the battle"
    period = "Command phase" if phase_of(moment) == "command" else "turn"
    player = battle.sides[active_side(moment, battle.first)].name
    return f"Round {round_of(moment)}, {player}: end of the {period}"


def _timing(line: Line, battle_round: int) -> str:
    at = "own turn" if line.at == "Command phase" and battle_round == ROUNDS else line.at
    text = {
        "Command phase": "End of your Command phase",
        "own turn": "End of your turn",
        "opponent's turn": "End of the enemy’s turn",
        "either turn": "End of either turn",
        "battle": "End of the battle",
    }[at]
    if line.or_at_the_end and battle_round == ROUNDS:
        return f"{text}, or of this round if that comes first"
    if line.first_round == line.last_round:
        return f"{text}, round {line.first_round}"
    if line.last_round < ROUNDS:
        return f"{text}, rounds {line.first_round}–{line.last_round}"
    return text + (f", from round {line.first_round}" if line.first_round > battle_round else "")
