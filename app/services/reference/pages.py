"""What the reference shows of each thing, whether on a card or at the command line."""

from dataclasses import dataclass, field

from db.search import Hit
from models.library.datasheet import Datasheet, Detachment, Weapon
from models.library.erratum import Erratum
from models.library.keys import Source
from models.library.wording import Article, Wording
from models.rules.rule import Rule

# Keys by name. What the library lacks has "".
Names = dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Page:
    hit: Hit
    source: Source = field(default_factory=Source)
    # Ours and the player's, oldest first.
    errata: tuple[Erratum, ...] = ()
    # The official errata and the answers that bear on it.
    articles: tuple[Article, ...] = ()
    # Other pages, under headings.
    related: tuple[tuple[str, Names], ...] = ()


@dataclass(frozen=True, kw_only=True)
class RulePage(Page):
    """A rule, an article, or a core rule that is both."""

    rule: Rule | None = None
    # In our own words; empty if we have none.
    summary: str = ""
    wording: Wording | None = None

    @property
    def wording_leads(self) -> bool:
        """Our summary comes first, unless we have none or the wording has moved on since."""
        if not self.wording or not self.summary:
            return bool(self.wording)
        if self.rule and self.rule.key == self.hit.key:
            return bool(self.rule.reworded)
        return not self.wording.superseded and self.wording.source.date > self.source.date


@dataclass(frozen=True)
class Stratagems:
    """Those of one detachment, or the core ones, that a unit may use."""

    title: str
    key: str
    rules: tuple[Rule, ...]
    # No pack says whom these can target.
    unsure: tuple[Rule, ...]


@dataclass(frozen=True, kw_only=True)
class SheetPage(Page):
    sheet: Datasheet
    abilities: tuple[RulePage, ...] = ()
    army_rules: tuple[RulePage, ...] = ()
    wordings: tuple[Wording, ...] = ()
    # Of its numbers; newest first.
    sources: tuple[Source, ...] = ()
    stratagems: tuple[Stratagems, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DetachmentPage(Page):
    detachment: Detachment
    rules: tuple[RulePage, ...]
    wordings: tuple[Wording, ...] = ()


@dataclass(frozen=True, kw_only=True)
class WeaponPage(Page):
    # Each version of the weapon, with the datasheets that have it.
    versions: tuple[tuple[Weapon, Names], ...]
    # The core rules of its abilities.
    abilities: tuple[RulePage, ...]
