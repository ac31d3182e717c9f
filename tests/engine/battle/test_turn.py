import pytest

from engine.battle.now.agenda import agenda
from models.base import InputError
from models.battle import actions as do
from models.battle.battle import Note


def titles(table):
    return [item.title for item in agenda(table.rules)]


def test_a_jump_pays_every_command_phase_on_the_way(table):
    table.go(3, 1, "shooting")
    assert (table.counter("CP", 0), table.counter("CP", 1)) == (6, 6)
    assert table.counter("Pain tokens", 1) == 3


def test_stepping_back_and_on_again_pays_nothing_twice(table):
    table.go(2, 0, "movement")
    table.go(1, 0, "fight")
    table.go(2, 0, "fight")
    assert (table.counter("CP"), table.counter("Pain tokens", 1)) == (3, 1)


def test_there_is_no_sixth_round(table):
    with pytest.raises(InputError, match="5 rounds"):
        table.go(6, 0, "command")


def test_moves_clear_with_the_turn_and_positions_do_not(table):
    table.mark("Plague Marines", "advanced")
    table.mark("Incubi", "afflicted")
    table.go(1, 0, "fight")
    assert table.has("Plague Marines", "advanced")
    table.next()
    assert not table.has("Plague Marines", "advanced")
    assert table.has("Incubi", "afflicted")


def test_a_charge_after_advancing_is_allowed_with_a_warning(table):
    result = table.mark("Plague Marines", "advanced", "charged")
    assert result.warnings == ("Plague Marines may not charge: it advanced",)
    assert table.has("Plague Marines", "charged")


def test_a_test_left_unentered_is_pointed_out(table):
    table.kill("Plague Marines", 5)
    assert table.next().warnings == ("1 battle-shock test not entered",)


def test_reserves_come_up_in_round_three_and_are_lost_after_it(table):
    late = "Still in reserves: Deathshroud Terminators"
    table.do(do.Relocate(table.id("Deathshroud"), "reserves"))
    for moment, due in (
        ((2, 0, "movement"), False),
        ((3, 0, "movement"), True),
        ((3, 0, "shooting"), False),
        ((3, 1, "fight"), True),
        ((4, 1, "charge"), True),
    ):
        table.go(*moment)
        assert (late in titles(table)) == due, moment


def test_a_unit_that_goes_back_into_reserves_is_not_lost(table):
    table.go(2, 0, "fight")
    table.do(do.Relocate(table.id("Deathshroud"), "reserves"))
    table.go(4, 0, "movement")
    assert not any("reserves" in title for title in titles(table))


def test_a_note_comes_up_in_its_own_phase_and_turn(table):
    table.do(do.PinNote(Note(text="Screen the flank", phase="movement", side=1)))
    for moment, shown in (((1, 0, "movement"), False), ((1, 1, "movement"), True)):
        table.go(*moment)
        assert ("Screen the flank" in titles(table)) == shown


def test_an_overwritten_value_holds_for_the_round(table):
    table.do(do.OverwriteValue(0, "Contagion Range", 14))
    table.go(1, 1, "fight")
    assert table.value("Contagion Range") == 14
    table.next()
    assert table.value("Contagion Range") == 6
