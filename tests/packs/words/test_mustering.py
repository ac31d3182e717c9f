"""What rules say about who may be in an army, and who may ride in a Transport."""

import pytest
from msgspec.structs import replace

from engine.army.limits import army_warnings
from tests.packs.kit import US, ability, army_rule, enhancement


def faults(sketch, limit, *more, units=("Squad", "Hero", "Wagon")):
    rule = army_rule(f"muster = [{{ {limit} }}]")
    return [line for line in sketch.warnings(rule, *more, units=units) if "(Test)" in line]


def test_units_that_an_army_may_not_have(sketch):
    banned = 'is = "Vehicle", barred = true'
    assert faults(sketch, banned) == ["Wagon cannot be in this army (Test)."]
    assert faults(sketch, f'{banned}, armies = ["Orks"]') == []
    assert faults(sketch, banned, army_rule('name = "Pact"\nmuster = [{ lifts = "Test" }]')) == []
    assert faults(sketch, 'is = "Vehicle", not_with = "Character"') == [
        "Wagon and Hero cannot both be in this army (Test)."
    ]
    assert faults(sketch, 'is = "Vehicle", needs = "Deep Strike"') == [
        "Wagon does not have Deep Strike (Test)."
    ]


def test_limits_by_points_and_by_number(sketch):
    assert faults(sketch, 'is = "Infantry", points = { "Strike Force" = 150 }') == [
        "The allies cost 200 points; Strike Force allows 150 (Test)."
    ]
    assert faults(sketch, 'is = "Infantry", units = { "Strike Force" = 1 }') == [
        "Strike Force allows 1 of these 2: Squad, Hero (Test)."
    ]
    assert faults(sketch, 'half_battleline = ["Vehicle"]') == [
        "At least half of the Vehicle allies must be Battleline (Test)."
    ]


def test_who_is_the_warlord_and_who_takes_an_enhancement(sketch):
    assert faults(sketch, 'is = "Vehicle", warlord = "must"') == [
        "Wagon must be the warlord (Test)."
    ]
    assert faults(sketch, 'is = "Character", warlord = "never"') == [
        "Hero cannot be the warlord (Test)."
    ]
    relic = enhancement('name = "Relic"')
    assert faults(sketch, "enhancements = false", relic) == [
        "Hero cannot take an enhancement (Test)."
    ]
    assert faults(sketch, "characters = 1", relic, units=("Hero", "Hero")) == [
        "2 units are made Characters; the limit is 1 (Test)."
    ]


def test_who_may_lead_whom(sketch):
    assert sketch.warnings(units=("Brutes+Hero",)) == ("Hero cannot be attached to Brutes.",)
    assert sketch.warnings(enhancement('leads = ["Brutes"]'), units=("Brutes+Hero",)) == ()
    second = sketch.muster(ability("second_leader = true", "Boss"), units=("Squad+Hero+Boss",))
    sheets = {key: replace(sheet, leads=("Squad",)) for key, sheet in second.datasheets.items()}
    assert not [
        w
        for w in army_warnings(replace(second, datasheets=sheets), (), "Strike Force")
        if "attached" in w
    ]


def boarding(sketch, carries, *riders, at=None):
    """What the last of them is told as it embarks."""
    rule = ability(f"carries = [{carries}]", "Wagon")
    table = sketch(rule, mine=("Squad", "Brutes", "Hero", "Wagon"), at=at)
    return [table.move(name, "embarked", "Wagon").warnings for name in riders][-1]


def test_room_in_a_transport(sketch):
    assert boarding(sketch, "{ places = 10 }", "Squad") == ()
    for carries in ('{ is = "Character", places = 10 }', "{ places = 10, wounds_at_most = 2 }"):
        assert boarding(sketch, carries, "Brutes") == ("Wagon cannot carry Brutes",)
    for carries in ('{ places = 5, double = "Infantry" }', "{ places = 5, multi_wound = 2 }"):
        assert boarding(sketch, carries, "Brutes") == (
            "Wagon has 5 places for them, and they take 6",
        )
    apart = '{ is = "Character", places = 1, alone = true }, { places = 10 }'
    assert boarding(sketch, apart, "Hero", "Squad") == ("Wagon cannot carry those units together",)
    assert boarding(sketch, "{ places = 10, one_way = true }", "Squad", at=(1, US, "movement")) == (
        "No unit may embark in Wagon once it has arrived",
    )


def test_places_by_keyword_or_name_from_the_transport_or_the_passenger(sketch):
    def told(*rules):
        return sketch(*rules, mine=("Squad", "Wagon")).move("Squad", "embarked", "Wagon").warnings

    room = "carries = [{ places = 5 }]"
    assert told(ability(f"{room}\ntakes = {{ Sergeant = 4, Infantry = 0.5 }}", "Wagon")) == (
        "Wagon has 5 places for them, and they take 8.5",
    )
    assert told(ability(room, "Wagon"), ability('name = "Small"\ntakes = { Trooper = 0 }')) == ()
    assert told(ability("takes = { Trooper = 2 }")) == ("Wagon holds 12 models, not 19",)


def test_a_team_that_takes_two_places_takes_two_of_a_firing_deck(sketch):
    deck = {"Wagon": ["Firing Deck 2"]}
    table = sketch(
        ability("takes = { Brute = 2 }", "Brutes"), mine=("Brutes", "Wagon"), abilities=deck
    )
    table.move("Brutes", "embarked", "Wagon")
    assert table.shots("Brutes") == pytest.approx(1 / 8)


def test_a_least_number_of_units(sketch):
    assert faults(sketch, 'is = "Infantry", at_least = 2') == []
    assert faults(sketch, 'is = "Infantry", at_least = 3') == [
        "The army needs 3 Infantry units, not 2 (Test)."
    ]


def test_a_compulsory_enhancement_for_an_epic_hero_outside_the_limit(sketch):
    binding = enhancement('name = "Binding"\napplies_to = "Hero"\noutside_limit = true')
    must = 'is = "Hero", needs = "Binding"'
    assert faults(sketch, must) == ["Hero does not have Binding (Test)."]
    assert faults(sketch, must, binding) == []
    assert sketch.warnings(binding, units=("Hero",) * 3, size="Strike Force") == ()
    assert sketch.warnings(binding, units=("Hero",), keywords=("Epic Hero",)) == ()
