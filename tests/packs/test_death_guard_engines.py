"""The Death Guard's Vehicles, Beasts and Fortification."""

import pytest

from tests.packs.covers import covers
from tests.packs.death_guard import (
    BOLTGUNS,
    FLESHBORERS,
    THEM,
    US,
    boltguns,
    fleshborers,
    lethal,
    meet,
    mortal_roll,
)
from tests.packs.raid import embark, mean_mortal_wounds
from tests.table import unit

MARINES = "Plague Marines"
SHOOTING = (1, US, "shooting")


@covers("Metalophagic Infection")
def test_an_annihilator_infects_a_monster_on_fives_or_fours_if_afflicted(game):
    title = "Metalophagic Infection"
    table = meet(game, "Chaos Predator Annihilator", against=("Tyrannofex",), at=SHOOTING)
    table.use(title, enemies=["Tyrannofex"])
    assert mean_mortal_wounds(table, title) == pytest.approx(2 * 2 / 6)
    table.mark("Tyrannofex", "afflicted")
    assert mean_mortal_wounds(table, title) == pytest.approx(2 * 3 / 6)
    assert title not in meet(game, "Chaos Predator Annihilator", at=SHOOTING).offered()


@covers("Hail of Corrosive Disease")
def test_two_destructors_corrode_one_units_armour_by_only_one_for_the_phase(game):
    destructor = "Chaos Predator Destructor"
    table = meet(game, destructor, destructor, MARINES, at=SHOOTING)
    for each in table.battle.army(US)[:2]:
        table.use("Hail of Corrosive Disease", enemies=["Hive Guard"], held_by=each.id)
    assert boltguns(table) == lethal(10, 2 / 3, 1 / 3, 1 / 2)
    table.next()
    assert boltguns(table) == BOLTGUNS


@covers("Fire Support")
def test_a_rhinos_passengers_re_roll_wounds_against_the_unit_that_it_hit(game):
    table = meet(game, "Chaos Rhino", MARINES, at=SHOOTING)
    assert "Fire Support" not in table.offered()
    embark(table, MARINES, "Rhino")
    table.move(MARINES, "battlefield")
    table.use("Fire Support", MARINES, enemies=["Hive Guard"])
    assert boltguns(table) == lethal(10, 2 / 3, 5 / 9, 1 / 3)
    assert boltguns(table, "Termagants") == lethal(10, 2 / 3, 2 / 3, 2 / 3)


@covers("Lethal Ichor")
def test_spawn_splash_their_attackers_for_up_to_six_wounds_even_as_they_die(game):
    table = meet(game, "Chaos Spawn", at=(1, THEM, "fight"))
    assert "Lethal Ichor" not in table.offered()
    table.mark("Spawn", "engaged")
    assert mortal_roll(table, "Lethal Ichor", enemy="Termagants") == [6]
    table.use("Lethal Ichor", enemies=["Termagants"], answers=[3])
    table.kill("Spawn")
    table.use("Lethal Ichor", enemies=["Hive Guard"], answers=[2])
    assert (table.models("Termagants"), table.wounds("Hive Guard")) == (7, 10)


@covers("Barrage of Filth")
def test_a_defiler_strips_cover_from_one_unit_for_the_phase(game):
    table = meet(game, "Defiler", MARINES, at=SHOOTING)
    table.use("Barrage of Filth", enemies=["Hive Guard"])
    assert boltguns(table, cover=True) == BOLTGUNS
    table.next()
    assert boltguns(table, cover=True) == lethal(10, 1 / 2, 1 / 3, 1 / 3)


@covers("Hovering Death")
def test_a_bloat_drone_falls_back_and_still_shoots_and_charges(game):
    table = meet(game, "Foetid Bloat-Drone")
    assert not table.mark("Drone", "fell back", "charged").warnings
    assert table.has("Drone", "may shoot after falling back")


@covers("Explosive Blight")
def test_a_unit_shot_dead_by_a_blight_launcher_afflicts_its_neighbours_for_a_round(game):
    table = meet(game, "Foetid Bloat-Drone with Heavy Blight Launcher", at=SHOOTING)
    table.kill("Termagants", 9, by="Drone", attack="ranged")
    assert "Explosive Blight" not in table.offered()
    table.kill("Termagants", by="Drone", attack="ranged")
    table.use("Explosive Blight", enemies=["Hive Guard"])
    table.go(1, THEM, "fight")
    assert table.stat("Hive Guard", "T") == 6
    table.next()
    assert table.stat("Hive Guard", "T") == 7


@covers("Diseased Malice")
def test_a_helbrute_wounds_the_afflicted_more_easily(game):
    table = meet(game, "Helbrute")
    blows = "Helbrute", "Hive Guard", "close combat"
    # S6 needs 5+ against T7. Affliction makes that 4+, and malice 3+.
    assert table.mean(*blows) == pytest.approx(5 * 2 / 3 * 1 / 3 * 1 / 3)
    table.mark("Hive Guard", "afflicted")
    assert table.mean(*blows) == pytest.approx(5 * 2 / 3 * 2 / 3 * 1 / 3)


@covers("Froth-spattered Frenzy")
def test_a_helbrute_needs_a_second_melee_weapon_for_two_more_attacks(game):
    assert meet(game, "Helbrute").weapon("Helbrute", "fist").A == "5"
    table = meet(game, unit("Helbrute", carrying=["Power scourge"]))
    attacks = [table.weapon("Helbrute", name).A for name in ("fist", "scourge", "close combat")]
    assert attacks == ["7", "10", "5"]


@covers("Spore-laced Shock Waves")
def test_mortar_spores_strike_on_sixes_and_the_afflicted_on_fives(game):
    title = "Spore-laced Shock Waves"
    table = meet(game, "Plagueburst Crawler", at=SHOOTING)
    table.mark("Termagants", "afflicted")
    table.use(title, enemies=["Hive Guard", "Termagants"])
    assert mean_mortal_wounds(table, title) == pytest.approx(2 * (1 / 6 + 2 / 6))


@covers("Diseased Cover")
def test_marines_behind_a_malignifier_have_cover(game):
    table = meet(game, "Miasmic Malignifier", MARINES)
    assert fleshborers(table) == FLESHBORERS
    table.mark(MARINES, "behind the malignifier")
    assert fleshborers(table) == pytest.approx(10 * 1 / 3 * 1 / 3 * 1 / 3)


@covers("Fortification")
def test_only_pistols_shoot_freely_at_a_unit_that_is_fighting_a_malignifier(game):
    table = meet(game, "Miasmic Malignifier", MARINES, "Plague Surgeon")
    assert boltguns(table) == BOLTGUNS
    table.mark("Hive Guard", "engaged with a fortification")
    assert boltguns(table) == lethal(10, 1 / 2, 1 / 3, 1 / 3)
    assert not table.scenario("Surgeon", "Hive Guard", "pistol").weapons[0].modifiers


@pytest.mark.parametrize(
    ("name", "title", "side"),
    [
        ("Defiler", "Scuttling Walker", US),
        ("Foul Blightspawn", "Putrefying Stink", THEM),
    ],
)
def test_movement_reminders_come_up_in_the_right_turn(game, name, title, side):
    assert title in meet(game, name, at=(2, side, "movement")).offered()
    assert title not in meet(game, name, at=(2, 1 - side, "movement")).offered()


def test_the_fog_comes_up_for_enemy_reinforcements_and_for_their_rapid_ingress(game):
    for side in (THEM, US):
        table = meet(game, "Miasmic Malignifier", at=(2, side, "movement"))
        assert "Putrescent Fog" in table.offered()
        table.next()
        assert "Putrescent Fog" not in table.offered()


@covers("Diseased Cover")
def test_a_malignifier_gives_cover_to_enemies_behind_it_too(game):
    table = meet(game, "Miasmic Malignifier", MARINES)
    table.mark("Hive Guard", "behind the malignifier")
    assert boltguns(table) == lethal(10, 1 / 2, 1 / 3, 1 / 3)


def test_fire_support_is_not_for_those_who_left_another_transport(game):
    table = meet(game, "Chaos Rhino", "Chaos Land Raider", MARINES, at=SHOOTING)
    embark(table, MARINES, "Land Raider")
    table.move(MARINES, "battlefield")
    assert "Fire Support" not in table.offered()


@covers("Scuttling Walker")
def test_a_shocked_defiler_falls_back_with_no_desperate_escape(game):
    table = meet(game, "Defiler", MARINES, at=(1, US, "movement"))
    assert table.mark(MARINES, "battle-shocked", "fell back").warnings
    assert not table.mark("Defiler", "battle-shocked", "fell back").warnings


@covers("Fortification")
def test_a_shocked_unit_falls_back_from_a_malignifier_with_no_desperate_escape(game):
    table = meet(game, "Miasmic Malignifier", at=(1, THEM, "movement"))
    assert table.mark("Termagants", "battle-shocked", "fell back").warnings
    table.mark("Hive Guard", "engaged with a fortification")
    assert not table.mark("Hive Guard", "battle-shocked", "fell back").warnings


@covers("Fortification")
def test_a_unit_is_locked_in_combat_with_a_malignifier_until_it_falls_back(game):
    table = meet(game, "Miasmic Malignifier", MARINES, at=SHOOTING)
    table.mark("Termagants", "engaged with a fortification")
    assert not table.has("Termagants", "engaged")
    table.go(1, US, "fight")
    assert table.has("Termagants", "engaged")
    table.go(1, THEM, "shooting")
    assert fleshborers(table) == 0
    table.go(2, THEM, "movement")
    table.mark("Termagants", "fell back")
    table.go(3, THEM, "shooting")
    assert fleshborers(table) == FLESHBORERS


@covers("Explosive Blight")
def test_an_afflicted_unit_bursts_on_a_four(game):
    table = meet(game, "Foetid Bloat-Drone with Heavy Blight Launcher", at=SHOOTING)
    table.mark("Termagants", "afflicted")
    table.kill("Termagants", by="Drone", attack="ranged")
    (waiting,) = table.battle.waiting
    assert "on a 4+" in table.rules.clause(waiting.ref).summary
    table.use("Explosive Blight", enemies=["Hive Guard"])
    assert table.stat("Hive Guard", "T") == 6


def test_the_last_spawn_splashes_only_its_killer(game):
    table = meet(game, "Chaos Spawn", at=(1, THEM, "fight"))
    table.kill("Spawn", by="Hive Guard", attack="melee")
    table.use("Lethal Ichor", enemies=["Termagants"], warned=True)


def test_a_unit_that_fell_back_has_nothing_that_follows_its_shooting(game):
    after_shooting = {
        MARINES: "Infused with the Blessings of Nurgle",
        "Chaos Predator Annihilator": "Metalophagic Infection",
        "Chaos Predator Destructor": "Hail of Corrosive Disease",
        "Defiler": "Barrage of Filth",
        "Malignant Plaguecaster": "Pestilent Fallout",
        "Plagueburst Crawler": "Spore-laced Shock Waves",
    }
    table = meet(game, *after_shooting, against=("Termagants", "Tyrannofex"), at=SHOOTING)
    for name, title in after_shooting.items():
        assert title in table.offered()
        table.mark(name, "fell back")
        assert title not in table.offered()
