"""The player's own errata, as they are kept in the player's file and shared with a club."""

from models.base import Value
from models.library.datasheet import Datasheet
from models.library.keys import Source
from models.library.values import Place, Plain

# A datasheet's abilities, by name.
ABILITIES = Place(field="abilities")


class OwnValue(Value, frozen=True, kw_only=True):
    place: Place
    value: Plain


class OwnErratum(Value, frozen=True, kw_only=True):
    """All that the player has changed in one datasheet, detachment, rule or article."""

    # Its key, and a name to show should the key stop resolving.
    target: str
    name: str
    date: str
    note: str = ""
    # A whole datasheet, which takes the place of any other with its key.
    datasheet: Datasheet | None = None
    values: tuple[OwnValue, ...] = ()
    # By the part that it replaces: "" for a rule; a heading or an ability for a datasheet.
    wording: dict[str, str] = {}

    # A reworded rule counts again, as long as its wording is of this date or earlier.
    reinstated: str = ""

    @property
    def source(self) -> Source:
        return Source(name="Your erratum", date=self.date)
