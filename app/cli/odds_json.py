"""Odds as JSON. These fields are a promise to programs: add to them, never change them."""

import json
from typing import Any

import msgspec

from models.attack.odds import Losses, Odds

_LOSSES = (
    "damage",
    "slain",
    "destroyed",
    "mean_damage",
    "mean_slain",
    "likely_damage",
    "likely_slain",
)
_NOTES = ("assumed", "rulings", "left_out", "not_counted")


def result(odds: Odds) -> dict[str, Any]:
    value = _losses(odds)
    value["attacker"] = odds.attacker and _losses(odds.attacker)
    return value | {field: getattr(odds, field) for field in _NOTES}


def text(value: object) -> str:
    """ASCII, so that it survives a console or pipe in any encoding."""
    # msgspec writes floats ten times faster than json, but cannot escape.
    encoded = msgspec.json.encode(value).decode()
    if encoded.isascii():
        return encoded
    return encoded.translate({ord(c): json.dumps(c)[1:-1] for c in set(encoded) if not c.isascii()})


def _losses(losses: Losses) -> dict[str, Any]:
    return {field: getattr(losses, field) for field in _LOSSES}
