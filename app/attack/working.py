"""The HTML that explains a result: its working, what rules are worth, and what was assumed."""

from collections.abc import Iterable, Sequence
from html import escape

from app.services.odds.switch_titles import RULINGS
from app.services.odds.wording import change
from app.theme import colours
from engine.matchup.question import Question
from models.attack.odds import Funnel, Play, RuleWorth

_BAR = 60
_ONE_LINE = "padding-right:6px; white-space:nowrap"
_IN_RANGE = "Every model is in range, and can see or reach the target."


def funnels_html(funnels: Sequence[Funnel]) -> str:
    if not funnels:
        return muted("No weapon makes an attack here.")
    return f'<table width="100%" cellspacing="0">{"".join(map(_funnel, funnels))}</table>'


def worth_html(worths: Sequence[RuleWorth]) -> str:
    if not worths:
        return muted("No rule, ability or switch is in force in this attack.")
    theme = colours()
    rows = [
        f'<tr style="color:{theme.muted}"><td>What it adds</td>'
        '<td align="right">Mean wounds</td><td></td><td align="right">Chance to destroy</td></tr>'
    ]
    largest = max(abs(worth.mean_damage) for worth in worths)
    for worth in worths:
        ink = theme.good if worth.mean_damage > 0 else theme.danger
        rows.append(
            f"<tr><td>{escape(worth.name)}</td>"
            f'<td align="right"><b>{change(worth.mean_damage, 1)}</b></td>'
            f"{_bar(abs(worth.mean_damage), largest, ink)}"
            f'<td align="right">{change(100 * worth.destroyed, 1)}%</td></tr>'
        )
    note = muted("Each is taken away alone, with the same choices, so they do not add up.")
    return f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(rows)}</table>{note}'


def assumed_html(question: Question, play: Play) -> str:
    odds = play.odds
    rulings = [
        f"{RULINGS[name][0]}: {'on' if getattr(play.scenario.rulings, name) else 'off'}"
        for name in odds.rulings
    ]
    choices = [
        f"{each.label}: {each.chosen}{' (fixed by you)' * each.fixed}" for each in play.decisions
    ]
    return "".join(
        (
            _section("Not counted", odds.not_counted),
            _section("Cannot attack", (*question.warnings, *odds.left_out)),
            _section("Rulings that change this result", rulings),
            _section("Choices", choices),
            _section("Assumed", (play.goal, *odds.assumed, _IN_RANGE, *question.assumed)),
        )
    )


def muted(text: str) -> str:
    return f'<p style="color:{colours().muted}">{escape(text)}</p>'


def _section(title: str, lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    style = "margin-top:2px; margin-bottom:8px; margin-left:16px; -qt-list-indent:0"
    return f'<b>{title}</b><ul style="{style}">{items}</ul>' if items else ""


def _funnel(funnel: Funnel) -> str:
    theme = colours()
    largest = max(stage.mean for stage in funnel.stages)
    rows = [
        f'<tr><td colspan="4" style="padding:3px 0 1px 0"><b>{escape(funnel.name)}</b></td></tr>'
    ]
    for stage in funnel.stages:
        ink = theme.border if stage.name == "overkill" else theme.accent
        roll, colon, reasons = escape(stage.why).partition(": ")
        strong = f'<b style="color:{theme.text}">{roll}</b>' if stage.needed else roll
        rows.append(
            f'<tr><td align="right" width="1%" style="{_ONE_LINE}"><b>{stage.mean:.1f}</b></td>'
            f'<td width="1%" style="{_ONE_LINE}">{stage.name}</td>'
            f"{_bar(stage.mean, largest, ink)}"
            f'<td style="color:{theme.muted}">{strong}{colon}{reasons}</td></tr>'
        )
    return "".join(rows)


def _bar(value: float, largest: float, ink: str) -> str:
    width = round(_BAR * value / largest) if largest else 0
    bar = (
        f'<table cellspacing="0" style="margin-top:4px"><tr><td width="{width}" bgcolor="{ink}" '
        'style="font-size:7px"></td></tr></table>'
    )
    return f'<td width="{_BAR + 4}">{bar if width else ""}</td>'
