import pytest

from tests.packs.covers import covers
from tests.packs.world_eaters import (
    LONE_BERZERKER,
    THEM,
    US,
    battle,
    bless,
    forced_tests,
    led_by,
    mortal_rolls,
    pay,
)
from tests.table import unit


def meet(game, *units, **more):
    return battle(game, *units, detachment="Vessels of Wrath", cp=5, **more)


WRATH = "Wrath of Khorne"


@covers(WRATH)
def test_each_character_but_no_epic_hero_picks_an_edge_as_he_fights(game):
    t = meet(game, led_by(), "Slaughterbound", "Khârn the Betrayer", at=(1, THEM, "fight"))
    t.use(WRATH, "Berzerkers", options=["+1 AP"])
    t.use(WRATH, "Slaughterbound", options=["Cleave 1"])
    assert [t.weapon("Berzerkers", name).AP for name in ("axe", "chainblade")] == [-3, -1]
    claw = t.weapon("Slaughterbound", "lacerator")
    assert (claw.AP, claw.abilities) == (-2, ("Cleave 1",))
    assert WRATH not in t.offered()


@covers("Archslaughterer")
def test_the_archslaughterers_unit_has_every_blessing_once_and_none_twice(game):
    t = meet(game, led_by("Archslaughterer"), "Jakhals")
    t.kill("Berzerkers", 9)
    t.use("Archslaughterer")
    assert (t.charge("Berzerkers")[0], t.charge("Jakhals")[0]) == (1, 0)
    bless(t, "Unbridled Bloodlust", "Martial Excellence")
    assert t.charge("Berzerkers")[0] == 1
    t.go(1, THEM, "fight")
    # A 6 wounds at once and adds a hit, so 4/6 roll to wound: a 5 is saved on 4+, and a 6 is not.
    unsaved = 1 / 6 * 1 / 2 + 4 / 6 * (1 / 6 * 1 / 2 + 1 / 6)
    assert t.mean("Berzerkers", "Hive Guard", "chainblade") == pytest.approx(4 * unsaved)
    t.next()
    assert t.mean("Berzerkers", "Hive Guard", "chainblade") == pytest.approx(LONE_BERZERKER)
    assert "Archslaughterer" not in t.offered()


@covers("Gateways to Glory")
def test_gateways_to_glory_speed_a_prince_through_terrain(game):
    t = meet(game, unit("Daemon Prince of Khorne", enhancement="Gateways to Glory"))
    assert (t.charge("Prince"), t.has("Prince", "MOBILE")) == ((1, False), True)


@covers("Aspire to Infamy")
def test_only_the_character_aspires_to_infamy(game):
    t = meet(game, led_by(), at=(1, US, "fight"))
    pay(t, 1, "Aspire to Infamy", "Berzerkers")
    lines = [t.weapon("Berzerkers", name) for name in ("axe", "chainblade")]
    assert [(line.A, line.S) for line in lines] == [("6", 9), ("4", 4)]


@covers("Scorn the Witch")
def test_scorn_halves_devastating_wounds_and_no_others(game):
    t = meet(game, "Daemon Prince of Khorne", foes=("Broodlord",), at=(1, THEM, "fight"))
    pay(t, 1, "Scorn the Witch", "Prince")
    # Five attacks on 2+, D2. Twin-linked against T10, a 5 and a 6 each come 5/18 of the time.
    # The 5 is saved on 4+; the 6 is devastating, and half of it is ignored.
    unsaved = 5 / 18 * 1 / 2 + 5 / 18 * 1 / 2
    assert t.mean("Broodlord", "Prince", "claws") == pytest.approx(5 * 5 / 6 * unsaved * 2)


@covers("Punish the Craven")
def test_the_craven_roll_for_each_model_and_worse_if_shocked(game):
    craven = "Punish the Craven"
    foes = ("Termagants", "Carnifexes")
    t = meet(game, "Khârn the Betrayer", foes=foes, at=(1, THEM, "movement"))
    assert craven not in t.offered()
    t.mark("Khârn", "engaged")
    assert mortal_rolls(t, craven, "Khârn", enemy="Termagants") == [(10, {1: 1, 3: 0})]
    assert mortal_rolls(t, craven, "Khârn", enemy="Carnifexes") == [(1, {1: 3, 3: 0})]
    t.mark("Carnifexes", "battle-shocked")
    assert mortal_rolls(t, craven, "Khârn", enemy="Carnifexes") == [(1, {1: 3, 4: 0})]
    pay(t, 1, craven, "Khârn", enemies=foes)
    assert forced_tests(t) == {"Termagants": 0}
    assert mortal_rolls(t, craven, "Khârn", enemy="Termagants") == []
    t.go(2, THEM, "movement")
    t.mark("Termagants", "battle-shocked")
    assert mortal_rolls(t, craven, "Khârn", enemy="Termagants") == [(10, {1: 1, 4: 0})]


def test_a_defiler_passes_the_cravens_escape_but_still_rolls_for_battle_shock(game):
    ours = game.army("World Eaters", "Khârn the Betrayer", detachment="Vessels of Wrath")
    t = game.table(ours, game.army("World Eaters", "Defiler"), cp=2)
    t.go(1, THEM, "movement")
    t.mark("Khârn", "engaged")
    assert mortal_rolls(t, "Punish the Craven", "Khârn", enemy="Defiler") == []
    t.use("Punish the Craven", "Khârn", enemies=["Defiler"])
    assert forced_tests(t) == {"Defiler": 0}


def test_an_enemy_that_stood_its_ground_is_no_craven(game):
    t = meet(game, "Khârn the Betrayer", at=(1, THEM, "movement"))
    t.mark("Khârn", "engaged")
    t.mark("Hive Guard", "stationary")
    assert "Punish the Craven" not in t.offered()


@covers("Punish the Craven")
def test_a_second_enemy_that_falls_back_that_phase_is_punished_at_no_cost(game):
    again = "Punish the Craven again"
    for name, shocked, rolls in (
        ("Termagants", False, (10, {1: 1, 3: 0})),
        ("Termagants", True, (10, {1: 1, 4: 0})),
        ("Carnifexes", False, (1, {1: 3, 3: 0})),
        ("Carnifexes", True, (1, {1: 3, 4: 0})),
    ):
        t = meet(game, "Khârn the Betrayer", foes=("Hive Guard", name), at=(1, THEM, "movement"))
        t.mark("Khârn", "engaged")
        t.use("Punish the Craven", "Khârn", enemies=["Hive Guard"])
        t.mark("Hive Guard", "fell back")
        assert again not in t.offered()
        t.mark(name, *["battle-shocked"] * shocked, "fell back")
        assert mortal_rolls(t, again) == [rolls]
        pay(t, 0, again)
        assert (name in forced_tests(t), t.has(name, "escaped")) == (not shocked, True)
    t.go(2, THEM, "movement")
    t.mark("Hive Guard", "fell back")
    assert again not in t.offered()


@covers("Punish the Craven")
def test_a_shocked_craven_that_also_fled_bloodletters_rolls_once_at_minus_two(game):
    army = "Khârn the Betrayer", unit("Bloodletters", faction="Chaos Daemons")
    t = meet(game, *army, foes=("Hive Guard", "Termagants"), at=(1, THEM, "movement"))
    t.mark("Khârn", "engaged")
    t.mark("Bloodletters", "engaged")
    t.mark("Hive Guard", "battle-shocked", "fell back")
    t.use("Bane of Cowards")
    assert mortal_rolls(t, "Punish the Craven", "Khârn", enemy="Hive Guard") == [(3, {4: 1, 5: 0})]
    t.use("Punish the Craven", "Khârn", enemies=["Hive Guard"])
    t.mark("Termagants", "battle-shocked", "fell back")
    t.use("Bane of Cowards")
    assert mortal_rolls(t, "Punish the Craven again") == [(10, {4: 1, 5: 0})]


def test_an_enemy_that_has_just_arrived_is_no_craven(game):
    t = meet(game, "Khârn the Betrayer")
    t.move("Hive Guard", "reserves")
    t.go(2, THEM, "movement")
    t.mark("Khârn", "engaged")
    t.move("Hive Guard", "battlefield")
    assert "Punish the Craven" not in t.offered()
