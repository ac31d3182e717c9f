import csv
import io

import msgspec
from msgspec.structs import replace

from app.services.planning.wording import grid_csv
from engine.plan.grid import grid
from engine.plan.planner import Planner
from models.battle.plan import Plan
from tests.table import Game

# As the first release wrote it.
STORED = b"""{"side": 0, "goal": ["b4"], "defended": true,
"steps": [{"attacker": "a4", "target": "b4", "attack": "ranged", "weapons": [["Dark lance", 2]],
  "spends": [{"ref": {"side": 0, "rule": "key", "clause": 3}, "phase": "shooting",
    "targets": ["a4"], "enemies": ["b4"], "options": ["Hit"]}],
  "decisions": {"chosen": [["order", "A"]]}, "locked": true, "done": true}],
"reach": [{"attacker": "a3", "target": "b4", "out_of_reach": ["ranged"], "charge": 8,
  "situation": {"cover": true}}],
"choices": [{"ref": {"side": 0, "rule": "key"}, "phase": "command"}]}"""


def test_a_stored_plan_reads_and_writes_unchanged():
    plan = msgspec.json.decode(STORED, type=Plan)
    assert msgspec.json.decode(msgspec.json.encode(plan)) == msgspec.json.decode(STORED)


def test_names_stay_text_in_a_spreadsheet(library):
    game = Game(library)
    battle = game.table(game.army("Drukhari", "Raider"), game.army("Tyranids", "Termagants")).battle
    names = {"a1": "=1+1", "b1": 'Gaunts, "é"'}
    units = {key: replace(unit, name=names[key]) for key, unit in battle.units.items()}
    written = grid_csv(grid(Planner(replace(battle, units=units), 0), Plan(side=0), ["ranged"]))
    _, row = csv.reader(io.StringIO(written.decode("utf-8-sig")))
    assert row[:3] == ["'=1+1", 'Gaunts, "é"', "shooting"]
