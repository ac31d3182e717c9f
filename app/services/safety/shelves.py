"""Every shelf of the player's file, and the type of what is on it. Both are part of its format."""

from typing import Any

from app.services.reference.bookmarks import Bookmark, PrivateNote
from models.army import Army
from models.battle.plan import SavedPlan
from models.library.own_erratum import OwnErratum
from models.rules.taught import TaughtRule

SHELVES: dict[str, Any] = {
    "armies": Army,
    "bookmarks": Bookmark,
    "effects": TaughtRule,
    "errata": OwnErratum,
    "list corrections": str,
    "notes": PrivateNote,
    "plans": SavedPlan,
}
