"""What a data set says, in one form for both formats, before it is matched with the library."""

from msgspec import Struct

from models.base import InputError, Value
from models.library.datasheet import Datasheet, Detachment, Faction
from models.library.wording import Article, Wording
from models.names import fold
from models.rules.rule import Rule

DATACARDS = "Game Datacards"
WAHAPEDIA = "Wahapedia"

_FACTION_NAMES = {
    "asuryani": "Aeldari",
    "heretic astartes": "Chaos Space Marines",
    "imperial agents": "Agents of the Imperium",
    "legiones daemonica": "Chaos Daemons",
    "space marines": "Adeptus Astartes",
}


class UndatedError(InputError):
    """The files do not say when they were made, so the player must."""


def faction_name(name: str) -> str:
    """The formats differ on whether a faction goes by its book or its keyword."""
    return _FACTION_NAMES.get(fold(name), name.strip())


class Ability(Value, frozen=True, kw_only=True):
    name: str
    wording: Wording | None = None
    # Printed on the datasheet, but no rule of its own in a battle, such as who must be Warlord.
    aside: bool = False


class SheetRecord(Value, frozen=True, kw_only=True):
    sheet: Datasheet
    abilities: tuple[Ability, ...] = ()
    parts: tuple[Wording, ...] = ()


class DetachmentRecord(Value, frozen=True, kw_only=True):
    detachment: Detachment
    # One Chapter's own price for its parent's detachment.
    variant: bool = False


class RuleRecord(Value, frozen=True, kw_only=True):
    rule: Rule
    wording: Wording | None = None


class ArticleRecord(Value, frozen=True, kw_only=True):
    article: Article
    # The kind and name of each thing that it is about, and their faction if that is known.
    subjects: tuple[tuple[str, str], ...] = ()
    faction: str = ""


class DataSet(Struct, kw_only=True):
    factions: list[Faction] = []
    sheets: list[SheetRecord] = []
    detachments: list[DetachmentRecord] = []
    rules: list[RuleRecord] = []
    articles: list[ArticleRecord] = []
    # English names, by their folded names in other languages.
    translations: dict[str, str] = {}
    # What could not be read and was left out, each with its file and place.
    notes: list[str] = []

    def described(self) -> list[Datasheet | Detachment | Rule | Article]:
        return [
            *(each.sheet for each in self.sheets),
            *(each.detachment for each in self.detachments),
            *(each.rule for each in self.rules),
            *(each.article for each in self.articles),
        ]
