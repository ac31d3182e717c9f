"""Fixtures for every test: no display, no real data folder, and one library built once."""

import os
import shutil
from collections.abc import Generator, Iterator
from pathlib import Path

import pytest

from app.services.library import library_path
from db.imports.files import gather
from db.imports.reader import read_files
from db.imports.records import DataSet
from db.library import Library, is_current
from db.library.build import build_library
from db.library.sources import Sources
from tests import moles
from tests.feed_server import serving
from tests.table import Game

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

_PACK_PROBLEMS = pytest.StashKey[tuple[str, ...]]()


@pytest.fixture(autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty data folder, for this process and any that it starts."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TALLYMAN_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def library(
    tmp_path_factory: pytest.TempPathFactory, pytestconfig: pytest.Config
) -> Iterator[Library]:
    """The shipped library, with every name checked. It is kept until one of its sources changes."""
    kept, sources = pytestconfig.rootpath / ".pytest_cache" / "library.sqlite", Sources()
    if not is_current(kept, sources):
        kept.parent.mkdir(exist_ok=True)
        build_library(kept, sources)
    with Library(Path(shutil.copy(kept, tmp_path_factory.mktemp("library")))) as built:
        pytestconfig.stash[_PACK_PROBLEMS] = built.problems()
        yield built


@pytest.fixture
def game(library: Library) -> Game:
    return Game(library)


@pytest.fixture
def stocked_home(home: Path, library: Library) -> Path:
    """The data folder with the library already in it."""
    shutil.copyfile(library.path, library_path())
    return home


@pytest.fixture
def mole_home(home: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A data folder whose library is one invented pack, and so is rebuilt in an instant."""
    monkeypatch.setattr("db.library.build.add_wh40kdc", lambda _contents: None)
    monkeypatch.setattr("app.services.library.SHIPPED", Sources(packs=(), armies=()))
    moles.written(home / "packs", {"moles.toml": moles.PACK})
    return home


@pytest.fixture
def server(monkeypatch: pytest.MonkeyPatch) -> Iterator[object]:
    monkeypatch.setenv("no_proxy", "*")
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def shared_data() -> Path:
    """Real data sets, which are not ours to ship."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the reference data in ../shared/data, which is not part of the project")
    return folder


@pytest.fixture(scope="session")
def july(shared_data: Path) -> DataSet:
    """The official app's data of 23 July 2026, for 11th edition."""
    return read_files(gather(shared_data / "game-datacards-912/11th/gdc"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """A rule that was left out of the library is the likeliest cause of a failure: say so."""
    report = yield
    if report.failed and (problems := item.config.stash.get(_PACK_PROBLEMS, ())):
        report.sections.append(("Left out of the library", "\n".join(problems)))
    return report


@pytest.fixture
def player(qtbot, stocked_home):
    """The real window, open on an empty data folder."""
    from tests.player import Player

    at_the_table = Player()
    yield at_the_table
    at_the_table.quit()
