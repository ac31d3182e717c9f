"""The process that is killed: `python -m tests.kills.victim SCENE ARGUMENT`.

It prints "ready" just before the scene's work, and in play, what the window has shown.
"""

import hashlib
import json
import random
import sys
from pathlib import Path

import msgspec

from app.services.player import open_player_file
from db.player import migrations

# Long enough to be interrupted, and plain to see if it is half done.
EXTRA_MIGRATION = (
    "ALTER TABLE battle ADD COLUMN venue TEXT",
    "CREATE TABLE old_step AS SELECT * FROM step",
    "DELETE FROM step",
    "CREATE TABLE ballast AS WITH RECURSIVE n(i) AS "
    "(SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) SELECT randomblob(500) FROM n",
    "INSERT INTO step SELECT * FROM old_step",
    "DROP TABLE old_step",
    "UPDATE battle SET venue = 'the club'",
)


def digest(battle):
    return hashlib.sha256(msgspec.json.encode(battle, order="sorted")).hexdigest()


def say(**report):
    print(json.dumps(report), flush=True)


def play(seed):
    from PySide6.QtWidgets import QApplication

    from app.launch import opened_window
    from tests.random_play import random_action

    app, rng = QApplication([]), random.Random(seed)
    with opened_window(app) as window:
        recorder = window.battle_tab.view.recorder

        def report(cursor_next):
            window.repaint()
            app.processEvents()
            cursor = len(recorder.live.log)
            say(cursor=cursor, shown=digest(recorder.battle), going_to=cursor + cursor_next)

        report(0)
        say(ready=True)
        while True:
            if (roll := rng.random()) < 0.1:
                report(-1)
                recorder.undo()
            elif roll < 0.15:
                report(1)
                recorder.redo()
            elif roll < 0.2:
                window.your_data.back_up()
            else:
                action = random_action(recorder.rules, rng)
                report(1)
                recorder.act(action)


def first_start(_argument):
    from PySide6.QtWidgets import QApplication

    from app.launch import opened_window

    app = QApplication([])
    say(ready=True)
    with opened_window(app):
        app.processEvents()


def data_import(path):
    from app.services.data.imports import import_data

    say(ready=True)
    import_data(Path(path))


def import_of_everything(path):
    from app.services.safety.moving import import_everything

    with open_player_file() as file:
        say(ready=True)
        import_everything(file, Path(path))


def migration(_argument):
    migrations.MIGRATIONS += (EXTRA_MIGRATION,)
    say(ready=True)
    open_player_file().close()


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])
    say(finished=True)
