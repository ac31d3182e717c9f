"""What the reader needs from the library, indexed by name and fetched only when asked for."""

from collections.abc import Hashable, Iterable
from functools import cache, cached_property, lru_cache
from typing import Protocol

from msgspec.structs import replace

from engine.lists.dialects import FACTION_NAMES
from engine.lists.matching import Names, words
from models.attack.scenario import Edition
from models.library.datasheet import Datasheet, Detachment, Faction
from models.library.keys import Mode
from models.rules.rule import Rule

EDITIONS: tuple[Edition, ...] = (11, 10)


class Books(Protocol):
    """The part of the library that a list is read against."""

    def __hash__(self) -> int: ...

    @property
    def store(self) -> Hashable:
        """It is another once the library has changed."""

    def factions(self, edition: Edition) -> tuple[str, ...]: ...

    def faction(self, edition: Edition, name: str) -> Faction | None: ...

    def translations(self) -> dict[str, str]: ...

    def lineage(self, faction: str) -> tuple[str, ...]: ...

    def datasheets(
        self, edition: Edition, faction: str, mode: Mode, withdrawn: bool = False
    ) -> tuple[Datasheet, ...]: ...

    def detachments(
        self, edition: Edition, faction: str, mode: Mode, withdrawn: bool = False
    ) -> tuple[Detachment, ...]: ...

    def enhancements(self, detachment: Detachment, withdrawn: bool = False) -> tuple[Rule, ...]: ...


class Codex:
    """One faction in one edition; empty if the library lacks it.

    `sheets` and `all_detachments` can be fielded now. By name it finds withdrawn things too.
    """

    def __init__(self, books: Books, edition: Edition, faction: str, mode: Mode) -> None:
        self._books, self._place = books, (edition, faction, mode)
        self._known = faction in books.factions(edition)

    @cached_property
    def sheets(self) -> tuple[Datasheet, ...]:
        return tuple(sheet for sheet in self._ever_fielded if not sheet.withdrawn)

    @cached_property
    def ever_armed(self) -> list[Datasheet]:
        """Each datasheet that there has been, with every weapon that it has had."""
        ordered = sorted(self._ever_fielded, key=lambda sheet: bool(sheet.withdrawn))
        return [replace(s, weapons=(*s.weapons, *s.withdrawn_weapons)) for s in ordered]

    @cached_property
    def units(self) -> Names[Datasheet]:
        return _by_name(self.ever_armed)

    @cached_property
    def detachments(self) -> Names[Detachment]:
        return Names((each.name, each) for each in self._ever_offered)

    @cached_property
    def enhancements(self) -> Names[Rule]:
        rules = [r for each in self._ever_offered for r in self._books.enhancements(each, True)]
        return Names((r.name, r) for r in sorted(rules, key=lambda rule: bool(rule.withdrawn)))

    @cached_property
    def all_detachments(self) -> tuple[Detachment, ...]:
        return tuple(each for each in self._ever_offered if not each.withdrawn)

    @cached_property
    def _ever_fielded(self) -> tuple[Datasheet, ...]:
        return self._books.datasheets(*self._place, withdrawn=True) if self._known else ()

    @cached_property
    def _ever_offered(self) -> tuple[Detachment, ...]:
        return self._books.detachments(*self._place, withdrawn=True) if self._known else ()


class Stock:
    def __init__(self, books: Books) -> None:
        self.books = books
        self.codex = cache(self._codex)
        self.units = cache(self._units)

    @cached_property
    def faction_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for n in EDITIONS for name in self.books.factions(n)))

    @cached_property
    def factions(self) -> Names[str]:
        others = (
            (other, name)
            for name in self.faction_names
            for other in FACTION_NAMES.get(name, name).split(", ")
        )
        return Names([*((name, name) for name in self.faction_names), *others])

    @cached_property
    def translations(self) -> dict[str, str]:
        return self.books.translations()

    def is_unit(self, name: str) -> bool:
        return any(name in self.units(edition) for edition in EDITIONS)

    @cached_property
    def weapons(self) -> Names[str]:
        """Those of every datasheet. They tell a weapon from a model in a unit that has none."""
        names = (each.name for sheet in self._sheets(*EDITIONS) for each in sheet.weapons)
        return Names((name, name) for name in dict.fromkeys(names))

    @cached_property
    def wargear(self) -> Names[str]:
        names = (name for sheet in self._sheets(*EDITIONS) for name in sheet.wargear)
        return Names((name, name) for name in dict.fromkeys(names))

    @cached_property
    def weapon_nouns(self) -> frozenset[str]:
        """Last words, such as "cannon", that only weapons have."""
        sheets = list(self._sheets(*EDITIONS))
        weapons = {w for sheet in sheets for each in sheet.weapons for w in words(each.name)[-1:]}
        return frozenset(weapons - {w for s in sheets for n in s.wargear for w in words(n)[-1:]})

    def _codex(self, edition: Edition, faction: str, mode: Mode, /) -> Codex:
        return Codex(self.books, edition, faction, mode)

    def _units(self, edition: Edition, /) -> Names[Datasheet]:
        return _by_name(list(self._sheets(edition)))

    def _sheets(self, *editions: Edition) -> Iterable[Datasheet]:
        for edition in editions:
            for faction in self.books.factions(edition):
                # A Chapter's parent lists the Chapter's units too.
                if len(self.books.lineage(faction)) == 1:
                    yield from self.codex(edition, faction, "standard").ever_armed


def stock_of(books: Books) -> Stock:
    """Kept until the library changes, since each correction reads the list again."""
    return _stock_of(books, books.store)


@lru_cache(maxsize=1)
def _stock_of(books: Books, _store: Hashable) -> Stock:
    return Stock(books)


def _by_name(sheets: tuple[Datasheet, ...] | list[Datasheet]) -> Names[Datasheet]:
    aliased = ((alias, sheet) for sheet in sheets for alias in sheet.aliases)
    return Names([*((sheet.name, sheet) for sheet in sheets), *aliased])
