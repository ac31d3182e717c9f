import pytest

from app.services.data.erratum_text import as_text, listed
from models.library.values import Place


@pytest.mark.parametrize(
    "names", [(), ("Spade", "Pick"), ("Spade, blunt", "Pick"), ("Kha-vir, the Sword of Sorrows",)]
)
def test_names_read_back_as_they_were_shown(names):
    assert listed(as_text(Place(field="leads"), names)) == names
