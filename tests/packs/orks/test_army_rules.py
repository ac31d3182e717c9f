import pytest

from tests.packs.kit import PLAIN, THEM, US, WORSE, ability

RILED = ability('effect = [{ states = ["riled up"] }]')
PIERCING = ability('name = "Thin plate"\neffect = [{ defending = { ap = 3 } }]')


def test_a_war_cry_lasts_through_the_next_turn_and_comes_once(sketch):
    table = sketch(faction="Orks")
    assert not table.has("Squad", "riled up")
    table.use("War Cry")
    table.go(1, THEM, "fight")
    assert table.has("Squad", "riled up")
    table.go(2, US, "command")
    assert not table.has("Squad", "riled up")
    table.use("War Cry", warned=True)


def test_riled_up_orks_save_on_fives_whatever_the_ap(sketch):
    assert sketch(PIERCING, faction="Orks").shot_at() == pytest.approx(10 / 4)
    assert sketch(PIERCING, RILED, faction="Orks").shot_at() == pytest.approx(10 / 4 * 4 / 6)


def test_riled_up_orks_shoot_and_charge_after_advancing(sketch):
    for rules, riled in (((), False), ((RILED,), True)):
        table = sketch(*rules, faction="Orks", at=(1, US, "movement"))
        table.mark("Squad", "advanced")
        table.next()
        assert table.has("Squad", "unable to shoot") != riled
        assert table.has("Squad", "may charge after advancing") == riled


def test_orks_reroll_advances(sketch):
    grants = sketch(faction="Orks").rules.grants("a1")
    assert any("advance" in grant.effect.reroll for grant in grants)


def test_a_psychic_roll_of_one_leaves_the_unit_battle_shocked(sketch):
    power = ability(
        'when = {}\nroll = { dice = ["D6"] }\n'
        'do = [{ if = { roll = [1, 1] }, give = ["battle-shocked"] }]'
    )
    for roll, shocked in ((1, True), (2, False)):
        table = sketch(power, faction="Orks")
        table.use("Test", roll=roll)
        table.go(2, US, "command")
        assert table.has("Squad", "battle-shocked") == shocked
        if shocked:
            table.test("Squad", passed=True)
        assert not table.has("Squad", "battle-shocked")


def test_a_pulse_jet_is_harder_to_hit(sketch):
    jet = ability('effect = [{ states = ["pulse jetting"] }]')
    assert sketch(faction="Orks").shot_at() == PLAIN
    assert sketch(jet, faction="Orks").shot_at() == WORSE
