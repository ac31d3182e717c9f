import pytest
from msgspec.structs import replace

from engine.battle.reducer import reduce
from engine.score.due import due
from engine.score.secondaries import deck
from models.base import InputError
from models.battle.actions import SetCounter
from models.score.actions import (
    DiscardCard,
    DrawCards,
    RedrawCard,
    RemoveAward,
    ScoreLine,
    SwapCard,
)
from tests.scoring import due_now, mission_table


@pytest.fixture
def table(library):
    return mission_table(library, tactical=[0])


def draw(table, *cards, side=0):
    return table.do(DrawCards(side, cards))


def hand(table):
    return table.battle.sides[0].score.hand


def titles(table):
    return [item.title for item in due_now(table)]


def test_two_more_cards_are_drawn_in_each_own_command_phase_whatever_is_held(table):
    assert titles(table) == ["Draw 2 secondaries"]
    draw(table, "Cleanse")
    assert titles(table) == ["Draw a secondary"]
    draw(table, "Outflank")
    assert titles(table) == []
    table.go(1, 1, "command")
    assert titles(table) == []
    table.go(2, 0, "command")
    assert not draw(table, "Beacon", "No Prisoners").warnings
    assert (len(hand(table)), len(deck(table.battle, 0))) == (4, 14)
    assert draw(table, "Plunder").warnings == ("Red had 0 cards to draw",)


def test_a_forgotten_draw_stays_due_for_the_turn_unless_skipped(table):
    table.next()
    table.do(due(table.battle)[0].skip)
    table.next()
    assert titles(table) == []


def test_a_scored_card_leaves_the_hand_and_comes_back_if_the_award_is_removed(table):
    draw(table, "No Prisoners", "Cleanse")
    table.go(1, 0, "fight")
    table.do(ScoreLine(0, "No Prisoners", 0, 3))
    assert (table.vp(), hand(table)) == (5, ("Cleanse",))
    assert "No Prisoners" not in deck(table.battle, 0)
    assert not table.do(ScoreLine(0, "No Prisoners", 0, 1)).warnings
    assert (table.vp(), hand(table)) == (2, ("Cleanse",))
    table.do(RemoveAward(0, 0))
    assert hand(table) == ("No Prisoners", "Cleanse")


def test_defend_stronghold_scores_both_lines_at_the_end_of_the_enemy_turn(table):
    table.go(2, 0, "command")
    draw(table, "Defend Stronghold", "Cleanse")
    table.go(2, 1, "fight")
    assert [item.summary for item in due_now(table)] == ["Defend Stronghold"]
    for line in (0, 1):
        assert not table.do(ScoreLine(0, "Defend Stronghold", line)).warnings
    assert table.vp() == 5


def test_going_second_the_beacon_scores_as_round_5_ends_and_display_of_might_does_not(library):
    table = mission_table(library, tactical=[1])
    table.go(4, 1, "fight")
    draw(table, "Beacon", "Display of Might", side=1)
    assert due(table.battle)[0].summary == "Display of Might"
    table.go(5, 1, "fight")
    assert not table.do(ScoreLine(1, "Beacon", 1)).warnings
    assert table.vp(1) == 5
    assert table.do(ScoreLine(1, "Display of Might", 1)).warnings


def test_the_swap_costs_1_cp_once_per_battle(table):
    draw(table, "Cleanse", "Outflank")
    assert not table.do(SwapCard(0, "Cleanse")).warnings
    assert (table.counter("CP"), titles(table)) == (0, ["Draw a secondary"])
    assert not draw(table, "Beacon").warnings
    assert "Cleanse" not in deck(table.battle, 0)
    assert table.do(SwapCard(0, "Beacon")).warnings == (
        "A secondary can be swapped only once per battle",
        "Red has no CP to pay for the swap",
    )
    assert hand(table) == ("Outflank",)


def test_discarding_two_cards_at_the_end_of_the_turn_gives_1_cp(table):
    draw(table, "Cleanse", "Outflank")
    table.go(1, 0, "fight")
    table.do(SetCounter(0, "CP", 3))
    assert titles(table) == ["Score secondaries", "Discard a secondary for 1 CP"]
    table.do(DiscardCard(0, "Cleanse"))
    assert titles(table) == ["Score secondaries"]
    assert not table.do(DiscardCard(0, "Outflank")).warnings
    assert (table.counter("CP"), table.battle.sides[0].extra_cp_round) == (4, 1)


def test_a_discard_gives_nothing_after_another_extra_cp_that_round(table):
    draw(table, "Cleanse", "Outflank")
    table.go(1, 0, "fight")
    red, blue = table.battle.sides
    capped = replace(table.battle, sides=(replace(red, extra_cp_round=1), blue))
    assert due(capped)[-1].title == "Keep or discard secondaries"
    after = reduce(capped, DiscardCard(0, "Cleanse"))
    assert after.warnings == ("No CP: Red already gained an extra CP this round",)
    assert after.battle.sides[0].counters["CP"] == 1


def test_a_discard_at_another_time_gives_no_cp(table):
    draw(table, "Cleanse", "Outflank")
    assert table.do(DiscardCard(0, "Cleanse")).warnings
    assert (table.counter("CP"), titles(table)) == (1, [])


def test_defend_stronghold_in_round_1_goes_back_into_the_deck_after_its_replacement(table):
    draw(table, "Defend Stronghold", "Outflank")
    assert titles(table) == ["Redraw Defend Stronghold"]
    assert not table.do(RedrawCard(0, "Defend Stronghold")).warnings
    assert (table.counter("CP"), titles(table)) == (1, ["Draw a secondary"])
    assert "Defend Stronghold" not in deck(table.battle, 0)
    table.go(2, 0, "command")
    assert "Defend Stronghold" in deck(table.battle, 0)
    assert not draw(table, "Defend Stronghold", "Beacon").warnings
    assert titles(table) == []


@pytest.mark.parametrize(
    ("card", "other", "free", "returns"),
    [
        ("Cleanse", "Plunder", True, True),
        ("Cleanse", "Beacon", False, True),
        ("Bring It Down", "Beacon", True, False),
        ("Outflank", "Beacon", False, False),
    ],
)
def test_redraws(table, card, other, free, returns):
    draw(table, card, other)
    assert bool(table.do(RedrawCard(0, card)).warnings) != free
    table.go(2, 0, "command")
    assert (card in deck(table.battle, 0)) == returns


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (DrawCards(1, ("Cleanse",)), "not playing Tactical"),
        (DrawCards(0, ("Cleanse", "Cleanse")), "already in the hand"),
        (DrawCards(0, ("Snap",)), "not one of"),
        (DiscardCard(0, "Cleanse"), "not in the hand"),
    ],
)
def test_what_cannot_be_done_is_refused(table, action, cause):
    with pytest.raises(InputError, match=cause):
        table.do(action)
