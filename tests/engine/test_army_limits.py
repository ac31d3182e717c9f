import pytest
from msgspec.structs import replace

from engine.army.entries import entry_of
from engine.army.limits import army_warnings
from models.army import Army
from tests.library import detachments_of


@pytest.fixture
def warnings(library):
    """A unit is a name, or a name and changes. The first is the warlord."""

    def warnings(*units, faction="Death Guard", taken=None, size="Incursion", edition=11):
        if taken is None:
            taken = (
                ("Flyblown Host",)
                if faction == "Death Guard"
                else (library.detachments(edition, faction)[0].name,)
            )
        sheets = {sheet.name: sheet for sheet in library.datasheets(edition, faction)}
        enhancements = {
            rule.name.removesuffix(" (Upgrade)"): rule.key
            for detachment in library.detachments(edition, faction)
            for rule in library.enhancements(detachment)
        }
        entries = []
        for name, changes in ((unit, {}) if isinstance(unit, str) else unit for unit in units):
            entry = replace(entry_of(sheets[name]), **{"warlord": not entries, **changes})
            entries.append(replace(entry, enhancement=enhancements.get(entry.enhancement, "")))
        army = Army(
            name="", edition=edition, faction=faction, detachments=taken, units=tuple(entries)
        )
        return army_warnings(library.muster(army), detachments_of(library, army), size)

    return warnings


def given(name, enhancement, **changes):
    return name, {"enhancement": enhancement, **changes}


def test_a_bare_counter_has_nothing_wrong(warnings):
    assert warnings() == ()


def test_points(warnings):
    assert warnings(("Typhus", {"points": 1000})) == ()
    over = ("Typhus", {"points": 1001})
    assert warnings(over) == ("The army costs 1001 points; Incursion allows 1000.",)
    assert warnings(over, size="Strike Force") == ()


def test_incursion_allows_two_dp_or_one_detachment_of_three(warnings):
    assert warnings("Typhus", taken=("Virulent Vectorium",)) == ()
    three = ("Tallyband Summoners", "Flyblown Host")
    assert warnings("Typhus", taken=three) == ("The detachments cost 3 DP; Incursion allows 2.",)
    assert warnings("Typhus", taken=three, size="Strike Force") == ()


def test_detachments_that_share_a_tag_exclude_each_other(warnings):
    taken = ("Servants of Change", "Warpmeld Pact")
    (line,) = warnings("Ahriman", faction="Thousand Sons", taken=taken, size="Strike Force")
    assert "each Mutant detachments" in line


def test_an_army_needs_a_detachment(warnings):
    assert warnings("Typhus", taken=()) == ("The army has no detachment.",)


def test_a_list_is_held_to_todays_prices(warnings):
    lords = [
        ("Mortarion", {"points": 1}),
        *[("Defiler", {"points": 1})] * 2,
        ("Typhus", {"points": 1}),
    ]
    (line,) = warnings(*lords)
    assert line.startswith("At today’s prices the army costs")


@pytest.mark.parametrize(
    ("faction", "other", "commander"),
    [
        ("Death Guard", "Typhus", "Mortarion"),
        ("Necrons", "Overlord", "The Silent King"),
        ("Orks", "Warboss", "Ghazghkull Thraka"),
        ("Ultramarines", "Captain", "Roboute Guilliman"),
        ("Genestealer Cults", "Magus", "Patriarch"),
    ],
)
def test_a_supreme_commander_is_the_warlord(warnings, faction, other, commander):
    assert warnings(commander, other, faction=faction) == ()
    (line,) = warnings(other, commander, faction=faction)
    assert line.startswith(f"{commander} must be the warlord")


def test_a_detachments_own_enhancement_may_go_on_an_epic_hero(warnings):
    shard = given("C’tan Shard of the Deceiver", "Singularity Matrix")
    assert warnings("Overlord", shard, faction="Necrons", taken=("Pantheon of Woe",)) == ()


def test_tenth_edition_has_one_detachment_and_three_copies(warnings):
    army = ("Winged Tyranid Prime", *["Hive Guard"] * 3)
    taken = ("Invasion Fleet", "Synaptic Nexus")
    assert warnings(*army, faction="Tyranids", edition=10, taken=taken) == (
        "The army has 2 detachments; this edition allows one.",
    )


def test_copies_double_for_battleline_and_transports(warnings):
    assert warnings("Typhus", *["Plague Marines", "Chaos Rhino"] * 4, *["Poxwalkers"] * 2) == ()
    assert warnings("Typhus", *["Plague Marines"] * 5, *["Poxwalkers"] * 3) == (
        "Plague Marines is taken 5 times; Incursion allows 4.",
        "Poxwalkers is taken 3 times; Incursion allows 2.",
    )


def test_a_detachment_can_make_a_unit_battleline(warnings):
    assert warnings("Typhus", *["Poxwalkers"] * 4, taken=("Shamblerot Vectorium",)) == ()


def test_an_epic_hero_is_taken_once_and_takes_no_enhancement(warnings):
    assert warnings("Typhus", given("Typhus", "Furnace of Plagues")) == (
        "Typhus is taken 2 times; an Epic Hero may be taken once.",
        "Typhus is an Epic Hero, and cannot take Furnace of Plagues.",
    )


def test_enhancements_are_limited_and_unique(warnings):
    first = given("Lord of Contagion", "Furnace of Plagues")
    second = given("Lord of Virulence", "Arch Contaminator")
    assert warnings(first, second) == ()
    assert warnings(first, second, first) == (
        "The army has 3 enhancements; Incursion allows 2.",
        "Furnace of Plagues is taken 2 times; the limit is 1.",
    )


def test_three_of_an_upgrade_count_as_one(warnings):
    lord = given("Lord of Contagion", "Furnace of Plagues")
    marines = given("Plague Marines", "Plagueveil")
    assert warnings(lord, *[marines] * 3) == ()
    assert warnings(lord, *[marines] * 4) == (
        "Plagueveil (Upgrade) is taken 4 times; the limit is 3.",
    )


def test_an_enhancement_needs_the_right_bearer(warnings):
    (line,) = warnings("Typhus", given("Poxwalkers", "Furnace of Plagues"))
    assert line.startswith("Poxwalkers ")
    assert "cannot take Furnace of Plagues" in line
    (line,) = warnings("Typhus", given("Poxwalkers", "Plagueveil"))
    assert "Plague Marines" in line


def test_an_attached_unit_has_one_enhancement(warnings):
    caster = given("Malignant Plaguecaster", "Furnace of Plagues", leads=1)
    assert warnings(caster, given("Plague Marines", "Plagueveil")) == (
        "Plague Marines has 2 enhancements as an attached unit; it may have one.",
    )


def test_a_leader_joins_only_its_bodyguards_and_one_at_a_time(warnings):
    assert warnings(("Typhus", {"leads": 1}), "Plague Marines") == (
        "Typhus cannot be attached to Plague Marines.",
    )
    leaders = [(name, {"leads": 2}) for name in ("Typhus", "Lord of Contagion")]
    (line,) = warnings(*leaders, "Deathshroud Terminators")
    assert line.startswith("Deathshroud Terminators has 2 Leader units attached")


def test_support_must_attach_and_may_join_a_leader(warnings):
    army = [("Overlord", {"leads": 1}), "Necron Warriors"]
    assert warnings(*army, ("Plasmancer", {"leads": 1}), faction="Necrons") == ()
    assert warnings(*army, "Plasmancer", faction="Necrons") == (
        "Plasmancer is a Support unit, and must be attached to a bodyguard.",
    )


def test_a_unit_keeps_to_its_sizes(warnings, library):
    row = library.datasheet(library.find_datasheets("Poxwalkers")[0].key).sizes[0].models[0]
    assert warnings("Typhus", ("Poxwalkers", {"models": (replace(row, count=21),)})) == (
        "Poxwalkers has 21 models; it may have 10 to 20.",
    )


def test_the_warlord_is_one_character(warnings):
    assert warnings(("Typhus", {"warlord": False})) == ("The army has no warlord.",)
    assert warnings("Poxwalkers") == ("Poxwalkers is not a Character, and cannot be the warlord.",)
    assert warnings("Typhus", ("Mortarion", {"warlord": True})) == (
        "The army has 2 warlords; it may have one.",
    )
