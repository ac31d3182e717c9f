"""What a player has scored, and the cards that they play."""

from typing import Literal

from models.base import Value
from models.score.mission import Approach, Card

# "other" is an entry or a correction outside every cap.
AwardKind = Literal["primary", "secondary", "painted", "other"]
# "swapped" and "redrawn" cards are discarded and "returned" ones go back to the deck; for each of
# the three another card is drawn.
Fate = Literal["held", "scored", "discarded", "swapped", "redrawn", "returned"]


class Claim(Value, frozen=True, kw_only=True):
    """The line of a mission card that an award is for, the moment that it is for, and how many."""

    line: int
    moment: int
    count: int = 1


class Award(Value, frozen=True, kw_only=True):
    """`vp` is what was claimed; the caps are applied when the awards are added up."""

    round: int
    kind: AwardKind
    vp: int
    card: str = ""
    claim: Claim | None = None
    # Its card is a Fixed secondary, which has a cap of its own.
    fixed: bool = False
    # The cap per round leaves it alone.
    end_of_battle: bool = False


class Drawn(Value, frozen=True, kw_only=True):
    """A Tactical card, from the moment at which it was drawn to that at which it left the hand."""

    card: str
    moment: int
    fate: Fate = "held"
    left: int | None = None


class Named(Value, frozen=True, kw_only=True):
    """The ids of the units, or the names of the objectives, singled out for a card."""

    card: str
    moment: int
    names: tuple[str, ...]


class Score(Value, frozen=True, kw_only=True):
    awards: tuple[Award, ...] = ()
    disposition: str = ""
    primary: Card | None = None
    approach: Approach | None = None
    # The two Fixed cards, or the whole Tactical deck.
    secondaries: tuple[Card, ...] = ()
    drawn: tuple[Drawn, ...] = ()
    named: tuple[Named, ...] = ()
    # What the player waved away: a moment, and a card's name or the kind of thing that was due.
    skipped: tuple[tuple[int, str], ...] = ()

    @property
    def hand(self) -> tuple[str, ...]:
        return tuple(drawn.card for drawn in self.drawn if drawn.fate == "held")

    @property
    def painted(self) -> bool:
        return any(award.kind == "painted" for award in self.awards)
