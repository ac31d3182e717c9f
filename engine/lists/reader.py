"""Reading an army list in any format against the library."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.army.prices import army_points
from engine.army.sizes import MODES, SIZE_BY_POINTS
from engine.lists.dialects import DATA_VERSION
from engine.lists.doubts import LEAVE_OUT, Doubt, Doubts
from engine.lists.files import roster_in, text_in
from engine.lists.identify import detachments_of, edition_of, faction_of
from engine.lists.leaders import asked_leaders, stated_leaders
from engine.lists.limits import LONGEST_NAME, MOST_MODELS_IN_ALL, MOST_UNITS
from engine.lists.matching import squeezed
from engine.lists.roster import read_roster
from engine.lists.stock import Books, Stock, stock_of
from engine.lists.text import read_text, without_notes
from engine.lists.units import ReadUnit, UnitReader
from engine.lists.written import Line, Written
from models.army import Army
from models.attack.scenario import Edition
from models.base import InputError

# Each offers every datasheet of the faction. Past this many, lines are only listed.
_MOST_LINE_DOUBTS = 40
_MOST_NAMED = 4
_TOO_MANY_UNITS = f"the list has too many units; the limit is {MOST_UNITS}"


@dataclass(frozen=True)
class Reading:
    army: Army
    app: str
    # The edition that the list was written for.
    written_edition: Edition
    # Its total, or else the limit of its battle size.
    stated_points: int | None
    # Its units and points agree with the totals that it gives.
    adds_up: bool
    stated_units: int | None
    # For each unit, whether the library has its datasheet.
    resolved: tuple[bool, ...]
    unread: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    # What the player should know, though there is nothing to choose.
    notices: tuple[str, ...]
    # The library has few datasheets or none for the faction in this edition.
    lacks_edition: bool


def read_list(
    books: Books,
    data: bytes | str,
    corrections: Mapping[str, str] | None = None,
    edition: Edition | None = None,
) -> Reading:
    """`edition` plays the list on that edition's datasheets, whichever it was written for."""
    # A clipboard can hold half of a surrogate pair.
    text = text_in(data if isinstance(data, bytes) else data.encode("utf-8-sig", "replace"))
    if not text.strip():
        raise InputError("there is no list: it is empty")
    stock, doubts = stock_of(books), Doubts(corrections or {})
    listing = without_notes(text)
    roster = roster_in(listing)
    written = read_text(text, stock, doubts) if roster is None else read_roster(roster)
    if len(written.units) > MOST_UNITS:
        raise InputError(_TOO_MANY_UNITS)
    if not written.units and not (written.factions and written.edition):
        raise InputError(
            "no Warhammer 40,000 units were found; give each a line of its own, "
            "such as “10 Plague Marines”"
        )
    # Answers that hold for this list alone are remembered under it.
    names = "/".join(f"{squeezed(unit.name)}{unit.points}" for unit in written.units)
    list_id = f"{zlib.crc32(names.encode()):08x}"
    faction = faction_of(written, stock, doubts, list_id)
    own_edition = edition_of(written, stock.codex(11, faction, "standard"), doubts, list_id)
    if edition:
        doubts.raised = {k: doubt for k, doubt in doubts.raised.items() if doubt.kind != "edition"}
    army = _without_units(written, faction, edition or own_edition, stock, doubts)

    exact = written.app == "Tallyman"
    reader = UnitReader(army, stock, doubts, exact)
    drafts = _drafts(reader, written)
    _apply_heading(written, drafts)
    terse = roster is None and any(draft.terse for draft in drafts)
    # The official app names every weapon, each on a line, whatever the library expects.
    official = written.app == "the official app"
    units = [reader.finished(d, terse and (bool(d.written.inline) or not official)) for d in drafts]
    sheets = [draft.gear.sheet for draft in drafts]
    leads = stated_leaders([draft.written for draft in drafts], sheets)
    if not (leads or exact):
        leads = asked_leaders(units, sheets, doubts, list_id)
    army = replace(army, units=tuple(replace(u, leads=leads.get(at)) for at, u in enumerate(units)))
    army = army if exact else _with_missing_prices(army, drafts, stock)

    skipped = [*written.unread, *(line for draft in drafts for line in draft.body.unread)]
    made = (unit.line for unit in written.units if doubts.answer("line", [unit.line.text]))
    _offer_lines(sorted((*skipped, *made), key=lambda line: line.number), army, stock, doubts)
    unknown = (line for draft in drafts for line in draft.body.unknown)
    unread = sorted(dict.fromkeys((*skipped, *unknown)), key=lambda line: line.number)
    return Reading(
        army=army,
        app=written.app,
        written_edition=own_edition,
        stated_points=written.points_limit if written.points is None else written.points,
        adds_up=not any(_discrepancies(written, army)),
        stated_units=written.unit_count,
        resolved=tuple(draft.sheet is not None for draft in drafts),
        unread=tuple(line.raw for line in unread),
        doubts=tuple(doubts.raised.values()),
        notices=(
            *_newer_data(books, listing, army),
            *dict.fromkeys(_notices(written, army, drafts, exact, len(skipped))),
        ),
        lacks_edition=not reader.stocked and not all(draft.sheet for draft in drafts),
    )


def _drafts(reader: UnitReader, written: Written) -> list[ReadUnit]:
    drafts: list[ReadUnit] = []
    models = 0
    for draft in (draft for unit in written.units for draft in reader.read(unit)):
        drafts.append(draft)
        if (models := models + len(draft.models)) > MOST_MODELS_IN_ALL:
            raise InputError(f"the list has too many models; the limit is {MOST_MODELS_IN_ALL:,}")
        if len(drafts) > MOST_UNITS:
            raise InputError(_TOO_MANY_UNITS)
    return drafts


def _with_missing_prices(army: Army, drafts: Sequence[ReadUnit], stock: Stock) -> Army:
    """A typed unit with no price takes today's."""
    offered = stock.codex(army.edition, army.faction, army.mode).enhancements
    copies: Counter[str] = Counter()
    units = []
    for unit, draft in zip(army.units, drafts, strict=True):
        copies[unit.datasheet] += 1
        if unit.points is None and draft.written.typed and draft.sheet:
            price = draft.sheet.cost(unit.models, copies[unit.datasheet], army.faction)
            enhancement = offered.get(draft.enhancement)
            extra = (enhancement.points or 0) if enhancement else 0
            unit = replace(unit, points=None if price is None else price + extra)
        units.append(unit)
    return replace(army, units=tuple(units))


def _without_units(
    written: Written, faction: str, edition: Edition, stock: Stock, doubts: Doubts
) -> Army:
    mode = MODES.get(written.size, written.mode) if written.size else written.mode
    codex = stock.codex(edition, faction, mode)
    guide = stock.codex(11, faction, mode)
    limit = written.points_limit
    size_of_limit = SIZE_BY_POINTS.get(limit or 0)
    size = written.size or size_of_limit
    usual = size is not None and size == size_of_limit
    return Army(
        name=written.name[:LONGEST_NAME].strip() or faction,
        edition=edition,
        mode=mode,
        faction=faction,
        detachments=detachments_of(written, faction, codex, guide, doubts),
        size=size,
        points_limit=None if usual or mode != "standard" else limit or None,
        disposition=written.disposition,
        notes="\n".join(written.notes),
    )


def _apply_heading(written: Written, drafts: Sequence[ReadUnit]) -> None:
    """New Recruit's heading repeats the warlord and enhancements, and may be all that has them."""
    called: defaultdict[str, list[ReadUnit]] = defaultdict(list)
    for draft in drafts:
        called[squeezed(draft.written.name)].append(draft)
    if not any(draft.warlord for draft in drafts):
        for draft in called[squeezed(written.warlord)][:1]:
            draft.warlord = True
    taken = {squeezed(draft.enhancement) for draft in drafts}
    for enhancement, bearer in written.enhancements[:MOST_UNITS]:
        free = [draft for draft in called[squeezed(bearer)] if not draft.enhancement]
        if free and squeezed(enhancement) not in taken:
            free[0].enhancement = enhancement[:LONGEST_NAME]


def _offer_lines(lines: Sequence[Line], army: Army, stock: Stock, doubts: Doubts) -> None:
    units = stock.codex(army.edition, army.faction, army.mode).units
    for line in lines[:_MOST_LINE_DOUBTS]:
        offered = ((f"It is {sheet.name}", sheet.name) for sheet in units.nearest(line.text))
        question = f"Line {line.number} was not understood: “{line.raw}”"
        doubts.ask("line", [line.text], question, [("Ignore it", LEAVE_OUT), *offered], LEAVE_OUT)


def _discrepancies(written: Written, army: Army) -> Iterator[str]:
    points, count = army_points(army), len(army.units)
    if written.points is not None and written.points != points:
        yield f"The list says {written.points} points, but its units add up to {points}."
    if written.unit_count is not None and written.unit_count != count:
        yield f"The list says {written.unit_count} units, but {count} were found."


def _newer_data(books: Books, text: str, army: Army) -> Iterator[str]:
    said, faction = DATA_VERSION.search(text), books.faction(army.edition, army.faction)
    if said and faction and faction.version and int(said[1]) > faction.version:
        yield (
            f"The list was made with data version {said[1]}, and Tallyman has {faction.version} "
            f"for {faction.name}. Points or rules may have changed: update in the Data tab."
        )


def _notices(
    written: Written, army: Army, drafts: Sequence[ReadUnit], exact: bool, skipped: int
) -> Iterator[str]:
    yield from _discrepancies(written, army)
    pairs = list(zip(army.units, drafts, strict=True))
    if priced := [unit.name for unit, draft in pairs if unit.points != draft.written.points]:
        whose = "" if len(priced) == len(pairs) else f" for {', '.join(dict.fromkeys(priced))}"
        yield f"The list gives no points{whose}; today’s were used."
    if renamed := {old: now for draft in drafts for old, now in draft.renamed.items()}:
        changes = "; ".join(f"{old} is now {now}" for old, now in renamed.items())
        yield f"The list is older than its datasheets: {changes}."
    armed = [
        unit.name
        for unit, draft in pairs
        if sum(row.count * len(row.weapons) for row in unit.models)
        > sum(len(model.weapons) for model in draft.models)
    ]
    if armed and not exact:
        named = list(dict.fromkeys(armed))
        names = ", ".join(named) if len(named) <= _MOST_NAMED else f"{len(armed)} units"
        yield f"The list leaves out weapons of {names}; the datasheet’s usual ones were added."
    for draft in (each for each in drafts if each.sheet and not exact):
        for row in {model.name: model for model in draft.models}.values():
            line = draft.gear.stat_line_of(row)
            if row.name not in draft.gear.models and row.name != line:
                yield (
                    f"{draft.written.name}: “{row.name}” is not on its datasheet, "
                    f"and has the numbers of {line}."
                )
    if skipped > _MOST_LINE_DOUBTS:
        yield f"{skipped - _MOST_LINE_DOUBTS} more lines were not understood."
