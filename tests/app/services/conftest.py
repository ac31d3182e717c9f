import pytest

from app.services.data.imports import import_data
from app.services.library import open_library
from tests import moles


@pytest.fixture
def take(tmp_path):
    """Imports files, and returns what changed as (name, field, old, new, overruled)."""

    def take(*texts):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        outcome = import_data(moles.written(folder, {f"{n}.json": t for n, t in enumerate(texts)}))
        with open_library() as library:
            changes = () if outcome.repeated else library.differences()
        return [(c.name, c.field, c.old, c.new, c.overruled_by is not None) for c in changes]

    return take
