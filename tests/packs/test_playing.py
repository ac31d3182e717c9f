"""One detachment of each faction; tests/benchmarks/detachments.py plays them all."""

import pytest
from msgspec.structs import replace

from tests.packs.kit import factions
from tests.packs.playing import armies, play

FACTIONS = [name for name in factions().values() if name]


@pytest.mark.parametrize("faction", FACTIONS)
def test_an_army_plays_a_round_with_its_odds_plan_and_sheet(library, faction):
    own = next(armies(library, faction, size=1), None)
    army = own or next(armies(library, library.faction(11, faction).parent, size=1))
    assert play(library, replace(army, faction=faction, units=army.units[:2])) > 0
