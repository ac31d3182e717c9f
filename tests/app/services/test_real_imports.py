"""The real data sets, imported once in the order that a player would meet them."""

import re
from collections import Counter

import pytest

from app.services.data.imports import import_data
from app.services.library import open_library
from db.imports.files import gather
from db.imports.reader import read_files
from db.library.naming import stems
from engine.army.limits import army_warnings
from models.army import Army, ArmyUnit

NURGLES_GIFT = "11/standard/death guard//army rule/nurgles gift"
FIVE = ("Chaos Daemons", "Death Guard", "Drukhari", "Tyranids", "World Eaters")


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
        assert all("Zzap gun is left out" in note for note in notes)
        with open_library() as library:
            yield library


def test_everything_real(imported, library, shared_data):
    """One test, so that the import is not repeated by every pytest-xdist worker."""
    assert imported.problems() == ()
    check_what_changed(imported)
    check_our_rules_stand(imported, library)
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


def check_our_rules_stand(imported, shipped):
    assert imported.entry(NURGLES_GIFT) == shipped.entry(NURGLES_GIFT)
    (july,) = imported.wording(NURGLES_GIFT)
    assert july.superseded
    assert "Skullsquirm Blight" in july.text
    assert (
        imported.datasheet("11/standard/world eaters//datasheet/khorne berzerkers").profiles[0].T
        == 5
    )
    assert [rule.name for rule in imported.pack_rules() if rule.reworded] == []

    def rules(library):
        return {row for row in library.coverage() if row.edition == 11 and row.faction in FIVE}

    assert [row.name for row in rules(imported) - rules(shipped) if row.status == "missing"] == []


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
