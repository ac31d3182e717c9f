"""What an import changed, in the order and the words that a player reads it in."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from app.services.armies.saved import Armies
from db.library import Library
from db.player import BattleStore, PlayerFile
from engine.battle.log.replay import battle_of
from models.army import Army, ArmyUnit
from models.base import InputError
from models.battle.battle import Battle
from models.library.values import Difference, Plain
from models.names import fold

IN_AN_ARMY, _OF_A_FACTION, _ELSEWHERE = range(3)


def armies_in_use(library: Library, file: PlayerFile) -> list[Army]:
    """The saved armies, and the two of the latest battle."""
    armies = list(Armies(library, file).all().values())
    store = BattleStore(file)
    for row in store.rows()[:1]:
        # They only put the changes in order, which is not worth failing an import for.
        with suppress(InputError):
            armies += _armies_of(battle_of(store.load(row.id)))
    return armies


def _armies_of(battle: Battle) -> Iterator[Army]:
    for place, side in enumerate(battle.sides):
        units = (unit for unit in battle.units.values() if unit.side == place)
        keys = {part.datasheet for unit in units for part in unit.parts}
        names = {key: battle.datasheets[key].name for key in keys & battle.datasheets.keys()}
        yield Army(
            name=side.faction,
            edition=battle.edition,
            faction=side.faction,
            detachments=side.detachments,
            units=tuple(ArmyUnit(datasheet=k, name=names[k], models=()) for k in names),
        )


def nearness(armies: Iterable[Army]) -> Callable[[Difference], int]:
    """Whether a change is to something in one of the armies, or at least of its faction."""
    factions, things = set(), set()
    for army in armies:
        factions.add((army.edition, army.faction))
        things |= {key for unit in army.units for key in (unit.datasheet, unit.enhancement)}
        for name in (*army.detachments, *(unit.name for unit in army.units)):
            things.add(f"{army.edition}/{fold(army.faction)}/{fold(name)}")

    def near(change: Difference) -> int:
        owner = f"{change.edition}/{fold(change.faction)}/{fold(change.owner or change.name)}"
        ours = (change.edition, change.faction) in factions
        if change.key in things or owner in things or (ours and "//army rule/" in change.key):
            return IN_AN_ARMY
        return _OF_A_FACTION if ours and change.faction else _ELSEWHERE

    return near


def in_order(changes: Iterable[Difference], armies: Iterable[Army] = ()) -> list[Difference]:
    """The player's own armies first; and a changed value before something that is merely new."""
    near = nearness(armies)
    return sorted(
        changes,
        key=lambda each: (
            near(each),
            each.old is None,
            not each.faction,
            each.faction,
            each.owner or each.name,
        ),
    )


def shown(value: Plain) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return "–" if value is None else " ".join(str(value).split())


def old_and_new(change: Difference, words_around: int = 4) -> tuple[str, str]:
    """Of a long wording or list, only the part that differs."""
    old, new = change.old, change.new
    if isinstance(old, tuple) and isinstance(new, tuple) and len(old) + len(new) > 6:
        lost, gained = (
            tuple(each for each in one if fold(each) not in map(fold, other))
            for one, other in ((old, new), (new, old))
        )
        return (
            f"with {shown(lost)}" if lost else f"no {shown(gained)}",
            f"with {shown(gained)}" if gained else f"no {shown(lost)}",
        )
    if not (change.field.startswith("wording") and isinstance(old, str) and isinstance(new, str)):
        return shown(old), shown(new)
    before, after = old.split(), new.split()
    start = max(0, _agreeing(before, after) - words_around)
    end = max(0, _agreeing(before[start:][::-1], after[start:][::-1]) - words_around)
    old, new = (
        "…" * bool(start) + " ".join(words[start : len(words) - end]) + "…" * bool(end)
        for words in (before, after)
    )
    return old, new


def _agreeing(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if fold(a) != fold(b)), min(len(one), len(other)))


def overruling(change: Difference) -> str:
    source = change.overruled_by
    if source is None:
        return ""
    stands = f": {change.standing} stands" if isinstance(change.standing, int) else ""
    return f"overruled by {source.name}, {source.date}{stands}"
