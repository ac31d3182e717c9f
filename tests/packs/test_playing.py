"""One detachment of each faction; tests/benchmarks/detachments.py plays them all."""

import pytest

from tests.packs.kit import factions
from tests.packs.playing import armies, play


@pytest.mark.parametrize("faction", [name for name in factions().values() if name])
def test_an_army_plays_a_round_with_its_odds_plan_and_sheet(library, faction):
    assert play(library, next(armies(library, faction, size=2))) > 0
