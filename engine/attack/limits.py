"""Counting work, and refusing a calculation far larger than any that two legal armies can make.

Work is counted, not timed, so that an attack is answered or refused alike on every computer. Its
unit is roughly a nanosecond of a laptop's. Each large loop pays for all of itself before it starts.
"""

from contextvars import ContextVar

from models.base import InputError

MOST_STATES = 20_000
ONE_SECOND = 1e9
MOST_WORK = 20 * ONE_SECOND
_MOST_CELLS = 60_000_000


class Allowance:
    """While it is entered, it pays for the work that its thread does."""

    def __init__(self, most: float = MOST_WORK) -> None:
        self.most, self.spent = most, 0.0

    def __enter__(self) -> "Allowance":
        self._token = _paying.set(self)
        return self

    def __exit__(self, *_error: object) -> None:
        _paying.reset(self._token)


_paying: ContextVar[Allowance | None] = ContextVar("paying", default=None)


def too_large() -> InputError:
    return InputError(
        "too large to work out exactly: use fewer attacks or models, or fewer of Precision, "
        "single re-rolls and bonuses on criticals at once"
    )


def check_cells(cells: int) -> None:
    """Call before making an array of this many numbers."""
    if cells > _MOST_CELLS:
        raise too_large()


def check_work(work: float) -> None:
    """Call before work whose result is cached, and which so cannot be paid for where it is done."""
    if work > MOST_WORK / 2:
        raise too_large()


def pay(work: float) -> None:
    if allowance := _paying.get():
        allowance.spent += work
        if allowance.spent > allowance.most:
            raise too_large()
