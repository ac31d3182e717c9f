"""One thing that a search can find."""

from db.library.contents import kind_of, owner_of
from models.attack.scenario import Edition
from models.base import Value
from models.library.datasheet import Datasheet, Detachment
from models.library.keys import Mode, make_key
from models.library.wording import Article
from models.rules.rule import Rule

MISSION_KINDS = (
    "primary mission",
    "secondary mission",
    "force disposition",
    "twist",
    "deployment",
    "layout",
)


class Hit(Value, frozen=True, kw_only=True):
    # What to open. One of the library's dated errata opens what it changes.
    key: str
    # "faction", "datasheet", "weapon", "detachment", a kind of rule, "erratum", "faq", "changes"
    # or one of MISSION_KINDS.
    kind: str
    name: str
    edition: Edition
    mode: Mode = "standard"
    faction: str = ""
    # Its datasheet, detachment or book.
    owner: str = ""
    number: str = ""
    # Which of the errata on `key` it is, from 0.
    erratum: int | None = None
    # It has something like the words typed, but not those words.
    guessed: bool = False
    # "Legends" or "Withdrawn".
    standing: str = ""
    # How many more datasheets or detachments have the rule, of those that were found.
    copies: int = 0
    # What a question asked about it, such as "leaders"; for changes, the date to start from.
    asked: str = ""

    @property
    def address(self) -> str:
        """Its key, with what was asked."""
        return f"{self.key}#{self.asked}" if self.asked else self.key


def hit_of(thing: Datasheet | Detachment | Rule | Article) -> Hit:
    if isinstance(thing, Article):
        return Hit(
            key=thing.key,
            kind=thing.kind,
            name=thing.name,
            edition=thing.edition,
            owner=thing.section,
            number=thing.number,
        )
    legends = isinstance(thing, Datasheet) and thing.legends
    return Hit(
        key=thing.key,
        kind=kind_of(thing),
        name=thing.name,
        edition=thing.edition,
        mode=thing.mode,
        faction=thing.faction,
        owner=owner_of(thing),
        number=thing.number if isinstance(thing, Rule) else "",
        standing="Withdrawn" if thing.withdrawn else "Legends" if legends else "",
    )


def mission_hit(edition: Edition, kind: str, name: str, owner: str = "") -> Hit:
    key = make_key(edition, "standard", "", "", kind, name)
    return Hit(key=key, kind=kind, name=name, edition=edition, owner=owner)


def changes_hit(edition: Edition, faction: str) -> Hit:
    """With no faction, those of the player's own armies."""
    key = make_key(edition, "standard", faction, "", "changes", "what changed")
    name = f"What changed for {faction or 'my armies'}"
    return Hit(key=key, kind="changes", name=name, edition=edition, faction=faction)


def faction_key(edition: Edition, faction: str) -> str:
    return make_key(edition, "standard", faction, "", "faction", faction)


def keyword_key(sheet: Datasheet, keyword: str) -> str:
    return make_key(sheet.edition, sheet.mode, sheet.faction, "", "keyword", keyword)


def weapon_key(sheet: Datasheet, weapon: str) -> str:
    """A faction's weapons of one name are found, and shown, together."""
    return make_key(sheet.edition, sheet.mode, sheet.faction, "", "weapon", weapon)
