"""How a pick's distance is put to the player."""

import pytest

from engine.battle.uses.picks import reach_in_words
from models.rules.condition import ENGAGEMENT_RANGE
from models.rules.rule import Pick


@pytest.mark.parametrize(
    ("pick", "words"),
    [
        (Pick(within=12, visible=True), 'within 12" and visible'),
        (Pick(within=6, wholly=True, beyond=3), 'wholly within 6" and not within 3"'),
        (Pick(within=ENGAGEMENT_RANGE), "within engagement range"),
        (Pick(beyond=ENGAGEMENT_RANGE), "not within engagement range"),
    ],
)
def test_only_a_number_has_an_inch_mark(pick, words):
    assert reach_in_words((pick,)) == words
