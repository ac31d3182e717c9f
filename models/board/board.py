"""A battle's positions. Names and defaults here are part of the stored format."""

from models.base import Value


class Board(Value, frozen=True, kw_only=True):
    """In inches."""

    width: float = 60
    depth: float = 44
