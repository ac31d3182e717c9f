"""A process that dies at an exact step: `python -m tests.kills.at_a_step SCENE STEP [PATH]`.

It exits with 9 if it got that far, and with 0 if the work had fewer steps.
"""

import os
import sys
from itertools import count
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import Engine, event

from app.services.player import open_player_file
from db.library.sources import Sources

KILLED = 9


def migration(step):
    """A step is each statement that changes the file, and each commit."""

    @event.listens_for(Engine, "before_cursor_execute")
    def statement(_connection, _cursor, text, *_):
        if text.startswith(("ALTER", "CREATE", "UPDATE", "INSERT", "PRAGMA user_version =")):
            step()

    event.listen(Engine, "commit", lambda _connection: step())
    open_player_file().close()


def data_import(step):
    """A step is the moment before each file is put in its place, and the moment after."""
    from app.services.data.imports import import_data

    put_in_place = os.replace

    def replace(*paths):
        step()
        put_in_place(*paths)
        step()

    with (
        patch("os.replace", replace),
        patch("db.library.build.add_wh40kdc"),
        patch("app.services.library.SHIPPED", Sources(packs=(), armies=())),
    ):
        import_data(Path(sys.argv[3]))


if __name__ == "__main__":
    steps = count()
    globals()[sys.argv[1]](lambda: next(steps) == int(sys.argv[2]) and os._exit(KILLED))
