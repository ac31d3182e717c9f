"""Be’lakor, the Daemon Princes and the Soul Grinder."""

import pytest

from tests.packs.covers import covers
from tests.packs.daemons import HITS, abilities, shot, warnings_of_a_shot
from tests.packs.raid import forced_tests, incursion
from tests.table import unit

GODS = ("Khorne", "Tzeentch", "Nurgle", "Slaanesh")
PRINCE, WINGED = "Daemon Prince of Chaos", "Daemon Prince of Chaos with Wings"


def one_for_each_god(game, name):
    table = incursion(game, *[name] * 4)
    ids = [each.id for each in table.battle.army(0)]
    for held_by, god in zip(ids, GODS, strict=True):
        table.use("Daemonic Allegiance", options=[god], held_by=held_by)
    table.next()
    assert [[god for god in GODS if table.has(i, god.upper())] for i in ids] == [[g] for g in GODS]
    return table, ids


@covers("The Dark Master (Aura)")
def test_belakor_casts_the_shadow_over_daemons_of_any_god(game):
    table = incursion(game, "Be’lakor", "Fiends", "Nurglings")
    table.mark("Fiends", "near Be’lakor")
    assert [table.has(name, "in the shadow") for name in ("a1", "a2", "a3")] == [True, True, False]


@covers("Shadow Form Abilities")
def test_the_shadow_lord_re_rolls_ones_nearby_for_the_round(game):
    table = incursion(game, "Be’lakor", "Flesh Hounds")
    table.use("Shadow Form Abilities", options=["Shadow Lord"])
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(15 * 2 / 3 / 3 / 2)
    table.mark("Flesh Hounds", "near Be’lakor")
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(15 * 7 / 9 / 3 / 2)
    table.go(2, 0, "command")
    table.use("Shadow Form Abilities", options=["Wreathed in Shadows"])
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(15 * 2 / 3 / 3 / 2)
    assert table.notes("Flesh Hounds") == ["Wreathed in Shadows"]
    assert warnings_of_a_shot(table, "a2") == ['Wreathed in Shadows: only from within 18".']


@covers("Shadow Form Abilities")
def test_the_pall_tests_the_bloodied_and_heals_belakor_when_they_fail(game):
    table = incursion(game, "Be’lakor", turn=1)
    table.wound("Be’lakor", 5)
    table.wound("Tyrannofex", 1)
    assert "Pall of Despair" not in table.offered()
    table.use("Shadow Form Abilities", options=["Pall of Despair"])
    table.use("Pall of Despair", enemies=["Tyrannofex"])
    assert forced_tests(table) == {"Tyrannofex": 0}
    table.test("Tyrannofex", passed=False)
    table.use("Pall of Despair", answers=[2])
    assert table.wounds("Be’lakor") == 20 - 5 + 2


@covers("Daemonic Allegiance")
def test_each_god_gives_a_prince_its_keyword_and_one_gift(game):
    for name, toughness, move_ in ((PRINCE, 10, 8), (WINGED, 9, 12)):
        table, ids = one_for_each_god(game, name)
        assert [table.weapon(i, "strike").S for i in ids] == [8 + 2, 8, 8, 8]
        assert [table.weapon(i, "cannon").A for i in ids] == ["3", "6", "3", "3"]
        assert [table.stat(i, "T") - toughness for i in ids] == [0, 0, 1, 0]
        assert [table.stat(i, "M") - move_ for i in ids] == [0, 0, 0, 2]


@covers("Daemonic Allegiance")
def test_each_god_gives_a_soul_grinder_its_keyword_and_one_gun(game):
    table, ids = one_for_each_god(game, "Soul Grinder")
    guns = ["Torrent of burning blood", "Warp gaze", "Phlegm bombardment", "Scream of despair"]
    assert [table.unit(i).models[0].weapons[3:] for i in ids] == [(gun,) for gun in guns]


def test_a_prince_of_khorne_shares_in_skarbrands_rage(game):
    table = incursion(game, PRINCE, "Skarbrand")
    table.use("Daemonic Allegiance", options=["Khorne"])
    table.mark(PRINCE, "near Skarbrand")
    assert table.weapon(PRINCE, "strike").A == "7"


@covers("Prince of Darkness (Aura)")
def test_a_prince_hides_itself_and_daemons_nearby(game):
    table = incursion(game, PRINCE, "Nurglings")
    assert shot(table, PRINCE) == pytest.approx(10 / 3 / 6 / 6)
    assert shot(table, "Nurglings") == pytest.approx(HITS * 2 / 3 * 2 / 3)
    table.mark("Nurglings", "near Daemon Prince")
    assert shot(table, "Nurglings") == pytest.approx(10 / 3 * 2 / 3 * 2 / 3)


@covers("Unholy Vigour")
def test_unholy_vigour_lasts_one_phase_of_the_battle(game):
    table = incursion(game, PRINCE, at="shooting", turn=1)
    table.use("Unholy Vigour")
    assert table.stat(PRINCE, "InSv") == 3
    table.next()
    assert (table.stat(PRINCE, "InSv"), "Unholy Vigour" in table.offered()) == (4, False)


@covers("Malefic Destruction")
def test_a_winged_prince_gains_three_attacks_once(game):
    table = incursion(game, WINGED, at="fight")
    table.use("Malefic Destruction")
    assert [table.weapon(WINGED, name).A for name in ("strike", "cannon")] == ["9", "3"]
    table.go(1, 1, "fight")
    assert "Malefic Destruction" not in table.offered()


@covers("Harbinger of Death")
def test_a_winged_prince_picks_an_ability_for_each_fight(game):
    table = incursion(game, WINGED)
    for turn, option in enumerate(("Lethal Hits", "Precision", "Sustained Hits 1"), 1):
        table.go(turn, 0, "fight")
        table.use("Harbinger of Death", options=[option])
        assert [abilities(table, WINGED, name) for name in ("sweep", "cannon")] == [{option}, set()]


@pytest.mark.parametrize(
    ("name", "rule", "turn", "phase"),
    [
        ("Soul Grinder", "Scuttling Walker", 0, "movement"),
        ("Skull Altar", "Cover", 1, "shooting"),
        ("Feculent Gnarlmaw", "Diseased Cover", 1, "shooting"),
        ("The Changeling", "Formless Horror", 0, "movement"),
    ],
)
def test_a_rule_for_the_table_comes_up_when_it_matters(game, name, rule, turn, phase):
    table = incursion(game, name, "Bloodletters", turn=turn)
    assert rule not in table.offered()
    table.go(1, turn, phase)
    assert rule in table.offered()


@covers("Daemonic Lord")
def test_a_prince_is_a_lone_operative_while_infantry_live_beside_it(game):
    table = incursion(game, PRINCE, "Bloodletters")
    assert not warnings_of_a_shot(table, PRINCE)
    table.mark(PRINCE, "near Daemon Infantry")
    assert warnings_of_a_shot(table, PRINCE) == ['Lone Operative: only from within 12".']
    table.kill("Bloodletters")
    assert not warnings_of_a_shot(table, PRINCE)


def test_a_prince_with_khornes_enhancement_is_warned_off_another_god(game):
    for god in ("Khorne", "Nurgle"):
        table = incursion(game, unit(PRINCE, enhancement="Brazenmaw"), detachment="Blood Legion")
        table.use("Daemonic Allegiance", options=[god], warned=god != "Khorne")
