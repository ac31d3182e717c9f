import pytest

from models.battle import actions as do
from tests.packs.kit import PLAIN, THEM, US, ability

DICE, ACT, SECOND = "Miracle dice", "Act of Faith", "Second Act of Faith"


def with_dice(sketch, *written, dice=(2, 6), at=(1, US, "shooting")):
    table = sketch(*written, faction="Adepta Sororitas", at=at)
    table.do(do.SetPool(US, DICE, dice))
    return table


def test_a_die_for_each_turn_and_each_unit_lost(sketch):
    table = sketch(faction="Adepta Sororitas", mine=("Squad", "Wagon"), theirs=("Horde", "Tank"))
    assert table.counter(DICE) == 1
    table.go(1, THEM, "command")
    table.kill("Tank")
    assert table.counter(DICE) == 2
    table.kill("Wagon")
    assert table.counter(DICE) == 3


def test_a_die_stands_in_for_a_hit_or_a_wound(sketch):
    table = with_dice(sketch)
    table.use(ACT, "Squad", options=["Hit"], die=6)
    assert table.battle.sides[US].pools == {DICE: (2,)}
    assert table.shots() == pytest.approx((9 / 2 + 1) / 4)
    table = with_dice(sketch)
    table.use(ACT, "Squad", options=["Wound"], die=6)
    # If any shot hits, one wound roll succeeds for sure in place of half the time.
    assert table.shots() == pytest.approx(10 / 8 + (1 - 0.5**10) / 4)


def test_a_die_stands_in_for_a_save(sketch):
    table = with_dice(sketch, at=(1, THEM, "shooting"))
    table.use(ACT, "Squad", options=["Save"], die=6)
    assert table.shot_at() == pytest.approx(10 / 8 - (1 - 0.75**10) / 2)


def test_a_die_stands_in_for_one_of_a_battle_shock_test(sketch):
    table = with_dice(sketch, dice=(5,))
    table.use(ACT, "Squad", options=["Battle-shock"])
    assert table.test_odds("Squad").chance == pytest.approx(5 / 6)


def test_a_die_is_kept_ready_for_damage_an_advance_or_a_charge(sketch):
    for roll in ("Damage", "Advance", "Charge"):
        table = with_dice(sketch)
        table.use(ACT, "Squad", options=[roll], die=6)
        ready = [
            (name, grant.die)
            for grant in table.rules.grants(table.id("Squad"))
            for name in (grant.effect.attacking or grant.effect).substitute
        ]
        assert (ready, table.shots()) == ([(roll.lower(), 6)], PLAIN)


def test_one_act_a_phase_unless_a_rule_allows_two(sketch):
    table = with_dice(sketch)
    table.use(ACT, "Squad", options=["Hit"])
    assert table.has("Squad", "acting in faith")
    assert {ACT, SECOND}.isdisjoint(table.offered())

    table = with_dice(sketch, ability('effect = [{ states = ["twice faithful"] }]'), dice=(6, 6, 6))
    assert SECOND not in table.offered()
    table.use(ACT, "Squad", options=["Hit"])
    table.kill("Horde", 1, by="Squad")
    assert not table.has("Squad", "acting in faith")
    table.use(SECOND, "Squad", options=["Wound"])
    assert table.has("Squad", "acting in faith")
    assert {ACT, SECOND}.isdisjoint(table.offered())
