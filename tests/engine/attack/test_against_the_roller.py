"""The engine against a plain roller: exactly on small attacks, by sampling on larger ones."""

import random
from collections import Counter
from math import log

import pytest

from engine.attack import resolve
from models.attack.modifiers import Modifiers
from models.attack.scenario import Choices, Rulings, Situation
from models.attack.scenario_format import scenario_from_json
from models.attack.weapon_abilities import Ability, parse_ability
from tests.engine.attack import generated
from tests.engine.attack.dice import enumerated, sampled
from tests.engine.attack.roller import Roller
from tests.engine.attack.rows import CASES

EVERY_MODIFIER = 2 * len(generated.MODIFIERS)


def histograms(scenario):
    odds = resolve(scenario_from_json(scenario))
    own = (odds.attacker.damage, odds.attacker.slain) if odds.attacker else ((1.0,), (1.0,))
    return odds.damage, odds.slain, *own


def margins(results, place):
    chances = Counter()
    for result, chance in results.items():
        chances[result[place]] += chance
    return chances


def assert_equal(expected, results, within=1e-9):
    for place, chances in enumerate(expected):
        found = margins(results, place)
        assert [found[n] for n in range(len(chances))] == pytest.approx(chances, abs=within)


def assert_plausible(expected, results, trials):
    """By Chernoff's bound, a right answer fails one of these checks once in ten million times."""
    for place, chances in enumerate(expected):
        found = margins(results, place)
        assert all(n < len(chances) and chances[n] > 0 for n in found)
        for n in range(1, len(chances)):
            seen, exact = sum(found[k] for k in range(n)), sum(chances[:n])
            sides = (seen, exact), (1 - seen, 1 - exact)
            surprise = sum(a * log(a / max(b, 1e-15)) for a, b in sides if a > 1e-9)
            assert trials * surprise < 17, f"fewer than {n}: rolled {seen}, engine {exact}"


def compare(seed, small, paths, trials):
    scenario = generated.generate(seed, small)
    roller = Roller(scenario)
    if exact := enumerated(roller, paths):
        assert_equal(histograms(scenario), exact)
    else:
        assert_plausible(histograms(scenario), sampled(roller, trials, seed), trials)
    return bool(exact)


@pytest.mark.parametrize("seed", range(2 * EVERY_MODIFIER))
def test_a_small_attack(seed):
    compare(seed, small=True, paths=600, trials=600)


@pytest.mark.parametrize("seed", range(EVERY_MODIFIER))
def test_a_larger_attack(seed):
    compare(seed, small=False, paths=0, trials=500)


@pytest.mark.parametrize("seed", range(60))
def test_single_dice_that_are_substituted_changed_and_rerolled_together(seed):
    scenario, pick = generated.generate(seed, small=True), random.Random(seed).choice
    for row in scenario["weapons"]:
        # With a row's own as well, there could be more single dice than a scenario may have.
        row.pop("modifiers", None)
    words = ("substitute", "substitute_value", "change_to_six", "reroll_one")
    scenario["modifiers"] = [{w: pick(generated.MODIFIERS[w]) for w in words} | {"source": "Fate"}]
    if len(scenario["modifiers"][0]["substitute"]) > 2:
        scenario["modifiers"][0]["reroll_one"] = scenario["modifiers"][0]["reroll_one"][:1]
    if exact := enumerated(Roller(scenario), 1500):
        assert_equal(histograms(scenario), exact, within=1e-7)
    else:
        assert_plausible(histograms(scenario), sampled(Roller(scenario), 1500, seed), 1500)


@pytest.mark.parametrize("seed", range(12))
def test_precision_on_critical_wounds_against_a_led_unit(seed):
    scenario = generated.generate(seed, small=True)
    leader = {"T": 4, "Sv": 5, "W": 2, "count": 1, "character": True}
    scenario["target"]["models"] = [{"T": 4, "Sv": 3, "W": 1, "count": 2}, leader]
    scenario["choices"] = {"precision": True, "criticals_first": seed % 4 > 1}
    rule = {"precision_on_critical_wound": True, "precision_on_critical_hit": seed % 3 == 0}
    scenario["modifiers"] = [rule | {"critical_wound": 5, "source": "Stave"}]
    if exact := enumerated(Roller(scenario), 1500):
        assert_equal(histograms(scenario), exact)
    else:
        assert_plausible(histograms(scenario), sampled(Roller(scenario), 1000, seed), 1000)


@pytest.mark.parametrize("case", CASES[::4], ids=lambda case: case["name"])
def test_the_roller_itself_agrees_with_the_worked_cases(case):
    scenario = case["scenario"] | {"modifiers": [case["scenario"].get("modifiers", {})]}
    expected = case["expected"]["damage"], case["expected"]["slain"]
    assert_plausible(expected, sampled(Roller(scenario), 400, seed=1), 400)


def test_the_generator_knows_every_field():
    assert {*generated.MODIFIERS, "source"} == set(Modifiers.__struct_fields__)
    assert set(generated.SITUATIONS) == set(Situation.__struct_fields__)
    assert {parse_ability(text).kind for text in generated.ABILITIES} == set(Ability)
    scenarios = [generated.generate(seed, small=True) for seed in range(EVERY_MODIFIER)]
    # That ruling is about sight on the board, which gives the attack its cover.
    fields = {"rulings": set(Rulings.__struct_fields__) - {"one_viewpoint"}}
    fields |= {"choices": set(Choices.__struct_fields__), "situation": set(generated.SITUATIONS)}
    for part, names in fields.items():
        assert {name for s in scenarios for name in s[part]} == names
