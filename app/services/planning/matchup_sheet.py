"""The match-up sheet as rich text, for the screen and for paper."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from app.services.odds.wording import change, percent
from engine.battle.update import priced
from engine.plan.matchup import Choice, Clash, Entry, Matchup, Threat, Trick
from engine.plan.spread import points_of

_LEGEND = (
    "Shoots: Move plus its longest gun. Charges: how far it gets at least half of the time, and "
    "with the best dice. Each attack is one unit alone, in range or after a charge, with nothing "
    "spent: its mean points of damage, and its chance to destroy. Answers are ranked by damage "
    "and by cost."
)
_CHOICES = "Points of damage in one turn each at close quarters, against choosing nothing."


class Inks(NamedTuple):
    muted: str
    band: str
    stripe: str


PAPER = Inks("#555555", "#d0d0d0", "#f0f0f0")


def title_of(found: Matchup) -> str:
    return " against ".join(found.names)


def sheet_html(found: Matchup, inks: Inks) -> str:
    def quiet(text: str) -> str:
        return f'<span style="color:{inks.muted}">{escape(text)}</span>'

    def table(widths: dict[str, int], rows: Iterable[Iterable[str]]) -> str:
        heads = (f'<th align="left" width="{w}%">{escape(t)}</th>' for t, w in widths.items())
        lines = (
            f'<tr bgcolor="{inks.stripe if n % 2 else "transparent"}">'
            + "".join(f"<td>{cell}</td>" for cell in row)
            + "</tr>"
            for n, row in enumerate(rows)
        )
        return (
            '<table width="100%" cellspacing="0" cellpadding="2" style="margin-top:8px">'
            f'<thead><tr bgcolor="{inks.band}">{"".join(heads)}</tr></thead>'
            f"{''.join(lines)}</table>"
        )

    def clashes(some: Iterable[Clash]) -> str:
        return "<br>".join(f"{escape(c.unit.name)} {quiet(_figures(c))}" for c in some) or "–"

    def unit_row(number: int, entry: Entry, copies: int) -> list[str]:
        threat, name = entry.threat, _plain(entry.unit.name) if copies > 1 else entry.unit.name
        facts = (f"{entry.points:.0f} pts", *(each.title() for each in threat.arrivals))
        name = f"{copies} × " * (copies > 1) + escape(name)
        title = f"{number}. <b>{name}</b><br>{quiet(', '.join(facts))}"
        ranges = f'{threat.move}"', f'{threat.shooting}"' if threat.shooting else "–"
        charge = _charge(threat) + f"<br>{quiet('advancing')}" * threat.advances
        return [title, *ranges, charge, clashes(entry.prey), clashes(entry.answers)]

    def trick_row(trick: Trick) -> list[str]:
        who = f" {quiet(', '.join(trick.units))}" * bool(trick.units)
        return [
            f"<b>{escape(trick.name)}</b>{who}",
            escape(priced(trick.cost)),
            escape(trick.summary),
        ]

    def choice_table(choice: Choice) -> str:
        rows = (
            [
                f"<b>{escape(w.option)}</b>",
                change(w.dealt, 0),
                change(w.spared, 0),
                escape(w.summary),
            ]
            for w in choice.options
        )
        return table({f"Your choice: {choice.name}": 24, "Dealt": 7, "Spared": 7, "": 62}, rows)

    def harm_table() -> str:
        rows: dict[tuple[str, ...], None] = {}
        for place, unit in enumerate(found.ours):
            pairs = (entry.harm[place] for entry, _ in groups)
            cells = (f"{shot:.0f}<br>{quiet(f'{blows:.0f}')}" for shot, blows in pairs)
            name = f"{escape(_plain(unit.name))} {quiet(f'{points_of(unit):.0f} pts')}"
            rows[(name, *cells)] = None
        columns = dict.fromkeys(map(str, range(1, len(groups) + 1)), 76 // max(1, len(groups)))
        return table({"What each does to yours: shooting, then melee": 24} | columns, rows)

    groups = _grouped(found.entries)
    units = {"Their unit": 22, "Move": 6, "Shoots": 7, "Charges": 9}
    parts = [
        f"<h3 style='margin:0'>{escape(title_of(found))}</h3>",
        f"<p style='margin:2px 0 0 0'>{quiet(_LEGEND)}</p>",
        table(
            units | {"It hurts most": 28, "Your best answers": 28},
            (unit_row(number, *each) for number, each in enumerate(groups, 1)),
        ),
        *map(choice_table, found.choices),
        f"<p style='margin:2px 0 0 0'>{quiet(_CHOICES)}</p>" * bool(found.choices),
    ]
    for title, reaction in (("Their reactions", True), ("Their other tricks", False)):
        if tricks := [trick for trick in found.tricks if trick.reaction == reaction]:
            parts.append(table({title: 24, "Cost": 7, "": 69}, map(trick_row, tricks)))
    return "".join(parts) + harm_table()


def _grouped(entries: Iterable[Entry]) -> list[tuple[Entry, int]]:
    """Units that are alike share a row. The dearest come first."""
    alike: dict[object, list[Entry]] = {}
    for entry in entries:
        models = tuple((m.name, m.weapons, m.wounds) for m in entry.unit.models)
        parts = tuple((p.datasheet, p.enhancement) for p in entry.unit.parts)
        alike.setdefault((parts, models), []).append(entry)
    return sorted(((each[0], len(each)) for each in alike.values()), key=lambda e: -e[0].points)


def _plain(name: str) -> str:
    return " + ".join(part.rstrip("0123456789 ") for part in name.split(" + "))


def _figures(clash: Clash) -> str:
    how = "shot" if clash.attack == "ranged" else "melee"
    toll = clash.toll
    return f"{how} {toll.value:.0f} pts, {percent(toll.destroyed)}".replace(" ", "\u00a0")


def _charge(threat: Threat) -> str:
    return f'{threat.likely_charge}" / {threat.longest_charge}"' if threat.longest_charge else "–"
