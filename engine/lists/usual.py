"""The weapons that a list leaves unsaid, and those that it calls by an earlier name."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from engine.army.wargear import kind_of, replaced_by
from engine.lists.gear import Gear
from engine.lists.matching import last_word, words
from models.library.datasheet import Models, Weapon

# Every model that had no better was once given one.
_BARE_HANDS = words("close combat weapon")
# They make another weapon of it, not another name for it.
_GREATER = frozenset(words("twin heavy"))


def says_too_little(model: Models, row: Models, gear: Gear) -> bool:
    """Whether it lacks what no full list leaves out of its usual `row`: a melee weapon, or all."""
    if not row.weapons:
        return False
    usual, carried = (set(map(gear.kind_of, each.weapons)) for each in (row, model))
    return not carried or ("melee" in usual and carried == {"ranged"})


def with_usual_weapons(model: Models, row: Models, gear: Gear, terse: bool) -> Models:
    """A terse list names only what was chosen; the model keeps all that those do not replace."""
    if (sheet := gear.sheet) is None or (model.weapons and not terse):
        return model
    usual, named = (Counter((*each.weapons, *each.wargear)) for each in (row, model))
    kept, chosen = usual - named, named - usual
    changes = chosen.total()
    for name in list(chosen):
        while chosen[name] > 0:
            if swap := replaced_by(sheet, row.name, name, kept, changes):
                takes, gives = swap
            else:
                takes, gives = _likeliest_replaced(name, kept, gear), (name,) * chosen[name]
            kept -= Counter(takes)
            chosen.subtract(gives)
    if model.weapons:
        # A usual weapon that the list does name is there as often as it says.
        kept = Counter({name: count for name, count in kept.items() if not named[name]})
    weapons = [name for name in kept.elements() if name in row.weapons]
    wargear = [name for name in kept.elements() if name not in row.weapons]
    return replace(model, weapons=(*model.weapons, *weapons), wargear=(*model.wargear, *wargear))


def _likeliest_replaced(name: str, kept: Counter[str], gear: Gear) -> tuple[str, ...]:
    """With no option to go by: the usual weapon of its kind that is most like it."""
    chosen, kind = gear.weapon(name), gear.kind_of(name)
    rivals = [w for w in map(gear.weapon, kept) if w and kind_of(w) == kind]

    def unlikeness(other: Weapon) -> tuple[bool, int]:
        pistols = {"pistol" in words(each) for each in (name, other.name)}
        return len(pistols) > 1, abs(_strength(other) - (_strength(chosen) if chosen else 0))

    nearest = min(rivals, key=unlikeness, default=None)
    return (nearest.name,) * kept[nearest.name] if nearest else ()


def _strength(weapon: Weapon) -> int:
    return max((profile.S for profile in weapon.profiles), default=0)


def successor(name: str, beside: Iterable[str], usual: Iterable[str], gear: Gear) -> str:
    """Today's name for a weapon that the datasheet has lost or never had; "" if none is clear.

    `beside` is what else the same models carry, and `usual` what the datasheet gives them.
    """
    sheet, kind, said = gear.sheet, gear.kind_of(name), set(words(name))
    if sheet is None:
        return ""
    beside, usual = set(beside), set(usual)
    free = [
        weapon.name
        for weapon in sheet.weapons
        if weapon not in sheet.withdrawn_weapons
        and weapon.name not in beside
        and kind in (None, kind_of(weapon))
    ]
    for other in sorted(free, key=len, reverse=True):
        has = set(words(other))
        if has <= said and not _GREATER & (said - has):
            return other
    withdrawn = gear.weapon(name) is not None
    fuller = [other for other in free if said < set(words(other)) - _GREATER]
    if len(fuller) == 1 and not withdrawn:
        return fuller[0]
    unlisted = [other for other in free if other in usual]
    unarmed = kind == "melee" and "melee" not in map(gear.kind_of, beside)
    if words(name) == _BARE_HANDS or (unarmed and not withdrawn):
        return next(iter(unlisted), "")
    akin = [other for other in unlisted if last_word(name) in words(other)]
    return akin[0] if len(akin) == 1 and not withdrawn else ""
