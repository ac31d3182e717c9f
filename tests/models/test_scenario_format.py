"""Bad scenarios are refused by place and cause."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.attack import resolve
from models.attack.modifiers import Modifiers
from models.attack.scenario import Choices, ModelRow, Rulings, Scenario, Situation, WeaponRow
from models.attack.scenario_format import scenario_from_json
from models.base import InputError
from tests.engine.attack.generated import generate
from tests.engine.attack.rows import gun, leader, troops, written


def with_gun(*abilities, **fields):
    return written([gun(), gun(*abilities, **fields)], [troops()])


def with_models(*models):
    return written([gun()], list(models))


def with_fields(**fields):
    return written([gun()], [troops()]) | fields


REFUSALS = [
    (with_gun("Leathal Hits"), "weapons[1].abilities[0]: unknown", '"Lethal Hits"?'),
    (with_gun(abilites=[]), 'weapons[1]: unknown field "abilites"', '"abilities"?'),
    (with_gun(ap=-1), 'weapons[1]: unknown field "ap"', '"AP"?'),
    (with_gun(A="D7"), 'weapons[1].A: "D7" is not', '"2D3+1"'),
    (with_gun(D=-2), "weapons[1].D: must be from 1", "not -2"),
    (with_gun(count=-1), "weapons[1].count: must be from 0", "not -1"),
    (with_gun(count=True), "weapons[1].count: expected a whole number", "not true"),
    (with_gun(S=4.5), "weapons[1].S: expected a whole number", "not 4.5"),
    (with_gun(AP=2), "weapons[1].AP: must be", "did you mean -2?"),
    (with_gun(skill="3+"), "weapons[1].skill: expected", "did you mean 3?"),
    (with_gun(range="mellee"), "weapons[1].range: expected", '"melee"?'),
    (with_gun(modifiers={"hitt": 1}), "weapons[1].modifiers: unknown field", '"hit"?'),
    (with_gun(count=1000, A="D6"), "weapons: up to 6,001 attacks", "limit is 5,000"),
    (with_models(), "target.models: the target needs", "one model"),
    (with_models(troops(501)), "target.models[0].count: must be from 0 to 500", "not 501"),
    (with_models(troops(400, W=10)), "target.models: 4,000 wounds", "limit is 3,000"),
    (with_models(leader(wounds_lost=4)), "target.models[0].wounds_lost: must be", "not 4"),
    (with_models({"T": 4, "Sv": 3}), 'target.models[0]: the field "W"', "is missing"),
    (with_fields(edition=9), "edition: expected 10 or 11", "not 9"),
    (with_fields(situation={"covr": True}), "situation: unknown field", '"cover"?'),
    (with_fields(modifiers={"reroll_hits": "fail"}), "modifiers.reroll_hits:", '"fails"?'),
    (with_fields(modifiers=[{}, {"critical_hit": 1}]), "modifiers[1].critical_hit:", "not 1"),
    (with_fields(choices={"precision_model": 0}), "choices.precision_model:", "not a character"),
    (with_fields(mortal_wounds=[{"outcomes": [{"on": 7}]}]), "mortal_wounds[0].outcomes", "not 7"),
    ("Typhus", "expected an object", 'not "Typhus"'),
]


@pytest.mark.parametrize(("value", "start", "end"), REFUSALS, ids=[row[1] for row in REFUSALS])
def test_a_refusal_names_the_place_and_the_cause(value, start, end):
    with pytest.raises(InputError) as refusal:
        scenario_from_json(value)
    assert str(refusal.value).startswith(start)
    assert str(refusal.value).endswith(end)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


ODD = [None, True, -1, 0, 7, 10**30, 1.5, float("nan"), "", "D6", "\ud800", [], [[]], {}, {"`": 1}]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.integers(0, 999), st.integers(0, 999), st.sampled_from(ODD))
def test_any_value_anywhere_is_answered_or_refused(seed, place, odd):
    value = deepcopy(generate(seed, small=True))
    places = list(slots(value))
    holder, key = places[place % len(places)]
    holder[key] = odd
    try:
        total = sum(resolve(scenario_from_json(value)).damage)
    except InputError:
        return
    assert total == pytest.approx(1)


def test_the_manual_names_every_field_and_its_example_reads():
    pages = (Path(__file__).parents[2] / "docs" / name for name in ("odds.md", "rule-packs.md"))
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    for kind in (Scenario, WeaponRow, ModelRow, Modifiers, Situation, Choices, Rulings):
        assert [field for field in kind.__struct_fields__ if f"`{field}`" not in manual] == []
    example = json.loads(manual.split("```json")[1].split("```")[0])
    assert round(resolve(scenario_from_json(example)).mean_damage, 3) == 6.611
