import pytest

from tests.packs.kit import Sketch


@pytest.fixture
def sketch(library):
    return Sketch(library)


@pytest.fixture(scope="session")
def pack_rules(library):
    return library.pack_rules()
