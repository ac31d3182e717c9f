"""A datasheet laid out as players know it, with each erratum beside what it changes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from html import escape

from app.rules.markup import cell, columns, heading, link, paragraph, section, span, styled, table
from app.rules.prose import Prose
from app.rules.rule_html import articles_html, errata_html, legend_html, related_html, rule_html
from app.services.reference import wording as say
from app.services.reference.pages import SheetPage, Stratagems
from db.search import faction_key, keyword_key
from models.library.datasheet import Datasheet, Profile, Weapon, WeaponProfile
from models.library.erratum import Erratum
from models.library.wording import Wording
from models.names import fold
from models.rules.rule import Rule

# The part of the card that shows each field. An erratum on any other stands under the stats.
_PARTS = {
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
        field = erratum.changes[0].field.partition(".")[0] if erratum.changes else ""
        errata[_PARTS.get(field, "stats")].append(erratum)
    notes = defaultdict(str, {part: errata_html(each, prose) for part, each in errata.items()})

    own = sorted(page.abilities, key=lambda each: each.hit.kind == "core ability")
    left = section(
        "Abilities", "".join(rule_html(each, prose) for each in own) + notes["abilities"]
    )
    left += section("Attached units", related_html(page) + notes["leaders"])
    left += section("Unit composition", "".join(_composition(sheet)) + notes["composition"])
    right = section(
        f"{sheet.faction} army rule{'s' * (len(page.army_rules) > 1)}",
        "".join(rule_html(each, prose) for each in page.army_rules),
    )
    right += wordings_html(page.wordings, prose)
    answers = (*page.articles, *(one for each in own if each.hit.owner for one in each.articles))
    place = say.placed("", sheet.edition, sheet.mode)
    faction = link(sheet.faction, faction_key(sheet.edition, sheet.faction))
    sources = "; ".join(map(say.dated, page.sources))
    parts = [
        heading(sheet.name, f"{faction} · {escape(place)}", say.headline_points(sheet)),
        _stats(page),
        notes["stats"],
        *(paragraph(span("changed", "Gap in the data:"), escape(gap)) for gap in sheet.gaps),
        weapons_html(sheet.weapons, prose),
        notes["weapons"],
        _keywords(sheet),
        notes["keywords"],
        columns(left, right, stacked=stacked),
        paragraph(span("small", f"Numbers as of {sources}.")),
        legend_html((*page.abilities, *page.army_rules)),
        section("Stratagems", _stratagems(page.stratagems, prose, in_play)),
        articles_html({each.key: each for each in answers}.values(), prose),
    ]
    return "".join(parts)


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

    def box(place: int, line: Profile, field: str) -> str:
        # The player's own errata name a value as its form does.
        steps = (f"profiles.{place}", f"profiles.{line.name}", line.name, "")
        mark = span("changed", "†") * any(fold(f"{step}.{field}") in changed for step in steps)
        number = span("number", say.characteristic(field, getattr(line, field)))
        return cell(number + mark, "raised", align="center")

    captions = (span("caption", say.INVULNERABLE.get(field, field.upper())) for field in fields)
    rows = [[cell(caption, align="center", width=88) for caption in captions]]
    for place, line in enumerate(lines):
        name = [cell(span("strong", f"\N{NO-BREAK SPACE}{line.name}"), valign="middle")]
        rows.append([box(place, line, field) for field in fields] + name * (len(lines) > 1))
    return table(rows, padding=2, spacing=3, wide=False)


def weapons_html(weapons: Collection[Weapon], prose: Prose) -> str:
    rows = []
    for title, skill, melee in (("RANGED WEAPONS", "BS", False), ("MELEE WEAPONS", "WS", True)):
        lines = [
            (weapon, line)
            for weapon in weapons
            for line in weapon.profiles
            if (line.range == "melee") == melee
        ]
        if lines:
            names = ("RANGE", "A", skill, "S", "AP", "D")
            titles = (
                cell(name, "band", align="center", width="13%" if name == "RANGE" else "7%")
                for name in names
            )
            rows.append([cell(title, "band", width="52%"), *titles])
            for place, (weapon, line) in enumerate(lines):
                rows.append(_weapon(weapon, line, prose, "raised" * (place % 2)))
    return table(rows, above=4) if rows else ""


def _weapon(weapon: Weapon, line: WeaponProfile, prose: Prose, style: str) -> list[str]:
    tags = ", ".join(link(each.upper(), prose.terms.key_of(each)) for each in line.abilities)
    numbers = (say.characteristic(field, getattr(line, field)) for field in say.WEAPON_STATS)
    return [
        cell(f"{escape(weapon.title(line))}&nbsp; {styled('tags', tags and f'[{tags}]')}", style),
        *(cell(escape(number), style, align="center") for number in numbers),
    ]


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
    for size in sheet.sizes:
        if size.points is not None or len(sheet.sizes) > 1:
            price = "" if size.points is None else f": {size.points} pts"
            later = f"({say.later_prices(size)})" if size.later else ""
            yield paragraph(escape(say.models_in(size) + price), span("muted", later))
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
