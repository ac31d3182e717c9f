from msgspec.structs import replace

from engine.army.rule_limits import rule_warnings

AGENTS = "Agents of the Imperium"


def faults(sketch, units, size, keywords=(), army="Imperial Knights"):
    muster = sketch.muster(units=units, faction=AGENTS, keywords=keywords)
    allied = replace(muster, army=replace(muster.army, faction=army))
    return list(rule_warnings(allied, size, True))


def test_allied_characters_are_limited_by_battle_size(sketch):
    assert faults(sketch, ("Hero", "Boss"), "Incursion") == [
        "Incursion allows 1 of these 2: Hero, Boss (Assigned Agents)."
    ]
    assert faults(sketch, ("Hero", "Boss"), "Strike Force") == []


def test_retinue_and_requisitioned_units_each_have_a_limit(sketch):
    two = ("Squad", "Brutes")
    assert faults(sketch, two, "Strike Force", ["Retinue"]) == []
    assert len(faults(sketch, (*two, "Wagon"), "Strike Force", ["Retinue"])) == 1
    assert len(faults(sketch, two, "Strike Force", ["Requisitioned"])) == 1
    assert faults(sketch, two, "Onslaught", ["Requisitioned"]) == []


def test_their_own_army_has_no_such_limits(sketch):
    assert faults(sketch, ("Hero", "Boss"), "Incursion", ["Retinue"], army=AGENTS) == []
