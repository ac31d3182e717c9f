"""A whole datasheet, as the player types it into the form and finds it there again."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from app.services.data.erratum_text import as_text, from_text, list_text, listed
from db.imports import cells
from db.library.converting import convert
from db.library.naming import closest
from db.library.packs.checks import check_datasheet
from db.library.values import PROFILE_FIELDS, WEAPON_FIELDS
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet, Models, Profile, Size, Weapon, WeaponProfile
from models.library.own_erratum import ABILITIES, OwnErratum, OwnValue
from models.library.values import Place
from models.names import fold, suggestion

MODEL_COLUMNS = ("name", "count", *PROFILE_FIELDS, "weapons")
WEAPON_COLUMNS = ("name", *WEAPON_FIELDS)
_MOST_MODELS = 100

Row = dict[str, str]


@dataclass
class TypedDatasheet:
    edition: Edition = 11
    faction: str = ""
    name: str = ""
    models: list[Row] = field(default_factory=list)
    weapons: list[Row] = field(default_factory=list)
    # "90", or "90, 10 for 180": the last kind of model makes up the numbers.
    points: str = ""
    keywords: str = ""
    faction_keywords: str = ""
    leads: str = ""
    # One on each line, as "Name: what it does".
    abilities: str = ""


def erratum_of(typed: TypedDatasheet, date: str) -> OwnErratum:
    for what, text in (("a name", typed.name), ("a faction", typed.faction)):
        if not fold(text):
            raise InputError(f"The datasheet needs {what}")
    weapons = _weapons([row for row in typed.weapons if any(row.values())])
    rows = [row for row in typed.models if any(row.values())]
    if not rows:
        raise InputError("The datasheet needs a model")
    rows = [row | {"name": row["name"].strip() or typed.name.strip()} for row in rows]
    profiles: dict[str, Profile] = {}
    for row in rows:
        profile = convert(_numbers(row, "profile", PROFILE_FIELDS), Profile)
        if profiles.setdefault(profile.name, profile) != profile:
            raise InputError(f'Two different stat lines are both called "{profile.name}"')
    sheet = Datasheet(
        edition=typed.edition,
        faction=typed.faction.strip(),
        name=typed.name.strip(),
        profiles=tuple(profiles.values()),
        weapons=weapons,
        sizes=_sizes([_models(row, weapons) for row in rows], typed.points),
        keywords=listed(typed.keywords),
        faction_keywords=listed(typed.faction_keywords) or (typed.faction.strip(),),
        joins_as="leader" if listed(typed.leads) else None,
        leads=listed(typed.leads),
    )
    check_datasheet(sheet)
    lines = (line.partition(":") for line in typed.abilities.split("\n") if fold(line))
    abilities = {name.strip(): text.strip() for name, _, text in lines if fold(name)}
    return OwnErratum(
        target=sheet.key,
        name=sheet.name,
        date=date,
        datasheet=sheet,
        values=(OwnValue(place=ABILITIES, value=tuple(abilities)),),
        wording={name: text for name, text in abilities.items() if text},
    )


def typed_from(erratum: OwnErratum) -> TypedDatasheet:
    sheet = erratum.datasheet
    assert sheet is not None
    first, *larger = sheet.sizes
    names = (each.value for each in erratum.values if each.place == ABILITIES)
    abilities = next((each for each in names if isinstance(each, tuple)), ())
    prices = [f"{size.count} for {size.points}" for size in larger]
    if first.points is not None:
        prices.insert(0, str(first.points))
    return TypedDatasheet(
        edition=sheet.edition,
        faction=sheet.faction,
        name=sheet.name,
        models=[
            _texts(sheet.profile(row.profile), PROFILE_FIELDS)
            | {"name": row.name, "count": str(row.count), "weapons": _carried(row.weapons)}
            for row in first.models
        ],
        weapons=[
            _texts(line, WEAPON_FIELDS) | {"name": weapon.title(line)}
            for weapon in sheet.weapons
            for line in weapon.profiles
        ],
        points=", ".join(prices),
        keywords=list_text(sheet.keywords),
        faction_keywords=list_text(sheet.faction_keywords),
        leads=list_text(sheet.leads),
        abilities="\n".join(
            f"{name}: {erratum.wording[name]}" if name in erratum.wording else name
            for name in abilities
        ),
    )


def _texts(line: Profile | WeaponProfile, fields: tuple[str, ...]) -> Row:
    return {name: as_text(Place(field=name), getattr(line, name)) for name in fields}


def _carried(weapons: tuple[str, ...]) -> str:
    counted = (f"{n} {name}" if n > 1 else name for name, n in Counter(weapons).items())
    return list_text(tuple(counted))


def _numbers(row: Row, part: Any, fields: tuple[str, ...]) -> dict[str, Any]:
    name = row["name"].strip()
    return {"name": name} | {
        each: from_text(Place(part=part, field=each), row.get(each, ""), f"{name}: {each}")
        for each in fields
    }


def _weapons(rows: list[Row]) -> tuple[Weapon, ...]:
    """Rows named "Rifle – rapid" and "Rifle – aimed" are one weapon's profiles."""
    profiles: dict[str, list[WeaponProfile]] = {}
    for row in rows:
        name, kind = (*re.split(" [-–] ", row["name"].strip(), maxsplit=1), "")[:2]
        if not fold(name):
            raise InputError("A weapon needs a name")
        line = convert(_numbers(row, "weapon", WEAPON_FIELDS) | {"name": kind}, WeaponProfile)
        if line.skill is None and "Torrent" not in line.abilities:
            raise InputError(f"{name}: skill is missing; only a Torrent weapon has none")
        if kind in (each.name for each in profiles.setdefault(name, [])):
            raise InputError(f'"{name}" is there twice; name its profiles, as in "{name} – strike"')
        profiles[name].append(line)
    return tuple(Weapon(name=name, profiles=tuple(lines)) for name, lines in profiles.items())


def _models(row: Row, weapons: tuple[Weapon, ...]) -> Models:
    names, carried = [weapon.name for weapon in weapons], list[str]()
    for item in listed(row.get("weapons", "")):
        counted = re.fullmatch(r"([1-9]) ?x? (.+)", item)
        count, typed = (int(counted[1]), counted[2]) if counted else (1, item)
        if not (name := closest(typed, names, 100)):
            raise InputError(f'{row["name"]}: no weapon is "{typed}"{suggestion(typed, names)}')
        carried += [name] * count
    count = cells.number(row.get("count", "").strip() or "1", f"{row['name']}: the count")
    if not 1 <= count <= _MOST_MODELS:
        raise InputError(f"{row['name']}: the count must be from 1 to {_MOST_MODELS}")
    return Models(
        name=row["name"], count=count, profile=row["name"], weapons=tuple(carried or names)
    )


def _sizes(models: list[Models], points: str) -> tuple[Size, ...]:
    first, *others = listed(points) or ("",)
    sizes = [Size(models=tuple(models), points=cells.price(first, "The price"))]
    for text in others:
        match = re.fullmatch(r"(\d{1,2})(?: models)? for (\d{1,4})", text)
        if not match or int(match[1]) <= sizes[-1].count:
            raise InputError(f'Points: write each larger size as "10 for 180", not "{text}"')
        last = replace(models[-1], count=models[-1].count + int(match[1]) - sizes[0].count)
        sizes.append(Size(models=(*models[:-1], last), points=int(match[2])))
    return tuple(sizes)
