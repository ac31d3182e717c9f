"""A reading that builds on the last one answers as a fresh one does."""

import gc
import random
import weakref

import pytest

from engine.battle.now.offers import offers
from engine.effects.in_force import InForce
from models.base import InputError
from models.battle import actions as do
from tests.random_play import random_action


def answers(rules):
    return offers(rules), {u: (rules.tags(u), rules.grants(u)) for u in rules.battle.units}


@pytest.mark.parametrize("armies", [("Death Guard", "Drukhari"), ("Tyranids", "World Eaters")])
def test_through_a_random_game(game, armies):
    table, rng = game.table(*map(game.sample, armies)), random.Random(7)
    for _ in range(80):
        try:
            table.do(random_action(table.rules, rng))
        except InputError:
            continue
        assert answers(table.rules) == answers(InForce(table.battle))
    assert table.battle.round > 1


def test_a_corrected_number_is_not_read_from_before(table):
    marines = table.unit("Plague Marines")
    assert not table.has("Plague Marines", "wounded")
    sheet, line = marines.parts[0].datasheet, table.battle.profile(marines, marines.models[0])
    table.do(do.CorrectNumber(sheet, line.name, "W", line.W + 1))
    assert answers(table.rules) == answers(InForce(table.battle))


def test_old_readings_are_let_go(table):
    first = weakref.ref(table.rules)
    table.next()
    table.next()
    gc.collect()
    assert first() is None
