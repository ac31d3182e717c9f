"""The player's bookmarks and private notes. Both outlive whatever they are on."""

from collections import defaultdict

from msgspec import Struct

from app.services.reference.search import Reference
from app.services.reference.wording import whereabouts
from db.player import PlayerFile, Shelf
from db.search import Hit
from models.base import Value
from models.text import check_note


class Bookmark(Value, frozen=True, kw_only=True):
    """Stored under a key of the library, with what to show should that stop resolving."""

    name: str
    place: str = ""


class PrivateNote(Value, frozen=True, kw_only=True):
    """Stored as a bookmark is."""

    name: str
    place: str = ""
    text: str


class Mark(Struct, frozen=True, kw_only=True):
    """All that the player has put on one page."""

    key: str
    name: str
    place: str
    bookmarked: bool = False
    note: str = ""
    # The library no longer has it.
    lost: bool = False


def unmarked(hit: Hit) -> Mark:
    return Mark(key=hit.key, name=hit.name, place=whereabouts(hit))


class Marks:
    def __init__(self, file: PlayerFile, reference: Reference) -> None:
        self._bookmarks = Shelf(file, "bookmarks", Bookmark)
        self._notes = Shelf(file, "notes", PrivateNote)
        self._reference = reference
        self._seen_notes: dict[str, PrivateNote] = {}
        # By the key that it is stored under: what that is today, or None.
        self._today: dict[str, Hit | None] = {}

    def all(self) -> dict[str, Mark]:
        """By the key that each page has today. Bookmarks first, and the latest of each first."""
        bookmarks, notes = self._bookmarks.all(), self._notes.all()
        self._seen_notes = notes
        stored: dict[str, Bookmark | PrivateNote] = {**bookmarks, **notes}
        if new := [key for key in stored if key not in self._today]:
            self._today |= dict.fromkeys(new) | self._reference.resolve(new)
        pages: dict[str, list[str]] = defaultdict(list)
        for key in stored:
            pages[hit.key if (hit := self._today[key]) else key].append(key)
        marks = {}
        for key, keys in pages.items():
            hit, kept = self._today[keys[0]], stored[keys[0]]
            marks[key] = Mark(
                key=key,
                name=hit.name if hit else kept.name,
                place=whereabouts(hit) if hit else kept.place,
                bookmarked=any(each in bookmarks for each in keys),
                note="\n".join(notes[each].text for each in keys if each in notes),
                lost=hit is None,
            )
        return marks

    def bookmark(self, mark: Mark, wanted: bool) -> None:
        kept = Bookmark(name=mark.name, place=mark.place) if wanted else None
        self._bookmarks.change({**dict.fromkeys(self._keys_of(mark.key)), mark.key: kept})

    def write(self, mark: Mark, text: str) -> None:
        """A blank note is removed. It is refused if the note has changed since `all` was read."""
        check_note(text)
        kept = PrivateNote(name=mark.name, place=mark.place, text=text) if text.strip() else None
        keys = self._keys_of(mark.key)
        seen = {key: self._seen_notes.get(key) for key in keys}
        self._notes.change({**dict.fromkeys(keys), mark.key: kept}, seen)
        self._seen_notes = {k: n for k, n in self._seen_notes.items() if k not in keys}
        self._seen_notes |= {mark.key: kept} if kept else {}

    def _keys_of(self, key: str) -> list[str]:
        """Itself, then its former keys."""
        former = (old for old, hit in self._today.items() if hit and hit.key == key)
        return list(dict.fromkeys([key, *former]))
