"""The rules reference, as the window and the command line both use it."""

import datetime
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from app.services.reference.changes import split_since
from app.services.reference.pages import Page, RulePage, SheetPage
from app.services.reference.reader import Reader
from db.library import Library
from db.search import Hit, Searcher, weapon_key
from models.army import Army
from models.attack.scenario import Edition
from models.battle.battle import Battle


class Reference:
    def __init__(self, library: Library, armies: Callable[[], Sequence[Army]] = tuple) -> None:
        """`armies` gives the saved ones, the latest changed first, when a page needs them."""
        self.library, self.armies = library, armies
        self._searcher = Searcher(library.store)
        reader = Reader(library, armies)
        self.page, self.terms, self.missions = reader.page, reader.terms, reader.missions

    def find(
        self, text: str, edition: Edition | None, battle: Battle | None = None, limit: int = 50
    ) -> tuple[Hit, ...]:
        """Best first; of those that match alike, the battle's own."""
        words, since = split_since(text, datetime.date.today())
        hits = self._searcher.find(words, edition, in_play(battle), limit)
        return tuple(replace(hit, asked=since) if hit.kind == "changes" else hit for hit in hits)

    def contents(self, edition: Edition, battle: Battle | None) -> list[Hit]:
        """What there is to read before anything is typed: the battle's, then the core rules."""
        hits: list[Hit] = []
        if battle and battle.edition == edition:
            rules = [battle.rules[key] for side in battle.sides for key in side.rules]
            keys = [*battle.datasheets, *dict.fromkeys(rule.key for rule in rules if rule.faction)]
            known = self._searcher.hits(keys)
            hits += [known[key] for key in keys if key in known]
        return [*hits, *self._searcher.core_rules(edition)]

    def resolve(self, keys: Iterable[str]) -> dict[str, Hit]:
        """What each key stands for today. Those that stand for nothing are left out."""
        keys = list(keys)
        found = self._searcher.hits(keys)
        pages = ((key, self.page(key)) for key in keys if key not in found)
        return found | {key: page.hit for key, page in pages if page}


def in_play(battle: Battle | None) -> set[str]:
    if battle is None:
        return set()
    sheets = battle.datasheets.values()
    weapons = (weapon_key(sheet, weapon.name) for sheet in sheets for weapon in sheet.weapons)
    return {*battle.rules, *battle.datasheets, *weapons}


def differs_in(battle: Battle | None, page: Page) -> bool:
    """Whether the battle's own copy plays otherwise than the library's."""
    if battle and isinstance(page, SheetPage) and (sheet := battle.datasheets.get(page.hit.key)):
        return (sheet.profiles, sheet.weapons) != (page.sheet.profiles, page.sheet.weapons)
    if battle and isinstance(page, RulePage) and page.rule:
        now, copy = page.rule, battle.rules.get(page.rule.key)
        words = {"summary": now.summary, "source": now.source, "reworded": now.reworded}
        return copy is not None and not copy.taught and replace(copy, **words) != now
    return False
