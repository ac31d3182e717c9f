"""Scenario files, as the command line reads them and the Attack view saves and opens them."""

from pathlib import Path
from typing import Any, BinaryIO

from app.services.json_files import opened, read_json, write_json
from models.attack.scenario import Scenario
from models.attack.scenario_format import scenario_from_json, scenario_to_json
from models.base import InputError, located

_MOST_BYTES = 50_000_000


def read_scenario(path: Path) -> Scenario:
    found = read_scenarios(path)
    if isinstance(found, Scenario):
        return found
    if len(found) != 1:
        raise InputError(f"{path}: holds {len(found)} scenarios; only one can be opened at a time")
    return found[0]


def read_scenarios(path: Path) -> Scenario | list[Scenario]:
    with opened(path) as file:
        return scenarios_in(file, str(path))


def scenarios_in(file: BinaryIO, name: str) -> Scenario | list[Scenario]:
    """One scenario or a list, as the file has it. A refusal begins with `name`."""
    with located(name):
        value = read_json(file, _MOST_BYTES, "a scenario")
        if isinstance(value, list):
            return [_entry(index, entry) for index, entry in enumerate(value)]
        return scenario_from_json(value)


def write_scenario(path: Path, scenario: Scenario) -> None:
    """A failed write leaves any file already there as it was."""
    write_json(path, scenario_to_json(scenario))


def _entry(index: int, value: Any) -> Scenario:
    with located(f"scenario {index + 1}"):
        return scenario_from_json(value)
