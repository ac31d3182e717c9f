import pytest

from tests.packs.kit import Sketch


@pytest.fixture
def sketch(library):
    return Sketch(library)
