"""The Coven of Agonies. A mean is attacks x hit x wound x failed save."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import TOKENS, forced_tests, raid
from tests.table import unit

CRONOS, TALOS, WRACKS = (f"Coven of Agonies {name}" for name in ("Cronos", "Talos", "Wracks"))
NUUL = "Xatrophos Nuul"
FLAILS = TALOS, "Hive Guard", "flails"


def patrol(game, *units, **set_up):
    return raid(game, *units, detachment="Coven of Agonies", mode="combat patrol", **set_up)


def test_every_model_has_a_six_up_invulnerable_save(game):
    table = patrol(game, CRONOS, TALOS, WRACKS, NUUL)
    assert {table.stat(name, "InSv") for name in (CRONOS, TALOS, WRACKS, NUUL)} == {6}


@covers("Pain Enlivens", "Torture Device")
def test_the_coven_gains_tokens_from_its_own_dead_and_from_the_taloss_kills(game):
    table = patrol(game, TALOS, WRACKS, tokens=0)
    table.kill(WRACKS, 4)
    assert table.counter(TOKENS) == 0
    table.kill(WRACKS)
    table.kill("Termagants", by=TALOS)
    assert table.counter(TOKENS) == 1 + 2


@covers("Empowered Engines", "Pain Engine")
def test_an_empowered_cronos_moves_nine_and_may_win_its_token_back(game):
    table = patrol(game, CRONOS, at="movement", tokens=1)
    assert table.stat(CRONOS, "M") == 7
    table.use("Empower", CRONOS)
    table.use("Pain Engine")
    assert (table.stat(CRONOS, "M"), table.counter(TOKENS)) == (9, 1)


@covers("Experimental Enhancements", "Torturer’s Craft")
def test_the_patrols_wracks_are_enhanced_and_force_a_roll(game):
    for option, attacks in (("3 attacks", "3"), ("4 Hazardous attacks", "4")):
        table = patrol(game, WRACKS, at="fight")
        table.use("Empower", WRACKS)
        table.use("Experimental Enhancements", options=[option])
        assert attacks == table.weapon(WRACKS, "twin torturer").A
    table.use("Torturer’s Craft", enemies=["Termagants"])
    assert forced_tests(table) == {"Termagants": 0}


@covers("Vile Weaponry")
def test_empowered_nuul_alone_strikes_at_damage_three(game):
    table = patrol(game, unit(WRACKS, leader=NUUL), at="fight")
    assert table.weapon(WRACKS, "scissorhands").D == "D3"
    table.use("Empower", WRACKS)
    assert [table.weapon(WRACKS, name).D for name in ("scissorhands", "twin")] == ["3", "1"]


@covers("Fear Incarnate", "Pain Adept")
def test_nuul_rolls_for_a_token_and_frightens_depleted_units(game):
    table = patrol(game, NUUL, tokens=0, enemy=game.army("Death Guard", "Plague Marines"))
    table.use("Pain Adept")
    assert table.counter(TOKENS) == 1
    table.kill("Plague Marines", 1)
    table.go(1, 1, "command")
    table.use("Fear Incarnate", enemies=["Plague Marines"])
    assert (forced_tests(table), table.stat("Plague Marines", "Ld")) == ({"Plague Marines": 0}, 7)


@covers("Superior Soulcraft (Upgrade)")
def test_superior_soulcraft_re_rolls_a_low_number_of_shots(game):
    table = patrol(game, unit(CRONOS, enhancement="Superior Soulcraft (Upgrade)"))
    # Keeping 4-6 and re-rolling the rest averages 4.25. S5 AP-1 against T7 and Sv 3+.
    assert table.mean(CRONOS, "Hive Guard", "syphon") == pytest.approx(4.25 * 1 / 3 * 1 / 2)


@covers("Toxin-laced Blades")
def test_toxin_laced_blades_sharpen_the_whole_unit_in_melee(game):
    table = patrol(game, unit(WRACKS, leader=NUUL, enhancement="Toxin-laced Blades"))
    assert [table.weapon(WRACKS, name).AP for name in ("twin", "stinger")] == [-2, -1]


@covers("Agonising Onslaught")
def test_agonising_onslaught_re_rolls_ones_or_everything_for_a_token(game):
    for option, hit, tokens in (("Hits of 1", 7 / 9, 1), ("Any hit", 8 / 9, 0)):
        table = patrol(game, TALOS, at="fight", tokens=1)
        table.use("Agonising Onslaught", TALOS, options=[option])
        assert table.mean(*FLAILS) == pytest.approx(8 * hit * 1 / 3 * 1 / 2)
        assert table.counter(TOKENS) == tokens


def test_a_talos_that_has_fought_is_too_late_for_either_stratagem(game):
    table = patrol(game, TALOS, at="fight")
    titles = {"Agonising Onslaught", "Powerful Creations"}
    assert titles <= set(table.offered())
    table.kill("Termagants", 0, by=TALOS, attack="melee")
    assert titles.isdisjoint(table.offered())


def test_an_engaged_cronos_can_empower_its_engines_to_fall_back(game):
    table = patrol(game, CRONOS, at="movement", tokens=1)
    table.mark(CRONOS, "engaged")
    assert "Empower: Empowered Engines" in table.offered()


@covers("Hardened Physiology")
def test_hardened_wracks_are_wounded_by_fleshborers_on_fours(game):
    table = patrol(game, WRACKS, at="shooting", turn=1)
    table.use("Hardened Physiology", WRACKS)
    shots = table.mean("Termagants", WRACKS, "fleshborer")
    assert shots == pytest.approx(10 * 1 / 2 * 1 / 2 * 2 / 3)


@covers("Powerful Creations")
def test_powerful_creations_help_against_vehicles_and_not_infantry(game):
    enemy = game.army("Death Guard", "Chaos Rhino", "Plague Marines")
    table = patrol(game, TALOS, at="fight", enemy=enemy)
    table.use("Powerful Creations", TALOS)
    # S6 AP-1: T9 is now wounded on 4+ and saves on 5+; T6 stays at 4+ and 4+.
    assert table.mean(TALOS, "Rhino", "flails") == pytest.approx(8 * 2 / 3 * 1 / 2 * 2 / 3)
    assert table.mean(TALOS, "Marines", "flails") == pytest.approx(8 * 2 / 3 * 1 / 2 * 1 / 2)
