"""What has changed in the game for a faction, or for the player's armies, since a date."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from app.services.armies.muster import field_army
from app.services.reference import wording as say
from app.services.reference.pages import Change, Changes, ChangesPage
from db.library import Library
from db.search import Hit
from engine.army.prices import army_points, repriced
from models.army import Army
from models.library.datasheet import Datasheet, Detachment
from models.library.erratum import Erratum
from models.library.keys import Source
from models.rules.rule import Rule

_MOST_ARMIES = 20
_UNCHANGED = "Nothing has changed."
_SINCE = re.compile(
    r"\s*\bsince (?:(\d{4}-\d\d-\d\d)|(?:(\d\d?)\w{0,2} )?([a-z]{3})[a-z]*(?: (\d{4}))?)\W*$",
    re.IGNORECASE,
)


def split_since(text: str, today: datetime.date) -> tuple[str, str]:
    """The text without its "since 30 Sep", and that ISO date. With no year, it is the last such."""
    if found := _SINCE.search(text):
        iso, day, month, year = found.groups()
        with suppress(ValueError):
            if iso:
                return text[: found.start()], datetime.date.fromisoformat(iso).isoformat()
            when = say.MONTHS.index(month.capitalize()) + 1, int(day or 1)
            latest = today.year - (when > (today.month, today.day))
            return text[: found.start()], datetime.date(int(year or latest), *when).isoformat()
    return text, ""


def faction_changes(library: Library, hit: Hit, since: str) -> ChangesPage:
    """Those to anything that it can field, or could; by update, the newest first."""
    place = hit.edition, hit.faction
    sheets = library.datasheets(*place, withdrawn=True)
    detachments = library.detachments(*place, withdrawn=True)
    entries: tuple[Datasheet | Detachment, ...] = (*detachments, *sheets)
    rules = library.store.where(
        Rule,
        kind=["ability", "detachment rule", "enhancement", "stratagem"],
        edition=[hit.edition],
        mode=["standard"],
        faction=library.lineage(hit.faction),
        owner={each.name for each in entries},
        withdrawn=[False, True],
    )
    rules += library.army_rules(*place)
    changes = _changes(library, [each.key for each in entries], rules)
    groups = (
        Changes(say.day(date), tuple(of_the_day))
        for date, of_the_day in groupby(changes, lambda each: each.erratum.source.date)
        if date >= since
    )
    return _page(hit, since, changes, tuple(groups), "")


def army_changes(library: Library, hit: Hit, since: str, armies: Sequence[Army]) -> ChangesPage:
    """Those to each army's own units, detachments and rules, with what it costs now."""
    groups, every = [], []
    for army in armies[:_MOST_ARMIES]:
        fielded = field_army(library, army)
        muster = fielded.muster
        keys = [*(each.key for each in fielded.detachments), *muster.datasheets]
        changes = _changes(library, keys, [rule for rule in muster.rules.values() if rule.faction])
        every += changes
        saved, now = army_points(army), army_points(repriced(army, muster))
        note = f"It costs {now:,} points"
        note += "." if now == saved else f" now, and its list says {saved:,}."
        shown = tuple(each for each in changes if each.erratum.source.date >= since)
        groups.append(Changes(army.name, shown, note if shown else f"{note} {_UNCHANGED}"))
    note = "" if armies else "You have no saved armies."
    if len(armies) > _MOST_ARMIES:
        note = f"Only the {_MOST_ARMIES} armies that you last changed are shown."
    return _page(hit, since, every, tuple(groups), note)


def _changes(library: Library, keys: list[str], rules: Iterable[Rule]) -> list[Change]:
    """Newest first. A correction to a data source is no change to the game."""
    owners = {rule.key: rule.owner for rule in rules}
    alike: dict[tuple[str, str, str], list[Erratum]] = {}
    for erratum in library.errata([*keys, *owners]):
        if not erratum.correction:
            identity = erratum.source.date, erratum.name, erratum.summary
            alike.setdefault(identity, []).append(erratum)
    changes = []
    for errata in alike.values():
        whose = ", ".join(filter(None, (owners.get(each.target) for each in errata)))
        changes.append(Change(errata[0].name + f" ({whose})" * bool(whose), errata[0]))
    changes.sort(key=lambda each: each.title)
    return sorted(changes, key=lambda each: each.erratum.source.date, reverse=True)


def _page(
    hit: Hit, since: str, changes: list[Change], groups: tuple[Changes, ...], note: str
) -> ChangesPage:
    sources = [each.erratum.source for each in changes]
    return ChangesPage(
        hit=hit,
        source=max(sources, key=lambda each: each.date, default=Source()),
        since=since,
        dates=tuple(sorted({each.date for each in sources if each.date}, reverse=True)),
        groups=groups,
        note=note if note or groups else _UNCHANGED,
    )
