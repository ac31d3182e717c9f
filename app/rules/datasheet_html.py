"""A datasheet laid out as players know it, with its own things first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from html import escape

from app.rules.markup import (
    cell,
    columns,
    heading,
    link,
    links,
    notice,
    paragraph,
    section,
    span,
    styled,
    table,
)
from app.rules.prose import Prose
from app.rules.rule_html import articles_html, errata_html, legend_html, related_html, rule_html
from app.rules.weapon_html import weapons_html
from app.services.reference import wording as say
from app.services.reference.pages import SheetPage, Stratagems
from app.services.reference.text import asked_of
from db.search import faction_key, keyword_key
from models.library.datasheet import Datasheet, Profile
from models.library.erratum import Erratum
from models.library.wording import Wording
from models.names import fold
from models.phrases import dotted, noun
from models.rules.rule import Rule

# The part of the card that shows each field. An erratum on any other stands at the foot.
_PARTS = {
    "profiles": "stats",
    "weapons": "weapons",
    "abilities": "abilities",
    "rules": "abilities",
    "sizes": "composition",
    "wargear": "composition",
    "wargear_points": "composition",
    "transport": "composition",
    "leads": "leaders",
    "joins_as": "leaders",
    "keywords": "keywords",
    "faction_keywords": "keywords",
    "gained_keywords": "keywords",
}


def datasheet_html(
    page: SheetPage, prose: Prose, in_play: Collection[str] = (), *, stacked: bool = False
) -> str:
    """The stratagems whose keys are `in_play` are given in full. `stacked` is one column wide."""
    sheet = page.sheet
    errata: dict[str, list[Erratum]] = defaultdict(list)
    for erratum in page.errata:
        errata[_part(erratum, page)].append(erratum)
    notes = defaultdict(str, {part: errata_html(each, prose) for part, each in errata.items()})

    own = sorted(page.abilities, key=lambda each: each.hit.kind == "core ability")
    left = section(
        "Abilities", "".join(rule_html(each, prose) for each in own) + notes["abilities"]
    )
    right = section("Attached units", related_html(page) + notes["leaders"])
    right += section("Unit composition", "".join(_composition(sheet)) + notes["composition"])
    army_rules = links({each.hit.name: each.hit.key for each in page.army_rules})
    right += section(
        f"{sheet.faction} {noun('army rules', len(page.army_rules))}",
        army_rules and paragraph(army_rules),
    )
    right += wordings_html(page.wordings, prose)
    answers = (*page.articles, *(one for each in own if each.hit.owner for one in each.articles))
    place = dotted((say.placed("", sheet.edition, sheet.mode), page.hit.standing))
    asked = "<br>".join(map(escape, asked_of(page)))
    faction = link(sheet.faction, faction_key(sheet.edition, sheet.faction))
    sources = "; ".join(map(say.dated, page.sources))
    parts = [
        heading(sheet.name, f"{faction} · {escape(place)}", say.headline_points(sheet)),
        asked and notice(styled("strong", asked)),
        _stats(page),
        notes["stats"],
        *(paragraph(span("changed", "Gap in the data:"), escape(gap)) for gap in sheet.gaps),
        weapons_html(sheet.weapons, prose),
        notes["weapons"],
        _keywords(sheet),
        notes["keywords"],
        columns(left, right, stacked=stacked),
        paragraph(span("small", f"Numbers as of {sources}.")),
        legend_html(page.abilities),
        section("Changes", notes[""]),
        section("Stratagems", _stratagems(page.stratagems, prose, in_play)),
        articles_html({each.key: each for each in answers}.values(), prose),
    ]
    return "".join(parts)


def _part(erratum: Erratum, page: SheetPage) -> str:
    """A correction mends our data, and stands at the foot unless it explains a marked stat."""
    fields = [change.field.split(".") for change in erratum.changes]
    if erratum.own:
        return "stats"
    if erratum.correction:
        return "stats" * any(path[-1] in (*say.STATS, *say.INVULNERABLE) for path in fields)
    if fields:
        return _PARTS.get(fields[0][0], "")
    return "stats" if erratum.source in page.restated.values() else ""


def wordings_html(wordings: Iterable[Wording], prose: Prose) -> str:
    dropped = paragraph(span("changed", "A newer source no longer lists this."))
    return "".join(
        section(
            f"{each.part or 'Wording'} · {say.dated(each.source)}",
            dropped * each.superseded + prose.official(each.markup),
        )
        for each in wordings
    )


def _stats(page: SheetPage) -> str:
    lines = page.sheet.profiles
    saves = [field for field in say.INVULNERABLE if any(getattr(line, field) for line in lines)]
    fields = [*say.STATS, *saves]
    changed = {fold(change.field) for erratum in page.errata for change in erratum.changes}
    amending = {each.source for each in page.errata if not each.correction}

    def box(place: int, line: Profile, field: str) -> str:
        # The player's own errata name a value as its form does.
        steps = (f"profiles.{place}", f"profiles.{line.name}", line.name, "")
        named = any(fold(f"{step}.{field}") in changed for step in steps)
        mark = span("changed", "†") * (named or page.restated.get((line.name, field)) in amending)
        number = span("number", say.characteristic(field, getattr(line, field)))
        return cell(number + mark, "raised", align="center")

    captions = (span("caption", say.INVULNERABLE.get(field, field.upper())) for field in fields)
    rows = [[cell(caption, align="center", width=88) for caption in captions]]
    for place, line in enumerate(lines):
        name = span("strong", f"\N{NO-BREAK SPACE}{line.name}") * (len(lines) > 1)
        base = span("muted", f"\N{NO-BREAK SPACE}{line.base} base") * bool(line.base)
        beside = cell("<br>".join(filter(None, (name, base))), valign="middle")
        rows.append([*(box(place, line, field) for field in fields), beside])
    return table(rows, padding=2, spacing=3, wide=False)


def _keywords(sheet: Datasheet) -> str:
    own, faction = (
        [link(keyword, keyword_key(sheet, keyword)) for keyword in keywords]
        for keywords in (sheet.keywords, sheet.faction_keywords)
    )
    own += [
        escape(f"{each.keyword} (in {each.detachment or each.faction})")
        for each in sheet.gained_keywords
    ]
    cells = [
        cell(f"{span('caption', 'KEYWORDS')}&nbsp; {', '.join(own)}", "raised", width="72%"),
        cell(f"{span('caption', 'FACTION')}&nbsp; {', '.join(faction)}", "raised", align="right"),
    ]
    return table([cells], padding=5, below=2)


def _composition(sheet: Datasheet) -> Iterator[str]:
    for row in sheet.sizes[0].models:
        items = say.carried(row)
        yield paragraph(
            span("strong", f"{row.count} × {row.name}") + ":" * bool(items), escape(items)
        )
    for size, others in say.sizes(sheet):
        yield paragraph(escape(size), span("muted", f"({others})" * bool(others)))
    for item, points in sheet.wargear_points.items():
        yield paragraph(escape(f"Each {item}: +{points} pts"))
    if sheet.transport:
        yield paragraph(escape(f"Transport capacity: {sheet.transport}"))


def _stratagems(groups: Iterable[Stratagems], prose: Prose, in_play: Collection[str]) -> str:
    def named(rule: Rule) -> str:
        price = say.price(rule).replace(" ", "\N{NO-BREAK SPACE}")
        return f"{link(rule.name, rule.key)}&nbsp;{span('small', price)}"

    def is_played(group: Stratagems) -> bool:
        return bool(group.key) and any(rule.key in in_play for rule in group.rules)

    rows: list[list[str]] = []
    for group in sorted(groups, key=lambda each: not is_played(each)):
        lines = [", ".join(map(named, group.rules))]
        if is_played(group):
            lines = [f"{named(rule)}&nbsp; {prose.line(rule.summary)}" for rule in group.rules]
        if group.unsure:
            lines.append(span("small", "Targets not known: ") + ", ".join(map(named, group.unsure)))
        title = styled("strong", link(group.title, group.key))
        title += f"<br>{span('small', 'in this battle')}" * is_played(group)
        style = "raised" * (len(rows) % 2)
        rows.append(
            [cell(title, style, width="28%"), cell("<br>".join(filter(None, lines)), style)]
        )
    return table(rows) if rows else ""
