"""An army's units under the headings that a printed list has."""

from collections.abc import Collection

from engine.army.rule_limits import keywords_of
from models.army import Muster
from models.library.datasheet import Datasheet
from models.rules.terms import holds

# A datasheet's role is the first of these among its keywords.
ROLES = (
    *("Epic Hero", "Character", "Battleline", "Dedicated Transport", "Infantry", "Mounted"),
    *("Beast", "Beasts", "Swarm", "Monster", "Aircraft", "Vehicle", "Fortification"),
)
_ATTACHED, _OTHERS, _ALLIES = "Attached units", "Other datasheets", "Allied units"
_BY_KEYWORD = {
    "Character": "Characters",
    "Battleline": "Battleline",
    "Dedicated Transport": "Dedicated Transports",
}


def role_of(sheet: Datasheet) -> str:
    return next((role for role in ROLES if role in sheet.keywords), "")


def sections(muster: Muster, allies: Collection[int]) -> dict[str, list[list[int]]]:
    """By heading, each unit's place; an attached unit's leaders, and then its bodyguard."""
    units = muster.army.units
    leaders: dict[int | None, list[int]] = {}
    for place, unit in enumerate(units):
        leaders.setdefault(unit.leads, []).append(place)
    found: dict[str, list[list[int]]] = {
        heading: [] for heading in (_ATTACHED, *_BY_KEYWORD.values(), _OTHERS, _ALLIES)
    }
    for place in leaders.get(None, ()):
        if place in leaders:
            heading = _ATTACHED
        elif place in allies:
            heading = _ALLIES
        else:
            keywords = keywords_of(muster, units[place])
            heading = next((h for k, h in _BY_KEYWORD.items() if holds(k, keywords)), _OTHERS)
        found[heading].append([*leaders.get(place, ()), place])
    return {heading: groups for heading, groups in found.items() if groups}
