"""A page of the reference as plain text."""

from collections.abc import Iterator

from app.services.reference import wording as say
from app.services.reference.pages import (
    ChangesPage,
    DetachmentPage,
    FactionPage,
    MissionPage,
    Page,
    RulePage,
    SheetPage,
    WeaponPage,
)
from db.search import Hit
from models.board.layout import Layout
from models.library.datasheet import Datasheet, Detachment, Weapon
from models.library.erratum import Erratum
from models.library.keys import Source
from models.phrases import counted

NAME_ONLY = "Tallyman knows this rule by name alone. An import can bring its wording."
OLDER_THAN_ERRATUM = "It is older than the erratum above, and may not include it."


def answer(page: Page, hit: Hit | None = None) -> tuple[str, Source]:
    """The page as it stands today, or the erratum on it that was hit; and where that is from."""
    if hit and hit.erratum is not None:
        erratum = [each for each in page.errata if each.target == hit.key][hit.erratum]
        return _erratum(erratum), erratum.source
    source = page.source
    if isinstance(page, RulePage):
        if page.wording and not page.wording.superseded:
            source = page.wording.source
        lines = list(_rule(page, priced=True))
    else:
        lines = [*_body(page), *map(_dated, page.errata)]
    return "\n".join(filter(None, lines)), source


def detachment_facts(detachment: Detachment) -> list[str]:
    facts = {
        "Detachment Points": str(detachment.detachment_points or ""),
        "Force Dispositions": ", ".join(detachment.force_dispositions),
        "Tags": ", ".join(detachment.tags),
    }
    return [f"{name}: {value}" for name, value in facts.items() if value]


def layout_facts(layout: Layout) -> str:
    objectives = counted(len(layout.objectives), "objectives") * bool(layout.objectives)
    facts = layout.deployment, f'{layout.width:g}" by {layout.depth:g}"', objectives
    return ", ".join(filter(None, facts)) + f". {layout.credit}" * bool(layout.credit) + "."


def asked_of(page: SheetPage) -> list[str]:
    """The lines that answer what the search asked about the unit, if it asked."""
    sheet, asked = page.sheet, page.hit.asked
    if asked == "leaders":
        return _related(page) or ["It joins no unit, and none joins it."]
    if asked == "points":
        return _sizes(sheet)
    if asked == "changes":
        return [_dated(each) for each in page.errata if not each.correction][::-1]
    if asked == "transport" and sheet.transport:
        rooms = [each.summary for each in page.abilities if each.rule and each.rule.carries]
        return [f"Transport capacity: {sheet.transport}", *rooms]
    return []


def _rule(page: RulePage, priced: bool) -> Iterator[str]:
    wording, rule = page.wording, page.rule
    is_current = wording is not None and not wording.superseded
    if wording and is_current:
        yield wording.text
    if not page.wording_leads:
        yield "In short: " * is_current + (page.summary or NAME_ONLY)
    if rule:
        yield from (f"{name}: {text}" for name, text in say.facts(rule).items())
        if priced and (price := say.price(rule)):
            yield f"Cost: {price}"
        yield from (line for weapon in say.granted_weapons(rule) for line in _weapon(weapon))
    # Official wording leaves out the tables that are printed as pictures.
    for each in say.details(rule) if rule and rule.key == page.hit.key else ():
        title = f"{each.title}{each.aside}".lstrip()
        yield f"{title}: {each.text}" if title else each.text
    yield from map(_dated, page.errata)
    if wording and not is_current:
        yield f"Official wording ({say.dated(wording.source)}). {OLDER_THAN_ERRATUM}"
        yield wording.text


def _body(page: Page) -> Iterator[str]:
    if isinstance(page, SheetPage):
        yield from asked_of(page)
        yield from _datasheet(page)
    elif isinstance(page, FactionPage):
        yield from map(_named, page.army_rules)
    elif isinstance(page, MissionPage):
        for heading, scorings in page.scorings:
            yield f"{heading}:" * bool(heading)
            yield from (f"{each.worth}: {each.text}. {each.when}." for each in scorings)
        yield from page.notes
        yield from (f"{layout.name}: {layout_facts(layout)}" for layout, _ in page.layouts)
    elif isinstance(page, ChangesPage):
        yield page.note
        for group in page.groups:
            yield f"{group.title}. {group.note}".strip()
            yield from (f"- {each.title}: {each.erratum.summary}" for each in group.changes)
    elif isinstance(page, DetachmentPage):
        yield from detachment_facts(page.detachment)
        yield from map(_named, page.rules)
    elif isinstance(page, WeaponPage):
        for weapon, carriers in page.versions:
            yield from _weapon(weapon)
            yield f"Carried by: {', '.join(carriers)}"
    yield from _related(page)


def _related(page: Page) -> list[str]:
    return [f"{title}: {', '.join(names)}" for title, names in page.related if names]


def _sizes(sheet: Datasheet) -> list[str]:
    return [f"{size} ({others})" if others else size for size, others in say.sizes(sheet)]


def _datasheet(page: SheetPage) -> Iterator[str]:
    sheet = page.sheet
    for line in sheet.profiles:
        fields = (*say.STATS, *(each for each in say.INVULNERABLE if getattr(line, each)))
        numbers = (
            f"{each.replace('_', ' ')} {say.characteristic(each, getattr(line, each))}"
            for each in fields
        )
        yield f"{line.name}: {', '.join(numbers)}" + f", base {line.base}" * bool(line.base)
    for weapon in sheet.weapons:
        yield from _weapon(weapon)
    yield from map(_named, page.abilities)
    yield f"Keywords: {', '.join((*sheet.keywords, *sheet.faction_keywords))}"
    yield from _sizes(sheet)
    current = (each for each in page.wordings if not each.superseded)
    yield from (f"{each.part or 'Wording'}: {each.text}" for each in current)


def _weapon(weapon: Weapon) -> Iterator[str]:
    for line in weapon.profiles:
        names = ("", "A ", "WS " if line.range == "melee" else "BS ", "S ", "AP ", "D ")
        numbers = (say.characteristic(each, getattr(line, each)) for each in say.WEAPON_STATS)
        tags = f" [{', '.join(line.abilities)}]" if line.abilities else ""
        yield f"{weapon.title(line)}: {', '.join(map(str.__add__, names, numbers))}{tags}"


def _named(page: RulePage) -> str:
    cost = say.price(page.rule) if page.rule else ""
    title = f"{page.hit.name} ({cost})" if cost else page.hit.name
    return f"{title}: " + "\n".join(filter(None, _rule(page, priced=False)))


def _erratum(erratum: Erratum) -> str:
    return "\n".join([erratum.summary, *say.changes(erratum)])


def _dated(erratum: Erratum) -> str:
    kind = "Data corrected" if erratum.correction else "Erratum"
    return f"{kind} ({say.dated(erratum.source)}): {_erratum(erratum)}"
