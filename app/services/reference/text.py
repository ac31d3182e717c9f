"""A page of the reference as plain text."""

from collections.abc import Iterator

from app.services.reference import wording as say
from app.services.reference.pages import DetachmentPage, Page, RulePage, SheetPage, WeaponPage
from db.search import Hit
from models.library.datasheet import Detachment, Weapon
from models.library.erratum import Erratum
from models.library.keys import Source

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
        lines = list(_rule(page))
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


def _rule(page: RulePage) -> Iterator[str]:
    wording, rule = page.wording, page.rule
    is_current = wording is not None and not wording.superseded
    if wording and is_current:
        yield wording.text
    if not page.wording_leads:
        yield "In short: " * is_current + (page.summary or NAME_ONLY)
    # Official wording leaves out the tables that are printed as pictures.
    for each in say.details(rule) if rule and rule.key == page.hit.key else ():
        yield f"{each.title}{each.aside}: " * bool(each.title) + each.text
    yield from map(_dated, page.errata)
    if wording and not is_current:
        yield f"Official wording ({say.dated(wording.source)}). {OLDER_THAN_ERRATUM}"
        yield wording.text


def _body(page: Page) -> Iterator[str]:
    if isinstance(page, SheetPage):
        yield from _datasheet(page)
    elif isinstance(page, DetachmentPage):
        yield from detachment_facts(page.detachment)
        yield from map(_named, page.rules)
    elif isinstance(page, WeaponPage):
        for weapon, carriers in page.versions:
            yield from _weapon(weapon)
            yield f"Carried by: {', '.join(carriers)}"
    yield from (f"{title}: {', '.join(names)}" for title, names in page.related if names)


def _datasheet(page: SheetPage) -> Iterator[str]:
    sheet = page.sheet
    for line in sheet.profiles:
        fields = (*say.STATS, *(each for each in say.INVULNERABLE if getattr(line, each)))
        numbers = (
            f"{each.replace('_', ' ')} {say.characteristic(each, getattr(line, each))}"
            for each in fields
        )
        yield f"{line.name}: {', '.join(numbers)}"
    for weapon in sheet.weapons:
        yield from _weapon(weapon)
    yield from map(_named, page.abilities)
    yield f"Keywords: {', '.join((*sheet.keywords, *sheet.faction_keywords))}"
    for size in (each for each in sheet.sizes if each.points is not None):
        later = f" ({say.later_prices(size)})" if size.later else ""
        yield f"{say.models_in(size)}: {size.points} pts{later}"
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
    return f"{page.hit.name}{f' ({cost})' * bool(cost)}: {answer(page)[0]}"


def _erratum(erratum: Erratum) -> str:
    return "\n".join([erratum.summary, *say.changes(erratum)])


def _dated(erratum: Erratum) -> str:
    kind = "Data corrected" if erratum.correction else "Erratum"
    return f"{kind} ({say.dated(erratum.source)}): {_erratum(erratum)}"
