"""Every faction's datasheets against the official app's data of July 2026.

A number may differ only where an erratum or a datasheet of a later date has changed it.
"""

import re
from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from db.library.kdc.bundle import SOURCE as WH40KDC
from db.library.naming import bare, is_core_ability
from db.library.values import values_of
from models.attack.weapon_abilities import is_known, parse_ability
from models.names import fold

JULY = "2026-07-23"
NEW = "not in July's data"
# Where we depart from July's data on purpose: by datasheet, each difference and its reason.
DEPARTURES = {
    "Assault Force Land Speeder": dict.fromkeys(
        ("heavyflamer", "onslaughtgatlingcannon"), "later versions give it the flamer"
    ),
    "Callous Blades Infractors": {"boltpistol": "the card has it as a melee weapon"},
    "Claw of Ascension Hybrid Metamorphs": {"autopistol": "its two cards disagree"},
    "Defiler": {"heavymissilelauncher": "unsettled: krak is S12 on the World Eaters' card alone"},
    "Maggot Lords Plague Marines": {NEW: "the patrol's file lacks their card"},
    "Manipulus Skand": {"transoniccannon": "the card gives it no skill and no abilities"},
    "Subductor Squad": {"subductor": "the card has only the Cyber-mastiff's line"},
    "Tesseract Vault": dict.fromkeys(
        ("antimattermeteor", "cosmicfire", "timesarrow"), "the card lacks its C'tan Powers"
    ),
    "’Ardmob Boyz with Kombi-rokkit": {NEW: "it is the second card called ’Ardmob Boyz"},
    **{
        name: {NEW: "it came with data version 925"}
        for name in ("Clanblade", "Dragon Knights", "Leystalker", "Stonesinger")
    },
}


def is_later(source):
    """wh40kdc is later too, but its date vouches for nothing: a change must have its erratum."""
    return source.date > JULY and source != WH40KDC


@cache
def as_compared(value):
    """Pistol is the older name of Close-quarters, and the app prints OC 0 for a dash.

    A weapon ability of one unit's own is a rule of its datasheet in our packs.
    """
    if isinstance(value, tuple):
        names = (re.sub("(?i)pistol", "Close-quarters", each) for each in value)
        return {fold(str(parse_ability(each))) for each in names if is_known(each)}
    return value or 0


def lines(values, part, changed=()):
    """By name, the fields of each stat line or weapon profile, but for those `changed`."""
    found = defaultdict(dict)
    for place, value in values.items():
        if place.part == part:
            reach = values.get(replace(place, field="range"))
            name = bare(place.name), bare(place.profile), reach == "melee"
            found[name].update({} if place in changed else {place.field: as_compared(value)})
    for fields in found.values():
        if "torrent" in fields.get("abilities", ()):
            fields.pop("skill", None)
    return found


def unlike_lines(ours, printed):
    """The names of lines that the other side lacks. Sources name lines differently, so one
    with no namesake may match any. Our lines have only the fields that should be unchanged.
    """
    for one, others in ((ours, printed), (printed, ours)):
        for name, fields in one.items():
            if not any(
                all(fields[field] == other[field] for field in fields.keys() & other.keys())
                for other in ([others[name]] if name in others else others.values())
            ):
                yield name[0]


def differences(library, sheet, card):
    later = [each for each in library.errata([sheet.key]) if is_later(each.source)]
    said = fold(" ".join(f"{each.summary} {each.changes}" for each in later)).replace(" ", "")
    ours, printed = values_of(sheet), values_of(card.sheet)
    sourced = library.values(sheet.key) if later else ()
    changed = {each.place for each in sourced if is_later(each.source)}
    for part in ("profile", "weapon"):
        mine, theirs = lines(ours, part, changed), lines(printed, part)
        for name in unlike_lines(mine, theirs):
            came_or_went = any(name not in {each[0] for each in side} for side in (mine, theirs))
            if not (came_or_went and name in said):
                yield name
    # wh40kdc has August's prices already, so their errata are words and set no value.
    if not re.search("point|cost|price", said):
        prices = (place for place in printed if place.part == "size" and place in ours)
        yield from ("points" for place in prices if printed[place] not in (None, ours[place]))
    held = {rule.name for rule in library.rules(sheet.rules)}
    listed = {each.name for each in card.abilities if not each.aside}
    core = set(filter(is_core_ability, held))
    for one, others in ((listed, held), (core, listed)):
        for name in one:
            described = re.match("damaged|leader|support", bare(name))
            if not (described or bare(name) in map(bare, others) or bare(name) in said):
                yield name


def test_every_number_is_julys_unless_a_dated_change_says_otherwise(library, july):
    cards = defaultdict(list)
    for card in july.sheets:
        cards[card.sheet.faction, card.sheet.mode, bare(card.sheet.name)].append(card)
    unlike, compared = {}, 0
    for faction in library.factions(11):
        for mode in ("standard", "combat patrol"):
            for sheet in library.datasheets(11, faction, mode):
                if (sheet.faction, sheet.mode) != (faction, mode) or is_later(sheet.source):
                    continue
                names = map(bare, (sheet.name, *sheet.aliases))
                books = (faction, *sheet.faction_keywords)
                printed = [c for name in names for book in books for c in cards[book, mode, name]]
                # A patrol has a card for each copy of a unit, and they do not always agree.
                found = [set(differences(library, sheet, card)) for card in printed]
                compared += bool(printed)
                if wrong := min(found, key=len, default={NEW}):
                    unlike[sheet.name] = wrong
    assert compared > 750
    assert unlike == {name: set(reasons) for name, reasons in DEPARTURES.items()}
