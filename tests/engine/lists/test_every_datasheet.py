"""A unit that is typed by its name alone has what its datasheet issues."""

from collections import Counter

from engine.lists.reader import read_list


def carried(rows):
    models = (row for row in rows for _ in range(row.count))
    return Counter((m.name, *sorted((*m.weapons, *m.wargear))) for m in models)


def test_each_name_gives_the_smallest_size_with_its_own_wargear(library):
    wrong, tried = [], 0
    for faction in library.factions(11):
        sheets = [each for each in library.datasheets(11, faction) if each.faction == faction]
        if sheets:
            text = "\n".join((faction, *(f"{n}. {s.name}" for n, s in enumerate(sheets, 1))))
            units = read_list(library, text.encode(), None, 11).army.units
            read = {unit.datasheet: carried(unit.models) for unit in units}
            wrong += [s.name for s in sheets if read.get(s.key) != carried(s.sizes[0].models)]
            tried += len(sheets)
    assert tried > 950
    assert wrong == []
