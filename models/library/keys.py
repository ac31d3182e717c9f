"""Our own names for datasheets and rules. They outlive any source's ids."""

import datetime
from functools import lru_cache
from typing import Literal

from models.base import InputError, Value
from models.names import fold

Mode = Literal["standard", "combat patrol", "boarding actions"]


@lru_cache(maxsize=16384)
def make_key(edition: int, mode: Mode, faction: str, owner: str, kind: str, name: str) -> str:
    """`owner` is the datasheet or detachment that a rule belongs to, or ""."""
    return "/".join((str(edition), mode, fold(faction), fold(owner), kind, fold(name)))


class Source(Value, frozen=True, kw_only=True):
    """Where a value came from, and when (ISO date)."""

    name: str = ""
    date: str = ""
    approximate: bool = False


def check_date(text: str) -> None:
    """Dates are compared as text, which is right only in this one form."""
    try:
        valid = datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        valid = False
    if not valid:
        raise InputError(f'"{text}" is not a date written as 2026-09-01')
