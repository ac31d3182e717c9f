"""The Death Guard's Characters. A mean is attacks x hit x wound x failed save."""

import pytest
from msgspec.structs import replace

from engine.army.limits import army_warnings
from models.rules.effect import Effect
from tests.packs.covers import covers
from tests.packs.death_guard import (
    BOLTGUNS,
    LONE_OPERATIVE,
    THEM,
    US,
    boltguns,
    fleshborers,
    lethal,
    meet,
    pay,
    shot_at,
)
from tests.packs.raid import forced_tests, mean_mortal_wounds
from tests.table import Game, unit

MARINES = "Plague Marines"
WINGED = "Daemon Prince of Nurgle with Wings"
LORD = "Lord of the Death Guard"
# A leader's model comes after the five of his bodyguard.
LEADER = 5


def led_by(leader):
    return unit(MARINES, leader=leader)


@covers("Foul Infusion")
def test_a_putrifiers_marines_land_lethal_hits_on_fives(game):
    table = meet(game, led_by("Biologus Putrifier"))
    assert boltguns(table) == lethal(10, 2 / 3, 1 / 3, 1 / 3, critical=1 / 3)
    assert "Lethal Hits" in table.weapon(MARINES, "injector").abilities
    alone = meet(game, "Biologus Putrifier")
    assert "Lethal Hits" not in alone.weapon("Putrifier", "injector").abilities


@covers("Extraction of Fresh Disease")
def test_the_putrifier_alone_gains_six_oc_for_his_units_first_melee_kill(game):
    enemies = ("Hive Guard", "Termagants", "Hormagaunts")
    table = meet(game, led_by("Biologus Putrifier"), against=enemies)
    table.kill("Termagants", by=MARINES, attack="ranged")
    assert table.stat(MARINES, "OC", LEADER) == 1
    table.kill("Hive Guard", by=MARINES, attack="melee")
    table.kill("Hormagaunts", by=MARINES, attack="melee")
    table.go(3, US, "command")
    assert (table.stat(MARINES, "OC", LEADER), table.stat(MARINES, "OC")) == (7, 2)


@covers("Blinding Spray")
def test_a_blightspawn_gives_fights_first_in_one_phase_of_the_battle(game):
    table = meet(game, led_by("Foul Blightspawn"), at=(1, THEM, "fight"))
    table.use("Blinding Spray")
    assert table.has(MARINES, "fights first")
    table.go(2, US, "fight")
    assert not table.has(MARINES, "fights first")
    assert "Blinding Spray" not in table.offered()


@covers("Unclean Icon")
def test_an_icon_bearer_raises_oc_only_while_he_leads(game):
    assert meet(game, led_by("Icon Bearer")).stat(MARINES, "OC") == 3
    assert meet(game, "Icon Bearer").stat("Icon Bearer", "OC") == 1


@covers("Blessed Icon of Disease")
def test_the_blessed_icon_ends_one_battle_shock_a_battle(game):
    table = meet(game, "Icon Bearer", "Poxwalkers", at=(1, THEM, "fight"))
    assert "Blessed Icon of Disease" not in table.offered()
    table.mark("Poxwalkers", "battle-shocked")
    table.use("Blessed Icon of Disease", "Poxwalkers")
    assert not table.has("Poxwalkers", "battle-shocked")
    table.next()
    table.mark("Poxwalkers", "battle-shocked")
    assert "Blessed Icon of Disease" not in table.offered()


@covers("Vector of Disease")
def test_a_lord_of_contagion_gives_his_bodyguard_lance_and_sustained_hits_in_melee(game):
    table = meet(game, unit("Deathshroud Terminators", leader="Lord of Contagion"))
    gifts = {"Sustained Hits 1", "Lance"}
    assert gifts <= set(table.weapon("Deathshroud", "strike").abilities)
    assert gifts.isdisjoint(table.weapon("Deathshroud", "gauntlet").abilities)
    assert gifts.isdisjoint(meet(game, "Lord of Contagion").weapon("Lord", "strike").abilities)


@covers("Unholy Resilience")
def test_a_lord_of_contagion_rises_once_with_three_wounds_as_the_phase_ends(game):
    table = meet(game, "Lord of Contagion", "Poxwalkers", at=(1, THEM, "shooting"))
    table.kill("Lord")
    table.use("Unholy Resilience", options=["Rolled 2+"])
    assert table.wounds("Lord") == 0
    table.next()
    assert table.wounds("Lord") == 3
    table.go(2, THEM, "shooting")
    table.kill("Lord")
    assert "Unholy Resilience" not in table.offered()


def test_a_lord_of_contagion_rises_among_his_bodyguard(game):
    table = meet(game, unit("Deathshroud Terminators", leader="Lord of Contagion"))
    table.kill("Deathshroud")
    table.use("Unholy Resilience", options=["Rolled 2+"])
    table.next()
    assert (table.wounds("Deathshroud"), table.has("Deathshroud", "attached")) == (3, True)


@covers("Gift of Poxes")
def test_only_the_lord_of_poxes_spreads_contagion_three_inches_further(game):
    table = meet(game, "Lord of Poxes", "Poxwalkers")
    assert table.value("Contagion Range", of="Lord of Poxes") == 6
    assert table.value("Contagion Range", of="Poxwalkers") == table.value("Contagion Range") == 3


@covers("Virulent Aura")
def test_a_lord_of_virulences_bodyguard_re_rolls_wounds_with_guns_only(game):
    table = meet(game, unit("Blightlord Terminators", leader="Lord of Virulence"))
    # Three Blightlords: six S4 shots, wounding T7 on 5+ with a re-roll.
    assert table.mean("Blightlord", "Hive Guard", "combi-bolter") == lethal(6, 2 / 3, 5 / 9, 1 / 3)
    blades = table.scenario("Blightlord", "Hive Guard", "bubotic")
    assert not blades.weapons[0].modifiers


@covers("Blight Bombardment")
def test_a_bombarded_unit_draws_re_rolls_of_ones_and_full_re_rolls_from_blast(game):
    table = meet(game, "Lord of Virulence", MARINES, "Plagueburst Crawler", at=(1, US, "shooting"))
    mortar = "Plagueburst Crawler", "Hive Guard", "mortar"
    table.use("Blight Bombardment", enemies=["Hive Guard"])
    # A re-rolled 1 adds a sixth to every face.
    assert boltguns(table) == lethal(10, 7 / 9, 1 / 3, 1 / 3, critical=7 / 36)
    assert [m.reroll_hits for m in table.scenario(*mortar).weapons[0].modifiers] == ["fails"]
    assert boltguns(table, "Termagants") == lethal(10, 2 / 3, 2 / 3, 2 / 3)
    table.next()
    assert boltguns(table) == BOLTGUNS


@covers("Sickening Vitality")
def test_a_blightbringer_hastens_the_unit_that_he_leads(game):
    table = meet(game, led_by("Noxious Blightbringer"))
    assert (table.stat(MARINES, "M"), table.charge(MARINES)) == (6, (0, True))
    assert meet(game, "Noxious Blightbringer").stat("Blightbringer", "M") == 5


@covers("Tocsin of Misery")
def test_the_tocsin_tests_depleted_units_and_psykers_at_minus_one(game):
    enemies = ("Termagants", "Zoanthropes")
    table = meet(game, "Noxious Blightbringer", against=enemies, at=(1, THEM, "command"))
    assert "Tocsin of Misery" not in table.offered()
    for name in enemies:
        table.kill(name, 1)
    table.use("Tocsin of Misery", enemies=enemies)
    assert forced_tests(table) == {"Termagants": 0, "Zoanthropes": -1}


@covers("Malicious Calculations")
def test_a_tallymans_marines_shoot_into_cover_at_full_skill(game):
    assert boltguns(meet(game, led_by("Tallyman")), cover=True) == BOLTGUNS
    assert boltguns(meet(game, MARINES), cover=True) == lethal(10, 1 / 2, 1 / 3, 1 / 3)


@covers("Sevenfold Chant")
def test_the_sevenfold_chant_gives_a_cp_but_not_from_reserves(game):
    table = meet(game, "Tallyman")
    table.use("Sevenfold Chant")
    assert table.counter("CP") == 6
    table.move("Tallyman", "reserves")
    table.go(2, US, "command")
    assert "Sevenfold Chant" not in table.offered()


@covers("Fevered Strategist")
def test_a_daemon_prince_takes_a_cp_off_one_stratagem_a_round(game):
    table = meet(game, "Daemon Prince of Nurgle", MARINES, at=(1, THEM, "movement"))
    table.use("Fevered Strategist", MARINES)
    pay(table, 0, "Fire Overwatch", MARINES)
    table.go(1, THEM, "fight")
    assert "Fevered Strategist" not in table.offered()
    table.next()
    assert "Fevered Strategist" in table.offered()


@covers("Miasma of Pestilence")
def test_the_miasma_covers_the_prince_and_those_near_him_while_he_lives(game):
    table = meet(game, "Daemon Prince of Nurgle", MARINES)
    # In cover, BS 4+ becomes 5+. S5 wounds his T12 on 6s, and he saves on 2+.
    assert fleshborers(table, "Prince") == pytest.approx(10 * 1 / 3 * 1 / 6 * 1 / 6)
    assert fleshborers(table) == pytest.approx(10 * 1 / 2 * 1 / 3 * 1 / 3)
    table.mark(MARINES, "in the miasma")
    assert fleshborers(table) == pytest.approx(10 * 1 / 3 * 1 / 3 * 1 / 3)
    table.kill("Prince")
    assert fleshborers(table) == pytest.approx(10 * 1 / 2 * 1 / 3 * 1 / 3)


@covers("Horrifying Visage")
def test_a_winged_princes_charge_forces_a_test_at_minus_one(game):
    table = meet(game, WINGED, at=(1, US, "charge"))
    assert "Horrifying Visage" not in table.offered()
    table.mark(WINGED, "charged")
    table.use("Horrifying Visage", enemies=["Termagants"])
    assert forced_tests(table) == {"Termagants": -1}


@covers("Enfeebling Miasma")
def test_falling_back_near_a_winged_prince_is_a_desperate_escape(game):
    enemies = ("Hive Guard", "Termagants", "Tyrannofex")
    table = meet(game, WINGED, against=enemies, at=(1, THEM, "movement"))
    table.mark("Tyrannofex", "fell back")
    assert "Enfeebling Miasma" not in table.offered()
    table.mark("Termagants", "fell back")
    assert mean_mortal_wounds(table, "Enfeebling Miasma") == pytest.approx(10 * 2 / 6)
    table.use("Enfeebling Miasma", answers=[4])
    assert (table.models("Termagants"), forced_tests(table)) == (6, {"Termagants": 0})
    table.mark("Hive Guard", "battle-shocked", "fell back")
    assert mean_mortal_wounds(table, "Enfeebling Miasma") == pytest.approx(3 * 3 / 6)


@covers(LORD)
def test_mortarion_has_a_unit_shoot_back_at_worse_skill_once_a_turn(game):
    table = meet(game, "Mortarion", MARINES, at=(1, THEM, "shooting"))
    table.use(LORD, MARINES, options=["Inflamed Reprisal"])
    assert boltguns(table) == lethal(10, 1 / 2, 1 / 3, 1 / 3)
    table.go(1, THEM, "fight")
    assert LORD not in table.offered()
    table.go(2, US, "fight")
    table.use(LORD, MARINES, options=["Boon of Death"])
    assert table.notes(MARINES) == [LORD]


@covers("Host of Plagues")
def test_the_host_of_plagues_strikes_on_threes_and_the_afflicted_on_twos(game):
    table = meet(game, "Mortarion", at=(1, US, "movement"))
    table.mark("Termagants", "afflicted")
    table.use("Host of Plagues", enemies=["Hive Guard", "Termagants"], answers=[1, 3])
    assert mean_mortal_wounds(table, "Host of Plagues") == pytest.approx(2 * (4 / 6 + 5 / 6))
    assert (table.wounds("Hive Guard"), table.models("Termagants")) == (11, 7)


def test_diseased_influence_answers_a_move_that_the_enemy_makes_in_our_turn(game):
    table = meet(game, "Mortarion", at=(1, US, "shooting"))
    table.use("Lord of the Death Guard", "Mortarion", options=["Diseased Influence"])
    assert "Lord of the Death Guard" not in table.offered()


@covers("Horrifying Visage")
def test_a_winged_princes_heroic_intervention_forces_a_test_too(game):
    table = meet(game, WINGED, at=(1, THEM, "charge"))
    assert "Horrifying Visage" not in table.offered()
    pay(table, 1, "Heroic Intervention", WINGED, options=["Leap to Defend"])
    table.mark(WINGED, "engaged")
    table.use("Horrifying Visage", enemies=["Termagants"])
    assert forced_tests(table) == {"Termagants": -1}


def test_diseased_influence_moves_only_an_unengaged_unit(game):
    for engaged in (False, True):
        table = meet(game, "Mortarion", MARINES, at=(1, THEM, "movement"))
        table.mark(MARINES, "engaged", on=engaged)
        table.use(LORD, MARINES, options=["Diseased Influence"], warned=engaged)


def test_a_unit_that_flees_the_miasma_already_shocked_takes_no_test(game):
    table = meet(game, WINGED, at=(1, THEM, "movement"))
    table.mark("Termagants", "battle-shocked", "fell back")
    table.use("Enfeebling Miasma", answers=[4])
    assert (table.models("Termagants"), forced_tests(table)) == (6, {})


def test_a_unit_that_passes_desperate_escapes_only_tests_for_the_miasma(game):
    def slippery(rule):
        passes = Effect(to="enemies", states=("passes desperate escape",))
        return replace(rule, effects=(passes,)) if rule.name == "Nurgle’s Gift" else rule

    table = meet(Game(game.library, slippery), WINGED, at=(1, THEM, "movement"))
    table.mark("Termagants", "fell back")
    assert mean_mortal_wounds(table, "Enfeebling Miasma") == 0
    table.use("Enfeebling Miasma")
    assert forced_tests(table) == {"Termagants": 0}


def test_a_malignifier_does_not_spare_its_foes_the_miasma(game):
    table = meet(game, WINGED, "Miasmic Malignifier", at=(1, THEM, "movement"))
    table.mark("Termagants", "engaged with a fortification", "fell back")
    assert mean_mortal_wounds(table, "Enfeebling Miasma") == pytest.approx(10 * 2 / 6)


@covers("Unholy Resilience")
def test_a_lord_cut_down_in_melee_rises_unengaged(game):
    table = meet(game, "Lord of Contagion", at=(1, THEM, "fight"))
    table.mark("Lord", "engaged")
    table.kill("Lord")
    table.use("Unholy Resilience", options=["Rolled 2+"])
    table.next()
    assert (table.wounds("Lord"), table.has("Lord", "engaged")) == (3, False)


@covers("Unholy Resilience")
def test_a_risen_lord_who_dies_first_again_leaves_no_roll_for_another(game):
    table = meet(game, "Lord of Contagion", "Lord of Contagion", at=(1, THEM, "fight"))
    first, second = (each.id for each in table.battle.army(US))
    table.kill(first)
    table.use("Unholy Resilience", options=["Rolled 2+"])
    table.go(2, THEM, "fight")
    table.kill(first)
    table.kill(second)
    assert "Unholy Resilience" not in table.offered()


def test_a_prince_in_reserves_pays_for_his_own_rapid_ingress_and_nothing_else(game):
    for target, warned in (("Prince", False), (MARINES, True)):
        table = meet(game, "Daemon Prince of Nurgle", MARINES, at=(2, THEM, "movement"))
        table.move("Prince", "reserves")
        table.use("Fevered Strategist", target, warned=warned)
        pay(table, 1 if warned else 0, "Rapid Ingress", "Prince")


def test_an_icon_bearer_off_the_battlefield_rallies_only_his_own_unit(game):
    table = meet(game, led_by("Icon Bearer"), "Poxwalkers", at=(1, US, "movement"))
    table.move(MARINES, "reserves")
    table.mark("Poxwalkers", "battle-shocked")
    assert "Blessed Icon of Disease" not in table.offered()
    table.mark(MARINES, "battle-shocked")
    table.use("Blessed Icon of Disease", MARINES)
    assert not table.has(MARINES, "battle-shocked")


@covers("Shroud of Disease")
def test_the_shroud_keeps_distant_guns_off_the_unit_that_the_lord_leads(game):
    led = meet(game, led_by("Lord of Poxes"))
    assert shot_at(led, MARINES) == ['Shroud of Disease: only from within 18".']
    assert shot_at(meet(game, "Lord of Poxes"), "Lord") == []


def test_a_winged_prince_who_is_charged_horrifies_nobody(game):
    table = meet(game, WINGED, at=(1, THEM, "charge"))
    table.mark(WINGED, "engaged")
    assert "Horrifying Visage" not in table.offered()


@covers("Gift of Poxes")
def test_a_lord_of_poxes_does_not_lend_his_contagion_range_to_his_bodyguard(game):
    table = meet(game, led_by("Lord of Poxes"))
    assert table.value("Contagion Range", of=MARINES) == 3
    assert "Gift of Poxes" in table.notes(MARINES)
    table.kill(MARINES, 5)
    assert table.value("Contagion Range", of="Lord of Poxes") == 6
    assert "Gift of Poxes" not in table.notes("Lord of Poxes")


@covers("Death Guard Defenders")
def test_a_daemon_prince_beside_living_infantry_is_shot_only_from_close_by(game):
    prince = "Daemon Prince of Nurgle"
    table = meet(game, prince, MARINES, at=(1, THEM, "shooting"))
    assert shot_at(table, prince) == []
    table.mark(prince, "near death guard infantry")
    assert shot_at(table, prince) == [LONE_OPERATIVE]
    assert shot_at(table, MARINES) == []
    table.kill(MARINES)
    assert shot_at(table, prince) == []


def test_plague_marines_may_have_two_leaders_but_not_three(game):
    def warnings(*leaders):
        army = game.army("Death Guard", MARINES, unit("Lord of Poxes", warlord=True), *leaders)
        marines, *rest = army.units
        army = replace(army, units=(marines, *(replace(each, leads=0) for each in rest)))
        return army_warnings(game.library.muster(army), (), "Strike Force")

    assert warnings("Tallyman") == ()
    assert warnings("Tallyman", "Plague Surgeon") == (
        "Plague Marines has 3 Leaders attached; the limit is 2.",
    )
