import pytest

from tests.packs.covers import covers
from tests.packs.world_eaters import (
    THEM,
    US,
    battle,
    forced_tests,
    pay,
)
from tests.table import unit


def meet(game, *units, **more):
    return battle(game, *units, detachment="Brazen Engines", cp=5, **more)


@covers("Rampaging Terrors")
def test_each_engaged_daemon_engine_terrifies_a_different_enemy(game):
    foes = ("Hive Guard", "Termagants")
    t = meet(game, "Maulerfiend", "Forgefiend", "Helbrute", foes=foes, at=(1, THEM, "fight"))
    t.mark("Helbrute", "engaged")
    assert "Rampaging Terrors" not in t.offered()
    t.mark("Maulerfiend", "engaged")
    t.mark("Forgefiend", "engaged")
    t.use("Rampaging Terrors", "Maulerfiend", enemies=["Hive Guard"])
    assert forced_tests(t) == {"Hive Guard": -1}
    assert "Rampaging Terrors" in t.offered()
    t.use("Rampaging Terrors", "Forgefiend", enemies=["Hive Guard"], warned=True)
    assert "Rampaging Terrors" not in t.offered()


@covers("Murder-forged Entity (Upgrade)", "Trail of Destruction")
def test_a_murder_forged_helbrute_may_leave_a_trail_of_destruction(game):
    assert "Trail of Destruction" not in meet(game, "Helbrute", at=(1, US, "movement")).offered()
    forged = unit("Helbrute", enhancement="Murder-forged Entity (Upgrade)")
    t = meet(game, forged, at=(1, US, "movement"))
    pay(t, 1, "Trail of Destruction", "Helbrute")
    assert t.has("Helbrute", "MOBILE")


@covers("Talons of Butchery (Upgrade)")
def test_talons_of_butchery_cleave_with_the_fists_alone(game):
    t = meet(game, unit("Maulerfiend", enhancement="Talons of Butchery (Upgrade)"))
    assert t.weapon("Maulerfiend", "fists").abilities == ("Cleave 2",)
    assert t.weapon("Maulerfiend", "tendrils").abilities == ("Extra Attacks",)


@covers("Apoplectic Clarity")
def test_a_damaged_forgefiend_shoots_into_cover_with_clarity(game):
    t = meet(game, "Forgefiend", foes=(unit("Hive Guard", size=1),), at=(1, US, "shooting"))
    t.wound("Forgefiend", 8)
    # Twelve shots: S8 wounds on 3+, saved on 4+, D2. BS 5+ in cover, at -1, needs a 6.
    per_hit = 12 * 2 / 3 * 1 / 2 * 2
    assert t.mean("Forgefiend", "Hive Guard", "autocannon", cover=True) == pytest.approx(
        per_hit / 6
    )
    pay(t, 1, "Apoplectic Clarity", "Forgefiend")
    assert t.mean("Forgefiend", "Hive Guard", "autocannon", cover=True) == pytest.approx(
        per_hit / 2
    )


def test_neither_a_titanic_nor_an_engaged_engine_can_be_goaded(game):
    t = meet(game, "Khorne Lord of Skulls", "Maulerfiend", at=(1, THEM, "shooting"))
    assert "Goaded to Fury" in t.offered()
    t.mark("Maulerfiend", "engaged")
    assert "Goaded to Fury" not in t.offered()


def test_an_engine_that_has_had_its_move_leaves_no_trail(game):
    t = meet(game, "Maulerfiend", at=(1, US, "movement"))
    assert "Trail of Destruction" in t.offered()
    t.mark("Maulerfiend", "stationary")
    assert "Trail of Destruction" not in t.offered()


def test_an_engine_that_fell_back_has_clarity_only_in_the_fight(game):
    t = meet(game, "Forgefiend", at=(1, US, "movement"))
    t.mark("Forgefiend", "fell back")
    t.next()
    assert "Apoplectic Clarity" not in t.offered()
    t.go(1, US, "fight")
    assert "Apoplectic Clarity" in t.offered()
