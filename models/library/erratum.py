"""A dated change to a datasheet, detachment or rule."""

from typing import Any

from models.base import Value
from models.library.keys import Source


class Change(Value, frozen=True, kw_only=True):
    """`field` is a dotted path, such as "profiles.Wych.InSv". None is a value that is absent."""

    field: str
    old: Any = None
    new: Any = None


class Erratum(Value, frozen=True, kw_only=True):
    """With no `changes`, it records a change of wording that alters no value of ours."""

    # The key and the name of what it changes.
    target: str
    name: str
    summary: str
    source: Source
    changes: tuple[Change, ...] = ()
    # The game did not change: a data source had it wrong.
    correction: bool = False
    # Only a rule's price or name changed, so its wording stands.
    same_wording: bool = False
    # The player's own. Its changes have a label, such as "Chainblade: AP", for their `field`.
    own: bool = False
