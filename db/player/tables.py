"""The tables of the player's file, as the latest migration leaves them."""

from sqlalchemy import Column, Float, ForeignKey, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

battle = Table(
    "battle",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uid", Text, nullable=False, unique=True),
    Column("started", Text, nullable=False),
    Column("cursor", Integer, nullable=False),
    # Goes up with every step, undo and redo, so that a second window cannot write on a stale log.
    Column("revision", Integer, nullable=False),
    Column("clock_one", Float, nullable=False),
    Column("clock_two", Float, nullable=False),
    # The sides, the score and the round: enough for a list, with no log replayed.
    Column("glance", LargeBinary, nullable=False),
    Column("clock_running", Integer),
)

# Apart from `battle`, whose row is written again at every step.
battle_start = Table(
    "battle_start",
    metadata,
    Column("battle", ForeignKey("battle.id", ondelete="CASCADE"), primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

step = Table(
    "step",
    metadata,
    Column("battle", ForeignKey("battle.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# Steps that were undone and then played over.
branch = Table(
    "branch",
    metadata,
    Column("battle", ForeignKey("battle.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# Armies, errata, notes and plans: each is read and written whole.
kept = Table(
    "kept",
    metadata,
    Column("shelf", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("changed", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

setting = Table(
    "setting",
    metadata,
    Column("name", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)
