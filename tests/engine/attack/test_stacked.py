"""Attacks that stack the rules which multiply the engine's work."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from engine.attack import held_back, resolve
from models.attack.scenario_format import scenario_from_json
from tests.benchmarks.attack_engine_stacked import stacked
from tests.engine.attack.dice import sampled
from tests.engine.attack.roller import Roller
from tests.engine.attack.test_against_the_roller import assert_plausible, histograms


@pytest.mark.parametrize("name", ["genestealers-into-poxwalkers", "knight-into-terminators"])
def test_a_heavy_attack_between_real_units_agrees_with_the_roller(name):
    scenario = json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
    for row in (*scenario["weapons"], *scenario["target"]["models"]):
        row.setdefault("count", 1)
        row.setdefault("abilities", []) if "range" in row else None
    assert_plausible(histograms(scenario), sampled(Roller(scenario), 1500, seed=1), 1500)


def test_rounding_moves_no_chance_by_a_hundredth_of_a_point(monkeypatch):
    scenario = stacked(random.Random(0), 1) | {"edition": 10}
    scenario["modifiers"] = [{"abilities": ["Devastating Wounds", "Precision"]}]
    monkeypatch.setattr(held_back, "ONE_SECOND", 1e11)
    exact = resolve(scenario_from_json(scenario))
    monkeypatch.setattr(held_back, "ONE_SECOND", 0)
    rounded = resolve(scenario_from_json(scenario))
    assert [any("rounded" in line for line in odds.assumed) for odds in (exact, rounded)] == [
        False,
        True,
    ]
    assert np.abs(np.cumsum(exact.damage) - np.cumsum(rounded.damage)).max() < 1e-4
