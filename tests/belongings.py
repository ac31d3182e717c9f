"""Things for a player to lose: a battle, an army and a data set."""

import json
import random
from contextlib import suppress

from msgspec.structs import replace

from app.services.armies.saved import Armies
from app.services.battles.live_battle import LiveBattle, opening
from app.services.player import prefer
from db.player import BattleStore
from engine.battle.setup import deploy
from models.base import InputError
from tests.random_play import random_action
from tests.table import Game

PACK = """edition = 11
faction = "Death Guard"
source = { name = "Our club", date = "2026-10-01" }

[[ability]]
name = "Club Mascot"
datasheet = "Typhus"
summary = "He buys the first round."
"""


def start_battle(library, file, steps=0, seed=0):
    """Death Guard against Drukhari, played at random; the window will open on it."""
    musters = (library.muster(Game(library).sample(name)) for name in ("Death Guard", "Drukhari"))
    live, rng = (
        LiveBattle.start(BattleStore(file), opening(deploy(tuple(musters)))),
        random.Random(seed),
    )
    while len(live.log) < steps:
        with suppress(InputError):
            live.act(random_action(live.rules, rng))
    prefer(file, battle=live.id)
    return live


def save_army(library, file, name, key=None):
    return Armies(library, file).save(replace(Game(library).sample("Drukhari"), name=name), key)


def write_data_set(path, datasheets=1):
    """In the Game Datacards format, with a faction of our own invention, which no pack outdates."""
    stats = {"m": '5"', "t": 7, "sv": "3+", "w": 4, "ld": "6+", "oc": 1}
    sheets = [
        {"name": f"Abacus Bearer {number}", "stats": [stats], "composition": ["1 Abacus Bearer"]}
        for number in range(datasheets)
    ]
    heading = {"name": "Tally Clerks", "source": "40k-11e", "updated": "2026-10-01T00:00:00Z"}
    path.write_text(json.dumps(heading | {"datasheets": sheets}))
    return path
