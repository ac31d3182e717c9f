from functools import partial

import pytest

from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    BOLTGUNS,
    LARGEST,
    THEM,
    US,
    boltguns,
    claws,
    lethal,
    pay,
)
from tests.table import unit

meet = partial(death_guard.meet, detachment="Champions of Contagion")
LED_DEATHSHROUD = unit("Deathshroud Terminators", leader="Typhus")
LED_MARINES = unit("Plague Marines", leader="Tallyman")


def save_and_move(table, name="Hive Guard"):
    """Hive Guard have Sv 3+ and M6."""
    return table.stat(name, "Sv"), table.stat(name, "M")


def test_manifold_maladies_swaps_the_plague_for_good(game):
    table = meet(game, "Typhus")
    table.use("Plague", options=["Rattlejoint Ague"])
    table.mark("Hive Guard", "afflicted")
    table.go(2, US, "command")
    assert save_and_move(table) == (4, 6)
    table.use("Manifold Maladies", options=["Scabrous Soulrot"])
    assert "Manifold Maladies" not in table.offered()
    table.go(3, US, "command")
    assert save_and_move(table) == (3, 5)
    table.use("Manifold Maladies", options=["Rattlejoint Ague"])
    assert save_and_move(table) == (4, 6)


@covers("Blessings of Filth")
def test_an_attached_unit_is_critical_on_fives(game):
    table = meet(game, LED_MARINES, at=(1, US, "shooting"))
    pay(table, 1, "Blessings of Filth", "Plague Marines")
    assert boltguns(table) == lethal(10, 2 / 3, 1 / 3, 1 / 3, critical=1 / 3)
    table.next()
    assert boltguns(table) == BOLTGUNS


def test_units_without_a_leader_get_none_of_the_champions_blessings(game):
    offered = meet(game, "Typhus", "Plague Marines", at=(1, US, "fight")).offered()
    for title in ("Blessings of Filth", "Grotesque Fortitude", "Malignance Magnified"):
        assert title not in offered


@covers("Grotesque Fortitude")
def test_grotesque_fortitude_adds_two_toughness_for_the_phase(game):
    table = meet(game, LED_DEATHSHROUD, at=(1, THEM, "shooting"))
    pay(table, 1, "Grotesque Fortitude", "Typhus")
    assert table.stat("Typhus", "T") == 9
    table.next()
    assert table.stat("Typhus", "T") == 7


@covers("Malignance Magnified")
def test_malignance_rerolls_against_a_unit_that_has_lost_a_model(game):
    table = meet(game, LED_MARINES, against=(unit("Hive Guard", LARGEST),), at=(1, US, "shooting"))
    pay(table, 2, "Malignance Magnified", "Plague Marines")
    table.wound("Hive Guard", 3)
    assert boltguns(table) == BOLTGUNS
    table.wound("Hive Guard", 1)
    # Re-rolled, 3+ hits 8/9 of the time with 2/9 critical, and 5+ wounds 5/9.
    assert boltguns(table) == lethal(10, 8 / 9, 5 / 9, 1 / 3, critical=2 / 9)


@covers("Mobile Vector")
def test_typhus_joins_the_poxwalkers_in_mid_battle(game):
    table = meet(game, "Typhus", "Poxwalkers", at=(1, US, "movement"))
    pay(table, 1, "Mobile Vector", "Typhus", "Poxwalkers")
    assert table.id("Typhus") == table.id("Poxwalkers")
    assert table.models("Typhus") == 11
    assert table.has("Typhus", "attached")
    assert not table.has("Typhus", "below starting strength")


@covers("Rabid Infusion")
def test_a_unit_with_two_characters_fights_first(game):
    table = meet(game, LED_MARINES, "Lord of Poxes", at=(1, US, "fight"))
    assert "Rabid Infusion" not in table.offered()
    table.go(2, US, "movement")
    table.use("Mobile Vector", "Lord of Poxes", "Plague Marines")
    table.go(2, US, "fight")
    pay(table, 1, "Rabid Infusion", "Plague Marines")
    assert table.has("Plague Marines", "fights first")


@covers("Death's Heads")
def test_deaths_heads_give_every_plague_once_without_afflicting(game):
    table = meet(game, "Biologus Putrifier", "Plague Marines", at=(1, US, "shooting"))
    table.use("Plague", options=["Rattlejoint Ague"])
    pay(table, 1, "Death's Heads", "Putrifier", enemies=["Hive Guard"])
    assert (*save_and_move(table), table.stat("Hive Guard", "T")) == (4, 5, 7)
    assert claws(table) == pytest.approx(9 * 1 / 3 * 1 / 3 * 1 / 3)
    table.mark("Hive Guard", "afflicted")
    assert save_and_move(table) == (4, 5)
    table.go(2, US, "command")
    assert save_and_move(table) == (4, 6)


@covers("Cornucophagus")
def test_the_cornucophagus_spreads_its_plague_near_its_living_bearer(game):
    for plague in ("Skullsquirm Blight", "Rattlejoint Ague", "Scabrous Soulrot"):
        table = meet(game, unit("Lord of Poxes", enhancement="Cornucophagus"))
        table.use("Cornucophagus", options=[plague])
        table.mark("Termagants", "afflicted")
        table.mark("Hive Guard", "near the cornucophagus")
        assert table.has("Hive Guard", plague.lower())
        assert not table.has("Termagants", plague.lower())
        table.kill("Lord of Poxes")
        assert not table.has("Hive Guard", plague.lower())


def test_the_final_ingredient_is_a_second_plague_that_outlasts_a_change_of_the_first(game):
    table = meet(
        game,
        unit("Biologus Putrifier", enhancement="Final Ingredient"),
        against=("Hive Guard", "Termagants", "Winged Tyranid Prime"),
        at=(1, US, "fight"),
    )
    table.use("Plague", options=["Skullsquirm Blight"])
    table.mark("Hive Guard", "afflicted")
    table.kill("Termagants", by="Putrifier", attack="melee")
    assert "Final Ingredient" not in table.offered()
    table.kill("Prime", by="Putrifier", attack="melee")
    table.use("Final Ingredient", options=["Rattlejoint Ague"])
    table.go(2, US, "command")
    table.use("Manifold Maladies", options=["Scabrous Soulrot"])
    assert save_and_move(table) == (4, 5)


@covers("Needle of Nurgle")
def test_the_needle_of_nurgle_returns_up_to_three_in_place_of_one(game):
    table = meet(
        game, unit("Plague Marines", leader="Plague Surgeon", enhancement="Needle of Nurgle")
    )
    table.kill("Plague Marines", 4)
    assert "Tainted Narthecium" not in table.offered()
    table.use("Needle of Nurgle", answers=[3])
    assert table.models("Plague Marines") == 5


@covers("Visions of Virulence")
def test_an_enfeebled_unit_is_afflicted_for_as_long(game):
    caster = unit("Malignant Plaguecaster", enhancement="Visions of Virulence")
    table = meet(game, caster, at=(1, US, "shooting"))
    table.use("Visions of Virulence", enemies=["Hive Guard"])
    assert table.stat("Hive Guard", "M") == 4
    table.go(1, THEM, "fight")
    assert table.stat("Hive Guard", "T") == 6
    table.next()
    assert table.stat("Hive Guard", "T") == 7


@covers("Visions of Virulence", "Pestilent Fallout")
def test_another_plaguecasters_fallout_afflicts_nobody(game):
    caster = unit("Malignant Plaguecaster", enhancement="Visions of Virulence")
    table = meet(game, caster, "Malignant Plaguecaster", at=(1, US, "shooting"))
    table.use("Pestilent Fallout", enemies=["Hive Guard"], held_by="a2")
    assert table.has("Hive Guard", "enfeebled")
    assert not table.has("Hive Guard", "afflicted")
    table.use("Visions of Virulence", enemies=["Hive Guard"])
    assert table.has("Hive Guard", "afflicted")
    assert table.stat("Hive Guard", "M") == 4


def test_changing_the_plague_leaves_the_final_ingredients_in_place(game):
    led = unit("Plague Marines", leader="Biologus Putrifier", enhancement="Final Ingredient")
    table = meet(game, led, against=("Hive Guard", "Broodlord"), at=(1, US, "fight"))
    table.kill("Broodlord", by="Plague Marines", attack="melee")
    table.use("Final Ingredient", options=["Rattlejoint Ague"])
    table.go(2, US, "command")
    table.use("Manifold Maladies", options=["Scabrous Soulrot"])
    table.mark("Hive Guard", "afflicted")
    assert table.has("Hive Guard", "rattlejoint ague")
    assert table.has("Hive Guard", "scabrous soulrot")


@covers("Cornucophagus")
def test_an_enemy_near_the_cornucophagus_is_afflicted_as_well(game):
    table = meet(game, unit("Lord of Poxes", enhancement="Cornucophagus"))
    table.use("Plague", options=["Rattlejoint Ague"])
    table.use("Cornucophagus", options=["Scabrous Soulrot"])
    table.mark("Hive Guard", "near the cornucophagus")
    assert (*save_and_move(table), table.stat("Hive Guard", "T")) == (4, 5, 6)


def test_a_lord_of_poxes_keeps_his_chosen_plague_when_he_joins_a_unit(game):
    table = meet(game, unit("Lord of Poxes", enhancement="Cornucophagus"), "Plague Marines")
    table.use("Cornucophagus", options=["Rattlejoint Ague"])
    table.next()
    table.use("Mobile Vector", "Lord of Poxes", "Plague Marines")
    table.mark("Hive Guard", "near the cornucophagus")
    assert save_and_move(table) == (4, 6)


def test_a_second_tallyman_is_warned_off_a_unit_that_has_one(game):
    table = meet(game, LED_MARINES, "Tallyman", at=(1, US, "movement"))
    result = table.use("Mobile Vector", "a2", "Plague Marines", warned=True)
    (warning,) = result.warnings
    assert warning.endswith("already has a Tallyman")
