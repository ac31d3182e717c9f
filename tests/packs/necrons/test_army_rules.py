from tests.packs.kit import THEM, ability

PROTOCOLS = "Reanimation Protocols"


def test_reanimation_heals_the_hurt_and_then_returns_the_slain(sketch):
    table = sketch(faction="Necrons", mine=("Brutes", "Squad", "Wagon"))
    assert PROTOCOLS not in table.offered()
    table.wound("Brutes", 4)
    table.kill("Squad", 1)
    table.use(PROTOCOLS, answers=(3, 2))
    assert (table.models("Brutes"), table.wounds("Brutes"), table.models("Squad")) == (3, 8, 10)
    assert [table.has(name, "reanimated") for name in ("Brutes", "Wagon")] == [True, False]


def test_only_in_its_own_turn_and_on_the_battlefield(sketch):
    table = sketch(faction="Necrons")
    table.kill("Squad", 3)
    table.move("Squad", "reserves")
    assert PROTOCOLS not in table.offered()
    table.move("Squad", "battlefield")
    assert PROTOCOLS in table.offered()
    table.go(1, THEM, "command")
    assert PROTOCOLS not in table.offered()


def test_other_rules_add_to_the_roll(sketch):
    boosts = ability(
        'effect = [{ states = ["in the reanimation beam", "reanimating recursively"] }]'
    )
    table = sketch(boosts, faction="Necrons")
    table.kill("Squad", 9)
    table.use(PROTOCOLS, answers=(2, 3))
    assert table.models("Squad") == 1 + 2 + 3 + 1
