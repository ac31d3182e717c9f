import pytest
from msgspec.structs import replace

from engine.army.limits import army_warnings
from models.army import ArmyUnit
from models.base import InputError
from tests.library import detachments_of

ARMY = 'name = "Dig"\nedition = 11\nfaction = "moles"\ndetachments = ["burrow"]\n'
UNIT = '[[unit]]\ndatasheet = "Diggers"\n'
SEVEN = UNIT + 'models = [{ name = "Digger", count = 7, weapons = ["Spade"] }]\n'


def sample(library, name, edition=11):
    return next(army for army in library.sample_armies(edition) if army.name == name)


def rule_names(muster):
    return {rule.name for rule in muster.rules.values()}


def test_there_is_a_sample_army_for_each_supported_faction(library):
    assert [(army.edition, army.name) for army in library.sample_armies()] == [
        (11, "Chaos Daemons"),
        (11, "Death Guard"),
        (11, "Drukhari"),
        (11, "Tyranids"),
        (11, "World Eaters"),
        (10, "Karagar’s Rampagers"),
        (10, "Tyranids"),
    ]


def test_the_samples_are_legal(library):
    for army in library.sample_armies():
        patrol = army.mode == "combat patrol"
        for size in ("Combat Patrol",) if patrol else ("Incursion", "Strike Force"):
            assert army_warnings(library.muster(army), detachments_of(library, army), size) == ()


def test_no_rule_of_a_sample_army_is_missing(library):
    for army in library.sample_armies():
        rules = library.muster(army).rules.values()
        assert [rule.key for rule in rules if rule.missing] == []


def test_typhus_leads_the_poxwalkers(library):
    units = sample(library, "Death Guard").units
    (typhus,) = (unit for unit in units if unit.warlord)
    assert (typhus.name, units[typhus.leads].name) == ("Typhus", "Poxwalkers")


def test_a_muster_has_its_own_detachment_and_edition_and_no_other(library):
    names = rule_names(library.muster(sample(library, "Death Guard")))
    assert {"Nurgle’s Gift", "Creeping Blight", "Eater Plague", "Explosives"} <= names
    assert not {"Persistent Pests", "Go to Ground", "Power from Pain"} & names


def test_the_patrol_has_its_own_blessings_and_enhancement(library):
    muster = library.muster(sample(library, "Karagar’s Rampagers", 10))
    (blessings,) = (rule for rule in muster.rules.values() if rule.name == "Blessings of Khorne")
    assert len(blessings.options) == 3
    assert "Skulls for Khorne" in rule_names(muster)
    assert "Arch-slaughterer" not in rule_names(muster)


def test_a_muster_brings_the_datasheets_that_its_rules_can_add(library):
    army = replace(sample(library, "Death Guard"), detachments=("Shamblerot Vectorium",), units=())
    assert [sheet.name for sheet in library.muster(army).datasheets.values()] == ["Poxwalkers"]


def test_an_ally_gains_the_keyword_of_the_army_that_it_joins(library, sheet):
    army, ally = sample(library, "Death Guard"), sheet("Chaos Daemons", "Nurglings")
    unit = ArmyUnit(datasheet=ally.key, name=ally.name, models=ally.sizes[0].models)
    muster = library.muster(replace(army, units=(unit,)))
    assert "Plague Legions" in muster.datasheets[ally.key].keywords


def test_an_army_that_no_longer_resolves_says_what_is_gone(library):
    army = sample(library, "Drukhari")
    with pytest.raises(InputError, match='did you mean "Spectacle of Spite"'):
        library.muster(replace(army, detachments=("Spectacle of Spit",)))
    with pytest.raises(InputError, match='no longer has the datasheet "Wyches"'):
        library.muster(replace(army, units=(replace(army.units[0], datasheet="gone"),)))
    with pytest.raises(InputError, match="is a datasheet of 10th edition"):
        library.muster(replace(army, units=sample(library, "Tyranids", 10).units))


def test_a_list_is_priced_by_size_and_copy(load):
    (army,) = load(army=ARMY + SEVEN + SEVEN + UNIT).armies
    assert (army.faction, army.detachments) == ("Moles", ("Burrow",))
    assert [unit.points for unit in army.units] == [95, 105, 50]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (ARMY, '"unit" is missing'),
        (ARMY + UNIT.replace("Diggers", "Digers"), 'did you mean "Diggers"?'),
        (ARMY + SEVEN.replace("Spade", "Fork"), 'Diggers has no weapon "Fork"'),
        (ARMY + SEVEN.replace('"Digger"', '"Boss"'), 'Diggers has no model "Boss"'),
        (ARMY + SEVEN.replace("7", "0"), "count must be at least 1"),
        (ARMY + UNIT + 'leads = "Voles"', 'there is no "Voles" in the army to lead'),
        (ARMY + UNIT + 'enhancement = "Lamp"', 'there is no enhancement "Lamp" in burrow'),
        (ARMY.replace("moles", "voles") + UNIT, "voles"),
        (ARMY.replace("moles", "voles") + "unit = []", "voles"),
    ],
)
def test_a_faulty_list_is_left_out_with_the_cause(load, text, problem):
    contents = load(army=text)
    (line,) = contents.problems
    assert line.startswith("army.toml: ")
    assert problem in line
    assert contents.armies == []
