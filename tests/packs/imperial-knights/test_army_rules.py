import pytest
from msgspec.structs import replace

from engine.army.limits import army_warnings
from tests.packs.kit import THEM, US

FACTION = "Imperial Knights"
TALLY = "Reap a Great Tally"


def sworn(sketch, deed=None, quality=None, theirs=("Horde", "Boss")):
    table = sketch(faction=FACTION, mine=("Wagon",), theirs=theirs)
    for title, option in (("Deed", deed), ("Quality", quality)):
        if option:
            table.use(title, options=[option])
    return table


def reward(table, title, oath):
    before = table.counter("CP")
    table.use(title, options=[oath])
    assert "honoured" in table.battle.sides[US].states
    return table.counter("CP") - before


def test_the_three_qualities(sketch):
    assert sworn(sketch, quality="Martial Valour").shots("Wagon") == pytest.approx(9 / 32)
    assert sworn(sketch, quality="Eager for the Challenge").stat("Wagon", "M") == 14
    table = sworn(sketch, quality="Legacy Unsullied")
    assert (table.stat("Wagon", "OC"), table.stat("Wagon", "Ld")) == (5, 6)


def test_the_death_of_the_tyrant_fulfils_the_oath(sketch):
    table = sworn(sketch, "Lay Low the Tyrant")
    table.use("Name the tyrant", enemies=["Boss"])
    table.go(1, US, "fight")
    assert "Tyrant laid low" not in table.offered()
    table.kill("Boss")
    assert reward(table, "Tyrant laid low", "Chosen Oath") == 2


def test_holding_more_objectives_fulfils_the_oath_and_a_further_one_gives_less(sketch):
    table = sworn(sketch, "Reclaim the Realm")
    table.hold(Home=US, Middle=US, Away=THEM)
    table.go(1, THEM, "fight")
    assert reward(table, "Realm reclaimed", "Rolled Oath") == 3
    table.go(2, THEM, "fight")
    assert "Realm reclaimed" not in table.offered()
    table.use("Deed", options=["Reclaim the Realm"], warned=True)
    assert reward(table, "Realm reclaimed", "Further Oath") == 1


def test_a_tally_must_beat_the_number_of_its_round(sketch):
    for battle_round in range(1, 5):
        for kills in (battle_round, battle_round + 1):
            table = sworn(sketch, TALLY)
            table.go(battle_round, THEM, "fight")
            table.stock("Kills this round", kills - 1)
            table.kill("Boss")
            table.go(battle_round + 1, US, "command")
            assert ("Great tally reaped" in table.offered()) == (kills > battle_round)
            assert table.counter("Kills this round") == 0


def as_allies(sketch, units, keywords):
    muster = sketch.muster(faction=FACTION, units=units, keywords=keywords)
    allied = replace(muster, army=replace(muster.army, faction="Astra Militarum"))
    return [line for line in army_warnings(allied, (), "Strike Force") if "(Freeblades)" in line]


def test_another_army_may_take_one_knight_or_three_armigers(sketch):
    kinds = {"Wagon": ["Titanic"], "Tank": ["Armiger"]}
    for units, allowed in (
        (["Wagon"], True),
        (["Tank"] * 3, True),
        (["Wagon"] * 2, False),
        (["Tank"] * 4, False),
        (["Wagon", "Tank"], False),
    ):
        assert (not as_allies(sketch, units, kinds)) == allowed
