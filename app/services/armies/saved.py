"""The player's saved armies, and the corrections that they made to lists."""

from uuid import uuid4

from msgspec.structs import replace

from app.services.armies.muster import field_army
from db.library import Library
from db.player import PlayerFile, Shelf
from engine.army.edits import printed_from
from engine.lists.export import list_text
from engine.lists.reader import Reading, read_list
from models.army import Army
from models.attack.scenario import Edition
from models.phrases import numbered_apart


class Armies:
    def __init__(self, library: Library, file: PlayerFile) -> None:
        self._library = library
        self._armies = Shelf(file, "armies", Army)
        self._corrections = Shelf(file, "list corrections", str)

    def all(self) -> dict[str, Army]:
        """By key; the latest changed comes first."""
        return self._armies.all()

    def save(self, army: Army, key: str | None = None) -> str:
        """Each unit keeps a copy of its numbers, in case a later library lacks its datasheet."""
        key = key or uuid4().hex
        self._armies.put(key, self._with_copies(army))
        return key

    def get(self, key: str) -> Army | None:
        return self._armies.get(key)

    def update(self, key: str, stored: Army, army: Army, same_units: bool) -> Army:
        """Refused if the army under `key` is no longer `stored`. Returns it as it is stored now."""
        army = replace(army, units=stored.units) if same_units else self._with_copies(army)
        self._armies.change({key: army}, seen={key: stored})
        return army

    def add(self, army: Army) -> tuple[str, Army]:
        """Under a name that no other has. The same list added twice is kept once."""
        saved, army = self.all(), self._with_copies(army)
        for key, other in saved.items():
            if other.name.startswith(army.name) and replace(other, name=army.name) == army:
                return key, other
        army = replace(army, name=self.unused_name(army.name))
        return self.save(army), army

    def unused_name(self, name: str) -> str:
        return numbered_apart(name, {army.name for army in self.all().values()})

    def delete(self, key: str) -> None:
        self._armies.remove(key)

    def corrections(self) -> dict[str, str]:
        return self._corrections.all()

    def remember(self, doubt_key: str, answer: str) -> None:
        self._corrections.put(doubt_key, answer)

    def read(self, data: bytes | str, edition: Edition | None = None) -> Reading:
        return read_list(self._library, data, self.corrections(), edition)

    def text(self, army: Army, notes: bool = True) -> str:
        army = army if notes else replace(army, notes="")
        return list_text(army, field_army(self._library, army).muster)

    def _with_copies(self, army: Army) -> Army:
        fielded = field_army(self._library, army)
        units = []
        for place, (unit, now) in enumerate(
            zip(army.units, fielded.muster.army.units, strict=True)
        ):
            if place not in fielded.lacking:
                copy = printed_from(fielded.sheet(place), "when the army was saved")
                unit = replace(unit, printed=copy)
            if unit.enhancement:
                unit = replace(unit, enhancement_name=fielded.muster.rules[now.enhancement].name)
            units.append(unit)
        return replace(army, units=tuple(units))
