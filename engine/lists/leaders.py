"""Which copy of a unit each leader joins."""

from collections import defaultdict
from collections.abc import Sequence

from engine.army.edits import may_lead, numbered_names
from engine.lists.doubts import Doubts
from engine.lists.matching import squeezed
from engine.lists.written import Reference, WrittenUnit
from models.army import ArmyUnit
from models.library.datasheet import Datasheet

_ALONE = "alone"


def stated_leaders(
    units: Sequence[WrittenUnit], sheets: Sequence[Datasheet | None]
) -> dict[int, int]:
    """For each leader's place in the list, its bodyguard's."""
    leads = _by_group(units, sheets)
    for place in reversed(range(len(units) - 1)):
        if units[place].leads_the_next:
            leads.setdefault(place, leads.get(place + 1, place + 1))
    named: defaultdict[str, list[int]] = defaultdict(list)
    for place, (unit, sheet) in enumerate(zip(units, sheets, strict=True)):
        for name in {squeezed(unit.name), squeezed(sheet.name if sheet else unit.name)}:
            named[name].append(place)

    def meant(reference: Reference) -> list[int]:
        places = named.get(squeezed(reference.name), [])
        return places[reference.copy - 1 : reference.copy] if reference.copy else places

    # For each leader, the units whose own lines name it, and those that name any copy of it.
    claimed: defaultdict[int, set[int]] = defaultdict(set)
    mentioned: defaultdict[int, set[int]] = defaultdict(set)
    for place, unit in enumerate(units):
        for reference in unit.led_by:
            for at in meant(reference):
                claimed[at].add(place)
            for at in meant(Reference(reference.name)):
                mentioned[at].add(place)
    # By a leader's name: the units that a copy of it has joined.
    taken: defaultdict[str, set[int]] = defaultdict(set)
    for place, bodyguard in leads.items():
        taken[units[place].name].add(bodyguard)
    # Those whose number the bodyguard's own line bears out go first.
    numbered = {place: set(meant(unit.leads)) for place, unit in enumerate(units) if unit.leads}
    for place in sorted(numbered, key=lambda place: not numbered[place] & mentioned[place]):
        unit = units[place]
        copies = set(meant(Reference(unit.leads.name if unit.leads else ""))) - {place}
        # New Recruit's number is not always the printed order, so the bodyguard's line decides.
        agreed = copies & mentioned[place] or copies & numbered[place] or copies
        taken[unit.name] -= {leads.get(place)}
        if free := agreed - taken[unit.name] or agreed:
            leads[place] = min(
                free & numbered[place] & claimed[place]
                or free & claimed[place]
                or free & numbered[place]
                or free
            )
            taken[unit.name].add(leads[place])
    for place, unit in enumerate(units):
        for reference in unit.led_by:
            places = set(meant(reference)) - {place}
            free = places - leads.keys()
            if free and place not in leads and place not in map(leads.get, places):
                # Other apps write "Attached to" under the leader.
                if _joins(sheets[place]) and not _joins(sheets[min(free)]):
                    leads[place] = min(free.difference(leads.values()) or free)
                else:
                    leads[min(free)] = place
    return _unchained(leads)


def _unchained(leads: dict[int, int]) -> dict[int, int]:
    """A unit that joins a leader joins that leader's bodyguard. One in a loop stays alone."""
    joined = {leader: leads.get(place, place) for leader, place in leads.items()}
    return {leader: place for leader, place in joined.items() if place not in leads}


def asked_leaders(
    units: Sequence[ArmyUnit], sheets: Sequence[Datasheet | None], doubts: Doubts, list_id: str
) -> dict[int, int]:
    """For a list that does not say."""
    leads, names = {}, numbered_names(units)
    copies: defaultdict[str, list[int]] = defaultdict(list)
    for place, unit in enumerate(units):
        copies[unit.name].append(place)
    for place, sheet in enumerate(sheets):
        led = (name for name in copies if sheet and may_lead(sheet, name))
        others = sorted(at for name in led for at in copies[name])
        if others := [at for at in others if at != place]:
            choices = [("Alone", _ALONE), *((f"Leads {names[at]}", str(at)) for at in others)]
            question = f"Which unit does {names[place]} join?"
            answer = doubts.ask("leader", [list_id, str(place)], question, choices, _ALONE)
            if answer != _ALONE:
                leads[place] = int(answer)
    return _unchained(leads)


def _joins(sheet: Datasheet | None) -> bool:
    return bool(sheet and (sheet.joins_as or "Character" in sheet.keywords))


def _by_group(units: Sequence[WrittenUnit], sheets: Sequence[Datasheet | None]) -> dict[int, int]:
    groups: defaultdict[int, list[int]] = defaultdict(list)
    run = 0
    for place, unit in enumerate(units):
        if unit.group is not None:
            groups[unit.group].append(place)
        elif unit.role:
            # The group's heading was lost. The apps put the bodyguard last.
            groups[-1 - run].append(place)
            run += unit.role == "bodyguard"
    leads: dict[int, int] = {}
    for members in groups.values():
        if any(units[place].role for place in members):
            members = [place for place in members if units[place].role]
        guards = [place for place in members if units[place].role == "bodyguard"]
        guards = guards or [at for at in members if not (units[at].role or _joins(sheets[at]))]
        if len(guards) > 1:
            guards = [place for place in guards if sheets[place]] or guards[-1:]
        if len(guards) == 1 and len(members) <= 4:
            leads |= {place: guards[0] for place in members if place != guards[0]}
    return leads
