from msgspec.structs import replace

from engine.army.rule_limits import rule_warnings
from tests.packs.kit import THEM, US

DAEMONS = {"faction": "Chaos Daemons", "keywords": ["Legiones Daemonica"]}


def placed(table, name, zone):
    """As the board would have it: with no board, one click stands for every zone."""
    unit = table.unit(name)
    table.put(replace(unit, states={f"in {zone}": 99}))


def test_the_shadow_covers_its_own_zone_and_those_where_it_holds_half_the_objectives(sketch):
    for ours, theirs, holders in (
        ("own deployment zone", "enemy deployment zone", {}),
        ("no man's land", "no man's land", {"Centre": US}),
        ("enemy deployment zone", "own deployment zone", {"Away": US}),
    ):
        table = sketch(**DAEMONS)
        placed(table, "Squad", ours)
        placed(table, "Horde", theirs)
        table.hold(Home=THEM, Centre=THEM, Flank=THEM, Away=THEM)
        assert table.test_odds("Squad").modifier == (not holders)
        table.hold(**{"Home": THEM, "Centre": THEM, "Flank": THEM, "Away": THEM} | holders)
        assert [table.test_odds(name).modifier for name in ("Squad", "Horde")] == [1, -1]


def test_a_greater_daemon_terrifies_those_near_it_and_a_failure_costs_wounds(sketch):
    table = sketch(faction="Chaos Daemons", keywords=["Bloodthirster"])
    table.measure("Squad", "Horde", 6)
    assert table.test_odds("Horde").modifier == -1
    table.test("Horde", passed=False)
    assert table.mean_mortal_wounds("Daemonic Terror") == 2


def test_a_test_passed_in_the_shadow_heals_or_returns_battleline_models(sketch):
    for keywords, lost, option, wounds in (
        ([], 2, [], 9),
        (["Battleline"], 6, [], 9),
        (["Battleline"], 8, ["Return models"], 7),
        (["Battleline"], 8, ["Heal"], 3),
    ):
        table = sketch(
            mine=("Brutes",), **DAEMONS | {"keywords": [*DAEMONS["keywords"], *keywords]}
        )
        table.mark("Brutes", "Shadow")
        table.wound("Brutes", lost)
        table.test("Brutes", passed=True)
        table.use("Daemonic Manifestation", options=option, answers=[2])
        assert table.wounds("Brutes") == wounds


def test_as_allies_they_have_a_share_of_the_points(sketch):
    muster = sketch.muster(units=("Squad",) * 3, **DAEMONS)
    allied = replace(muster, army=replace(muster.army, faction="Chaos Knights"))
    assert list(rule_warnings(allied, "Incursion", True)) == [
        "The allies cost 300 points; Incursion allows 250 (Daemonic Pact)."
    ]
