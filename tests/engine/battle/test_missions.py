import pytest

from engine.score.due import due, scorings_overdue
from engine.score.missions import pairing, secondaries_for
from engine.score.tally import tally
from models.base import InputError
from models.battle.actions import EndBattle, GoTo
from models.score.actions import DrawCards, ScoreLine
from tests.scoring import due_now, mission_table

MIRROR = ("Take and Hold", "Take and Hold")
# Immovable Object against Unstoppable Force.
HOLD_V_PURGE = ("Take and Hold", "Purge the Foe")


def titles(table):
    return [(item.side, item.title) for item in due_now(table)]


def overdue(table):
    return [(item.side, item.summary) for item in due(table.battle) if item.kind == "overdue"]


def test_the_pairing_gives_each_side_its_own_primary(library):
    table = mission_table(library, HOLD_V_PURGE)
    names = [side.score.primary.name for side in table.battle.sides]
    assert names == ["Immovable Object", "Unstoppable Force"]
    with pytest.raises(InputError, match="Purge the Fog"):
        pairing(library.missions(11), "Take and Hold", "Purge the Fog")


@pytest.mark.parametrize("first", [0, 1])
def test_when_battlefield_dominance_is_due(library, first):
    table, seen = mission_table(library, MIRROR, first=first), []
    for moment in range(50):
        table.do(GoTo(moment))
        if any(item.side == 0 for item in due_now(table)):
            assert table.battle.active == 0
            seen.append((table.battle.round, table.battle.phase))
    # The majority at the end of turns 1 and 2; objectives from round 2, in round 5 at its end.
    expected = [(1, "fight"), (2, "command"), (2, "fight"), (3, "command"), (4, "command")]
    assert seen == [*expected, (5, "fight")]


def test_four_objectives_with_home_are_18_vp_of_which_15_count(library):
    table = mission_table(library, MIRROR)
    table.go(2, 0, "command")
    assert titles(table) == [(0, "Score Battlefield Dominance")]
    assert not table.do(ScoreLine(0, "Battlefield Dominance", 1, 4)).warnings
    assert titles(table) == []
    table.do(ScoreLine(0, "Battlefield Dominance", 2, 3))
    assert (table.vp(), tally(table.battle, 0).cut) == (15, 3)


def test_a_second_answer_replaces_the_first_and_none_makes_it_due_again(library):
    table = mission_table(library, HOLD_V_PURGE)
    table.go(2, 0, "command")
    table.do(ScoreLine(0, "Immovable Object", 1, 3))
    again = table.do(ScoreLine(0, "Immovable Object", 1, 2))
    assert again.title.endswith("+10 VP: Immovable Object, in place of 15")
    assert table.vp() == 10
    table.do(ScoreLine(0, "Immovable Object", 1, 0))
    assert (table.vp(), titles(table)) == (0, [(0, "Score Immovable Object")])
    table.do(due_now(table)[0].skip)
    assert titles(table) == []
    table.go(3, 0, "command")
    assert titles(table) == [(0, "Score Immovable Object")]


def test_only_one_tier_of_a_card_scores(library):
    table = mission_table(library, ("Reconnaissance", "Take and Hold"))
    table.go(1, 0, "fight")
    table.do(ScoreLine(0, "Reconnaissance Sweep", 0))
    table.do(ScoreLine(0, "Reconnaissance Sweep", 2, 2))
    table.do(ScoreLine(0, "Reconnaissance Sweep", 1))
    assert table.vp() == 6 + 2


def test_a_late_entry_counts_in_the_round_that_it_is_for(library):
    table = mission_table(library, HOLD_V_PURGE)
    table.go(3, 0, "command")
    assert [s.moment for s in scorings_overdue(table.battle, 0)] == [4, 10, 14]
    assert not table.do(ScoreLine(0, "Immovable Object", 1, 3, moment=10)).warnings
    table.do(ScoreLine(0, "Immovable Object", 1, 3))
    assert tally(table.battle, 0).by_round == (0, 15, 15, 0, 0)


def test_vp_stay_due_over_turns_and_the_end_of_the_battle_until_scored_or_passed_over(library):
    table = mission_table(library, MIRROR)
    table.go(1, 0, "fight")
    assert overdue(table) == []
    table.go(1, 1, "command")
    assert overdue(table) == [(0, "Battlefield Dominance (round 1)")]
    table.go(2, 0, "shooting")
    table.do(EndBattle())
    assert overdue(table) == [
        (0, "Battlefield Dominance (rounds 1, 2)"),
        (1, "Battlefield Dominance (round 1)"),
    ]
    assert not table.do(ScoreLine(0, "Battlefield Dominance", 0, moment=4)).warnings
    table.do(due(table.battle)[1].skip)
    assert overdue(table) == [(0, "Battlefield Dominance (round 2)")]


def test_a_tactical_card_scored_late_is_due_for_no_other_turn(library):
    table = mission_table(library, tactical=[0])
    table.do(DrawCards(0, ("Cleanse",)))
    table.go(3, 0, "movement")
    assert overdue(table) == [(0, "Cleanse (rounds 1, 2)")]
    table.do(ScoreLine(0, "Cleanse", 0, moment=4))
    assert overdue(table) == []


def test_scoring_out_of_turn_and_a_bonus_without_its_line_warn_and_go_ahead(library):
    table = mission_table(library, MIRROR)
    assert table.do(ScoreLine(0, "Battlefield Dominance", 2, 1)).warnings == (
        "Battlefield Dominance does not score that now",
        "Battlefield Dominance: the bonus is for more than the line above it",
    )
    assert table.vp() == 2


def test_end_of_battle_vp_are_due_at_the_end_and_pass_a_full_round(library):
    table = mission_table(library, HOLD_V_PURGE)
    table.go(5, 1, "fight")
    assert [item.kind for item in due_now(table)] == ["primary", "end of battle"]
    for line, count in ((0, 1), (1, 3), (3, 1)):
        assert not table.do(ScoreLine(1, "Unstoppable Force", line, count)).warnings
    assert (table.vp(1), titles(table)) == (3 + 12 + 5, [])


def test_a_battle_ended_early_has_its_end_of_battle_vp_due(library):
    table = mission_table(library, HOLD_V_PURGE, tactical=[0])
    table.go(3, 0, "shooting")
    table.do(EndBattle())
    assert titles(table) == [(1, "Score Unstoppable Force: end of the battle")]
    assert not table.do(ScoreLine(1, "Unstoppable Force", 3)).warnings
    assert tally(table.battle, 1).by_round == (0, 0, 5, 0, 0)


def test_a_fixed_card_scores_again_and_again_up_to_20(library):
    table = mission_table(library, fixed=["Bring It Down", "Assassination"])
    for battle_round in (1, 2):
        table.go(battle_round, 1, "fight")
        assert [i.summary for i in due_now(table)] == ["Assassination, Bring It Down"]
        scored = table.do(ScoreLine(0, "Bring It Down", 0, 3))
        assert [i.summary for i in due_now(table)] == ["Assassination"]
    assert scored.warnings == ("4 of 12 VP lost to the cap of 20 VP per Fixed card",)
    table.do(ScoreLine(0, "Assassination", 0, 1))
    table.do(ScoreLine(0, "Assassination", 1, 1))
    assert table.vp() == 20 + 4
    with pytest.raises(InputError, match="cannot be scored in that way"):
        table.do(ScoreLine(0, "Assassination", 2))


def test_changing_the_mission_keeps_what_was_scored_and_says_so(library):
    table = mission_table(library, HOLD_V_PURGE)
    table.go(1, 0, "fight")
    table.do(ScoreLine(0, "Immovable Object", 0))
    changed = table.do(pairing(library.missions(11), "", ""))
    assert changed.warnings == ("Red keeps 3 VP from the cards given up",)
    assert (table.vp(), titles(table)) == (3, [])


def test_a_card_that_is_not_fixed_may_be_fixed_with_a_warning(library):
    action = secondaries_for(library.missions(11), 0, "fixed", ["Cleanse", "Assassination"])
    assert mission_table(library).do(action).warnings == ("Cleanse is not a Fixed card",)
