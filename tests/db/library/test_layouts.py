from collections import Counter

import pytest
from shapely import Polygon, affinity, union_all

from db.library.bases import with_bases_of
from models.library.datasheet import Datasheet, Profile


@pytest.fixture(scope="module")
def layouts(library):
    return library.layouts()


def test_each_mission_has_three_layouts(library, layouts):
    dispositions = library.missions(11).dispositions
    assert len(layouts) == 45
    for one in dispositions:
        for other in dispositions:
            assert [each.name[-1] for each in library.layouts((one, other))] == ["A", "B", "C"]


def test_the_deployments_of_october(library):
    found = library.layouts(("Take and Hold", "Reconnaissance"))
    names = ["Tipping Point", "Dawn of War", "Search and Destroy"]
    assert [each.deployment for each in found] == names


def test_every_layout_is_whole(layouts):
    for layout in layouts:
        areas = {area.id: Polygon(area.polygon) for area in layout.areas}
        roles = Counter(site.role for site in layout.objectives)
        assert (len(areas), roles["home"], roles["expansion"]) == (16, 2, 2), layout.name
        assert roles["central"] in (1, 2)
        for area in layout.areas:
            assert areas[area.id].is_valid
            joined = [areas[a.id] for a in layout.areas if area.joined and a.joined == area.joined]
            ground = union_all([areas[area.id], *joined]).buffer(0.3)
            assert all(ground.contains(Polygon(f.polygon)) for f in area.features), layout.name
        for site in layout.objectives:
            if site.role == "home":
                home = areas[site.areas[0]]
                inside = home.intersection(Polygon(layout.zones[site.zone]))
                assert inside.area > home.area / 2, layout.name


def test_each_half_of_the_table_is_the_other_turned_round(layouts):
    for layout in layouts:
        ground = union_all([Polygon(area.polygon) for area in layout.areas])
        turned = affinity.rotate(ground, 180, (30, 22))
        assert ground.intersection(turned).area > 0.9 * ground.area, layout.name


@pytest.mark.parametrize(
    ("name", "base", "odd", "hull"),
    [
        ("Plague Marines", "32mm", {}, False),
        ("Jakhals", "28.5mm", {"Dishonoured": "40mm"}, False),
        ("Knight Paladin", "170x109mm", {}, False),
        ("Reavers", "32mm", {}, False),
        ("Chaos Rhino", "", {}, True),
    ],
)
def test_bases(library, name, base, odd, hull):
    sheet = library.datasheet(library.find_datasheets(name, 11)[0].key)
    assert (sheet.profiles[0].base, sheet.model_bases, bool(sheet.hull)) == (base, odd, hull)


def test_a_newer_datasheet_keeps_the_bases_that_it_does_not_give():
    def sheet(*bases):
        lines = (Profile(name=n, T=4, Sv=4, W=1, Ld=7, base=b) for n, b in bases)
        return Datasheet(edition=11, faction="", name="Mob", profiles=tuple(lines), sizes=())

    older = sheet(("Boy", "32mm"), ("Nob", "40mm"))
    newer = with_bases_of(older, sheet(("Boy", "28mm"), ("Nob", ""), ("Runt", "")))
    assert [line.base for line in newer.profiles] == ["28mm", "40mm", "32mm"]
