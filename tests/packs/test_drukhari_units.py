"""The Drukhari's squads, engines and craft. A mean is attacks x hit x wound x failed save."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import TOKENS, embark, forced_tests, mean_mortal_wounds, raid
from tests.table import unit

HAND = "Hand of the Archon"
CARBINES = "Scourges with Shardcarbines"
HEAVIES = "Scourges with Heavy Weapons"
RIFLES = "Kabalite", "Hive Guard", "rifle"
# Twenty shots, BS 3+, Anti-Infantry 3+, against Sv 3+.
PLAIN_RIFLES = pytest.approx(20 * 2 / 3 * 2 / 3 * 1 / 3)


@covers("Pain Parasite")
def test_empowered_cronos_heal_on_a_kill_or_bring_one_back_on_three_wounds(game):
    table = raid(game, unit("Cronos", size=-1), at="shooting", tokens=2)
    table.wound("Cronos", 4)
    table.kill("Termagants", 1, by="Cronos", attack="ranged")
    assert table.wounds("Cronos") == 10
    table.go(2, 0, "shooting")
    table.use("Empower", "Cronos")
    table.kill("Termagants", 2, by="Cronos", attack="ranged")
    assert table.wounds("Cronos") == 13
    table.kill("Cronos", 1)
    table.go(2, 0, "fight")
    table.use("Empower", "Cronos")
    table.kill("Termagants", 2, by="Cronos", attack="melee")
    assert (table.models("Cronos"), table.wounds("Cronos")) == (2, 7 + 3)


@covers("Pain Engine")
def test_a_cronos_may_give_back_the_token_that_empowered_a_unit(game):
    table = raid(game, "Cronos", "Wyches", at="charge", tokens=1)
    assert "Pain Engine" not in table.offered()
    table.use("Empower", "Wyches")
    table.use("Pain Engine")
    assert table.counter(TOKENS) == 1


@covers("Assassins’ Poisons")
def test_the_hands_poisons_coat_everything_but_darklight(game):
    table = raid(game, unit(HAND, carrying=["Blaster"]), at="shooting")
    poisons = {"Lethal Hits", "Precision"}
    assert poisons.isdisjoint(table.weapon(HAND, "rifle").abilities)
    table.use("Empower", HAND)
    assert poisons <= set(table.weapon(HAND, "rifle").abilities)
    assert poisons <= set(table.weapon(HAND, "close combat").abilities)
    assert poisons.isdisjoint(table.weapon(HAND, "blaster").abilities)


@covers("Archon’s Will", "Kabalite Icon")
def test_the_hand_holds_its_chosen_objective_until_it_is_shocked(game):
    table = raid(game, unit(HAND, carrying=["Kabalite Icon"]))
    assert [table.stat(HAND, "OC", model) for model in (0, 1)] == [2, 1]
    table.mark(HAND, "on its chosen objective")
    assert [table.stat(HAND, "OC", model) for model in (0, 1)] == [4, 3]
    assert table.stat(HAND, "InSv") == 5
    table.mark(HAND, "battle-shocked")
    assert table.stat(HAND, "InSv") == 6


@covers("Stimm-needler")
def test_a_stimm_needler_absorbs_one_failed_save_a_turn(game):
    table = raid(game, unit(HAND, carrying=["Stimm-needler"]), at="shooting", turn=1)
    # Ten shots, each getting through with chance 1/2 x 2/3 x 1/2.
    shots, plain = ("Termagants", HAND, "fleshborer"), 10 / 6
    absorbed = 1 - (5 / 6) ** 10
    assert table.mean(*shots) == pytest.approx(plain - absorbed)
    table.use("Stimm-needler used")
    table.go(1, 1, "fight")
    assert table.mean(*shots) == pytest.approx(plain)
    table.next()
    assert table.mean(*shots) == pytest.approx(plain - absorbed)


@covers("Phantasm Grenade Launcher")
def test_phantasm_launchers_let_the_hand_and_hellions_use_smokescreen(game):
    for name in (HAND, "Hellions"):
        armed = unit(name, carrying=["Phantasm Grenade Launcher"])
        assert "Smokescreen" in raid(game, armed, at="shooting", turn=1).offered()
    assert "Smokescreen" not in raid(game, HAND, "Hellions", at="shooting", turn=1).offered()


@covers("Battlefield Butchery")
def test_empowered_hellions_swing_more_and_harder(game):
    table = raid(game, "Hellions", at="fight")
    assert table.weapon("Hellions", "hellglaive").A == "3"
    table.use("Empower", "Hellions")
    glaive = table.weapon("Hellions", "hellglaive")
    assert (glaive.A, glaive.S) == ("4", 5)
    assert not table.weapon("Hellions", "pods").changed


@covers("Fade Away")
def test_mandrakes_fade_only_in_the_enemys_fight_phase_and_only_if_unengaged(game):
    table = raid(game, "Mandrakes", at="fight", tokens=3)
    table.use("Empower", "Mandrakes", warned=True)
    assert table.has("Mandrakes", "on the battlefield")
    table.go(1, 1, "fight")
    table.mark("Mandrakes", "engaged")
    assert "Empower: Fade Away" not in table.offered()
    table.mark("Mandrakes", "engaged", on=False)
    assert "Empower: Fade Away" in table.offered()
    table.use("Empower", "Mandrakes")
    assert table.has("Mandrakes", "in reserves")


@covers("Nowhere to Run")
def test_an_empowered_razorwing_pins_a_unit_through_the_enemys_turn(game):
    table = raid(game, "Razorwing Jetfighter", at="shooting")
    assert "Nowhere to Run" not in table.offered()
    table.use("Empower", "Razorwing")
    table.use("Nowhere to Run", enemies=["Termagants"])
    table.go(1, 1, "charge")
    assert (table.stat("Termagants", "M"), table.charge("Termagants")) == (4, (-2, False))
    table.go(2, 0, "command")
    assert table.stat("Termagants", "M") == 6


@covers("Ground-attack Craft")
def test_a_razorwing_hits_ground_units_on_twos_and_fliers_on_threes(game):
    enemy = game.army("Tyranids", "Termagants", "Gargoyles")
    table = raid(game, "Razorwing Jetfighter", enemy=enemy)
    assert table.mean("Razorwing", "Termagants", "lance") == pytest.approx(2 * 5 / 6 * 5 / 6)
    assert table.mean("Razorwing", "Gargoyles", "lance") == pytest.approx(2 * 2 / 3 * 5 / 6)


@covers("Nowhere to Hide")
def test_an_empowered_voidraven_strips_cover(game):
    table = raid(game, "Voidraven Bomber", "Kabalite Warriors", at="shooting")
    assert table.mean(*RIFLES, cover=True) == pytest.approx(20 * 1 / 2 * 2 / 3 * 1 / 3)
    table.use("Empower", "Voidraven")
    table.use("Nowhere to Hide", enemies=["Hive Guard"])
    assert table.mean(*RIFLES, cover=True) == PLAIN_RIFLES


@covers("Void Mine")
def test_a_void_mine_falls_in_the_enemys_fight_phase(game):
    table = raid(game, "Voidraven Bomber", at="fight")
    assert "Void Mine" not in table.offered()
    table.go(1, 1, "fight")
    table.use("Void Mine", enemies=["Termagants"], answers=[6])
    assert mean_mortal_wounds(table, "Void Mine") == pytest.approx(1 / 2 * 3.5)
    assert table.models("Termagants") == 4


@covers("Matchless Swiftness")
def test_empowered_reavers_advance_eight_and_eager_for_the_kill_adds_nothing(game):
    table = raid(game, "Reavers", detachment="Realspace Raiders", at="movement")
    table.use("Empower", "Reavers")
    assert table.stat("Reavers", "M") == 16
    table.use("Eager for the Kill", "Reavers")
    table.mark("Reavers", "advanced")
    assert table.stat("Reavers", "M") == 24


@covers("Eviscerating Fly-by")
def test_reavers_roll_a_die_each_as_they_fly_over_infantry(game):
    table = raid(game, "Reavers", at="movement")
    table.use("Eviscerating Fly-by", enemies=["Termagants"])
    assert mean_mortal_wounds(table, "Eviscerating Fly-by") == pytest.approx(3 * 1 / 2)
    table.go(2, 0, "movement")
    table.use("Eviscerating Fly-by", enemies=["Tyrannofex"], warned=True)


@covers("Grav-talon")
def test_a_grav_talon_sharpens_only_its_bearers_bladevanes(game):
    table = raid(game, unit("Reavers", carrying=["Grav-talon"]))
    # The bearer's four blows at AP-2, and eight at AP-1. S4 wounds T7 on 5+.
    talon, others = 4 * (1 / 6 + 1 / 2 * 1 / 3) * 2 / 3, 8 * 2 / 3 * 1 / 3 * 1 / 2
    assert table.mean("Reavers", "Hive Guard", "bladevanes") == pytest.approx(talon + others)


@covers("Winged Strike")
def test_empowered_scourges_re_roll_hits_with_their_guns(game):
    table = raid(game, HEAVIES, at="shooting")
    shots = HEAVIES, "Hive Guard", "shardcarbine"
    assert table.mean(*shots) == pytest.approx(3 * 2 / 3 * 2 / 3 * 1 / 3)
    table.use("Empower", HEAVIES)
    assert table.mean(*shots) == pytest.approx(3 * 8 / 9 * 2 / 3 * 1 / 3)


@covers("Airborne Evasion")
def test_scourges_that_move_after_shooting_cannot_charge(game):
    table = raid(game, HEAVIES, at="shooting")
    table.use("Airborne Evasion")
    table.next()
    assert table.mark(HEAVIES, "charged").warnings


@covers("Swooping Descent")
def test_scourges_are_empowered_in_reserves_and_cannot_charge_after_a_close_landing(game):
    table = raid(game, CARBINES)
    table.move(CARBINES, "reserves")
    table.go(2, 0, "movement")
    assert "Empower: Swooping Descent" in table.offered()
    table.use("Empower", CARBINES)
    table.move(CARBINES, "battlefield")
    table.use("Swooping Descent")
    table.go(2, 0, "charge")
    assert table.mark(CARBINES, "charged").warnings


@covers("Murderous Crossfire")
def test_a_crossfire_improves_ap_against_one_unit_for_the_phase(game):
    table = raid(game, CARBINES, "Kabalite Warriors", at="shooting")
    table.use("Murderous Crossfire", enemies=["Hive Guard"])
    assert table.mean(*RIFLES) == pytest.approx(20 * 2 / 3 * 2 / 3 * 1 / 2)
    table.next()
    assert table.mean(*RIFLES) == PLAIN_RIFLES


@covers("Devoted to Pain")
def test_a_talos_with_two_scalpels_has_them_twin_linked(game):
    table = raid(game, unit("Talos", carrying=["Chain flails"]))
    assert "Twin-linked" in table.weapon("Talos", "scalpel").abilities
    assert "Twin-linked" not in table.weapon("Talos", "flails").abilities


@covers("Torture Device")
def test_a_unit_destroyed_by_a_talos_pays_two_tokens(game):
    table = raid(game, "Talos", "Wyches", tokens=0)
    table.kill("Termagants", by="Wyches")
    table.kill("Hive Guard", by="Talos")
    assert table.counter(TOKENS) == 1 + 2


@covers("Rapid Deployment")
def test_wyches_leaving_an_advanced_venom_cannot_charge(game):
    table = raid(game, "Venom", "Wyches", at="movement")
    embark(table, "Wyches", "Venom")
    table.use("Empower", "Venom")
    table.mark("Venom", "advanced")
    table.move("Wyches", "battlefield")
    table.use("Rapid Deployment", "Wyches")
    table.go(1, 0, "charge")
    assert table.mark("Wyches", "charged").warnings


@covers("Aerialists")
def test_an_empty_venom_picks_up_incubi_but_not_fliers(game):
    table = raid(game, "Venom", "Incubi", at="fight", turn=1)
    table.use("Aerialists", "Incubi")
    assert table.unit("Incubi").transport == table.id("Venom")
    assert "Aerialists" not in raid(game, "Venom", CARBINES, at="fight").offered()


@covers("Experimental Enhancements")
def test_empowered_wracks_but_not_their_master_get_three_attacks_or_four_hazardous(game):
    for option, attacks, hazardous in (
        ("3 attacks", "3", False),
        ("4 Hazardous attacks", "4", True),
    ):
        table = raid(game, unit("Wracks", leader="Haemonculus"), at="fight")
        assert "Experimental Enhancements" not in table.offered()
        table.use("Empower", "Wracks")
        table.use("Experimental Enhancements", options=[option])
        tools = table.weapon("Wracks", "twin torturer")
        assert (tools.A, "Hazardous" in tools.abilities) == (attacks, hazardous)
        assert not table.weapon("Wracks", "scissorhands").changed


@covers("Torturer’s Craft")
def test_wracks_force_a_test_on_what_they_hit(game):
    table = raid(game, "Wracks", at="fight", turn=1)
    table.use("Torturer’s Craft", enemies=["Tyrannofex"])
    assert forced_tests(table) == {"Tyrannofex": 0}


def test_aircraft_have_neither_move_nor_objective_control(game):
    table = raid(game, "Razorwing Jetfighter", "Voidraven Bomber")
    assert {table.stat(n, stat) for n in ("Razorwing", "Voidraven") for stat in ("M", "OC")} == {
        None
    }


@covers("Eviscerating Fly-by")
def test_reavers_cut_again_as_they_raid_and_fade(game):
    table = raid(game, "Reavers", detachment="Realspace Raiders", at="shooting")
    assert "Eviscerating Fly-by" not in table.offered()
    table.use("Raid and Fade", "Reavers")
    table.use("Eviscerating Fly-by", enemies=["Termagants"], answers=[2])
    assert table.models("Termagants") == 8


@covers("Aerialists")
def test_each_empty_venom_picks_up_one_unit_whichever_goes_first(game):
    table = raid(game, "Venom", "Venom", "Incubi", "Wracks", at="fight")
    table.use("Aerialists", "Incubi", held_by="a2")
    table.use("Aerialists", "Wracks", held_by="a1")
    assert [table.unit(name).transport for name in ("Incubi", "Wracks")] == ["a2", "a1"]
    assert "Aerialists" not in table.offered()
