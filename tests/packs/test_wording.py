"""Every pack against the official app's data of July 2026, where that is at hand."""

import pytest

from db.library.build import shipped_contents
from db.library.comparison import compare
from tests.packs.wording import title, unexcused


@pytest.fixture(scope="module")
def compared(july):
    contents = shipped_contents()
    return contents, compare(contents, july)


def test_each_rule_has_the_cost_timing_numbers_and_abilities_of_its_wording(compared):
    contents, comparison = compared
    assert len(comparison.pairs) > 3000
    wrong = [f"{title(rule)}: {fault}" for rule, fault in unexcused(contents, comparison.pairs)]
    assert not wrong, "\n".join(wrong)
