import pytest

from tests.library import rules_of_the_packs
from tests.packs.kit import Sketch


@pytest.fixture
def sketch(library):
    return Sketch(library)


@pytest.fixture(scope="session")
def pack_rules(library):
    return rules_of_the_packs(library)
