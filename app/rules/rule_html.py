"""A rule, an erratum and an answer, as any card shows them."""

from collections import defaultdict
from collections.abc import Iterable
from html import escape

from app.rules.markup import heading, link, links, notice, paragraph, section, span, styled
from app.rules.prose import Prose
from app.rules.weapon_html import weapons_html
from app.services.reference import wording as say
from app.services.reference.pages import Page, RulePage
from app.services.reference.text import NAME_ONLY, OLDER_THAN_ERRATUM
from models.library.erratum import Erratum
from models.library.keys import Source
from models.library.wording import Article
from models.names import fold
from models.rules.rule import Rule, Status

# A player's word for each status, and what it means.
_STATUSES: dict[Status, tuple[str, str]] = {
    "effect": ("counted", "Tallyman works it into the battle and the odds."),
    "reminder": ("on the table", "You carry it out yourself."),
    "missing": ("not counted", "Tallyman does not know what it does, and the odds leave it out."),
}
_INDENT = 14


def rule_card(page: RulePage, prose: Prose) -> tuple[str, str]:
    """The answer, which is to be read from across a table, and what follows it."""
    rule, wording = page.rule, page.wording
    top = heading(page.hit.name, escape(say.whereabouts(page.hit)), say.price(rule) if rule else "")
    # A reworded rule's timing may have changed with it, and its wording gives today's.
    if rule and not page.wording_leads and (facts := say.facts(rule)):
        lines = (f"{span('caption', name.upper())} {span('strong', facts[name])}" for name in facts)
        top += paragraph("<br>".join(lines))
    if wording and page.wording_leads:
        answer = prose.official(wording.markup, "answer")
        answer += _granted(rule, prose)
        answer += paragraph(span("small", f"Wording of {say.dated(wording.source)}."))
        ours = prose.paragraphs(page.summary) + _details(page, prose, (), "")
        answer += _out_of_date(rule) + errata_html(page.errata, prose)
        rest = section(f"Our summary, of {say.dated(page.source)}", ours)
    else:
        answer = prose.paragraphs(page.summary or NAME_ONLY, "answer")
        answer += _granted(rule, prose) + _details(page, prose, page.errata, "answer")
        whose = "Our summary, as of" if page.summary else "As of"
        answer += paragraph(span("small", f"{whose} {say.dated(page.source)}."))
        rest = _official(page, prose)
    if rule:
        # The attack sequence applies cover and the like, though no pack gives them an effect.
        meaning = _STATUSES[rule.status][1] * (rule.kind != "core rule")
        status = _status(rule.status) + span("small", f". {meaning}")
        rest = paragraph(span("small", "In Tallyman:"), status) + rest
    return top + answer, rest + articles_html(page.articles, prose) + related_html(page)


def _official(page: RulePage, prose: Prose) -> str:
    if (wording := page.wording) is None:
        return ""
    warning = paragraph(span("changed", OLDER_THAN_ERRATUM)) * wording.superseded
    title = f"Official wording · {say.dated(wording.source)}"
    return section(title, warning + prose.official(wording.markup))


def rule_html(page: RulePage, prose: Prose) -> str:
    """One of several on a card. Its name is a link to all the rest."""
    title, wording = styled("strong", link(page.hit.name, page.hit.key)), page.wording
    if rule := page.rule:
        notes = [
            say.price(rule),
            *(text for name, text in say.facts(rule).items() if name != "Target"),
        ]
        notes += ["core" * (rule.kind == "core ability"), "wargear" * bool(rule.wargear)]
        title += f"&nbsp; {_status(rule.status)}"
        title += span("small", "".join(f" · {note}" for note in (*notes, rule.number) if note))
    # The wording of a core ability or an army rule would fill the card.
    is_short = page.hit.kind in ("ability", "enhancement")
    if wording and (page.wording_leads or (is_short and not wording.superseded)):
        body = prose.official(wording.markup) + _granted(rule, prose)
        body += _out_of_date(rule) + errata_html(page.errata, prose)
        return f"<div>{title}</div>{body}"
    summary = f"<br>{prose.line(page.summary)}".replace("\n", "<br>") if page.summary else ""
    return (
        paragraph(title + summary) + _granted(rule, prose) + _details(page, prose, page.errata, "")
    )


def _granted(rule: Rule | None, prose: Prose) -> str:
    return weapons_html(say.granted_weapons(rule), prose) if rule else ""


def _out_of_date(rule: Rule | None) -> str:
    if not rule or not rule.reworded:
        return ""
    day = say.dated(Source(date=rule.reworded))
    text = f"Its numbers or keywords changed on {day}, so the odds leave it out."
    return notice(f"{span('changed', 'Reworded')} {escape(text)}")


def _status(status: Status) -> str:
    return span(status, _STATUSES[status][0])


def _details(page: RulePage, prose: Prose, errata: Iterable[Erratum], style: str) -> str:
    """An erratum follows the last line that it names, or else the whole rule."""
    details = list(say.details(page.rule)) if page.rule and page.rule.key == page.hit.key else []
    following: dict[int, list[Erratum]] = defaultdict(list)
    for erratum in errata:
        steps = {fold(step) for change in erratum.changes for step in change.field.split(".")}
        named = [place for place, each in enumerate(details) if fold(each.title) in steps]
        following[max(named, default=len(details))].append(erratum)
    lines = [*(_detail(each, prose, style) for each in details), ""]
    return "".join(html + errata_html(following[place], prose) for place, html in enumerate(lines))


def _detail(detail: say.Detail, prose: Prose, style: str) -> str:
    title = f"<b>{escape(detail.title)}</b>{span('muted', detail.aside)}: " * bool(
        detail.title or detail.aside
    )
    return paragraph(styled(style, title + prose.line(detail.text)), indent=_INDENT * detail.depth)


def errata_html(errata: Iterable[Erratum], prose: Prose) -> str:
    return "".join(_erratum(each, prose) for each in errata)


def _erratum(erratum: Erratum, prose: Prose) -> str:
    """A correction mends our data and is no news about the game, so it is quieter."""
    changes, when = say.changes(erratum), span("small", say.dated(erratum.source))
    if erratum.correction:
        text = " ".join([erratum.summary, "; ".join(changes)])
        return paragraph(span("caption", "† DATA CORRECTED"), when, "·", span("small", text))
    lines = [f"{span('changed', '† Erratum')} {when}", prose.line(erratum.summary)]
    return notice("<br>".join([*lines, *(span("muted", change) for change in changes)]))


def articles_html(articles: Iterable[Article], prose: Prose) -> str:
    by_kind: dict[str, str] = defaultdict(str)
    for each in articles:
        source = each.wording.source if each.wording else each.source
        title = f"{span('strong', each.name)} {span('small', say.dated(source))}"
        text = prose.official(each.wording.markup) if each.wording else ""
        by_kind[each.kind] += f"<div>{title}</div>{text or prose.paragraphs(each.summary)}"
    return section("Official errata", by_kind["erratum"]) + section("FAQ", by_kind["faq"])


def related_html(page: Page) -> str:
    return "".join(
        paragraph(span("strong", f"{title}:"), links(keys)) for title, keys in page.related if keys
    )


def legend_html(pages: Iterable[RulePage]) -> str:
    """What the statuses of these rules mean."""
    used = {page.rule.status for page in pages if page.rule}
    meanings = (
        _status(status) + span("small", f": {meaning}")
        for status, (_, meaning) in _STATUSES.items()
        if status in used
    )
    return paragraph("&nbsp; &nbsp;".join(meanings))
