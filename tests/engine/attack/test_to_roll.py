"""What to roll, against figures read off the rules' own tables."""

from typing import get_args

import pytest
from msgspec.structs import replace

from engine.attack import resolve
from engine.attack.to_roll import to_roll
from models.attack.modifiers import Modifiers, Reroll
from models.attack.scenario import Choices, Combatant, ModelRow, Scenario, Situation, WeaponRow

SQUAD = ModelRow(name="Trooper", count=10, T=4, Sv=3, W=2)
LEADER = ModelRow(name="Leader", T=4, Sv=2, InSv=4, W=1, character=True)


def gun(**changes):
    return replace(WeaponRow(count=4, range=24, A=1, skill=3, S=8, AP=-2, D="D6+2"), **changes)


def attack(weapon, *models, edition=11, **more):
    target = Combatant(models=models or (SQUAD,))
    return Scenario(edition=edition, weapons=(weapon,), target=target, **more)


def figures(scenario):
    (pool,) = to_roll(scenario)
    return [step.figure + "*" * step.changed for step in pool[1:]]


def test_a_plain_attack_changes_nothing():
    assert figures(attack(gun())) == ["4", "3+", "2+", "5+", "D6+2"]
    assert figures(attack(gun(skill=None, AP=-4))) == ["4", "auto", "2+", "none", "D6+2"]


def test_each_changed_number_names_its_rule():
    rule = Modifiers(source="Hatred", wound=-1, reroll_hits="fails", damage_reduction=1)
    scenario = attack(gun(), modifiers=(rule,), situation=Situation(cover=True))
    assert figures(scenario) == ["4", "4+*", "3+*", "5+", "D6+1*"]
    (pool,) = to_roll(scenario)
    assert pool.hit.remark == "re-roll"
    assert pool.hit.why == ("-1 BS from cover", "re-rolling failures from Hatred")
    assert (pool.wound.why, pool.damage.why) == (
        ("-1 to wound from Hatred",),
        ("-1 D from Hatred",),
    )


def test_blast_rapid_fire_and_melta_are_added_up():
    near = Situation(half_range=True)
    # Each of four guns gains 2 for ten models.
    assert figures(attack(gun(A="D6", abilities=("Blast",))))[0] == "4D6+8*"
    assert figures(attack(gun(abilities=("Rapid Fire 1",)), situation=near))[0] == "8*"
    assert figures(attack(gun(D="D6", abilities=("Melta 2",)), situation=near))[4] == "D6+2*"


@pytest.mark.parametrize(
    ("edition", "damage", "figure"),
    [(11, 3, "3"), (10, 3, "4*"), (11, "D6", "½(D6+2)*"), (10, "D6", "½(D6)+2*")],
)
def test_melta_is_halved_with_the_rest_only_in_11th(edition, damage, figure):
    more = {"situation": Situation(half_range=True), "modifiers": (Modifiers(halve_damage=True),)}
    scenario = attack(gun(D=damage, abilities=("Melta 2",)), edition=edition, **more)
    assert figures(scenario)[4] == figure


def test_precision_gives_the_characters_save_and_its_chance():
    sniper = gun(count=1, AP=-3, abilities=("Precision",))
    (pool,) = to_roll(attack(sniper, SQUAD, LEADER))
    assert (pool.save.figure, pool.save.why) == ("6+", ("4+ for Leader",))
    assert resolve(attack(sniper, SQUAD, LEADER)).picked_out == ()
    aimed = attack(sniper, SQUAD, LEADER, choices=Choices(precision=True))
    assert figures(aimed)[3] == "4++"
    assert resolve(aimed).picked_out == (("Leader", pytest.approx(4 / 6 * 5 / 6 / 2)),)


@pytest.mark.parametrize(
    ("reroll", "remark"),
    list(
        zip(
            get_args(Reroll),
            ("re-roll 1s", "re-roll 1s and 2s", "re-roll", "re-roll non-crits"),
            strict=True,
        )
    ),
)
def test_every_kind_of_re_roll_has_its_words(reroll, remark):
    (pool,) = to_roll(attack(gun(), modifiers=(Modifiers(reroll_wounds=reroll),)))
    assert pool.wound.remark == remark
