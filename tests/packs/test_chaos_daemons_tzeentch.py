"""Tzeentch's units and heralds."""

import pytest

from engine.effects.attack.targeting import shooting_objections
from engine.effects.stats import charge_roll
from tests.packs.covers import covers
from tests.packs.daemons import abilities, clawed, shot, warnings_of_a_shot
from tests.packs.raid import forced_tests, incursion, mean_mortal_wounds
from tests.table import unit


def names(table, name):
    living = [model.name for model in table.unit(name).living]
    return [living.count(f"{colour} Horror") for colour in ("Pink", "Blue", "Brimstone")]


def turned_blue(game, **set_up):
    """Pink Horrors of whom two Blue and two Brimstone Horrors are left."""
    table = incursion(game, "Pink Horrors", **set_up)
    table.kill("a1", 9)
    table.use("Split: Pink", answers=[2])
    table.kill("a1", 3)
    table.use("Split: Pink", answers=[0])
    table.use("Split: Blue", answers=[2])
    return table


@covers("Split")
def test_pink_horrors_split_past_their_starting_strength(game):
    table = incursion(game, "Pink Horrors")
    table.kill("a1", 4)
    assert "Split: Blue" not in table.offered()
    table.use("Split: Pink", answers=[3])
    assert names(table, "a1") == [6, 6, 0]
    assert not table.has("a1", "below starting strength")
    assert (table.weapon("a1", "blue flames").S, table.stat("a1", "OC", model=10)) == (3, 1)
    assert names(turned_blue(game), "a1") == [0, 2, 2]


@covers("Split")
def test_blue_horrors_split_unless_they_are_wiped_out(game):
    table = incursion(game, "Blue Horrors")
    table.kill("a1", 4)
    table.use("Split", answers=[3])
    assert (names(table, "a1"), table.weapon("a1", "yellow claws").A) == ([0, 6, 3], "2")
    table.kill("a1")
    assert "Split" not in table.offered()


@covers("Horrors Are Pink. Horrors Are Blue. Where Once There Was One, Now There Are Two.")
def test_a_unit_is_no_longer_pink_horrors_once_the_last_pink_is_dead(game):
    table = incursion(game, "Pink Horrors", detachment="Warptide")
    assert "Daemonic Infestation" not in table.offered()
    table = turned_blue(game, detachment="Warptide")
    table.use("Daemonic Infestation", "a1")
    # Only two Blue Horrors have died, and no Pink one comes back.
    assert names(table, "a1") == [0, 2 + 2, 2]


@covers("Sullen Malevolence (Aura)")
def test_only_a_unit_that_is_blue_worsens_leadership(game):
    enemy = game.army("Chaos Daemons", "Fiends")
    pink, blue = (incursion(game, name, enemy=enemy) for name in ("Pink Horrors", "Blue Horrors"))
    for table, leadership in ((pink, 7), (blue, 8), (turned_blue(game, enemy=enemy), 8)):
        table.mark("Fiends", "near Blue Horrors")
        assert table.stat("Fiends", "Ld") == leadership


@covers("Exploding Horrors")
def test_brimstones_die_to_deal_mortal_wounds(game):
    blue = incursion(game, "Blue Horrors", at="fight")
    blue.mark("a1", "engaged")
    assert "Exploding Horrors" not in blue.offered()
    blue.kill("a1", 8)
    blue.use("Split", answers=[2])
    for table in (blue, turned_blue(game, at="fight")):
        table.mark("a1", "engaged")
        table.use("Exploding Horrors", enemies=["Termagants"], answers=[1, 1])
        assert (names(table, "a1"), table.models("Termagants")) == ([0, 2, 1], 9)


@covers("Eldritch Flames (Psychic)")
def test_a_burning_chariot_strips_cover_for_the_phase(game):
    table = incursion(game, "Burning Chariot", "Soul Grinder", at="shooting")
    table.use("Eldritch Flames (Psychic)", enemies=["Termagants"])
    for hit in (2 / 3, 1 / 2):
        mean = table.mean("Soul Grinder", "Termagants", "harvester", cover=True)
        assert mean == pytest.approx(3 * hit * 5 / 6 * 5 / 6)
        table.next()


@covers("Bounding Leaps")
def test_flamers_shoot_after_falling_back(game):
    table = incursion(game, "Flamers")
    table.mark("Flamers", "fell back")
    assert not shooting_objections(table.rules, "a1")


@covers("Slashing Dive")
def test_screamers_slash_on_a_normal_move_only(game):
    table = incursion(game, "Screamers", at="movement")
    table.use("Slashing Dive", enemies=["Termagants"], answers=[2])
    assert (table.models("Termagants"), mean_mortal_wounds(table, "Slashing Dive")) == (8, 3 / 2)
    table.go(2, 0, "movement")
    table.mark("Screamers", "advanced")
    assert "Slashing Dive" not in table.offered()


@covers("Changecaster", "Storm of Mutating Sorcery (Psychic)")
def test_a_changecaster_sustains_its_units_fire_and_shocks_infantry(game):
    table = incursion(game, unit("Pink Horrors", leader="Changecaster"), at="shooting")
    assert "Sustained Hits 1" in abilities(table, "a1", "pink flames")
    assert not abilities(table, "a1", "claws")
    table.use("Storm of Mutating Sorcery (Psychic)", enemies=["Termagants"])
    assert forced_tests(table) == {"Termagants": 0}


@covers("Blazing Warpfire (Psychic)")
def test_an_exalted_flamer_gives_assault_only_while_leading(game):
    table = incursion(game, unit("Flamers", leader="Exalted Flamer"), "Exalted Flamer")
    assert "Assault" in abilities(table, "a1", "flickering")
    assert "Assault" not in abilities(table, "a2", "pink fire")


@covers("Flames of Change (Psychic)")
def test_a_unit_aflame_is_slow_through_its_next_turn(game):
    table = incursion(game, "Exalted Flamer", at="shooting")
    table.use("Flames of Change (Psychic)", enemies=["Termagants"])
    table.go(1, 1, "charge")
    assert (table.stat("Termagants", "M"), table.charge("Termagants")[0]) == (6 - 2, -2)
    assert charge_roll(table.rules, table.id("Termagants"), "advance")[0] == -2
    table.go(2, 0, "command")
    assert table.stat("Termagants", "M") == 6


@covers("Fateskimmer", "Rider of the Immaterial Winds")
def test_a_fateskimmers_screamers_bite_lethally_and_leave_once(game):
    table = incursion(game, unit("Screamers", leader="Fateskimmer"), at="fight", turn=1)
    assert "Lethal Hits" in abilities(table, "a1", "lamprey")
    assert "Lethal Hits" not in abilities(table, "a1", "fireball")
    table.use("Rider of the Immaterial Winds")
    assert table.unit("a1").location == "reserves"
    table.move("a1", "battlefield")
    table.go(2, 1, "fight")
    assert "Rider of the Immaterial Winds" not in table.offered()


@covers("Fluxmaster")
def test_a_fluxmasters_unit_is_harder_to_hit(game):
    table = incursion(game, unit("Pink Horrors", leader="Fluxmaster"))
    assert [shot(table, "a1"), clawed(table, "a1")] == pytest.approx(
        [10 / 3 * 2 / 3 / 2, 10 / 3 / 2 / 2]
    )
    assert "Altered Reality (Psychic)" in table.scenario("Termagants", "a1", "claws").not_counted


@covers("P’tarix’s Sorcerous Syphon (Aura)")
def test_the_scribes_blunt_psychic_attacks_and_no_others(game):
    table = incursion(
        game, "The Blue Scribes", "Nurglings", enemy=game.army("Chaos Daemons", "Blue Horrors")
    )
    table.kill("Blue Horrors", 5)
    table.mark("Blue Horrors", "syphoned")
    # S3 against T3, and a 5+ invulnerable save.
    assert table.mean("Blue Horrors", "Nurglings", "flames") == pytest.approx(10 / 2 / 3 * 2 / 3)
    assert table.mean("Blue Horrors", "Nurglings", "claws") == pytest.approx(5 / 3 / 2 * 2 / 3)


@covers("Xirat’p’s Sorcerous Barrages (Psychic)")
def test_the_scribes_barrage_every_enemy_nearby(game):
    rule = "Xirat’p’s Sorcerous Barrages (Psychic)"
    table = incursion(game, "The Blue Scribes", at="movement")
    table.use(rule, enemies=["Termagants", "Hive Guard"], answers=[1, 6])
    assert (table.models("Termagants"), table.wounds("Hive Guard")) == (9, 18)
    assert mean_mortal_wounds(table, rule) == pytest.approx((2 * 1 + 2 * 2 + 3.5) / 6)


@covers("Formless Horror", "Mischief and Confusion")
def test_the_changeling_confuses_one_unit_and_shocks_all_that_target_it(game):
    table = incursion(game, "The Changeling", "Nurglings", at="shooting", turn=1)
    table.use("Formless Horror", enemies=["Termagants"])
    table.use("Formless Horror", enemies=["Tyrannofex"])
    assert forced_tests(table) == {"Termagants": 0, "Tyrannofex": 0}
    table.use("Mischief and Confusion", enemies=["Termagants"], options=["Rolled 2-5"])
    assert shot(table, "Nurglings") == pytest.approx(10 / 3 * 2 / 3 * 2 / 3)
    table.go(2, 1, "shooting")
    table.use("Mischief and Confusion", enemies=["Termagants"], options=["Rolled 6"])
    assert shooting_objections(table.rules, table.id("Termagants"))


@covers("Formless Horror")
def test_a_unit_that_fails_before_the_changeling_gets_no_second_try(game):
    table = incursion(game, "The Changeling", "Nurglings", at="shooting", turn=1)
    table.use("Formless Horror", enemies=["Termagants"])
    for name in ("Termagants", "Hive Guard"):
        table.test(name, passed=False)
    assert [table.notes(name) for name in ("b2", "b1")] == [["Formless Horror"], []]
    bar = "Formless Horror forbids this target."
    shots = (("a1", "Termagants"), ("a2", "Termagants"), ("a1", "Hive Guard"))
    assert [bar in warnings_of_a_shot(table, *each) for each in shots] == [True, False, False]
    table.use("Formless Horror", enemies=["Termagants"], warned=True)


def test_engaged_screamers_have_made_no_normal_move_to_dive_with(game):
    table = incursion(game, "Screamers", at="movement")
    assert "Slashing Dive" in table.offered()
    table.mark("Screamers", "engaged")
    assert "Slashing Dive" not in table.offered()


def test_horrors_slain_by_a_rules_mortal_wounds_do_not_split(game):
    for name in ("Pink Horrors", "Blue Horrors"):
        table = incursion(game, name, enemy=game.army("Chaos Daemons", "Bloodthirster"), at="fight")
        table.mark("Bloodthirster", "engaged")
        table.use("Relentless Carnage", enemies=["a1"], answers=[3], side=1)
        assert (table.models("a1"), table.battle.waiting) == (7, ())


def test_a_unit_that_cannot_shoot_has_nothing_to_follow_up(game):
    rules = {
        "Burning Chariot": "Eldritch Flames (Psychic)",
        "Changecaster": "Storm of Mutating Sorcery (Psychic)",
        "Exalted Flamer": "Flames of Change (Psychic)",
        "Skull Cannon": "Skulls of the Fallen",
        "Plague Drones": "Death’s Heads",
    }
    table = incursion(game, *rules, detachment="Lords of the Warp", at="shooting")
    titles = {*rules.values(), "Skirling Magicks"}
    assert titles <= set(table.offered())
    for name in rules:
        table.mark(name, "fell back")
    assert not titles & set(table.offered())
