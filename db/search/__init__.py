"""Finding anything in the library by name, number or wording."""

from db.search.hit import (
    MISSION_KINDS,
    Hit,
    changes_hit,
    faction_key,
    hit_of,
    keyword_key,
    mission_hit,
    weapon_key,
)
from db.search.searcher import LONGEST_SEARCH, Searcher

__all__ = [
    "LONGEST_SEARCH",
    "MISSION_KINDS",
    "Hit",
    "Searcher",
    "changes_hit",
    "faction_key",
    "hit_of",
    "keyword_key",
    "mission_hit",
    "weapon_key",
]
