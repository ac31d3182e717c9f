import pytest

from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.world_eaters import (
    THEM,
    US,
    battle,
    bless,
    pay,
)
from tests.table import unit


def meet(game, *units, **more):
    return battle(game, *units, detachment="Butchers of Khorne", cp=5, **more)


@covers("Adamantine Avalanche")
def test_engaged_terminators_roll_a_blessing_of_their_own_for_the_phase(game):
    t = meet(game, "Chaos Terminators", "Jakhals")
    bless(t, "Warp Blades")
    t.go(1, US, "fight")
    assert "Adamantine Avalanche" not in t.offered()
    t.mark("Terminators", "engaged")
    t.do(do.SetCounter(US, "Bloodshed points", 1))
    t.roll("Adamantine Avalanche", "1 1 2 2 3 4 4 5 6")
    t.use("Adamantine Avalanche", options=["Martial Excellence"])
    assert set(t.weapon("Terminators", "accursed").abilities) == {"Lethal Hits", "Sustained Hits 1"}
    assert t.weapon("Jakhals", "chainblades").abilities == ("Lethal Hits",)
    assert t.counter("Bloodshed points") == 0
    t.next()
    assert t.weapon("Terminators", "accursed").abilities == ("Lethal Hits",)


@covers("Gore-stained Veterans (Upgrade)")
def test_veterans_fight_better_and_shoot_no_better(game):
    t = meet(game, unit("Chaos Terminators", enhancement="Gore-stained Veterans (Upgrade)"))
    assert [t.weapon("Terminators", name).skill for name in ("accursed", "combi-bolter")] == [2, 4]


@covers("Sanctified in Slaughter (Upgrade)")
def test_sanctified_terminators_all_hold_ground_better(game):
    t = meet(game, unit("Chaos Terminators", enhancement="Sanctified in Slaughter (Upgrade)"))
    assert [t.stat("Terminators", "OC", model) for model in (0, 4)] == [2, 2]


@covers("A Trophy for the Throne")
def test_a_trophy_must_be_a_monster_or_vehicle(game):
    t = meet(game, "Chaos Terminators", foes=("Hive Guard", "Carnifexes"), at=(1, US, "fight"))
    t.kill("Terminators", 4)
    pay(t, 1, "A Trophy for the Throne", "Terminators")
    # Four attacks on 3+. S5 needs a 5 against both T9 and T7; AP-2.
    assert t.mean("Terminators", "Carnifexes", "accursed") == pytest.approx(4 * 2 / 3 * 1 / 2 / 2)
    assert t.mean("Terminators", "Hive Guard", "accursed") == pytest.approx(4 * 2 / 3 / 3 * 2 / 3)


@covers("Focused Ferocity")
def test_focused_ferocity_adds_a_melee_attack(game):
    t = meet(game, "Chaos Terminators", at=(1, THEM, "fight"))
    pay(t, 1, "Focused Ferocity", "Terminators")
    assert [t.weapon("Terminators", name).A for name in ("accursed", "combi-bolter")] == ["5", "2"]


@covers("Wrath Beyond Reason")
def test_wrath_beyond_reason_blunts_one_units_shooting(game):
    t = meet(game, "Chaos Terminators", foes=("Hive Guard",) * 2, at=(1, THEM, "shooting"))
    first, second = (each.id for each in t.battle.army(THEM))
    t.kill(first, 2)
    t.kill(second, 2)
    pay(t, 2, "Wrath Beyond Reason", "Terminators", enemies=[first])
    # Two shockcannon shots: hit on 3+, S7 against T6 on 3+, saved on 3+. At D2 the second to get
    # through finds a model with 1 wound left.
    each = 2 / 3 * 2 / 3 * 1 / 3
    blunted, whole = pytest.approx(4 * each - each**2), pytest.approx(2 * each * 3)
    assert [t.mean(foe, "Terminators", "shockcannon") for foe in (first, second)] == [
        blunted,
        whole,
    ]
    t.kill("Terminators", 1, by=first, attack="ranged")
    assert [t.mean(foe, "Terminators", "shockcannon") for foe in (first, second)] == [
        blunted,
        whole,
    ]
    t.next()
    assert t.mean(first, "Terminators", "shockcannon") == whole


def test_terminators_cannot_have_the_same_blessing_in_both_fights_of_a_round(game):
    t = meet(game, "Chaos Terminators")
    t.mark("Terminators", "engaged")
    for battle_round, side, warned in ((1, US, False), (1, THEM, True), (2, US, False)):
        t.go(battle_round, side, "fight")
        t.roll("Adamantine Avalanche", "1 1 2 2 3 4 4 5")
        t.use("Adamantine Avalanche", options=["Martial Excellence"], warned=warned)
