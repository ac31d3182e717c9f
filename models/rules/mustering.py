"""What a rule says about who may be in an army, and who may ride in a Transport."""

from typing import Annotated, Literal

from msgspec import field

from models.base import Value
from models.rules.condition import BattleSize
from models.rules.names import Names
from models.rules.terms import Terms


class ListLimit(Value, frozen=True, kw_only=True):
    """It is about the units that match; for an ability or enhancement, those that have it."""

    terms: Terms = field(default=(), name="is")
    # It holds only in an army of one of these factions, which takes the rule's own as allies.
    armies: tuple[str, ...] = ()
    barred: bool = False
    # The most that they may cost together.
    points: dict[BattleSize, int] = {}
    # The most units of them.
    units: dict[BattleSize, int] = {}
    # The fewest units of them.
    at_least: int = 0
    # The army cannot have both them and units that match these.
    not_with: Terms = ()
    warlord: Literal["must", "never"] | None = None
    enhancements: bool = True
    # Of those with each of these keywords, at least half must be Battleline.
    half_battleline: Annotated[tuple[str, ...], Names.TERM] = ()
    # This many may become Characters, to take an enhancement or be the warlord.
    characters: int = 0
    # The name of an ability or enhancement that they must have.
    needs: Annotated[str, Names.ABILITY_OR_ENHANCEMENT] = ""
    # The name of a rule whose limits no longer hold.
    lifts: Annotated[str, Names.RULE] = ""


class Capacity(Value, frozen=True, kw_only=True):
    """Room in a Transport for the models that match."""

    terms: Annotated[Terms, Names.MODEL_TERM] = field(default=(), name="is")
    places: int
    wounds_at_most: int | None = None
    # A model with one of these keywords takes two places.
    double: Annotated[Terms, Names.MODEL_TERM] = ()
    # The places that a model of more than 1 Wound takes.
    multi_wound: int = 1
    # While it is in use, the Transport's other room cannot be.
    alone: bool = False
    # Nobody embarks once the Transport has arrived.
    one_way: bool = False
