from msgspec.structs import replace

from engine.army.rule_limits import rule_warnings
from tests.packs.kit import BETTER, PLAIN, THEM, WORSE


def dreading(sketch, dread, inches=9):
    table = sketch(faction="Chaos Knights", mine=("Squad", "Wagon"))
    table.use("Harbingers of Dread", options=[dread])
    table.measure("Squad", "Horde", inches)
    return table


def test_auras_worsen_leadership_within_their_range(sketch):
    for dread, inches, leadership in (
        ("Doom", 9, 8),
        ("Doom", 10, 7),
        ("Dominion", 12, 8),
        ("Dominion", 13, 7),
    ):
        assert dreading(sketch, dread, inches).stat("Horde", "Ld") == leadership


def test_despair_adds_to_deathly_terror(sketch):
    table = sketch(faction="Chaos Knights", theirs=("Boss",))
    table.use("Harbingers of Dread", options=["Despair"])
    table.measure("Squad", "Boss", 9)
    assert table.stat("Boss", "Ld") == 8


def test_doom_wounds_the_battle_shocked(sketch):
    table = dreading(sketch, "Doom")
    assert table.shots() == PLAIN
    table.mark("Horde", "battle-shocked")
    assert table.shots() == BETTER


def test_darkness_gives_stealth(sketch):
    assert dreading(sketch, "Darkness").shot_at() == WORSE


def test_dismay_tests_any_unit_that_has_losses(sketch):
    table = dreading(sketch, "Dismay")
    table.kill("Horde", 1)
    table.go(1, THEM, "command")
    table.use("Dismay", enemies=["Horde"])
    assert table.forced_tests() == {"Horde": 0}


def test_delirium_hurts_a_broken_unit_that_fails(sketch):
    for dread, mean in (("Delirium", 2), ("Doom", None)):
        table = dreading(sketch, dread)
        table.kill("Horde", 21)
        table.test("Horde", passed=False)
        assert (table.mean_mortal_wounds("Delirium") if table.waiting() else None) == mean


def test_allies_are_one_titanic_knight_or_three_war_dogs(sketch):
    for keyword, count in (("Titanic", 1), ("War Dog", 3)):
        for extra in (0, 1):
            units = ("Wagon",) * (count + extra)
            muster = sketch.muster(units=units, faction="Chaos Knights", keywords=[keyword])
            allied = replace(muster, army=replace(muster.army, faction="World Eaters"))
            assert len(list(rule_warnings(allied, "Strike Force", True))) == extra
