"""The real data sets, imported once in the order that a player would meet them."""

import re
from collections import Counter

import pytest
from msgspec.json import decode
from sqlalchemy import select

from app.services.data.imports import import_data
from app.services.library import open_library
from db.imports.files import gather
from db.imports.reader import read_files
from db.library import tables
from db.library.naming import stems
from db.library.values import values_of
from engine.army.limits import army_warnings
from models.army import Army, ArmyUnit
from models.library.datasheet import Datasheet, Detachment
from models.rules.rule import Rule

NURGLES_GIFT = "11/standard/death guard//army rule/nurgles gift"
TITANS = "Adeptus Titanicus"


@pytest.fixture(scope="module")
def imported(shared_data, tmp_path_factory):

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TALLYMAN_HOME", str(tmp_path_factory.mktemp("home")))
        notes = []
        with pytest.MonkeyPatch.context() as hurry:
            # Only the last library is looked at.
            hurry.setattr("app.services.data.imports.build_library", lambda *_: None)
            for name in ("wahapedia-10e", "game-datacards-886"):
                notes += import_data(shared_data / name).kept.notes
        notes += import_data(shared_data / "game-datacards-912").kept.notes
        assert notes == []
        with open_library() as library:
            yield library


def test_everything_real(imported, library, shared_data):
    """One test, so that the import is not repeated by every pytest-xdist worker."""
    assert imported.problems() == ()
    check_what_changed(imported)
    check_july_changes_nothing(imported, library)
    check_the_answers(imported)
    check_tenth_edition(imported, shared_data)


def check_what_changed(imported):
    changes = {
        (c.faction, c.name, c.field): (c.old, c.new, c.overruled_by is not None)
        for c in imported.differences()
    }
    assert changes["Death Guard", "Chaos Rhino", "points"] == (85, 75, False)
    assert changes["World Eaters", "Angron", "points"] == (350, 330, False)
    assert changes["Death Guard", "Mortarion", "points"] == (400, 390, True)


def eleventh(library):
    """By key, every datasheet, detachment and rule of 11th edition, withdrawn or not."""
    rows = library.store.rows(select(tables.entry).where(tables.entry.c.edition == 11))
    types = {"datasheet": Datasheet, "detachment": Detachment}
    return {row.key: decode(row.body, type=types.get(row.kind, Rule)) for row in rows}


def check_july_changes_nothing(imported, shipped):
    before, after = eleventh(shipped), eleventh(imported)
    # No pack has the Titans, so July's word on them is the newest.
    added = [key for key in after.keys() - before.keys() if after[key].faction != TITANS]
    assert (sorted(added), before.keys() - after.keys()) == ([], set())
    for key, ours in before.items():
        now = after[key]
        assert (key, values_of(now), now.withdrawn) == (key, values_of(ours), ours.withdrawn)
        if isinstance(ours, Datasheet):
            assert (key, now.rules, now.sizes) == (key, ours.rules, ours.sizes)
        elif isinstance(ours, Rule) and not ours.missing:
            assert now == ours
    (july,) = imported.wording(NURGLES_GIFT)
    assert july.superseded
    assert "Skullsquirm Blight" in july.text


def check_the_answers(imported):
    answers = [*imported.articles(11, "erratum"), *imported.articles(11, "faq")]
    assert sum(each.wording is not None for each in answers) == 837


def check_tenth_edition(imported, shared_data):
    rows = (shared_data / "wahapedia-10e" / "Datasheets.csv").read_text(encoding="utf-8-sig")
    names = {stems(name) for name in re.findall(r"^\d+\|(.*?)\|", rows, re.MULTILINE)}
    fielded = set()
    for faction in imported.factions(10):
        sheets = [s for s in imported.datasheets(10, faction) if s.faction == faction]
        units = tuple(
            ArmyUnit(datasheet=s.key, name=s.name, models=s.sizes[0].models) for s in sheets
        )
        muster = imported.muster(Army(name=faction, edition=10, faction=faction, units=units))
        assert not [line for line in army_warnings(muster, (), "Onslaught") if " models" in line]
        fielded |= {stems(sheet.name) for sheet in muster.datasheets.values()}
    assert names - fielded == {stems("Example Wargear")}


def test_loadouts_agree_with_an_independent_source(library, shared_data):
    """wh40kdc has its own reading of every unit's sizes and default weapons."""

    def shape(sheet):
        weapons = (w for row in sheet.sizes[0].models for w in row.weapons * row.count)
        return [size.count for size in sheet.sizes], Counter(map(stems, weapons))

    read = [each.sheet for each in read_files(gather(shared_data / "game-datacards-886")).sheets]
    differing = [each.name for each in read if shape(each) != shape(library.datasheet(each.key))]
    # The data misspells a weapon of each.
    assert (len(read), sorted(differing)) == (183, ["Screamer-Killer", "Talos"])
