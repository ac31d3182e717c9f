"""Effects that a player gives to a unit, or to a rule that no pack describes."""

from models.base import Value
from models.rules.effect import Effect, Until


class TaughtRule(Value, frozen=True, kw_only=True):
    """What a player says that a rule does. It is stored, by the rule's key."""

    # Each is given in words by its `note`.
    effects: tuple[Effect, ...]
    # None for a rule that always applies.
    until: Until | None = None
