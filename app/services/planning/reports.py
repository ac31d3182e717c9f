"""A plan's cost and its victory points, as rich text."""

from collections.abc import Iterable
from html import escape

from app.services.odds.wording import percent
from app.services.planning.wording import chance
from engine.battle.update import priced
from engine.plan.trade import Trade
from engine.plan.victory import Victory
from models.battle.battle import Battle
from models.phrases import counted

_WHEN = {"overwatch": "Overwatch", "fighting back": "Fighting back", "next turn": "Their next turn"}
_NO_MISSION = (
    "This battle has no objectives or mission cards. Choose them when you set it up, and this "
    "shows the chance of each."
)


def reply_html(battle: Battle, cost: Trade, muted: str) -> str:
    rows = []
    for when, title in _WHEN.items():
        blows = sorted((b for b in cost.blows if b.when == when), key=lambda b: -b.value)
        if sum(blow.value for blow in blows) >= 0.5:
            rows.append(_heading(title, f"{sum(blow.value for blow in blows):.0f}"))
        for blow in (each for each in blows if each.value >= 0.5):
            verb = "shoots" if blow.attack == "ranged" else "fights"
            names = (battle.units[each].name for each in (blow.attacker, blow.target))
            rows.append(_row(f" {verb} ".join(names), f"{blow.value:.0f}"))
    at_risk = sorted(cost.tolls.items(), key=lambda each: -each[1].destroyed)
    if lost := [(battle.units[key].name, toll) for key, toll in at_risk if toll.destroyed >= 0.05]:
        rows.append(_heading("You may lose", ""))
        rows += (_row(name, chance(toll.destroyed)) for name, toll in lost)
    notes = [] if rows else ["Nothing of theirs is known to reach you."]
    notes += [f"They spend {priced(cost.spent)}."] * bool(cost.spent)
    blind = f"{counted(cost.unmeasured, 'attacks')} with no distance taken to be in range."
    notes += [blind] * bool(cost.unmeasured)
    notes += ["Each moves straight at its target. Reserves and passengers stay where they are."]
    return _table(rows) + _note(" ".join(notes), muted)


def victory_html(victory: Victory, muted: str) -> str:
    rows, card = [], ""
    for line in sorted(victory.lines, key=lambda each: list(victory.cards).index(each.card)):
        if card != (card := line.card):
            rows.append(_heading(card, f"{victory.cards[card][1]:.1f} VP"))
        figure = "at the table" if line.chance is None else f"{_odds(line.chance)}, {line.vp:.1f}"
        rows.append(_row(line.text + " *" * line.later, figure))
    if victory.objectives:
        rows.append(_heading("Held as your turn ends", ""))
        rows += (_row(name, _odds(held)) for name, held in victory.objectives.items())
    later = "* Scored after their turn, if nothing changes hands in it."
    note = later * any(line.later for line in victory.lines) if rows else _NO_MISSION
    return _table(rows) + _note(note, muted)


def _odds(value: float) -> str:
    return percent(round(value, 12))


def _heading(text: str, figure: str) -> str:
    return f'<tr><td><b>{escape(text)}</b></td><td align="right"><b>{figure}</b></td></tr>'


def _row(text: str, figure: str) -> str:
    right = f'<td align="right" style="white-space:nowrap">{escape(figure)}</td>'
    return f"<tr><td>{escape(text)}</td>{right}</tr>"


def _table(rows: Iterable[str]) -> str:
    return f'<table width="100%" cellspacing="0" cellpadding="1">{"".join(rows)}</table>'


def _note(text: str, colour: str) -> str:
    return f'<p style="color:{colour}; margin:2px 0 0 0">{escape(text)}</p>' * bool(text)
