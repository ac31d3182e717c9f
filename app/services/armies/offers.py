"""The units that can be added to an army, found by name or role."""

from collections import Counter
from typing import NamedTuple

from app.services.armies.muster import Fielded
from db.library import Library
from engine.army.sections import ROLES, role_of
from models.library.datasheet import Datasheet
from models.names import fold
from models.phrases import dotted

_MOST_ALLIES = 60
_SHORTEST_FOR_ALLIES = 3


class Offer(NamedTuple):
    sheet: Datasheet
    # With "Legends" or its faction, if it is an ally.
    role: str
    # At each size, as this army would pay for its next copy.
    prices: tuple[int, ...]
    taken: int


def offers(library: Library, fielded: Fielded, text: str) -> list[Offer]:
    """The faction's own by role, or the best names first; then allies that match."""
    army, words = fielded.muster.army, fold(text).split()

    def has_words(*names: str) -> bool:
        said = f" {fold(' '.join(names))}"
        return all(f" {word}" in said for word in words)

    def order(sheet: Datasheet) -> tuple[bool, bool, int]:
        role = role_of(sheet)
        return not has_words(sheet.name), sheet.legends, ROLES.index(role) if role else len(ROLES)

    own = fielded.codex.sheets
    sheets = sorted((s for s in own if has_words(s.name, *s.aliases, *s.keywords)), key=order)
    if len(text.strip()) >= _SHORTEST_FOR_ALLIES:
        found = library.find_datasheets(text, army.edition, limit=_MOST_ALLIES)
        by_name = {sheet.name: sheet for sheet in own}
        for each in found:
            if each.name in by_name:
                # A misspelling finds what the words above do not.
                sheets.append(by_name[each.name])
            elif each.mode == "standard" and (each.exact or not sheets):
                sheets.append(library.datasheet(each.key))
    keys, taken = {sheet.key for sheet in own}, Counter(unit.datasheet for unit in army.units)
    made = []
    for sheet in {sheet.key: sheet for sheet in sheets}.values():
        marks = role_of(sheet), "Legends" * sheet.legends, sheet.faction * (sheet.key not in keys)
        costs = (sheet.cost(s.models, taken[sheet.key] + 1, army.faction) for s in sheet.sizes)
        prices = tuple(cost for cost in costs if cost is not None)
        made.append(Offer(sheet, dotted(marks), prices, taken[sheet.key]))
    return made
