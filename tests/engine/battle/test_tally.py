import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.battle.update import BattleUpdate
from engine.score.due import due
from engine.score.score import award_secondary
from engine.score.tally import result, tally, total
from models.base import InputError
from models.battle.actions import EndBattle
from models.score.actions import AddAward, RemoveAward, SetPainted, SetTotal
from models.score.score import Award
from tests.scoring import bare_table


def add(table, kind, vp, battle_round=1, side=0, **more):
    return table.do(AddAward(side, Award(round=battle_round, kind=kind, vp=vp, **more)))


def test_a_round_gives_15_primary_and_15_secondary_at_most():
    table = bare_table()
    assert not add(table, "primary", 12).warnings
    cut = add(table, "primary", 8)
    assert cut.title == "Red +3 VP: Primary"
    assert cut.warnings == ("5 of 8 VP lost to the cap of 15 primary VP per round",)
    add(table, "secondary", 16)
    assert (table.vp(0), table.vp(1)) == (30, 0)


@pytest.mark.parametrize(
    ("edition", "size", "primary", "secondary"),
    [
        (11, "Strike Force", 45, 45),
        (10, "Strike Force", 50, 40),
        (10, "Combat Patrol", 100, 100),
        (11, "Boarding Actions", 100, 100),
    ],
)
def test_20_of_each_in_every_round_and_a_painted_army(edition, size, primary, secondary):
    table = bare_table(edition=edition, size=size)
    for battle_round in range(1, 6):
        add(table, "primary", 20, battle_round)
        add(table, "secondary", 20, battle_round)
    table.do(SetPainted(0, True))
    table.do(SetPainted(0, True))
    by_kind = tally(table.battle, 0).by_kind
    assert by_kind == {"primary": primary, "secondary": secondary, "painted": 10, "other": 0}
    table.do(SetPainted(0, False))
    assert table.vp() == primary + secondary


def test_10th_has_no_cap_per_round():
    table = bare_table(edition=10)
    assert not add(table, "secondary", 22).warnings
    assert table.vp() == 22


def test_end_of_battle_vp_pass_the_cap_per_round_but_not_that_per_battle():
    table = bare_table()
    add(table, "primary", 15, 5)
    add(table, "primary", 10, 5, end_of_battle=True)
    assert table.vp() == 25
    add(table, "primary", 15, 2)
    late = add(table, "primary", 12, 3)
    assert late.warnings == ("7 of 12 VP lost to the cap of 45 primary VP per battle",)
    assert tally(table.battle, 0).by_round == (0, 15, 12, 0, 18)


def test_removing_an_award_frees_what_the_cap_had_cut():
    table = bare_table()
    add(table, "primary", 10)
    add(table, "primary", 9)
    table.do(RemoveAward(0, 0))
    assert (table.vp(), tally(table.battle, 0).cut) == (9, 0)


def test_the_total_can_be_overwritten_past_every_cap_and_counting_up_leaves_one_correction():
    table = bare_table()
    add(table, "primary", 20)
    for vp in (16, 17, 120):
        table.do(SetTotal(0, vp))
        assert table.vp() == vp
    assert [award.vp for award in table.battle.sides[0].score.awards] == [20, 105]
    table.do(SetTotal(0, 15))
    assert len(table.battle.sides[0].score.awards) == 1


def test_a_total_never_falls_below_zero():
    table = bare_table()
    add(table, "primary", 10)
    table.do(SetTotal(0, 2))
    table.do(RemoveAward(0, 0))
    assert table.vp() == 0
    table.do(SetTotal(0, 1))
    assert table.vp() == 1


def test_a_patrols_secondary_arrives_from_its_rule():
    update = BattleUpdate(bare_table(edition=10, size="Combat Patrol").rules)
    award_secondary(update, 1, 4, "Ravage and Ransack")
    assert tally(update.battle, 1).by_kind["secondary"] == total(update.battle, 1) == 4
    assert update.lines == ["Blue +4 VP: Ravage and Ransack"]


@pytest.mark.parametrize(
    "action",
    [
        AddAward(0, Award(round=6, kind="primary", vp=5)),
        AddAward(0, Award(round=1, kind="primary", vp=-5)),
        SetTotal(0, 1000),
        RemoveAward(0, 0),
    ],
)
def test_impossible_entries_are_refused(action):
    with pytest.raises(InputError):
        bare_table().do(action)


def test_the_result_and_nothing_due_without_cards():
    table = bare_table()
    assert result(table.battle).headline == "Level, 0–0"
    add(table, "primary", 5, side=1)
    table.go(5, 1, "fight")
    assert due(table.battle) == ()
    assert result(table.battle).headline == "Blue in the lead, 5–0"
    table.do(EndBattle())
    assert (result(table.battle).winner, result(table.battle).headline) == (
        1,
        "Victory for Blue, 5–0",
    )
    table.do(SetTotal(0, 5))
    assert (result(table.battle).winner, result(table.battle).headline) == (None, "Draw, 5–5")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 20), st.booleans()), max_size=12))
def test_in_any_order_of_entry_the_primary_is_the_capped_sum_of_capped_rounds(entries):
    table = bare_table()
    for battle_round, vp, final in entries:
        add(table, "primary", vp, battle_round, end_of_battle=final)
    rounds = [sum(vp for r, vp, final in entries if r == n and not final) for n in range(1, 6)]
    at_the_end = sum(vp for _, vp, final in entries if final)
    assert table.vp() == min(45, sum(min(15, vp) for vp in rounds) + at_the_end)
