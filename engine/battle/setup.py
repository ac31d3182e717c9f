"""From two mustered armies to the first Command phase."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from models.army import ArmyUnit, Muster
from models.attack.scenario import Rulings
from models.base import InputError
from models.battle.battle import Battle, Side
from models.battle.unit import Model, Part, Unit
from models.library.datasheet import Models
from models.names import fold
from models.phrases import numbered_apart
from models.rules.condition import BattleSize
from models.rules.rule import Rule


def deploy(
    musters: tuple[Muster, Muster],
    size: BattleSize = "Strike Force",
    first: int = 0,
    rulings: Rulings | None = None,
) -> Battle:
    """Both armies on the table, before any rule has fired. Unit ids are "a1", "a2", "b1"..."""
    one, other = (muster.army for muster in musters)
    if one.edition != other.edition:
        raise InputError(
            f"{one.name} is an army of {one.edition}th edition and {other.name} "
            f"of {other.edition}th: choose two of the same edition"
        )
    names = (one.name, f"{other.name} 2" if one.name == other.name else other.name)
    sides = [
        Side(
            name=name,
            faction=muster.army.faction,
            mode=muster.army.mode,
            detachments=muster.army.detachments,
            rules=muster.army_rules,
        )
        for name, muster in zip(names, musters, strict=True)
    ]
    battle = Battle(
        edition=one.edition,
        size=size,
        rulings=rulings or Rulings(),
        sides=(sides[0], sides[1]),
        first=first,
        datasheets=musters[0].datasheets | musters[1].datasheets,
        rules=musters[0].rules | musters[1].rules,
    )
    for side, muster in enumerate(musters):
        battle = with_units(battle, side, muster.army.units)
    return battle


def with_units(battle: Battle, side: int, entries: Sequence[ArmyUnit]) -> Battle:
    battle = _with_granted_weapons(battle, entries)
    ids = _unused_ids(battle, side)
    for index, entry in enumerate(entries):
        if entry.leads is None:
            leaders = [leader for leader in entries if leader.leads == index]
            unit = new_unit(battle, side, next(ids), [entry, *leaders])
            battle = replace(battle, units=battle.units | {unit.id: unit})
    return battle


def new_unit(battle: Battle, side: int, unit_id: str, entries: list[ArmyUnit]) -> Unit:
    """A unit at full strength: a bodyguard and then its leaders, with an unused name."""
    parts = tuple(
        Part(
            datasheet=entry.datasheet,
            name=entry.name,
            joined=index > 0,
            enhancement=entry.enhancement,
            warlord=entry.warlord,
            points=entry.points,
        )
        for index, entry in enumerate(entries)
    )
    models = tuple(
        model for part, entry in enumerate(entries) for model in _models(battle, entry, part)
    )
    name = unused_name(battle, side, parts)
    return Unit(id=unit_id, side=side, name=name, parts=parts, models=models)


def unused_id(battle: Battle, side: int) -> str:
    return next(_unused_ids(battle, side))


def _unused_ids(battle: Battle, side: int) -> Iterator[str]:
    """Past the number of parts too, since a Leader who joins a unit leaves a used id behind."""
    army = battle.army(side)
    taken = max([sum(len(unit.parts) for unit in army), *(int(unit.id[1:]) for unit in army)])
    return (f"{'ab'[side]}{number}" for number in count(taken + 1))


def unused_name(battle: Battle, side: int, parts: Iterable[Part]) -> str:
    name = " + ".join(part.name for part in parts)
    return numbered_apart(name, {unit.name for unit in battle.army(side)})


def _models(battle: Battle, entry: ArmyUnit, part: int) -> Iterable[Model]:
    datasheet = battle.datasheets[entry.datasheet]
    own = [rule for key in (*datasheet.rules, entry.enhancement) if (rule := battle.rules.get(key))]
    for alike in entry.models:
        follower = datasheet.profile(alike.profile).follower
        given = [e for rule in own for e in rule.effects * _copies(rule, alike, follower)]
        extra = sum(effect.wounds for effect in given)
        gained = Counter(effect.gains_weapon.name for effect in given if effect.gains_weapon)
        model = Model(
            name=alike.name,
            part=part,
            profile=alike.profile,
            # Some lists print a weapon that wargear gives as well as the wargear.
            weapons=(*alike.weapons, *(gained - Counter(alike.weapons)).elements()),
            wargear=alike.wargear,
            wounds=datasheet.profile(alike.profile).W + extra,
            extra_wounds=extra,
        )
        yield from [model] * alike.count


def _copies(rule: Rule, models: Models, follower: bool) -> int:
    """How many times each of these models has the rule."""
    if rule.kind == "enhancement" and not rule.is_upgrade:
        return 0 if follower else 1
    if not rule.wargear:
        return 1
    wargear = fold(rule.wargear)
    return [*map(fold, models.wargear)].count(wargear) or int(wargear in map(fold, models.weapons))


def _with_granted_weapons(battle: Battle, entries: Sequence[ArmyUnit]) -> Battle:
    """The battle's datasheets with the weapons that these units' rules can give them."""
    for entry in entries:
        sheet = battle.datasheets[entry.datasheet]
        own = filter(None, map(battle.rules.get, (*sheet.rules, entry.enhancement)))
        given = {w.name: w for rule in own for e in rule.effects if (w := e.gains_weapon)}
        for weapon in sheet.weapons:
            given.pop(weapon.name, None)
        if given:
            sheet = replace(sheet, weapons=(*sheet.weapons, *given.values()))
            battle = replace(battle, datasheets=battle.datasheets | {entry.datasheet: sheet})
    return battle
