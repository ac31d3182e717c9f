"""What the reference shows of each thing, whether on a card or at the command line."""

from dataclasses import dataclass, field
from typing import NamedTuple

from db.search import Hit
from models.board.layout import Layout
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
    # By stat line and field, the source of each stat that is not the datasheet's own.
    restated: dict[tuple[str, str], Source] = field(default_factory=dict)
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


@dataclass(frozen=True, kw_only=True)
class FactionPage(Page):
    army_rules: tuple[RulePage, ...]


class Scoring(NamedTuple):
    """One way in which a mission scores, in words."""

    worth: str
    text: str
    when: str


@dataclass(frozen=True, kw_only=True)
class MissionPage(Page):
    """A mission card, a Force Disposition, a twist, a deployment or a layout."""

    # Under a heading such as "Fixed", or none.
    scorings: tuple[tuple[str, tuple[Scoring, ...]], ...] = ()
    notes: tuple[str, ...] = ()
    # Each to be drawn, with the key of its own page.
    layouts: tuple[tuple[Layout, str], ...] = ()


class Change(NamedTuple):
    # What changed, with its datasheet or detachment.
    title: str
    erratum: Erratum


@dataclass(frozen=True)
class Changes:
    """Those of one update, or of one army."""

    title: str
    changes: tuple[Change, ...]
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class ChangesPage(Page):
    # ISO dates: the first that is shown, or ""; and those of every update, newest first.
    since: str
    dates: tuple[str, ...]
    groups: tuple[Changes, ...]
    # Why there is nothing, or not everything, to show.
    note: str = ""
