"""A few pairs of armies; tests/benchmarks/detachments.py checks every detachment."""

import random

import pytest

from engine.board.battle.setting_up import deploy
from models.board.actions import SetLayout
from tests.shortcuts import play_and_check


@pytest.mark.parametrize(
    "armies", [("Tyranids", "Death Guard"), ("Chaos Daemons", "Drukhari"), ("Tyranids",) * 2]
)
def test_each_shortcut_answers_as_a_fresh_and_thorough_reading(game, armies):
    play_and_check(game.table(*map(game.sample, armies)), random.Random(1), 60)


def test_on_a_board_too(game, library):
    table = game.table(game.sample("Tyranids"), game.sample("Death Guard"))
    table.do(SetLayout(library.layouts()[0], 0))
    table.do(deploy(table.rules, 0, 1))
    play_and_check(table, random.Random(2), 30)
