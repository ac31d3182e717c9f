import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.services.library import library_is_current, library_path, open_library
from db.library import Library, build, is_current
from db.library.apart import build_apart
from db.library.sources import SHIPPED, Sources
from models.base import InputError
from tests import moles
from tests.library import rules_of_the_packs

PACK = """edition = 11
faction = "Necrons"
source = { name = "Test", date = 2026-10-01 }
[[army_rule]]
name = "Reanimation Protocols"
summary = "They get up."
"""


def test_the_first_start_builds_and_reports_its_progress(home):
    steps = []
    assert not library_is_current()
    with open_library(lambda done, total, _text: steps.append((done, total))) as library:
        assert library.find_datasheets("Typhus")[0].faction == "Death Guard"
    assert steps == [(done, 4) for done in range(5)]
    assert [path.name for path in home.iterdir()] == ["library.sqlite"]
    assert library_is_current()


def test_an_ordinary_start_reads_no_pack_and_leaves_wh40kdc_alone(stocked_home):
    script = """
import sys, tomllib
tomllib.loads = None
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
from app.services.library import open_library
with open_library() as library:
    assert library.muster(library.sample_armies(11)[0]).rules
print([name for name in sys.modules if "kdc" in name], [n for n in opened if "_bundle" in n])
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("[] []\n", "")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"not a database" * 100,
        lambda data: data.replace(b'"T":7', b'"T":8', 1),
    ],
    ids=["empty", "cut", "something else", "one digit"],
)
def test_damage_is_noticed(stocked_home, damage):
    assert library_is_current()
    library_path().write_bytes(damage(library_path().read_bytes()))
    assert not library_is_current()


@pytest.mark.usefixtures("mole_home")
def test_a_damaged_library_is_rebuilt():
    library_path().write_bytes(b"not a database" * 100)
    with open_library() as library:
        assert library.datasheet(moles.DIGGERS).profiles[0].T == 4


def test_a_changed_pack_makes_it_stale_and_a_bad_one_costs_only_itself(tmp_path):
    packs, path = tmp_path / "packs", tmp_path / "library.sqlite"
    packs.mkdir()
    sources = Sources(packs=(packs,), armies=())
    (packs / "good.toml").write_text(PACK)
    (packs / "bad.toml").write_bytes(b"\x89PNG\x00\x01\x02")
    build.build_library(path, sources)
    with Library(path) as library:
        assert [rule.summary for rule in rules_of_the_packs(library)] == ["They get up."]
        (problem,) = library.problems()
    assert problem.startswith(f"{packs / 'bad.toml'}: ")
    assert is_current(path, sources)
    assert not is_current(path, SHIPPED)
    (packs / "good.toml").write_text(PACK.replace("up", "on"))
    assert not is_current(path, sources)


def test_a_build_that_cannot_be_saved_leaves_the_old_library(library, tmp_path, monkeypatch):
    def full_disk(_path, _checksum):
        raise OSError(28, "No space left on device")

    path = Path(shutil.copy(library.path, tmp_path))
    monkeypatch.setattr(build, "write_checksum", full_disk)
    monkeypatch.setattr(build, "add_wh40kdc", lambda _contents: None)
    with pytest.raises(InputError, match=r"cannot save the library \(No space left on device\)"):
        build.build_library(path, Sources(packs=(), armies=()))
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == library.path.read_bytes()


def test_a_data_folder_that_cannot_be_made_is_a_clear_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TALLYMAN_HOME", str(tmp_path / "file" / "home"))
    with pytest.raises(InputError, match="set TALLYMAN_HOME to a folder that you can write to"):
        open_library()


def test_a_build_in_its_own_process_tells_of_its_progress_and_its_errors(tmp_path):
    sources, steps = Sources(packs=(), armies=()), []
    build_apart(tmp_path / "library.sqlite", sources, lambda *step: steps.append(step))
    assert (is_current(tmp_path / "library.sqlite", sources), steps[-1]) == (True, (4, 4, "Ready"))
    with pytest.raises(InputError, match="cannot save the library"):
        build_apart(tmp_path / "library.sqlite" / "under a file", sources)
