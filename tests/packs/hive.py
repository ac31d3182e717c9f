"""Tyranid armies for tests, set against Khorne Berzerkers unless a test brings its own foe."""

import pytest

from models.battle import actions as do
from models.battle.battle import Objective
from tests.table import unit

EDITIONS = (11, 10)
WARRIORS = "Tyranid Warriors with Melee Bio-weapons"
PRIME = "Winged Tyranid Prime"
# Three Hive Guard: 6 shots, hit on 3+, wound T4 or T5 on 3+, saved on 4+, 2 wounds a Berzerker.
SHOCKCANNONS = 6 * 2 / 3 * 2 / 3 * 1 / 2 * 2
# Their 9 claws hit on 4+, wound on 3+ (in 11th edition only with Synapse) and are saved on 3+.
CLAWS = 9 * 1 / 2 * 2 / 3 * 1 / 3


def brood(enhancement=None):
    return unit(WARRIORS, leader=PRIME, enhancement=enhancement)


def hive(game, *units, detachment=None, edition=10, tyranid_foes=(), cp=None):
    if tyranid_foes:
        theirs = game.army("Tyranids", *tyranid_foes, edition=edition)
    else:
        mode = "combat patrol" if edition == 10 else "standard"
        theirs = game.army(
            "World Eaters", "Khorne Berzerkers", "Jakhals", edition=edition, mode=mode
        )
    mine = game.army("Tyranids", *units, detachment=detachment, edition=edition)
    return game.table(mine, theirs, cp=cp)


def swarm(game, *units, detachment=None, foes=("Termagants",), cp=None):
    """11th edition, against other Tyranids. Ten Termagants are T3, Sv 5+, W1, and make ten attacks
    that hit on 4+ at AP 0: S5 with fleshborers, S3 with claws."""
    return hive(game, *units, detachment=detachment, edition=11, tyranid_foes=foes, cp=cp)


def about(number):
    """A volley can overkill its target, though so seldom that the mean hardly shows it."""
    return pytest.approx(number, rel=2e-3)


def arrive(table, name):
    """It comes in from reserves in its own second Movement phase."""
    table.move(name, "reserves")
    table.go(2, 0, "movement")
    table.move(name, "battlefield")


def hold_the_centre(table):
    table.do(do.SetObjectives(("Centre",)))
    table.do(do.ChangeObjective(Objective(name="Centre", holder=0)))


def forced_tests(table):
    return [
        (table.battle.units[test.unit].name, test.modifier) for test in table.battle.forced_tests
    ]
