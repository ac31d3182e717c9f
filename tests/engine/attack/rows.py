"""Short ways to write scenarios. Defaults: each attack hits on 3+, wounds on 4+, is saved on 4+."""

import json
from pathlib import Path

from engine.attack import resolve
from models.attack.scenario_format import scenario_from_json

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def case(name):
    return next(case for case in CASES if case["name"] == name)


def gun(*abilities, **fields):
    usual = {"name": "Gun", "range": 24, "A": 1, "skill": 3, "S": 4, "AP": 0, "D": 1}
    return usual | {"abilities": list(abilities)} | fields


def troops(count=1, **fields):
    return {"name": "Trooper", "count": count, "T": 4, "Sv": 4, "W": 1} | fields


def leader(**fields):
    return troops(name="Leader", W=4, character=True) | fields


def written(weapons, models, edition=11, keywords=("Infantry",), **fields):
    target = {"keywords": list(keywords), "models": models}
    return {"edition": edition, "weapons": weapons, "target": target} | fields


def scenario(*args, **fields):
    return scenario_from_json(written(*args, **fields))


def odds(*args, **fields):
    return resolve(scenario(*args, **fields))
