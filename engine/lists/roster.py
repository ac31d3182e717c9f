"""BattleScribe's rosters, which New Recruit and ListForge also write as JSON."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.lists import dialects as say
from engine.lists.files import Node
from engine.lists.heading import read_label, read_size
from engine.lists.limits import LONGEST_NAME, MOST_ENTRIES, MOST_UNITS
from engine.lists.matching import squeezed
from engine.lists.printed import FROM_THE_FILE, profile_of, weapon_name, with_weapon
from engine.lists.written import Entry, Line, Reference, Role, Written, WrittenUnit
from models.army import Printed
from models.base import InputError
from models.library.datasheet import Weapon
from models.names import fold
from models.text import printable

_OURS = re.compile(r"40 ?(?:000|k)")
_EDITION = re.compile(r"\b(\d{1,2})(?:th|e)\b")
_SAVE = re.compile(r"\b([2-6])\+")
_PAIR = re.compile(r"(\d|two) ?x? (.+)", re.IGNORECASE)
_LONGEST_TEXT = 300


def read_roster(roster: Node) -> Written:
    maker = fold(_text(roster, "generatedby")).replace(" ", "")
    apps = {"newrecruit": "New Recruit", "listforge": "ListForge"}
    written = Written(
        app=next((app for sign, app in apps.items() if sign in maker), "BattleScribe"),
        name=_text(roster, "name"),
        points=_points(roster),
        likely_edition=10,
    )
    _read_system(written, _text(roster, "gamesystemname"))
    found: list[tuple[Node, WrittenUnit]] = []
    for force in _forces(roster):
        factions = say.DASH.split(_text(force, "cataloguename"))[::-1]
        selections = _nodes(force, "selections")
        # The army's own force has the detachment; the others are its allies.
        chief = any(fold(_name(each)).startswith("detachment") for each in selections)
        if not written.factions or (chief and not written.detachments):
            written.factions = factions
        for selection in selections:
            if _is_unit(selection) and len(found) <= MOST_UNITS:
                found.append((selection, _unit(selection, factions[0])))
            else:
                _read_setting(written, selection)
    written.units = [unit for _, unit in found]
    _read_associations(found)
    return written


def _read_system(written: Written, system: str) -> None:
    if (system and not _OURS.search(fold(system))) or "kill team" in fold(system):
        raise InputError(f'this is a roster for another game, "{system}", not Warhammer 40,000')
    if found := _EDITION.search(fold(system)):
        if found[1] not in ("10", "11"):
            raise InputError(
                f"this is a roster of {found[1]}th edition; Tallyman reads 10th and 11th"
            )
        written.edition = 11 if found[1] == "11" else 10


def _text(node: Node, field: str) -> str:
    value = node.get(field)
    text = str(value)[:_LONGEST_TEXT] if isinstance(value, str | int | float) else ""
    return " ".join(printable(text).split())


def _name(node: Node) -> str:
    return _text(node, "name")[:LONGEST_NAME]


def _nodes(node: Node, field: str) -> list[Node]:
    value = node.get(field)
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _whole(node: Node, field: str) -> int | None:
    found = re.fullmatch(r"(\d{1,6})(?:\.\d*)?", _text(node, field))
    return int(found[1]) if found else None


def _forces(node: Node) -> Iterator[Node]:
    for force in _nodes(node, "forces"):
        yield force
        yield from _forces(force)


def _family(selection: Node) -> Iterator[Node]:
    yield selection
    for child in _nodes(selection, "selections"):
        yield from _family(child)


def _points(node: Node) -> int | None:
    costs = (cost for cost in _nodes(node, "costs") if fold(_name(cost)) in ("pts", "points"))
    return next((_whole(cost, "value") for cost in costs), None)


def _profiles(node: Node, kind: str) -> list[Node]:
    return [each for each in _nodes(node, "profiles") if kind in fold(_text(each, "typename"))]


def _fields(profile: Node) -> dict[str, str]:
    characteristics = _nodes(profile, "characteristics")
    return {
        fold(_name(each)): _text(each, "$text") or _text(each, "value") for each in characteristics
    }


def _is_unit(selection: Node) -> bool:
    if fold(_text(selection, "type")) in ("unit", "model"):
        return True
    return any(_profiles(each, "unit") or _points(each) for each in _family(selection))


def _read_setting(written: Written, selection: Node) -> None:
    label = fold(_name(selection))
    for child in _nodes(selection, "selections"):
        if label.startswith("detachment") and fold(_name(child)) not in say.DISPOSITIONS:
            written.detachments.append(_name(child))
        elif label == "battle size":
            read_size(written, _name(child))
        elif fold(_name(child)) in say.DISPOSITIONS:
            read_label(written, f"Force Disposition: {_name(child)}")


def _unit(selection: Node, faction: str) -> WrittenUnit:
    name = _name(selection) or "Unnamed unit"
    prices = [price for price in map(_points, _family(selection)) if price is not None]
    unit = WrittenUnit(Line(0, name, name), name, sum(prices) if prices else None, faction=faction)
    is_model = fold(_text(selection, "type")) == "model"
    if is_model and not any(map(_is_model, list(_family(selection))[1:])):
        unit.count = _whole(selection, "number")
    _add_contents(unit, selection)
    if is_model and unit.count is None and unit.entries and unit.entries[0].role != "model":
        # A character whose companions are listed under him.
        unit.entries.insert(0, _entry(selection, "model"))
    unit.printed = _printed(selection)
    return unit


def _is_model(selection: Node) -> bool:
    kind = fold(_text(selection, "type"))
    if kind == "model":
        return True
    within = any(_is_model(child) for child in _nodes(selection, "selections"))
    # A drone or an option may carry the stat line that it gives its bearer.
    armed = any(_profiles(each, "weapon") for each in list(_family(selection))[1:])
    return not within and armed and (kind == "unit" or bool(_profiles(selection, "unit")))


def _add_contents(unit: WrittenUnit, selection: Node) -> None:
    """Items come before models, since an item belongs to the model above it."""
    children = sorted(
        _nodes(selection, "selections"), key=lambda c: any(map(_is_model, _family(c)))
    )
    chosen = {squeezed(name) for child in children for e in _family(child) for name in _weapons(e)}
    # A unit may hold the profiles of models that it gains later, such as Blue Horrors.
    carries = _is_model(selection) or not any(map(_is_model, children))
    for name in _weapons(selection) if carries else ():
        if squeezed(name) not in chosen:
            pair = _PAIR.fullmatch(_name(selection))
            doubled = pair and squeezed(pair[2]) == squeezed(name)
            unit.entries.append(_entry(selection, "weapon", pair[0] if pair and doubled else name))
    for child in children[: MOST_ENTRIES + 1]:
        name, weapons = _name(child), _weapons(child)
        group = fold(_text(child, "group") or _text(child, "entrygroupname"))
        if fold(name) in say.WARLORD:
            unit.warlord = True
        elif "enhancement" in group:
            unit.enhancement = name
        elif _is_model(child):
            unit.entries.append(_entry(child, "model"))
            _add_contents(unit, child)
        else:
            if not weapons and not any(map(_is_model, _family(child))):
                unit.entries.append(
                    _entry(child, "option" if child.get("selections") else "wargear")
                )
            _add_contents(unit, child)


def _weapons(selection: Node) -> list[str]:
    names = [weapon_name(_name(each))[0] for each in _profiles(selection, "weapon")]
    names = list({squeezed(name): name for name in names}.values())
    # Profiles may be called "Plasma gun (standard)" and the like.
    own = _name(selection)
    alike = len(names) > 1 and all(squeezed(name).startswith(squeezed(own)) for name in names)
    return [own] if alike else names


def _entry(selection: Node, role: Role, name: str = "") -> Entry:
    name = name or _name(selection)
    count = _whole(selection, "number")
    return Entry(Line(0, name, name, bulleted=True), name, 1 if count is None else count, role)


def _printed(selection: Node) -> Printed | None:
    family = list(_family(selection))
    read = (profile_of(_name(p), _fields(p)) for each in family for p in _profiles(each, "unit"))
    profiles = {profile.name: profile for profile in read if profile}
    if not profiles:
        return None
    # The invulnerable save is an ability of the unit, not a characteristic.
    for ability in (each for node in family for each in _profiles(node, "abilit")):
        words = " ".join((_name(ability), *_fields(ability).values()))
        plain = fold(_name(ability)).startswith("invulnerable save") and "against" not in words
        if plain and (save := _SAVE.search(words)):
            profiles = {n: replace(p, InSv=p.InSv or int(save[1])) for n, p in profiles.items()}
    weapons: tuple[Weapon, ...] = ()
    for profile in (each for node in family for each in _profiles(node, "weapon")):
        weapons = with_weapon(weapons, _name(profile), _fields(profile))
    keywords = (_name(each).removeprefix("Faction: ") for each in _nodes(selection, "categories"))
    return Printed(
        source=FROM_THE_FILE,
        profiles=tuple(profiles.values()),
        weapons=weapons,
        keywords=tuple(dict.fromkeys(filter(None, keywords))),
    )


def _read_associations(found: list[tuple[Node, WrittenUnit]]) -> None:
    """A leader's selection points at its bodyguard's by id, or the other way about."""
    copies: dict[str, int] = {}
    by_id: dict[str, Reference] = {}
    for selection, unit in found:
        copy = copies[squeezed(unit.name)] = copies.get(squeezed(unit.name), 0) + 1
        by_id |= {_text(each, "id"): Reference(unit.name, copy) for each in _family(selection)}
    by_id.pop("", None)
    for selection, unit in found:
        for link in _nodes(selection, "associations"):
            unit.leads = by_id.get(_text(link, "to"), unit.leads)
        sources = (_text(link, "from") for link in _nodes(selection, "incomingassociations"))
        unit.led_by += [by_id[source] for source in sources if source in by_id]
