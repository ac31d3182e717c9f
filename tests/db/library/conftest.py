import pytest

from db.library.contents import Contents
from db.library.packs import add_packs
from db.library.samples import add_samples

HEADING = 'edition = 11\nfaction = "Moles"\nsource = { name = "Test", date = 2026-01-01 }\n'
DIGGERS = """
[[detachment]]
name = "Burrow"

[[datasheet]]
name = "Diggers"
profiles = [{ name = "Digger", M = 6, T = 4, Sv = 3, W = 2, Ld = 6, OC = 2 }]
keywords = ["Infantry"]
abilities = ["Tunnel (Aura)", "Feel No Pain 5+"]

[[datasheet.weapons]]
name = "Spade"
profiles = [{ range = "melee", A = 3, skill = 3, S = 4, AP = -1, D = 1 }]

[[datasheet.sizes]]
points = 50
models = [{ name = "Digger", count = 5, weapons = ["Spade"] }]

[[datasheet.sizes]]
points = 95
later = [{ copy = 2, points = 105 }]
models = [{ name = "Digger", count = 10, weapons = ["Spade"] }]
"""


@pytest.fixture
def load(tmp_path):
    """Loads packs, without wh40kdc, beside an invented faction with one datasheet."""

    def load(*bodies, heading=HEADING, diggers=DIGGERS, army=None, encoding="utf-8", own=0):
        """The last `own` bodies are the player's. A body may bring its own heading."""
        texts = [body if body.startswith("edition") else heading + body for body in bodies]
        paths = []
        for number, text in enumerate([HEADING + diggers, *texts]):
            paths.append(tmp_path / f"{number}.toml")
            paths[-1].write_bytes(text.encode(encoding))
        contents = Contents()
        add_packs(contents, paths, own=paths[len(paths) - own :])
        if army is not None:
            (tmp_path / "army.toml").write_text(army, encoding="utf-8")
            add_samples(contents, [tmp_path / "army.toml"])
        for lines in (contents.problems, contents.notices):
            lines[:] = [line[len(str(tmp_path)) + 1 :] for line in lines]
        return contents

    load.diggers = DIGGERS
    return load


@pytest.fixture
def sheet(library):
    """A shipped datasheet by faction and name."""

    def sheet(faction, name, edition=11, mode="standard"):
        (found,) = (s for s in library.datasheets(edition, faction, mode) if s.name == name)
        return found

    return sheet
