"""Finding a list's faction, edition and detachments, and each unit's datasheet."""

from collections import Counter

from engine.lists import dialects as say
from engine.lists.doubts import AS_WRITTEN, LEAVE_OUT, Doubts
from engine.lists.limits import LONGEST_NAME
from engine.lists.matching import squeezed, unlabelled, words
from engine.lists.stock import Codex, Stock
from engine.lists.written import Written, WrittenUnit
from models.attack.scenario import EDITIONS, Edition
from models.base import InputError
from models.library.datasheet import Datasheet
from models.names import fold

# Words that one app has in a unit's name and another leaves out.
_FILLERS = frozenset(words("squad team mob unit chaos of"))
_MOST_DETACHMENTS = 10
# Nine tenths of a late 10th-edition list’s prices may still be today’s.
_PRICES_ALIKE = 0.95


def faction_of(written: Written, stock: Stock, doubts: Doubts, list_id: str) -> str:
    named = list(dict.fromkeys(filter(None, map(stock.factions.get, written.factions))))
    # A Chapter says more than its parent.
    parents = {parent for name in named for parent in stock.books.lineage(name)[1:]}
    named = [name for name in named if name not in parents]
    if len(named) == 1:
        return named[0]
    votes = Counter(
        faction
        for name in (unit.name for unit in written.units)
        for faction in dict.fromkeys(each.faction for each in stock.units.every(name))
    )
    if not named:
        taken = (each for text in written.detachments for each in stock.detachments.every(text))
        named = list(dict.fromkeys(each.faction for each in taken))
    if named:
        return max(named, key=lambda name: votes[stock.books.lineage(name)[-1]])
    if not written.units or 3 * max(votes.values(), default=0) < len(written.units):
        raise InputError(
            "no Warhammer 40,000 faction was found, and the units are not in the library: "
            "is it a list for another game?"
        )
    guess = votes.most_common(1)[0][0]
    question = f"The list names no faction. Its units suggest {guess}."
    choices = ((name, name) for name in stock.faction_names)
    return doubts.ask("faction", [list_id], question, choices, guess)


def edition_of(written: Written, codex: Codex, doubts: Doubts, list_id: str) -> Edition:
    """`codex` is the faction's in 11th edition."""
    if written.edition:
        return written.edition
    taken = [each for text in written.detachments for each in codex.detachments.within(text)]
    # Only 11th edition combines detachments.
    combined = len(taken) > 1 and any(say.AND.search(text) for text in written.detachments)
    combined = combined or len(written.detachments) > 1
    priced = [
        any(unit.points in (s.points, *(each.points for each in s.later)) for s in sheet.sizes)
        for unit in written.units
        if unit.points and not unit.enhancement and (sheet := codex.units.get(unit.name))
    ]
    at_todays_prices = len(priced) > 4 and sum(priced) >= _PRICES_ALIKE * len(priced)
    led = any(unit.leads for unit in written.units)
    guess = 11 if combined or at_todays_prices or led else written.likely_edition or 11
    question = f"The list does not give its edition. It looks like {guess}th."
    choices = ((f"{n}th edition", str(n)) for n in EDITIONS)
    return 11 if doubts.ask("edition", [list_id], question, choices, str(guess)) == "11" else 10


def detachments_of(
    written: Written, faction: str, codex: Codex, guide: Codex, doubts: Doubts
) -> tuple[str, ...]:
    """`guide` spells the names of an edition that the library lacks."""
    names: list[str] = []
    for text in written.detachments[:_MOST_DETACHMENTS]:
        # New Recruit adds the detachment's rule in brackets.
        parts = say.AND.split(unlabelled(text))[: 2 * _MOST_DETACHMENTS - 1]
        while parts:
            runs = ("".join(parts[:end]) for end in range(len(parts), 0, -2))
            run = next((r for r in runs if r in codex.detachments or r in guide.detachments), None)
            known_later = any(p in guide.detachments or p in codex.detachments for p in parts[2::2])
            run = run or (parts[0] if known_later or written.edition == 11 else "".join(parts))
            names.append(_detachment(run.strip()[:LONGEST_NAME], faction, codex, guide, doubts))
            parts = say.AND.split("".join(parts)[len(run) :])[2:]
    return tuple(dict.fromkeys(name for name in names if fold(name)))


def _detachment(name: str, faction: str, codex: Codex, guide: Codex, doubts: Doubts) -> str:
    if found := codex.detachments.get(name) or guide.detachments.get(name):
        return found.name
    offered = [(each.name, each.name) for each in codex.detachments.nearest(name)]
    if not offered or not fold(name):
        return name
    near = codex.detachments.misspelled(name)
    answer = doubts.ask(
        "detachment",
        [faction, name],
        f"The library has no detachment “{name}”.",
        [("Keep it, without its rules", AS_WRITTEN), *offered, ("Leave it out", LEAVE_OUT)],
        near.name if near else AS_WRITTEN,
    )
    return {AS_WRITTEN: name, LEAVE_OUT: ""}.get(answer, answer)


def _is_kin(sheet: Datasheet, faction: str) -> bool:
    """Whether another faction's datasheet provides for being in this one's armies."""
    return any(each.faction == faction for each in sheet.gained_keywords)


def datasheet_of(
    unit: WrittenUnit, faction: str, codex: Codex, edition: Edition, stock: Stock
) -> tuple[Datasheet | None, bool]:
    """The datasheet, the faction's own or an ally's, and whether it is only a guess."""
    name = unit.name
    home = stock.factions.get(unit.faction)
    if (
        home
        and home != faction
        and (ally := stock.codex(edition, home, "standard").units.get(name))
    ):
        return ally, False
    if own := codex.units.get(name):
        return own, False
    # A Legends unit is not its living namesake in another faction.
    if "legends" in fold(name):
        return None, False
    if namesakes := stock.namesakes(edition, name):
        # A Legion's own Daemons, for one.
        if kin := [each for each in namesakes if _is_kin(each, faction)]:
            return kin[0], False
        said = {squeezed(entry.text) for entry in unit.entries}

        def likeness(sheet: Datasheet) -> tuple[int, bool]:
            carried = sum(squeezed(weapon.name) in said for weapon in sheet.weapons)
            return carried, any(size.points == unit.points for size in sheet.sizes)

        return max(namesakes, key=likeness), len({sheet.key for sheet in namesakes}) > 1
    fillers = _FILLERS | set(words(faction))
    plain = " ".join(word for word in words(name) if word not in fillers)
    wider = codex.units.containing(plain)
    alike = [sheet for sheet in wider if set(words(sheet.name)) - fillers == set(plain.split())]
    # "World Eaters Daemon Prince" is the "Daemon Prince of Khorne".
    if not alike and squeezed(name).startswith(squeezed(faction)):
        alike = [sheet for sheet in wider if squeezed(sheet.name).startswith(squeezed(plain))]
    # People type "Deathshroud" for "Deathshroud Terminators".
    living = [sheet for sheet in wider if not sheet.withdrawn] if unit.typed else []
    return next(iter(alike), None) or codex.units.misspelled(name) or next(iter(living), None), True
