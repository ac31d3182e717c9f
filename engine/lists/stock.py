"""What the reader needs from the library, indexed by name and fetched only when asked for."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from engine.army.wargear import WeaponKind, kind_of
from engine.lists.dialects import FACTION_NAMES
from engine.lists.matching import Names, last_word, squeezed
from models.attack.scenario import EDITIONS, Edition
from models.library.datasheet import Datasheet, Detachment, Faction
from models.library.faction_names import OTHER_NAMES
from models.library.keys import Mode
from models.rules.rule import Rule

# A list is read against its faction in both editions, and perhaps an ally or a game mode.
_CODICES_KEPT = 5


class Books(Protocol):
    """The part of the library that a list is read against."""

    def __hash__(self) -> int: ...

    @property
    def store(self) -> Hashable:
        """A different object once the library has changed, and so the key for a cache."""

    def factions(self, edition: Edition) -> tuple[str, ...]: ...

    def faction(self, edition: Edition, name: str) -> Faction | None: ...

    def translations(self, folded: Iterable[str]) -> dict[str, str]: ...

    def datasheet(self, key: str) -> Datasheet: ...

    def lineage(self, faction: str) -> tuple[str, ...]: ...

    def datasheets(
        self,
        edition: Edition,
        faction: str,
        mode: Mode,
        withdrawn: bool,
        detachments: Iterable[str],
    ) -> tuple[Datasheet, ...]: ...

    def detachments(
        self, edition: Edition, faction: str, mode: Mode, withdrawn: bool = False
    ) -> tuple[Detachment, ...]: ...

    def enhancements(self, detachment: Detachment, withdrawn: bool = False) -> tuple[Rule, ...]: ...


class Codex:
    """One faction in one edition; empty if the library lacks it.

    `sheets` and `all_detachments` can be fielded now. By name it finds withdrawn things too.
    """

    def __init__(
        self, books: Books, edition: Edition, faction: str, mode: Mode, taken: tuple[str, ...] = ()
    ) -> None:
        """`taken` are an army's detachments, which may admit another Chapter's units."""
        self._books, self._place, self._taken = books, (edition, faction, mode), taken
        self._known = faction in books.factions(edition)

    @cached_property
    def sheets(self) -> tuple[Datasheet, ...]:
        return tuple(sheet for sheet in self._ever_fielded if not sheet.withdrawn)

    @cached_property
    def ever_armed(self) -> list[Datasheet]:
        """Each datasheet that there has been, with every weapon that it has had."""
        ordered = sorted(self._ever_fielded, key=lambda sheet: bool(sheet.withdrawn))
        return list(map(_ever_armed, ordered))

    @cached_property
    def units(self) -> Names[Datasheet]:
        sheets = self.ever_armed
        aliased = ((alias, sheet) for sheet in sheets for alias in sheet.aliases)
        return Names([*((sheet.name, sheet) for sheet in sheets), *aliased])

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
        return self._books.datasheets(*self._place, True, self._taken) if self._known else ()

    @cached_property
    def _ever_offered(self) -> tuple[Detachment, ...]:
        return self._books.detachments(*self._place, withdrawn=True) if self._known else ()


class Listing(NamedTuple):
    """What is known of a datasheet without fetching it."""

    key: str
    edition: Edition
    faction: str
    # The models in its largest size, and the names of all its models.
    most: int
    models: tuple[str, ...]


class _Index(NamedTuple):
    units: Names[Listing]
    weapons: Names[str]
    wargear: Names[str]
    # By a weapon's squeezed name, and by the last word of one: which kinds are called so.
    kinds: dict[str, set[WeaponKind]]
    nouns: dict[str, set[WeaponKind]]
    wargear_nouns: frozenset[str]


class Stock:
    """The library's factions, detachments, units and gear, by any spelling of their names.

    It keeps every name, but only the datasheets of the factions last asked for.
    """

    def __init__(self, books: Books) -> None:
        self.books = books
        self.codex = lru_cache(maxsize=_CODICES_KEPT)(self._codex)

    @cached_property
    def faction_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for n in EDITIONS for name in self.books.factions(n)))

    @cached_property
    def factions(self) -> Names[str]:
        others = (
            (other, name)
            for name in self.faction_names
            for other in (*OTHER_NAMES.get(name, ()), *FACTION_NAMES.get(name, ()))
        )
        return Names([*((name, name) for name in self.faction_names), *others])

    @cached_property
    def detachments(self) -> Names[Detachment]:
        """A Chapter's copy of its parent's is not repeated."""
        found = (
            each
            for edition in EDITIONS
            for faction in self.books.factions(edition)
            for each in self.books.detachments(edition, faction, "standard", withdrawn=True)
            if each.faction == faction
        )
        return Names((each.name, each) for each in found)

    @property
    def units(self) -> Names[Listing]:
        """Of every edition."""
        return self._index.units

    @property
    def weapons(self) -> Names[str]:
        """Those of every datasheet. They tell a weapon from a model in a unit that has none."""
        return self._index.weapons

    @property
    def wargear(self) -> Names[str]:
        return self._index.wargear

    def is_unit(self, name: str) -> bool:
        return name in self.units

    def namesakes(self, edition: Edition, name: str) -> list[Datasheet]:
        """Every faction's datasheet of this name, with every weapon that it has had."""
        keys = dict.fromkeys(each.key for each in self.units.every(name) if each.edition == edition)
        return [_ever_armed(self.books.datasheet(key)) for key in keys]

    def sounds_like_a_weapon(self, name: str) -> bool:
        """Whether its last word, such as "cannon", is one that only weapons have."""
        noun = last_word(name)
        return noun in self._index.nouns and noun not in self._index.wargear_nouns

    def sounds_like_wargear(self, name: str) -> bool:
        """Whether its last word, such as "shield", is that of some wargear."""
        return last_word(name) in self._index.wargear_nouns

    def weapon_kind(self, name: str) -> WeaponKind | None:
        """That of every weapon of this name, or else of every weapon with its last word."""
        index, noun = self._index, last_word(name)
        kinds = index.kinds.get(squeezed(name)) or index.nouns.get(noun, set())
        return next(iter(kinds)) if len(kinds) == 1 else None

    def _codex(
        self, edition: Edition, faction: str, mode: Mode, taken: tuple[str, ...] = (), /
    ) -> Codex:
        return Codex(self.books, edition, faction, mode, taken)

    @cached_property
    def _index(self) -> _Index:
        units: list[tuple[str, Listing]] = []
        aliased: list[tuple[str, Listing]] = []
        weapons: dict[str, str] = {}
        wargear: dict[str, str] = {}
        kinds: dict[str, set[WeaponKind]] = {}
        nouns: dict[str, set[WeaponKind]] = {}
        for sheet in self._every_sheet():
            models = tuple({row.name: None for size in sheet.sizes for row in size.models})
            listing = Listing(
                sheet.key, sheet.edition, sheet.faction, sheet.sizes[-1].count, models
            )
            units.append((sheet.name, listing))
            aliased += ((alias, listing) for alias in sheet.aliases)
            wargear.update((name, name) for name in sheet.wargear)
            for weapon in sheet.weapons:
                name = weapons.setdefault(weapon.name, weapon.name)
                kinds.setdefault(squeezed(name), set()).add(kind_of(weapon))
                nouns.setdefault(last_word(name), set()).add(kind_of(weapon))
        wargear_nouns = frozenset(filter(None, map(last_word, wargear)))
        names = Names([*units, *aliased]), Names(weapons.items()), Names(wargear.items())
        return _Index(*names, kinds, nouns, wargear_nouns)

    def _every_sheet(self) -> Iterator[Datasheet]:
        for edition in EDITIONS:
            for faction in self.books.factions(edition):
                # A Chapter's parent lists the Chapter's units too.
                if len(self.books.lineage(faction)) == 1:
                    yield from Codex(self.books, edition, faction, "standard").ever_armed


def stock_of(books: Books) -> Stock:
    """Kept until the library changes, since each correction reads the list again."""
    return _stock_of(books, books.store)


@lru_cache(maxsize=1)
def _stock_of(books: Books, _store: Hashable) -> Stock:
    return Stock(books)


def _ever_armed(sheet: Datasheet) -> Datasheet:
    return replace(sheet, weapons=(*sheet.weapons, *sheet.withdrawn_weapons))
