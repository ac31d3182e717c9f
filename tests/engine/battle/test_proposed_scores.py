"""What the objectives and the casualties say of the mission cards."""

import pytest
from msgspec.structs import replace

from db.library.kdc import mission_words
from engine.battle.now.agenda import agenda
from engine.battle.objectives import usual_sites
from engine.effects.attack.ranges import range_limit
from engine.score.due import scorings_now, scorings_overdue
from engine.score.missions import accepting, pairing, secondaries_for
from engine.score.twists import twisted_pairing
from models.battle import actions as do
from models.score.actions import ChooseMission, DrawCards, NameForCard
from models.score.mission import Mission
from tests.packs.kit import THEM, US, Sketch


@pytest.fixture
def table(library):
    """Both play Battlefield Dominance, we with Tactical cards, on five objectives."""
    made, missions = Sketch(library)(theirs=("Horde", "Tank", "Boss")), library.missions(11)
    made.do(pairing(missions, "Take and Hold", "Take and Hold"))
    made.do(secondaries_for(missions, US, "tactical"))
    made.do(ChooseMission(Mission(), sites=usual_sites(5)))
    return made


def hold(table, side, *names):
    for each in table.battle.objectives:
        if each.name in names:
            table.do(do.ChangeObjective(replace(each, holder=side)))


def proposed(table, side=US):
    cards = scorings_now(table.battle, side)
    return {each.card.name: each.proposed_vp if each.fully_known else None for each in cards}


def test_every_wording_that_is_counted_is_on_a_card(library):
    missions = library.missions(11)
    cards = [
        *missions.secondaries,
        *(c for row in missions.primaries.values() for c in row.values()),
    ]
    assert set(mission_words.COUNTS) <= {line.text for card in cards for line in card.lines}


def test_homes_follow_the_defender(table):
    table.do(ChooseMission(Mission(defender=THEM), sites=usual_sites(5)))
    assert [(each.name, each.home, each.territory) for each in table.battle.objectives] == [
        ("Attacker’s home", US, US),
        ("Expansion 2", None, US),
        ("Central", None, None),
        ("Expansion 1", None, THEM),
        ("Defender’s home", THEM, THEM),
    ]


def test_forgotten_scoring_goes_by_the_objectives_as_they_were_then(table):
    hold(table, US, "Central", "Expansion 1")
    table.go(2, US, "command")
    # 3 for each of three, and 2 more for each of the two that are not our home.
    assert proposed(table) == {"Battlefield Dominance": 13}
    table.go(2, THEM, "movement")
    hold(table, THEM, "Central", "Defender’s home")
    (line,) = (item for item in agenda(table.rules) if item.title == "Still to score")
    # And 2 for holding more, as each of our first two turns ended.
    assert "Us: Battlefield Dominance (rounds 1, 2) 17 VP." in line.summary
    assert "Them: Battlefield Dominance" in line.summary
    table.do(accepting(scorings_overdue(table.battle, US)))
    assert (table.vp(), scorings_overdue(table.battle, US)) == (17, ())


def test_kills_count_in_their_own_turn_and_not_once_corrected(table):
    cards = "No Prisoners", "Bring It Down", "A Grievous Blow", "Assassination"
    table.do(DrawCards(US, (*cards, "Overwhelming Force")))
    table.kill("Horde")
    table.kill("Tank")
    table.go(1, US, "fight")
    assert [proposed(table)[name] for name in cards] == [4, 5, 5, 0]
    # Nobody said where they stood.
    assert proposed(table)["Overwhelming Force"] is None
    table.do(do.SetWounds(table.id("Tank"), 0, 1))
    table.kill("Boss")
    assert [proposed(table)[name] for name in cards] == [4, 0, 5, 5]
    table.go(1, THEM, "fight")
    # Every enemy Character is dead, which holds in any turn.
    assert [proposed(table)[name] for name in cards] == [0, 0, 0, 5]


def test_a_card_asks_for_its_unit_or_objective_and_goes_by_it(table):
    table.do(DrawCards(US, ("Beacon", "A Tempting Target")))
    assert "Beacon: name the unit" in [item.title for item in agenda(table.rules)]
    table.do(NameForCard(US, "Beacon", (table.id("Squad"),)))
    table.do(NameForCard(US, "A Tempting Target", ("Central",)))
    assert not any("name the" in item.title for item in agenda(table.rules))
    table.go(1, US, "fight")
    hold(table, US, "Central")
    assert proposed(table)["A Tempting Target"] == 5
    table.go(1, THEM, "fight")
    assert proposed(table)["Beacon"] is None
    table.kill("Squad")
    assert proposed(table)["Beacon"] == 0


def test_a_table_without_expansions_has_no_way_to_hold_them_all(table):
    sites = tuple(site for site in usual_sites(5) if site.role != "expansion")
    table.do(ChooseMission(Mission(), sites=sites))
    table.do(DrawCards(US, ("Forward Position",)))
    table.go(1, US, "fight")
    assert proposed(table)["Forward Position"] == 0


def test_twists_change_the_rules_and_the_primaries(table, library):
    missions = library.missions(11)
    twists = {twist.name: twist for twist in missions.twists}
    for name, inches in (("Night Fighting", 18), ("Ruinscape", float("inf"))):
        table.do(ChooseMission(Mission(twist=name), twists[name]))
        assert range_limit(table.rules, table.id("Squad"), table.id("Horde"))[0] == inches

    def primaries(twist, shared=""):
        both = "Take and Hold", "Purge the Foe"
        return [card.name for card in twisted_pairing(missions, both, twists[twist], shared).cards]

    assert primaries("Ruinscape") == ["Immovable Object", "Unstoppable Force"]
    assert primaries("Scrambled Communications") == ["Unstoppable Force", "Immovable Object"]
    assert primaries("Mirrored World", "Sabotage") == ["Sabotage"] * 2
