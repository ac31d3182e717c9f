"""The library's tables. Columns are for finding a value; `body` is the whole of it, as JSON."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

faction = Table(
    "faction",
    metadata,
    Column("edition", Integer, primary_key=True),
    Column("folded", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# Datasheets, detachments and rules: they share one kind of key, and errata can change any of them.
entry = Table(
    "entry",
    metadata,
    # The order of the sources, which is the order in which rules are printed.
    Column("position", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("edition", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    Column("faction", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("entry_by_place", "kind", "edition", "faction", "owner"),
)

# Keys that an entry had, or would have under another of its names.
alias = Table(
    "alias",
    metadata,
    Column("key", Text, primary_key=True),
    Column("target", Text, ForeignKey("entry.key"), nullable=False),
)

erratum = Table(
    "erratum",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("target", Text, ForeignKey("entry.key"), nullable=False, index=True),
    Column("body", LargeBinary, nullable=False),
)

# An entry's official wording, and the sources of the values that are not from its own source.
annex = Table(
    "annex",
    metadata,
    Column("key", Text, ForeignKey("entry.key"), primary_key=True),
    Column("wordings", LargeBinary, nullable=False),
    Column("origins", LargeBinary, nullable=False),
)

article = Table(
    "article",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("edition", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# What each article is about: an entry or another article.
subject = Table(
    "subject",
    metadata,
    Column("target", Text, primary_key=True),
    Column("article", Text, ForeignKey("article.key"), primary_key=True),
)

# What the latest import changed.
difference = Table(
    "difference",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

sample_army = Table(
    "sample_army",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

missions = Table(
    "missions",
    metadata,
    Column("edition", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

layout = Table(
    "layout",
    metadata,
    Column("name", Text, primary_key=True),
    # The two Force Dispositions of its mission.
    Column("mission", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

translation = Table(
    "translation",
    metadata,
    Column("folded", Text, primary_key=True),
    Column("english", Text, nullable=False),
)

problem = Table(
    "problem",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("message", Text, nullable=False),
)

notice = Table(
    "notice",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("message", Text, nullable=False),
)
