"""A unit in a battle. A leader and its bodyguard are parts of one unit."""

from operator import attrgetter

from models.base import Value
from models.rules.outcome import Location

_WOUNDS = attrgetter("wounds")


class Part(Value, frozen=True, kw_only=True):
    """One datasheet's share of a unit."""

    datasheet: str
    name: str
    # It is a Leader or Support that joined the unit.
    joined: bool = False
    enhancement: str = ""
    warlord: bool = False
    points: int | None = None


class Model(Value, frozen=True, kw_only=True):
    name: str
    part: int = 0
    profile: str = ""
    weapons: tuple[str, ...] = ()
    wargear: tuple[str, ...] = ()
    # Wounds remaining; a destroyed model stays in the unit with none, so that it can return.
    wounds: int
    # Added to the W of its stat line by a rule such as an enhancement.
    extra_wounds: int = 0
    # A rule added it during the battle, so it is no part of the starting strength.
    added: bool = False
    # One Shot weapons that it has fired.
    spent: tuple[str, ...] = ()
    # Keys of the rules for one model of a unit that were last used on this one.
    picked_by: tuple[str, ...] = ()


class Unit(Value, frozen=True, kw_only=True):
    id: str
    side: int
    name: str
    parts: tuple[Part, ...]
    models: tuple[Model, ...]
    # Each state with the last moment at which it holds.
    states: dict[str, int] = {}
    location: Location = "battlefield"
    # The id of the Transport that it is in, if the player named one.
    transport: str = ""
    # The one that it was last in.
    left: str = ""
    # It began in reserves and has not come on yet.
    yet_to_arrive: bool = False
    objective: str = ""
    # The index of the model that the player will give up next, in place of the usual one.
    next_casualty: int | None = None
    # The id of the unit from which it was split.
    split_from: str = ""

    @property
    def living(self) -> tuple[Model, ...]:
        return tuple([model for model in self.models if model.wounds])

    @property
    def living_parts(self) -> set[int]:
        return {model.part for model in self.models if model.wounds}

    @property
    def destroyed(self) -> bool:
        return not any(map(_WOUNDS, self.models))
