"""Importing the invented faction, and asking the library what came of it."""

from app.services.library import open_library
from tests import moles


def ask(question, *args):
    with open_library() as library:
        return getattr(library, question)(*args)


def add_to_pack(home, text):
    (home / "packs" / "moles.toml").write_text(moles.PACK + text, encoding="utf-8")
