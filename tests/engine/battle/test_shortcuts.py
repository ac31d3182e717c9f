"""What a reading of the battle skips or borrows changes none of its answers."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from engine.battle.reducer import reduce
from engine.effects.distance import pair
from engine.effects.distance_switches import distance_switches
from engine.effects.in_force import InForce
from engine.plan.scratch import rules_with
from engine.plan.spread import worn_down, wounds_of
from models.base import InputError
from models.battle import actions as do
from tests.random_play import random_action


class Thorough(InForce):
    def _telling_sources(self, unit, reach, tags):
        return self.sources(unit.id, reach, tags)


def answers(rules):
    return {unit: (rules.tags(unit), rules.grants(unit)) for unit in rules.battle.units}


def any_action(rules, dice):
    one, other = (dice.choice(rules.battle.army(side)) for side in dice.sample((0, 1), 2))
    if dice.random() < 0.6:
        return random_action(rules, dice, pace=0.05)
    if (switches := distance_switches(rules, one.id)) and dice.random() < 0.7:
        return do.SetState(one.id, dice.choice(sorted(switches)), True)
    return do.SetDistance(one.id, other.id, dice.choice((1, 3, 6, 9, 20)))


@pytest.mark.parametrize(
    "armies", [("Tyranids", "Death Guard"), ("Chaos Daemons", "Drukhari"), ("Tyranids",) * 2]
)
def test_each_shortcut_answers_as_a_fresh_and_thorough_reading(game, armies):
    dice, battle = random.Random(1), game.table(*map(game.sample, armies)).battle
    for _ in range(60):
        with suppress(InputError):
            battle = reduce(battle, any_action(InForce(battle), dice)).battle
        rules = InForce(battle)
        assert answers(rules) == answers(Thorough(battle))
        one, other = (dice.choice(battle.army(side)) for side in (0, 1))
        engaged = replace(battle, engagements=(*battle.engagements, pair(one.id, other.id)))
        assert answers(rules.fighting(one.id, other.id, always=True)) == answers(Thorough(engaged))
        hurt = worn_down(one, tuple(dice.randint(0, wounds) for wounds in wounds_of(one)))
        later = rules_with(rules, hurt)
        assert answers(later) == answers(Thorough(later.battle))
