"""What a player can do to the score. Cards drawn in the app arrive here already drawn."""

from models.battle.actions import ScoreAction
from models.board.layout import Site
from models.score.mission import Approach, Card, Mission, Twist
from models.score.score import Award


class AddAward(ScoreAction, frozen=True):
    side: int
    award: Award


class RemoveAward(ScoreAction, frozen=True):
    """`index` is its place in `Score.awards`."""

    side: int
    index: int


class SetTotal(ScoreAction, frozen=True):
    """Overwrites a side's VP, whatever the caps."""

    side: int
    vp: int


class SetPainted(ScoreAction, frozen=True):
    side: int
    painted: bool


class ChoosePrimaries(ScoreAction, frozen=True):
    """Both sides at once, since each side's primary depends on the other's disposition."""

    dispositions: tuple[str, str] = ("", "")
    cards: tuple[Card | None, Card | None] = (None, None)


class ChooseMission(ScoreAction, frozen=True):
    """`twist` is the one that `mission` names. Any `sites` become the objectives."""

    mission: Mission
    twist: Twist | None = None
    sites: tuple[Site, ...] = ()


class NameForCard(ScoreAction, frozen=True):
    """Replaces what was named for that card this turn."""

    side: int
    card: str
    names: tuple[str, ...]


class ChooseSecondaries(ScoreAction, frozen=True):
    """`cards` are the Fixed cards, or the Tactical deck. No approach leaves plain entry."""

    side: int
    approach: Approach | None = None
    cards: tuple[Card, ...] = ()


class ScoreLine(ScoreAction, frozen=True):
    """Confirms a line of a card, in place of any earlier answer. A count of 0 takes it back."""

    side: int
    card: str
    line: int
    count: int = 1
    # The earlier moment that a late entry is for.
    moment: int | None = None


class SkipScoring(ScoreAction, frozen=True):
    """These, as `Score.skipped` names them, are no longer due."""

    side: int
    what: tuple[tuple[int, str], ...]


class DrawCards(ScoreAction, frozen=True):
    side: int
    cards: tuple[str, ...]


class DiscardCard(ScoreAction, frozen=True):
    """The first discard at the end of a player's own turn gives 1 CP."""

    side: int
    card: str


class SwapCard(ScoreAction, frozen=True):
    """Once per battle, for 1 CP: discards it, and another draw is due."""

    side: int
    card: str


class RedrawCard(ScoreAction, frozen=True):
    """The free exchange that some cards allow when drawn: another draw is due."""

    side: int
    card: str
