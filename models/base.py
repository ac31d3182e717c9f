"""What every value and every refusal in Tallyman is built on."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec


class Value(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True
):
    """An immutable value that refuses unknown fields and leaves defaults out when written."""


class InputError(Exception):
    """Bad input. The message is one line for the player that names the place and the cause."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """The message of an InputError from the block gains `place` in front."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


@contextmanager
def noting(problems: list[str], place: str) -> Iterator[None]:
    """One bad entry is noted and left out; it does not take the rest with it."""
    try:
        yield
    except InputError as error:
        problems.append(f"{place}: {error}")
