import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from db.imports import files
from db.imports.files import gather
from db.imports.markup import from_markdown, wording
from models.base import InputError
from models.library.keys import Source
from tests.moles import wahapedia, written

SAFE_TAG = re.compile(r"</?(b|i|br|ul|li|table|tr|td)>")


def zipped(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def test_a_folder_a_zip_and_one_of_its_files_give_the_same(tmp_path):
    clutter = {"._Factions.csv": b"\0", "notes.txt": b"x"}
    folder = written(tmp_path / "export", wahapedia() | clutter)
    archive = zipped(tmp_path / "export.zip", wahapedia() | clutter | {"__MACOSX/a.csv": b"\0"})
    assert gather(folder) == gather(archive) == gather(folder / "Factions.csv") == wahapedia()


@pytest.mark.parametrize("name", ["../out.json", "a/../../out.json", "..\\out.json"])
def test_an_entry_that_leads_outside_is_refused_and_nothing_is_written(tmp_path, name):
    archive = zipped(written(tmp_path / "in", {}) / "a.zip", {name: b"{}"})
    with pytest.raises(InputError, match="leads outside the archive"):
        gather(archive)
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]


def test_archives_have_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_ENTRIES", 5)
    monkeypatch.setattr(files, "MOST_FILE_BYTES", 1_000_000)
    monkeypatch.setattr(files, "MOST_BYTES", 2_000_000)
    for entries, message in (
        ({f"{n}.txt": b"" for n in range(6)}, "limit of 5 files"),
        ({"big.json": bytes(1_000_001)}, r"big\.json: is larger than the limit of 1 MB"),
        ({f"{n}.json": bytes(900_000) for n in range(3)}, "more than the limit of 2 MB"),
    ):
        with pytest.raises(InputError, match=message):
            gather(zipped(tmp_path / "a.zip", entries))
    with pytest.raises(InputError, match="unzip it first"):
        gather(zipped(tmp_path / "a.zip", {"a.json": b"{}"}, zipfile.ZIP_BZIP2))


def test_a_cut_archive_and_a_missing_path(tmp_path):
    archive = zipped(tmp_path / "a.zip", wahapedia())
    archive.write_bytes(archive.read_bytes()[:-200])
    with pytest.raises(InputError, match=r"a\.zip: not a zip archive, or one that is cut"):
        gather(archive)
    with pytest.raises(InputError, match="nowhere: there is no such file or folder"):
        gather(tmp_path / "nowhere")


def test_markup_keeps_emphasis_and_lists_and_loses_the_rest():
    html = (
        '<p class="ShowFluff">Long ago.</p><k>Moles</k> dig <a href="file:///x">deep</a>'
        '<img src="file:///x.png"><script>alert(1)</script><ul style="x"><li>5 &lt; 6<li><b>down'
    )
    reduced = wording(html, Source())
    assert reduced.markup == "<b>Moles</b> dig deep<ul><li>5 &lt; 6<li><b>down</b></li></li></ul>"
    assert reduced.text == "Moles dig deep\n• 5 < 6\n• down"


def test_markdown():
    reduced = wording(from_markdown("**MOLES** dig *fast*:\n■ 2 * 3 feet"), Source())
    assert reduced.markup == "<b>MOLES</b> dig <i>fast</i>:<br><br>• 2 * 3 feet"


PIECES = [
    "<",
    ">",
    "</",
    "img",
    " src=x",
    "b",
    "&lt;",
    "&#60;",
    "&",
    "<b>",
    "<table ",
    '"',
    "<!--",
    "**",
    "\0",
    "\n",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_text_yields_a_tag_outside_the_safe_set(text):
    reduced = wording(from_markdown(f"x{text}"), Source())
    assert not set("<>\0") & set(SAFE_TAG.sub("", reduced.markup))


def test_of_a_whole_repository_only_this_games_folders_are_read(tmp_path):
    names = (
        "11th/gdc/a.json",
        "11th/gdc/layouts/l.json",
        "10th/gdc/b.json",
        "10th/json/b.json",
        "aos/c.json",
    )
    with zipfile.ZipFile(tmp_path / "main.zip", "w") as archive:
        for name in names:
            archive.writestr(f"datasources-main/{name}", "{}")
    assert [name[-6:] for name in gather(tmp_path / "main.zip")] == ["b.json", "a.json"]
