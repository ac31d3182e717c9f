"""Mission cards: what scores, how much and when. A battle keeps its own copy of them."""

from typing import Literal

from models.base import Value
from models.battle.moment import ROUNDS
from models.rules.effect import Effect

Approach = Literal["fixed", "tactical"]
# Each is the end of that period. "Command phase" is the player's own.
ScoredAt = Literal["Command phase", "own turn", "opponent's turn", "either turn", "battle"]

# What a battle can count for a card. Objectives are those that the player holds.
Count = Literal[
    "objectives",
    "objectives but own home",
    "objectives but own home, holding it",
    "objectives but either home",
    "objectives in enemy territory",
    "objectives taken",
    "central objectives",
    "own home",
    "enemy home",
    "enemy home or every expansion",
    "central and expansion",
    "lead in objectives",
    "named objective",
    "units killed",
    "units killed on objectives",
    "lead in kills",
    "large units killed",
    "large models killed",
    "characters killed",
    "tough characters killed",
    "characters killed, or all",
    "named unit",
    "named enemies gone",
]


class Line(Value, frozen=True, kw_only=True):
    """One way in which a card scores."""

    text: str
    vp: int
    at: ScoredAt = "own turn"
    first_round: int = 1
    last_round: int = ROUNDS
    # It also scores as the last round ends, for the player with no enemy turn left to wait for.
    or_at_the_end: bool = False
    # `vp` is paid for each thing counted, up to `most` VP in all.
    each: bool = False
    most: int | None = None
    # Lines of one tier list exclude each other.
    tiers: str = ""
    # It adds to the line above it, and needs that one.
    bonus: bool = False
    only: Approach | None = None
    # What decides it, where the battle can tell, and how many of that it takes.
    counts: Count | None = None
    at_least: int = 1

    def worth(self, count: int) -> int:
        vp = self.vp * (count if self.each else min(count, 1))
        return vp if self.most is None else min(vp, self.most)


class Redraw(Value, frozen=True, kw_only=True):
    """When a Tactical card that has just been drawn is exchanged for free."""

    text: str
    last_round: int = ROUNDS
    while_holding: str = ""
    # Otherwise it is discarded.
    back_to_deck: bool = False
    compulsory: bool = False


class Naming(Value, frozen=True, kw_only=True):
    """What a card has its player single out."""

    # What they are then called, such as "Beacon".
    label: str
    of: Literal["units", "enemies", "objectives"]
    most: int = 1
    # They are named afresh as each of the player's turns starts.
    each_turn: bool = False


class Card(Value, frozen=True, kw_only=True):
    name: str
    lines: tuple[Line, ...]
    # What the player has to do at the table for it: its action, or a choice.
    note: str = ""
    redraw: Redraw | None = None
    names: Naming | None = None

    @property
    def can_be_fixed(self) -> bool:
        return any(line.only == "fixed" for line in self.lines)


class Twist(Value, frozen=True, kw_only=True):
    name: str
    summary: str
    # Both armies have these.
    effects: tuple[Effect, ...] = ()
    # The players exchange their primaries.
    exchanges: bool = False
    # Both play the same one of these primaries, by name.
    shared_primaries: tuple[str, ...] = ()


class Mission(Value, frozen=True, kw_only=True):
    """What both players share, by name. Each one's own cards are in their `Score`."""

    layout: str = ""
    deployment: str = ""
    twist: str = ""
    defender: Literal[0, 1] = 0


class Missions(Value, frozen=True, kw_only=True):
    """An edition's mission deck. It is empty where Tallyman has only plain entry."""

    # By a player's own Force Disposition, then by the opponent's.
    primaries: dict[str, dict[str, Card]] = {}
    secondaries: tuple[Card, ...] = ()
    twists: tuple[Twist, ...] = ()

    @property
    def dispositions(self) -> tuple[str, ...]:
        return tuple(self.primaries)

    @property
    def fixed(self) -> tuple[Card, ...]:
        return tuple(card for card in self.secondaries if card.can_be_fixed)
