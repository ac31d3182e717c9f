"""Checks that what a reading of the battle skips or borrows changes none of its answers."""

from contextlib import suppress

from msgspec.structs import replace

from engine.effects.attack.proposal import propose
from engine.effects.distance import on_the_table, pair
from engine.effects.distance_switches import distance_switches
from engine.effects.in_force import InForce
from engine.plan.scratch import rules_with
from engine.plan.spread import worn_down, wounds_of
from models.base import InputError
from models.battle import actions as do
from models.board.actions import Move
from tests.random_play import random_action


class Thorough(InForce):
    def _telling_sources(self, unit, reach, tags):
        return self.sources(unit.id, reach, tags)

    def _shared_answers(self, unit_id, granted):
        return {}


def assert_same(rules, fresh):
    for unit in rules.battle.units:
        assert (rules.tags(unit), rules.grants(unit)) == (fresh.tags(unit), fresh.grants(unit))


def check_shortcuts(rules, dice):
    """The reading itself, and those that a plan would make from it."""
    battle, thorough = rules.battle, Thorough(rules.battle)
    assert_same(rules, thorough)
    one, other = (dice.choice(battle.army(side)) for side in dice.sample((0, 1), 2))
    for foe in (other, dice.choice(battle.army(other.side))):
        engaged = replace(battle, engagements=(*battle.engagements, pair(one.id, foe.id)))
        assert_same(rules.fighting(one.id, foe.id, always=True), Thorough(engaged))
    hurt = worn_down(other, tuple(dice.randint(0, wounds) for wounds in wounds_of(other)))
    later = rules_with(rules, hurt)
    fresh = Thorough(later.battle)
    assert_same(later, fresh)
    for attack in ("ranged", "melee"):
        assert_same(later.as_it_attacks(one.id, attack), fresh.as_it_attacks(one.id, attack))
        if on_the_table(one) and on_the_table(hurt):
            about = one.id, other.id, attack
            assert propose(rules, *about) == propose(thorough, *about)
            assert propose(later, *about) == propose(fresh, *about)


def play_and_check(table, dice, actions):
    for _ in range(actions):
        with suppress(InputError):
            table.do(_any_action(table.rules, dice))
        check_shortcuts(table.rules, dice)


def _any_action(rules, dice):
    one, other = (dice.choice(rules.battle.army(side)) for side in dice.sample((0, 1), 2))
    if dice.random() < 0.6:
        return random_action(rules, dice, pace=0.1)
    if (board := rules.battle.board) and one.id in board.places and dice.random() < 0.6:
        across, down = dice.uniform(-12, 12), dice.uniform(-12, 12)
        places = (p and replace(p, x=p.x + across, y=p.y + down) for p in board.places[one.id])
        return Move({one.id: tuple(places)})
    if (switches := distance_switches(rules, one.id)) and dice.random() < 0.7:
        return do.SetState(one.id, dice.choice(sorted(switches)), True)
    return do.SetDistance(one.id, other.id, dice.choice((1, 3, 6, 9, 20)))
