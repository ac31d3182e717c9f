"""Each format of the player's file, as the statements that reach it from the one before.

A released entry is never edited: add another.
"""

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE battle (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            uid TEXT NOT NULL UNIQUE,
            started TEXT NOT NULL,
            cursor INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            clock_one FLOAT NOT NULL,
            clock_two FLOAT NOT NULL,
            glance BLOB NOT NULL
        )""",
        """CREATE TABLE battle_start (
            battle INTEGER PRIMARY KEY REFERENCES battle (id) ON DELETE CASCADE,
            body BLOB NOT NULL
        )""",
        """CREATE TABLE step (
            battle INTEGER NOT NULL REFERENCES battle (id) ON DELETE CASCADE,
            number INTEGER NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (battle, number)
        )""",
        """CREATE TABLE kept (
            shelf TEXT NOT NULL,
            key TEXT NOT NULL,
            changed TEXT NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (shelf, key)
        )""",
        "CREATE TABLE setting (name TEXT PRIMARY KEY, body BLOB NOT NULL)",
    ),
    (
        "ALTER TABLE battle ADD COLUMN clock_running INTEGER",
        """CREATE TABLE branch (
            battle INTEGER NOT NULL REFERENCES battle (id) ON DELETE CASCADE,
            number INTEGER NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (battle, number)
        )""",
    ),
)
