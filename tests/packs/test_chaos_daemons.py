"""The Shadow of Chaos, Skarbrand and the Flesh Hounds."""

import pytest
from msgspec.structs import replace

from engine.attack import resolve
from models.battle.actions import SetWounds
from tests.packs.covers import covers
from tests.packs.raid import incursion, mean_mortal_wounds
from tests.table import unit

SHADOW = "in the shadow"


@covers("The Shadow of Chaos")
def test_daemons_in_the_shadow_test_at_plus_one(game):
    table = incursion(game, "Bloodletters")
    # Of 36 rolls, 21 are 7 or more and 26 are 6 or more.
    assert table.test_odds("Bloodletters").chance == pytest.approx(21 / 36)
    table.mark("Bloodletters", SHADOW)
    table.go(3, 1, "fight")
    assert table.test_odds("Bloodletters").chance == pytest.approx(26 / 36)


@covers("The Shadow of Chaos")
def test_a_pass_in_the_shadow_heals_one_hound_and_returns_none(game):
    table = incursion(game, "Flesh Hounds")
    table.wound("Flesh Hounds", 7)
    table.test("Flesh Hounds", passed=True)
    assert "Daemonic Manifestation" not in table.offered()
    table.mark("Flesh Hounds", SHADOW)
    table.test("Flesh Hounds", passed=True)
    table.use("Daemonic Manifestation", answers=[3])
    assert (table.models("Flesh Hounds"), table.wounds("Flesh Hounds")) == (2, 4)


@covers("The Shadow of Chaos")
def test_a_pass_in_the_shadow_returns_bloodletters_and_a_failure_does_not(game):
    table = incursion(game, "Bloodletters")
    table.mark("Bloodletters", SHADOW)
    table.kill("Bloodletters", 6)
    table.test("Bloodletters", passed=False)
    assert "Daemonic Manifestation" not in table.offered()
    table.go(2, 0, "command")
    table.test("Bloodletters", passed=True)
    table.use("Daemonic Manifestation", answers=[2])
    assert table.models("Bloodletters") == 4 + 2


@covers("The Shadow of Chaos")
def test_battleline_with_a_hurt_leader_choose_between_healing_and_returning(game):
    for option, models, wounds in (("Heal", 5, 4 + 4), ("Return models", 8, 7 + 1)):
        table = incursion(game, unit("Bloodletters", leader="Bloodmaster"))
        table.mark("Bloodletters", SHADOW)
        table.kill("Bloodletters", 6)
        table.do(SetWounds(table.id("Bloodletters"), 10, 1))
        table.test("Bloodletters", passed=True)
        table.use("Daemonic Manifestation", options=[option], answers=[3])
        assert (table.models("Bloodletters"), table.wounds("Bloodletters")) == (models, wounds)


@covers("The Shadow of Chaos")
def test_terror_worsens_a_test_and_wounds_the_unit_that_fails(game):
    table = incursion(game, "Skarbrand", turn=1)
    table.test("Hive Guard", passed=False)
    table.mark("Termagants", "terrorised")
    # Ld 8+ at -1 needs 9 or more: 10 of 36 rolls.
    assert table.test_odds("Termagants").chance == pytest.approx(10 / 36)
    table.test("Termagants", passed=True)
    assert "Daemonic Terror" not in table.offered()
    table.test("Termagants", passed=False)
    assert mean_mortal_wounds(table, "Daemonic Terror") == 2
    table.use("Daemonic Terror", answers=[3])
    assert table.models("Termagants") == 7


@covers("Greater Daemon of Khorne (Aura)")
def test_skarbrand_casts_the_shadow_over_himself_and_khornes_daemons_nearby(game):
    table = incursion(game, "Skarbrand", "Bloodletters", "Flesh Hounds")
    table.mark("Bloodletters", "near Skarbrand")
    in_shadow = [table.has(name, SHADOW) for name in ("Skarbrand", "Bloodletters", "Flesh Hounds")]
    assert in_shadow == [True, True, False]
    table.move("Skarbrand", "reserves")
    assert not table.has("Bloodletters", SHADOW)


@covers("Rage Embodied (Aura)")
def test_skarbrands_rage_adds_a_melee_attack_until_he_falls(game):
    table = incursion(game, "Skarbrand", "Flesh Hounds")
    assert [table.weapon("Skarbrand", name).A for name in ("strike", "bellow")] == ["9", "2D6"]
    assert table.weapon("Flesh Hounds", "fangs").A == "3"
    table.mark("Flesh Hounds", "near Skarbrand")
    assert [table.weapon("Flesh Hounds", name).A for name in ("fangs", "roar")] == ["4", "D6"]
    table.kill("Skarbrand")
    assert table.weapon("Flesh Hounds", "fangs").A == "3"


@covers("Damaged: 1-7 Wounds Remaining")
def test_skarbrand_gains_two_attacks_on_seven_wounds(game):
    table = incursion(game, "Skarbrand")
    table.wound("Skarbrand", 12)
    assert table.weapon("Skarbrand", "sweep").A == "17"
    table.wound("Skarbrand", 1)
    attacks = [table.weapon("Skarbrand", name).A for name in ("strike", "sweep", "bellow")]
    assert attacks == ["11", "19", "2D6"]


@covers("Murderlust")
def test_skarbrand_charges_after_advancing_but_not_after_falling_back(game):
    table = incursion(game, "Skarbrand", at="charge")
    assert not table.mark("Skarbrand", "advanced", "charged").warnings
    assert table.mark("Skarbrand", "fell back", "charged").warnings


@covers("Hunters from the Warp")
def test_unengaged_hounds_slip_into_reserves_as_the_enemys_turn_ends(game):
    table = incursion(game, "Flesh Hounds", at="fight")
    assert "Hunters from the Warp" not in table.offered()
    table.go(1, 1, "fight")
    table.mark("Flesh Hounds", "engaged")
    assert "Hunters from the Warp" not in table.offered()
    table.mark("Flesh Hounds", "engaged", on=False)
    table.use("Hunters from the Warp")
    assert table.unit("Flesh Hounds").location == "reserves"


@covers("Collar of Khorne")
def test_collars_stop_two_thirds_of_psychic_damage_and_no_other(game):
    table = incursion(game, "Flesh Hounds")
    shots = table.scenario("Termagants", "Flesh Hounds", "fleshborer")
    psychic = replace(shots, weapons=(replace(shots.weapons[0], abilities=("Psychic",)),))
    unsaved = 10 * 1 / 2 * 2 / 3 * 2 / 3
    assert resolve(shots).mean_damage == pytest.approx(unsaved)
    assert resolve(psychic).mean_damage == pytest.approx(unsaved * 1 / 3)
