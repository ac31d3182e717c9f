"""Any page of the reference as a card, and as a link's preview."""

from collections.abc import Collection, Iterable
from html import escape
from itertools import groupby
from textwrap import shorten

from app.rules.datasheet_html import datasheet_html, wordings_html
from app.rules.markup import (
    cell,
    columns,
    heading,
    link,
    links,
    paragraph,
    section,
    span,
    styled,
    table,
)
from app.rules.mission_html import mission_html
from app.rules.prose import Prose
from app.rules.rule_html import articles_html, errata_html, legend_html, rule_card, rule_html
from app.rules.weapon_html import weapons_html
from app.services.reference import wording as say
from app.services.reference.pages import (
    ChangesPage,
    DetachmentPage,
    FactionPage,
    MissionPage,
    Names,
    Page,
    RulePage,
    SheetPage,
    WeaponPage,
)
from app.services.reference.text import NAME_ONLY, answer, detachment_facts

_LONGEST_PREVIEW = 700
_HINT = (
    "Type a name, a rule number, a few words of a rule, or a question. "
    "Up and Down move through what is found, and Enter shows it in large type."
)


def page_html(page: Page, prose: Prose, in_play: Collection[str], large: bool) -> tuple[str, str]:
    """What should fit the screen in large type, and the rest."""
    if isinstance(page, RulePage):
        return rule_card(page, prose)
    if isinstance(page, SheetPage):
        return "", datasheet_html(page, prose, in_play, stacked=large)
    top = heading(page.hit.name, escape(say.whereabouts(page.hit)))
    if isinstance(page, DetachmentPage):
        return "", top + _detachment(page, prose, large)
    if isinstance(page, WeaponPage):
        return top + _weapon(page, prose), ""
    if isinstance(page, MissionPage):
        scores, rest = mission_html(page, prose)
        return (top + scores, rest) if scores else ("", top + rest)
    if isinstance(page, ChangesPage):
        return "", top + _changes(page, prose)
    rules = page.army_rules if isinstance(page, FactionPage) else ()
    summaries = (
        paragraph(
            styled("strong", link(each.hit.name, each.hit.key)) + ":", prose.line(each.summary)
        )
        for each in rules
    )
    return "", top + section("Army rules", "".join(summaries)) + _lists(page.related)


def home_html(lists: Iterable[tuple[str, Names]]) -> str:
    return paragraph(span("muted", _HINT)) + _lists(lists)


def preview_html(page: Page) -> str:
    if isinstance(page, RulePage):
        text = page.wording.text if page.wording and page.wording_leads else page.summary
        lines = (text or NAME_ONLY).splitlines()
        lines[:0] = filter(None, [say.price(page.rule) if page.rule else ""])
        lines += ["† It has errata."] * any(not each.correction for each in page.errata)
    else:
        lines = answer(page)[0].splitlines()
    shown, room = [], _LONGEST_PREVIEW
    for line in lines:
        if room > 0:
            shown.append(escape(shorten(line, max(room, 80), placeholder=" …")))
        room -= len(line)
    title = f"<b>{escape(page.hit.name)}</b><br><i>{escape(say.whereabouts(page.hit))}</i>"
    # Left to itself, a tool tip is a narrow column.
    return f'<table width="460"><tr><td>{"<br>".join([title, *shown])}</td></tr></table>'


def _lists(lists: Iterable[tuple[str, Names]]) -> str:
    def listed(keys: Names) -> str:
        """A name is never broken across two lines."""
        return "&nbsp;· ".join(styled("whole", link(*each)) for each in keys.items())

    return "".join(section(title, paragraph(listed(keys))) for title, keys in lists if keys)


def _detachment(page: DetachmentPage, prose: Prose, large: bool) -> str:
    halves = ["", ""]
    for kind, rules in groupby(page.rules, lambda each: each.hit.kind):
        title = "Secondaries" if kind == "secondary" else f"{kind}s"
        html = "".join(rule_html(each, prose) for each in rules)
        halves[kind == "stratagem"] += section(title, html)
    parts = [
        paragraph(escape(" · ".join(detachment_facts(page.detachment)))),
        errata_html(page.errata, prose),
        columns(*halves, stacked=large),
        wordings_html(page.wordings, prose),
        paragraph(span("small", f"As of {say.dated(page.source)}.")),
        legend_html(page.rules),
        articles_html(page.articles, prose),
    ]
    return "".join(parts)


def _changes(page: ChangesPage, prose: Prose) -> str:
    starts = {say.day(date): date for date in page.dates} | {"the start": ""}
    if page.since not in starts.values():
        starts = {say.day(page.since): page.since} | starts
    choices = (
        span("strong", name) if date == page.since else link(name, f"{page.hit.key}#{date}")
        for name, date in starts.items()
    )
    html = paragraph(
        span("caption", "SINCE"), " · ".join(styled("whole", each) for each in choices)
    )
    html += paragraph(span("muted", page.note)) * bool(page.note)
    for group in page.groups:
        rows: list[list[str]] = []
        for title, erratum in group.changes:
            style = "raised" * (len(rows) % 2)
            day = erratum.source.date and say.day(erratum.source.date)
            said = [
                prose.line(erratum.summary),
                *(span("muted", each) for each in say.changes(erratum)),
            ]
            name = link(title, erratum.target) + f"<br>{span('small', day)}" * (day != group.title)
            rows.append([cell(name, style, width="30%"), cell("<br>".join(said), style)])
        note = paragraph(span("strong", group.note)) * bool(group.note)
        html += section(group.title, note + (table(rows) if rows else ""))
    return html


def _weapon(page: WeaponPage, prose: Prose) -> str:
    versions = (
        weapons_html([weapon], prose) + paragraph(span("strong", "Carried by:"), links(carriers))
        for weapon, carriers in page.versions
    )
    dated = paragraph(span("small", f"Numbers as of {say.dated(page.source)}."))
    abilities = "".join(rule_html(each, prose) for each in page.abilities)
    return "".join([*versions, dated, section("Abilities", abilities)])
