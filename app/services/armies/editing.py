"""An army being read, reviewed or changed: what can be chosen for it, and what it costs."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from app.services.armies.muster import Fielded, field_army
from app.services.armies.saved import Armies
from app.services.armies.verdict import Verdict, size_of, verdict_on
from db.library import Library
from db.player import ChangedElsewhereError
from engine.army.limits import enhancement_refusal
from engine.army.prices import repriced
from engine.army.sizes import MODES
from engine.lists.doubts import Doubt
from engine.lists.reader import Reading
from engine.lists.stock import Codex
from models.army import Army, ArmyUnit
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Models
from models.rules.condition import BattleSize
from models.rules.rule import Rule
from models.text import check_note

Edit = Callable[[Army], Army]


class EditedArmy:
    """Mending a doubt reads the list again, and then makes the player's edits again.

    With a `key` it is a saved army, and a change is saved before it is made: after an InputError
    from any method, the army is as it is on disk.
    """

    army: Army
    fielded: Fielded
    _source: Army | bytes | str
    _first: Army
    _edits: list[Edit]
    _change_of_mode: Edit | None
    _words: dict[str, str]

    def __init__(
        self, library: Library, armies: Armies, source: Army | bytes | str, key: str | None = None
    ) -> None:
        """Raises InputError for a list that cannot be read."""
        self._library, self._armies, self.key = library, armies, key
        self._edition: Edition | None = None
        self.reading: Reading | None = None
        self._start_from(source)

    @property
    def can_undo(self) -> bool:
        return bool(self._edits)

    def edit(self, edit: Edit) -> None:
        army = self._saved(self._applied(self.army, edit))
        self._edits.append(edit)
        self._settle(army)

    def reword(self, **words: str) -> None:
        """Sets its `name` or `notes`, which undo leaves alone."""
        check_note(words.get("notes", ""))
        self.army = self._saved(replace(self.army, **words))
        self._words |= words

    def undo(self) -> None:
        self._replay(self._edits[:-1])

    def mend(self, doubt: Doubt, answer: str) -> None:
        self._armies.remember(doubt.key, answer)
        self._read()

    def follow_library(self, sample: Army | None = None) -> None:
        """Reads it again, with the player's edits. `sample` is its source, as newly priced."""
        if sample and isinstance(self._source, Army):
            self._source = sample
        # If the library can no longer make sense of the list, it stays as it was last read.
        with suppress(InputError):
            self._read()

    def play_on(self, edition: Edition) -> None:
        if isinstance(self._source, Army) or self._edits:
            self._source, self._edits = self._armies.text(self.army), []
        self._edition = edition
        self._read()

    def set_size(self, size: BattleSize) -> None:
        """Only the rules of that game mode are kept. A patrol has no others, so it stays one."""
        army, first, mode = self.army, self._first, MODES.get(size, "standard")
        sheets = map(self.fielded.sheet, range(len(army.units)))
        if mode == army.mode or any(sheet.mode == "combat patrol" for sheet in sheets):
            return
        offered = Codex(self._library, army.edition, army.faction, mode).all_detachments
        known = [each.name for each in offered]

        def change(army: Army) -> Army:
            own = first.detachments if mode == first.mode else ()
            kept = tuple(name for name in army.detachments if name in (*known, *own))
            if not kept and len(known) == 1:
                kept = tuple(known)
            return replace(army, mode=mode, detachments=kept)

        # An earlier change of mode is taken back, and with it the loss of the enhancements.
        self._replay([*(edit for edit in self._edits if edit is not self._change_of_mode), change])
        self._change_of_mode = change

    def verdict(self, size: BattleSize | None = None) -> Verdict:
        return verdict_on(self._library, self.fielded, size)

    def enhancements(self, place: int) -> list[Rule]:
        """Those that the unit may take, and the one that it has."""
        muster = self.fielded.muster
        unit = muster.army.units[place]
        own = [muster.rules[unit.enhancement]] if unit.enhancement else []
        allowed = (rule for rule in self._offered if not enhancement_refusal(muster, unit, rule))
        return list({rule.key: rule for rule in (*allowed, *own)}.values())

    def at_todays_prices(self, army: Army) -> Army:
        return repriced(army, field_army(self._library, army).muster)

    def _start_from(self, source: Army | bytes | str) -> None:
        self._source = source
        self._stored = source if self.key and isinstance(source, Army) else None
        self._edits, self._change_of_mode, self._words = [], None, {}
        if isinstance(source, Army):
            self.army = source
        self._read()

    def _read(self) -> None:
        if isinstance(self._source, Army):
            self._first = self._source
        else:
            before = self.reading
            self.reading = self._armies.read(self._source, self._edition)
            self._first = self.reading.army
            # Edits name their units by place.
            if before and len(before.army.units) != len(self._first.units):
                self._edits = []
        self._replay(self._edits)

    def _replay(self, edits: list[Edit]) -> None:
        army = self._first
        for edit in edits:
            army = self._applied(army, edit)
        army = self._saved(replace(army, **self._words))
        self._edits = edits
        self._settle(army)

    def _saved(self, army: Army) -> Army:
        if self.key and self._stored and army != self.army:
            try:
                same_units = army.units == self.army.units
                self._stored = self._armies.update(self.key, self._stored, army, same_units)
            except ChangedElsewhereError:
                if (theirs := self._armies.get(self.key)) is None:
                    # It was deleted there, and is wanted here.
                    self._armies.save(self.army, self.key)
                self._start_from(theirs or self._armies.get(self.key) or self.army)
                raise
        return army

    def _settle(self, army: Army) -> None:
        self.army, self.fielded = army, field_army(self._library, army)
        self.codex, detachments = self.fielded.codex, self.fielded.detachments
        self._offered = [rule for each in detachments for rule in self._library.enhancements(each)]

    def _applied(self, before: Army, edit: Edit) -> Army:
        """A unit keeps its list's price until it, or the number of its copies, changes."""
        army = edit(before)
        resized = size_of(army) != size_of(before) and army.points_limit == before.points_limit
        if resized and army.mode == before.mode and not army.size:
            # The size is the player's, so the points that it is guessed from may not change it.
            army = replace(army, size=size_of(before))
        if dropped := set(before.detachments) - set(army.detachments):
            muster = field_army(self._library, before).muster
            gone = {key for key, rule in muster.rules.items() if rule.owner in dropped}
            units = (replace(u, enhancement="") if u.enhancement in gone else u for u in army.units)
            army = replace(army, units=tuple(units))
        was, now = (Counter(map(_paid_for, each.units)) for each in (before, army))
        changed = {sheet for sheet, _, _ in (was - now) + (now - was)}
        if not changed:
            return army
        muster = field_army(self._library, army).muster
        return repriced(army, muster, only=changed)


def _paid_for(unit: ArmyUnit) -> tuple[str, tuple[Models, ...], str]:
    return unit.datasheet, unit.models, unit.enhancement
