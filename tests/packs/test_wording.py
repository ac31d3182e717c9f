"""Every pack against the official app's data of July 2026, where that is at hand."""

import pytest

from db.imports.files import gather
from db.imports.reader import read_files
from db.library.build import shipped_contents
from db.library.comparison import compare
from tests.packs.wording import title, unexcused


@pytest.fixture(scope="module")
def compared(shared_data):
    contents = shipped_contents()
    july = read_files(gather(shared_data / "game-datacards-912/11th/gdc"))
    return contents, compare(contents, july)


def test_each_rule_has_the_cost_timing_numbers_and_abilities_of_its_wording(compared):
    contents, comparison = compared
    assert len(comparison.pairs) > 800
    wrong = [f"{title(rule)}: {fault}" for rule, fault in unexcused(contents, comparison.pairs)]
    assert not wrong, "\n".join(wrong)
