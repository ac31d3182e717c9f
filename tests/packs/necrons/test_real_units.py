"""Rules that turn on which of a unit's models has a keyword."""

import pytest

from tests.packs.kit import THEM, US
from tests.table import unit


def against_warriors(game, *units, **army):
    theirs = game.army("Necrons", "Necron Warriors")
    return game.table(game.army("Necrons", *units, **army), theirs, cp=5)


@pytest.mark.parametrize(
    ("leader", "enhancement", "weapon"),
    [
        ("Overlord", "Destroyer Ankh", "Tachyon arrow"),
        ("Plasmancer", "Murdermind", "Plasmic lance"),
    ],
)
def test_only_the_bearer_joins_the_destroyer_cult(game, leader, enhancement, weapon):
    def strengths(**taken):
        led = unit("Immortals", leader=leader, **taken)
        table = against_warriors(game, led, detachment="Cursed Legion")
        return [table.weapon("Immortals", name).S for name in (weapon, "Gauss blaster")]

    own, bodyguard = strengths()
    assert strengths(enhancement=enhancement) == [own + 2, bodyguard]


def test_an_empowered_model_makes_its_unit_a_crypteks(game):
    table = against_warriors(game, "Plasmancer", "Deathmarks", detachment="Cryptek Conclave")
    table.go(1, US, "shooting")
    table.use("Synergistic Empowerment", "Plasmancer", "Deathmarks")
    table.use("Augmentation", "Deathmarks", options=("Heavy",))
    squad = table.unit("Deathmarks")
    grants = [g for g in table.rules.grants(squad.id) if g.effect.models == "Cryptek"]
    assert sum(table.rules.covers(g, squad, m) for g in grants for m in squad.living) == 1


@pytest.mark.parametrize(("character", "returns"), [("Overlord", True), ("Lokhust Lord", False)])
def test_only_infantry_are_eternal_revenants(game, character, returns):
    table = against_warriors(game, character, "Immortals", detachment="Awakened Dynasty")
    table.go(1, THEM, "shooting")
    table.kill(character)
    assert ("Protocol of the Eternal Revenant" in table.offered()) == returns
