"""Damaged files are refused in one line or read into a sound library; nothing else happens."""

import json
import os
import random
import zipfile

import pytest
from msgspec.json import decode, encode

from db.imports.files import gather
from db.imports.reader import read_files
from db.library.contents import Contents
from db.library.imported import Imported
from db.library.packs import add_packs
from db.library.packs.checks import check_datasheet
from models.base import InputError
from models.library.datasheet import Datasheet
from tests import moles
from tests.mangling import CELLS, mangled_bytes, mangled_json

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))


def datacards(rng):
    top = json.loads(
        moles.datacards(cards=[moles.card(), moles.card("Deep Diggers", leader="■ DIGGERS")])
    )
    part = rng.choice([top, top["datasheets"], top["datasheets"], top["stratagems"]])
    mangled_json(rng, part)
    content = json.dumps(top).encode()
    return {"moles.json": mangled_bytes(rng, content) if rng.random() < 0.2 else content}


def wahapedia(rng):
    tables = moles.export_rows()
    for rows in rng.sample(list(tables.values()), 3):
        row = rng.choice(rows[1:])
        row[rng.randrange(len(row) // 3, len(row))] = rng.choice(CELLS)
    files = {name: moles.as_exported(rows) for name, rows in tables.items()}
    if rng.random() < 0.4:
        name = rng.choice(list(files))
        files[name] = mangled_bytes(rng, files[name])
    return files


@pytest.mark.parametrize("make", [datacards, wahapedia])
def test_damaged_data(make, tmp_path):
    pack = moles.written(tmp_path, {"moles.toml": moles.PACK}) / "moles.toml"
    earlier = read_files(moles.wahapedia() | {"moles.json": moles.datacards("2026-06-12").encode()})
    refusals = []
    for seed in range(ROUNDS):
        try:
            data = read_files(make(random.Random(seed)))
        except InputError as error:
            refusals.append(str(error))
            continue
        contents = Contents()
        imported = Imported(contents, [earlier, data][seed % 2 :])
        add_packs(contents, [pack], imported.add_new_entries)
        imported.merge()
        for key, entry in contents.entries.items():
            assert decode(encode(entry), type=type(entry)).key == key
            if isinstance(entry, Datasheet):
                check_datasheet(entry)
                assert set(entry.rules) <= contents.entries.keys()
        assert contents.wordings.keys() <= contents.entries.keys()
    assert 0 < len(refusals) < ROUNDS
    assert all(".json: " in each or ".csv" in each or "neither" in each for each in refusals)


def test_damaged_archives(tmp_path):
    path = tmp_path / "export.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("moles.json", moles.datacards())
    sound, refusals = path.read_bytes(), []
    for seed in range(ROUNDS):
        rng, content = random.Random(seed), bytearray(sound)
        content[rng.choice([rng.randrange(40), -rng.randrange(1, 90)])] = rng.randrange(256)
        path.write_bytes(content if seed % 2 else mangled_bytes(rng, sound))
        try:
            assert set(gather(path).values()) <= {moles.datacards().encode()}
        except InputError as error:
            refusals.append(str(error))
    assert refusals
    assert all("export.zip" in each for each in refusals)
