"""An imported datasheet, laid over the library's own part by part."""

from collections.abc import Sequence

from msgspec.structs import replace

from db.imports.cells import HUNTER
from db.imports.records import SheetRecord
from db.library.imported.abilities import merge_abilities
from db.library.imported.ledger import Account, Ledger, Values, is_incomplete
from db.library.imported.matching import Matcher, weapon_numbers
from db.library.naming import bare, closest, stems
from db.library.packs.amending import with_withdrawn_weapons
from db.library.packs.checks import check_datasheet
from db.library.values import values_of
from models.library.datasheet import Datasheet, Models, Size, Weapon, WeaponProfile
from models.library.values import Place


def merge_datasheet(
    ledger: Ledger, matcher: Matcher, key: str, accounts: Sequence[Account[SheetRecord]]
) -> None:
    before = ledger.contents.entries[key]
    assert isinstance(before, Datasheet)
    import_only = key in ledger.import_only
    newer = not import_only and ledger.is_newer(accounts[0].source, before)
    # A list of weapons or abilities is a value too: an older one must not bring back an old codex.
    may_add = (
        import_only or newer or (is_incomplete(before) and not ledger.contents.current_on(before))
    )
    sheets = [each.record.sheet for each in accounts]
    if import_only:
        before = replace(before, leads=_bodyguards(matcher, sheets[0], before))
    if import_only and len(accounts) == 1:
        sheet = ledger.settle(before, before, [Account(accounts[0].batch, before.source, {})])
    else:
        sheets = [_in_our_names(matcher, sheet, before) for sheet in sheets]
        sheet = _with_new_parts(before, sheets[0], newer) if may_add and not import_only else before
        _note_lost_parts(ledger, before, sheet, accounts[0])
        _note_new_weapons(ledger, before, sheet, accounts, sheets)
        claims = [
            Account(each.batch, each.source, _claims(said, sheet))
            for each, said in zip(accounts, sheets, strict=True)
        ]
        sheet = ledger.settle(before, sheet, claims)
        check_datasheet(sheet)
    if newer:
        # What has moved to Legends, or come back from there, follows its newest source.
        sheet = replace(sheet, legends=sheets[0].legends, withdrawn="")
    overruled_by = None if may_add else before.source
    ledger.contents.put(merge_abilities(ledger, matcher, sheet, accounts, newer, overruled_by))


def _bodyguards(matcher: Matcher, sheet: Datasheet, ours: Datasheet) -> tuple[str, ...]:
    """Those that the library has."""
    return tuple(sorted({matcher.datasheet_named(ours, name) for name in sheet.leads} - {""}))


def _keywords(sheet: Datasheet, ours: Datasheet) -> tuple[str, ...]:
    """A unit's name is one of its keywords, whether or not a source lists it."""
    name = bare(ours.name)
    others = [keyword for keyword in sheet.keywords if bare(keyword) != name]
    return (*others, *(each for each in ours.keywords if others and bare(each) == name))


def _in_our_names(matcher: Matcher, sheet: Datasheet, ours: Datasheet) -> Datasheet:
    """Sources differ on plurals and capitals, and on what to call a stat line or a profile."""
    lines = _paired(
        [each.name for each in sheet.profiles], [each.name for each in ours.profiles], 50
    )
    weapons = _paired_weapons(sheet.weapons, ours.weapons)
    names = {name: weapon.name for name, weapon in weapons.items()}
    names |= _paired(sheet.wargear, ours.wargear, 80, last_two=False)
    known = list(dict.fromkeys(row.name for size in ours.sizes for row in size.models))

    def renamed(items: Sequence[str]) -> tuple[str, ...]:
        return tuple(names.get(item, item) for item in items)

    def models(row: Models) -> Models:
        return replace(
            row,
            name=closest(row.name, known, 90) or row.name,
            profile=lines.get(row.profile, row.profile),
            weapons=renamed(row.weapons),
            wargear=renamed(row.wargear),
        )

    return replace(
        sheet,
        profiles=tuple(
            replace(each, name=lines.get(each.name, each.name)) for each in sheet.profiles
        ),
        weapons=tuple(_as_ours(each, weapons.get(each.name)) for each in sheet.weapons),
        sizes=tuple(replace(size, models=tuple(map(models, size.models))) for size in sheet.sizes),
        wargear=renamed(sheet.wargear),
        keywords=_keywords(sheet, ours),
        leads=_bodyguards(matcher, sheet, ours),
        wargear_points={names.get(item, item): cost for item, cost in sheet.wargear_points.items()},
    )


def _paired(
    theirs: Sequence[str], ours: Sequence[str], least: int, last_two: bool = True
) -> dict[str, str]:
    """The likest names first. With `last_two`, one left over on each side is a pair too."""
    pairs: dict[str, str] = {}
    for likeness in (100, 90, least):
        for name in (name for name in theirs if name not in pairs):
            free = (each for each in ours if each not in pairs.values())
            if match := closest(name, free, likeness):
                pairs[name] = match
    left = [each for each in theirs if each not in pairs]
    free = (each for each in ours if each not in pairs.values())
    if last_two and len(left) == 1 and len(theirs) == len(ours):
        pairs.update(zip(left, free, strict=False))
    return pairs


def _paired_weapons(theirs: Sequence[Weapon], ours: Sequence[Weapon]) -> dict[str, Weapon]:
    by_name = {weapon.name: weapon for weapon in ours}
    names = _paired([each.name for each in theirs], list(by_name), 90, last_two=False)
    for weapon in (each for each in theirs if each.name not in names):
        numbers = set(map(weapon_numbers, weapon.profiles))
        for other in (each for each in ours if each.name not in names.values()):
            related = not set(stems(weapon.name)).isdisjoint(stems(other.name))
            if related and numbers == set(map(weapon_numbers, other.profiles)):
                names[weapon.name] = other.name
                break
    return {name: by_name[match] for name, match in names.items()}


def _as_ours(weapon: Weapon, ours: Weapon | None) -> Weapon:
    if ours is None:
        return weapon
    profiles = []
    for melee in (False, True):
        said, known = (
            [line for line in each.profiles if (line.range == "melee") == melee]
            for each in (weapon, ours)
        )
        names = _paired([line.name for line in said], [line.name for line in known], 70)
        prey = {line.name: [a for a in line.abilities if a.startswith(HUNTER)] for line in known}
        said = [_with_prey(line, prey.get(names.get(line.name, ""), [])) for line in said]
        # One that pairs with none of ours must not be taken for one by its name.
        taken = {line.name for line in ours.profiles}
        profiles += [
            replace(line, name=names.get(line.name, line.name))
            for line in said
            if line.name in names or line.name not in taken
        ]
    return Weapon(name=ours.name, profiles=tuple(profiles))


def _with_prey(line: WeaponProfile, prey: list[str]) -> WeaponProfile:
    """The sources do not say what a Hunter profile may target, so the library's word stands."""
    others = [each for each in line.abilities if not each.startswith(HUNTER)]
    is_hunter = len(others) < len(line.abilities) or "hunter" in line.name.lower()
    return replace(line, abilities=(*others, *prey)) if prey and is_hunter else line


def _with_new_parts(ours: Datasheet, said: Datasheet, newer: bool) -> Datasheet:
    """A newer source decides which parts there are; any other only arms an unarmed unit.

    Parts that both have stay ours, for the ledger to settle value by value.
    """
    known = {weapon.name: weapon for weapon in ours.weapons}
    weapons = (*ours.weapons, *(each for each in said.weapons if each.name not in known))
    if newer and said.weapons:
        weapons = tuple(_with_our_profiles(each, known.get(each.name)) for each in said.weapons)
    names, lines = {each.name for each in weapons}, {line.name: line for line in ours.profiles}
    issued, had = (
        {n for s in x.sizes for row in s.models for n in row.weapons} for x in (said, ours)
    )
    counts = [size.count for size in said.sizes]
    resized = said.sizes[0].points is not None and counts != [size.count for size in ours.sizes]
    remodelled = any(line.name not in lines for line in said.profiles)
    reshaped = resized or remodelled or not issued <= known.keys() or not had <= names
    sheet = replace(
        ours, weapons=weapons, model_keywords=said.model_keywords or ours.model_keywords
    )
    if (newer and reshaped and (issued or not had <= names)) or (issued and not had):
        prices = {size.count: size for size in ours.sizes}
        sheet = replace(
            sheet,
            profiles=tuple(lines.get(line.name, line) for line in said.profiles),
            sizes=tuple(_at_our_price(size, prices.get(size.count)) for size in said.sizes),
            wargear=tuple(dict.fromkeys((*ours.wargear, *said.wargear))),
            gaps=said.gaps,
        )
    bases = {line.name: line.base for line in said.profiles if line.base}
    profiles = (replace(line, base=bases.get(line.name, line.base)) for line in sheet.profiles)
    return with_withdrawn_weapons(ours, replace(sheet, profiles=tuple(profiles)))


def _with_our_profiles(said: Weapon, ours: Weapon | None) -> Weapon:
    known = {line.name: line for line in ours.profiles} if ours else {}
    if ours and not said.profiles:
        return ours
    return replace(said, profiles=tuple(known.get(line.name, line) for line in said.profiles))


def _note_lost_parts(
    ledger: Ledger, before: Datasheet, sheet: Datasheet, account: Account[SheetRecord]
) -> None:
    """And the profiles, models and sizes that came. New weapons are noted with their sources."""
    kept = {weapon.name for weapon in before.weapons} & {weapon.name for weapon in sheet.weapons}
    old, new = (
        [
            *(("weapon", w.name) for w in before.weapons if each is before or w.name in kept),
            *(("profile", w.title(p)) for w in each.weapons if w.name in kept for p in w.profiles),
            *(("model", line.name) for line in each.profiles),
            *(("size", f"{size.count} models") for size in each.sizes),
        ]
        for each in (before, sheet)
    )
    for part, name in (*old, *new) if account.batch == ledger.latest else ():
        if (part, name) not in new:
            ledger.note(sheet, part, name, None)
        elif (part, name) not in old:
            ledger.note(sheet, part, None, name)


def _at_our_price(size: Size, ours: Size | None) -> Size:
    return replace(ours, models=size.models) if ours else size


def _note_new_weapons(
    ledger: Ledger,
    before: Datasheet,
    sheet: Datasheet,
    accounts: Sequence[Account[SheetRecord]],
    said: Sequence[Datasheet],
) -> None:
    latest = [each.batch == ledger.latest for each in accounts]
    earlier = [each for each, is_latest in zip(said, latest, strict=True) if not is_latest]
    if not any(latest) or (sheet.key in ledger.import_only and not earlier):
        return
    had = earlier if sheet.key in ledger.import_only else [before, *earlier]
    known = {weapon.name for each in had for weapon in each.weapons}
    stands = {weapon.name for weapon in sheet.weapons}
    for name in (weapon.name for weapon in said[latest.index(True)].weapons):
        if name not in known:
            ledger.note(
                sheet, "weapon", None, name, None if name in stands else (sheet.source, None)
            )


def _claims(said: Datasheet, sheet: Datasheet) -> Values:
    """What `said` gives for the places that `sheet` has. An absent value erases only a save."""
    places, values = values_of(sheet), values_of(said)
    items = {*sheet.wargear, *(weapon.name for weapon in sheet.weapons)}
    claims: Values = {
        place: value
        for place, value in values.items()
        if place in places or (place.part == "wargear" and place.name in items)
        if value not in (None, (), 0) or (place.part and value is not None) or "InSv" in place.field
    }
    # A price comes with its surcharges, or with the word that there are none.
    for place in (*places, *values):
        if place.part == "size" and Place(part="size", name=place.name, field="points") in claims:
            claims[place] = values.get(place)
    return claims
