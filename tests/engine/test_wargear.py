"""Wargear options and prices. The limits are those printed on the datasheets."""

import pytest

from app.services.armies.muster import field_army
from app.services.armies.verdict import verdict_on
from db.library.packs.lines import price, sizes, written_size
from engine.army.edits import with_item
from engine.army.prices import todays_prices
from engine.army.wargear import armed_with, can_be_checked, carried, wargear_fault
from engine.lists.reader import read_list
from models.base import InputError
from models.library.datasheet import Models


@pytest.fixture
def fielded(library):
    return lambda *lines: field_army(library, read_list(library, "\n".join(lines)).army)


@pytest.fixture
def fault(fielded):
    def fault(faction, line):
        army = fielded(faction, line)
        return wargear_fault(army.sheet(0), army.muster.army.units[0].models)

    return fault


def sheet_of(library, name):
    return library.datasheet(library.find_datasheets(name, 11)[0].key)


@pytest.mark.parametrize(
    ("faction", "line"),
    [
        ("Death Guard", "10 Plague Marines: 2 meltaguns, 4 heavy plague weapons, power fist"),
        # The Champion's plasma gun is outside the squad's two.
        ("Death Guard", "10 Plague Marines: 3 plasma guns, 2 blight launchers"),
        ("Death Guard", "3 Blightlord Terminators: 1 plague spewer, 1 close combat weapon"),
        ("World Eaters", "20 Jakhals: 2 skullsmasher and mangler"),
        ("Adepta Sororitas", "5 Seraphim Squad: 4 Ministorum hand flamers"),
        ("Tyranids", "20 Termagants: 2 stranglewebs, 2 spike rifles, 16 Termagant devourers"),
    ],
)
def test_what_the_datasheet_allows(fault, faction, line):
    assert fault(faction, line) == ""


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "10 Plague Marines: 4 meltaguns, 4 heavy plague weapons",
            "has 4 × Meltagun; it may have 2",
        ),
        ("5 Plague Marines: 2 blight launchers", "has 2 × Blight launcher; it may have 1"),
        ("10 Plague Marines: 2 meltaguns, 1 plague belcher", "cannot have all of these at once"),
    ],
)
def test_what_it_does_not(fault, line, said):
    assert fault("Death Guard", line).startswith(said)


def test_a_swap_must_give_up_the_usual_weapon(library):
    sheet = sheet_of(library, "Termagants")
    both = with_item(sheet.sizes[0].models, 0, "Termagant spinefists", 1, weapon=True)
    assert "Fleshborer" in wargear_fault(sheet, both)
    assert wargear_fault(sheet, with_item(both, 0, "Fleshborer", -1, weapon=True)) == ""


def test_every_size_is_legal_as_issued(library):
    for found in library.find_datasheets("", 11, limit=None):
        sheet = library.datasheet(found.key)
        assert [wargear_fault(sheet, size.models) for size in sheet.sizes] == [""] * len(
            sheet.sizes
        )


def test_a_new_codex_is_not_held_to_the_old_options(library, fielded):
    army = fielded(
        "Space Marines", "Gladius Task Force", "Captain (warlord)", "5 Scout Squad: 5 heavy bolters"
    )
    assert not can_be_checked(army.sheet(1), army.muster.army.units[1].models)
    verdict = verdict_on(library, army)
    assert (verdict.word, verdict.warnings) == ("Legal as far as checked", ())
    assert verdict.caveats == ("Wargear not checked, for want of today’s options: Scout Squad.",)


@pytest.mark.parametrize(
    ("name", "size", "weapon", "count"),
    [
        ("Termagants", 0, "Strangleweb", 1),
        ("Termagants", 1, "Strangleweb", 2),
        ("Termagants", 0, "Termagant devourer", 10),
        ("Plague Marines", 0, "Power fist", 1),
        ("Seraphim Squad", 0, "Inferno pistol", 4),
    ],
)
def test_arming_as_many_as_may_be(library, name, size, weapon, count):
    sheet = sheet_of(library, name)
    armed = armed_with(sheet, sheet.sizes[size].models, weapon)
    assert (carried(armed)[weapon], sum(row.count for row in armed)) == (
        count,
        sheet.sizes[size].count,
    )


@pytest.mark.parametrize(
    ("host", "unit", "at_home", "as_an_ally"),
    [
        ("World Eaters", "Bloodletters", 110, 90),
        ("World Eaters", "Skarbrand", 330, 315),
        ("World Eaters", "Flesh Hounds", 80, 75),
        ("Death Guard", "Beasts of Nurgle", 80, 70),
        ("Chaos Space Marines", "Bloodletters", 110, 110),
        ("Astra Militarum", "Vindicare Assassin", 110, 125),
    ],
)
def test_an_ally_costs_what_its_host_pays(fielded, host, unit, at_home, as_an_ally):
    army = fielded(host, unit)
    assert todays_prices(army.muster) == [as_an_ally]
    assert todays_prices(fielded(army.sheet(0).faction, unit).muster) == [at_home]


@pytest.mark.parametrize(
    ("warriors", "wolves", "points"),
    [(3, 0, 85), (6, 0, 170), (3, 3, 115), (4, 2, 230), (6, 6, 230)],
)
def test_sizes_of_one_number_are_told_apart_by_their_models(library, warriors, wolves, points):
    rows = {"Wolf Guard Headtaker": warriors, "Hunting Wolf": wolves}
    models = [Models(name=name, profile=name, count=count) for name, count in rows.items()]
    assert sheet_of(library, "Wolf Guard Headtakers").cost(models) == points


def test_an_allys_price_as_a_pack_writes_it(library):
    size = sheet_of(library, "Bloodcrushers").sizes[0]
    assert written_size(size).startswith("95, 3rd 135 / World Eaters 95, 3rd 115: ")
    assert sizes(["80 / ally 95: 1 Spy"], {})[0]["allied"] == [
        {"host": "", "points": 95, "later": []}
    ]
    with pytest.raises(InputError, match="an ally’s price"):
        price("80 / 95")


def test_deathwatch_support_admits_deathwatch_to_another_chapter(library, fielded):
    def judged(*detachments):
        army = fielded(
            "Ultramarines", "Assault Brethren", *detachments, "Captain (warlord)", "Watch Master"
        )
        return army.sheet(1).faction, verdict_on(library, army, "Strike Force").warnings

    assert judged("Deathwatch Support") == ("Adeptus Astartes", ())
    army = fielded("Ultramarines", "Assault Brethren", "Captain (warlord)", "Deathwatch Veterans")
    assert verdict_on(library, army).warnings == (
        "Deathwatch Veterans is of another faction, and no rule lets this army take it.",
    )


@pytest.mark.parametrize(
    ("army", "unit", "welcome"),
    [
        ("Death Guard\nFlyblown Host\nTyphus", "Necron Warriors", False),
        ("Death Guard\nFlyblown Host\nTyphus", "War Dog Karnivore", True),
        ("Death Guard\nTallyband Summoners\nTyphus", "Nurglings", True),
        ("Astra Militarum\nCombined Arms\nCadian Castellan", "Inquisitorial Chimera", True),
        ("Genestealer Cults\nBrood Brothers Auxilia\nMagus", "Cadian Shock Troops", True),
        ("Genestealer Cults\nFinal Day\nMagus", "Lictor", True),
        ("Genestealer Cults\nHost of Ascension\nMagus", "Lictor", False),
        ("Drukhari\nRealspace Raiders\nArchon", "Troupe", True),
        ("Space Marines\nGladius Task Force\nAzrael", "Blood Claws", False),
    ],
)
def test_only_a_rule_admits_another_factions_unit(library, fielded, army, unit, welcome):
    assert (not verdict_on(library, fielded(f"{army} (warlord)", unit)).warnings) == welcome
