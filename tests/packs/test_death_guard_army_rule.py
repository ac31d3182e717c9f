import pytest

from models.library.keys import make_key
from tests.packs.covers import covers
from tests.packs.death_guard import (
    CLAWS,
    FLESHBORERS,
    SWEEP,
    THEM,
    US,
    claws,
    fleshborers,
    lethal,
    meet,
    sweep,
)  # fmt: skip


def plagued(game, plague, *units):
    table = meet(game, *units)
    table.use("Plague", options=[plague])
    return table


def test_contagion_range_grows_with_the_round(game):
    table = meet(game, "Typhus")
    ranges = []
    for battle_round in range(1, 6):
        table.go(battle_round, THEM, "fight")
        ranges.append(table.value("Contagion Range"))
    assert ranges == [3, 6, 9, 9, 9]


def test_the_plague_stays_due_until_it_is_chosen(game):
    table = meet(game, "Typhus", at=(2, US, "shooting"))
    assert table.offered()[0] == "Plague"
    table.use("Plague", options=["Scabrous Soulrot"])
    assert "Plague" not in table.offered()


@covers("Nurgle's Gift")
def test_afflicted_hive_guard_are_easier_to_wound_until_the_switch_is_cleared(game):
    table = meet(game, "Typhus")
    assert sweep(table) == SWEEP
    table.mark("Hive Guard", "afflicted")
    table.go(2, US, "fight")
    # S6 against T6.
    assert sweep(table) == lethal(12, 5 / 6, 1 / 2, 1 / 2)
    assert table.stat("Termagants", "T") == 3
    table.mark("Hive Guard", "afflicted", on=False)
    assert sweep(table) == SWEEP


def strike_mean(unsaved):
    """Six strikes of Damage 3 into three W4 models: every second one loses 2 to overkill."""
    # WS 2+ with Lethal Hits. S9 wounds T7 and T6 alike on 3+.
    each = (1 / 6 + 4 / 6 * 2 / 3) * unsaved
    ways = (1, 6, 15, 20, 15, 6, 1)
    lost = (0, 3, 4, 7, 8, 11, 12)
    return sum(ways[n] * each**n * (1 - each) ** (6 - n) * lost[n] for n in range(7))


@covers("Nurgle's Gift")
def test_typhus_strikes_harder_under_rattlejoint_ague(game):
    table = plagued(game, "Rattlejoint Ague", "Typhus")
    before = table.mean("Typhus", "Hive Guard", "strike")
    table.mark("Hive Guard", "afflicted")
    after = table.mean("Typhus", "Hive Guard", "strike")
    assert (before, after) == pytest.approx((strike_mean(4 / 6), strike_mean(5 / 6)))
    assert (round(before, 3), round(after, 3)) == (5.389, 6.611)
    named = {each.source for each in table.scenario("Typhus", "Hive Guard", "strike").modifiers}
    assert named == {"Afflicted", "Rattlejoint Ague"}


@covers("Nurgle's Gift")
def test_skullsquirm_blight_spoils_melee_and_gives_cover_from_shooting(game):
    table = plagued(game, "Skullsquirm Blight", "Plague Marines")
    assert (claws(table), fleshborers(table)) == (CLAWS, FLESHBORERS)
    table.mark("Hive Guard", "afflicted")
    table.mark("Termagants", "afflicted")
    assert claws(table) == pytest.approx(9 * 1 / 3 * 1 / 3 * 1 / 3)
    in_cover = pytest.approx(10 * 1 / 3 * 1 / 3 * 1 / 3)
    assert fleshborers(table) == in_cover
    # It is cover, so terrain adds nothing to it.
    assert table.mean("Termagants", "Plague Marines", "fleshborer", cover=True) == in_cover
    assert table.stat("Hive Guard", "Sv") == 3


@covers("Nurgle's Gift")
def test_scabrous_soulrot_saps_move_leadership_and_control(game):
    table = meet(game, "Typhus", against=("Hive Guard", "Termagants", "Lictor"))
    table.use("Plague", options=["Scabrous Soulrot"])
    table.mark("Termagants", "afflicted")
    table.mark("Lictor", "afflicted")
    # The Lictor has M8, Ld 7+ and OC 1; Termagants OC 2; Hive Guard M6.
    assert [table.stat("Lictor", each) for each in ("M", "Ld", "OC")] == [7, 8, 1]
    assert table.stat("Termagants", "OC") == 1
    assert table.stat("Hive Guard", "M") == 6


def test_two_death_guard_armies_each_spread_their_own_plague(game):
    table = game.table(game.army("Death Guard", "Typhus"), game.army("Death Guard", "Helbrute"))
    table.use("Plague", options=["Rattlejoint Ague"])
    table.use("Plague", options=["Scabrous Soulrot"], side=THEM)
    table.mark("Typhus", "afflicted")
    assert [table.stat("Typhus", each) for each in ("T", "Sv", "M")] == [6, 2, 4]


def test_the_errata_on_typhuss_page_are_dated(library):
    keys = [
        make_key(11, "standard", "Death Guard", "", "army rule", "Nurgle's Gift"),
        make_key(11, "standard", "Death Guard", "Typhus", "ability", "Eater Plague"),
        make_key(11, "standard", "", "", "core rule", "Hidden"),
    ]
    errata = library.errata(keys)
    assert sorted(each.name for each in errata) == [
        "Eater Plague", "Hidden", "Nurgle’s Gift", "Nurgle’s Gift",
    ]  # fmt: skip
    assert {(e.source.date, e.source.approximate) for e in errata} == {("2026-09-01", True)}
