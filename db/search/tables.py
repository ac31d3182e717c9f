"""The index, which is part of the library's file and is rebuilt with it."""

from sqlalchemy import Boolean, Column, Integer, LargeBinary, MetaData, Table, Text, column, table

metadata = MetaData()

hit = Table(
    "search_hit",
    metadata,
    # Of two that match alike, the lower is the likelier to be wanted.
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, index=True),
    Column("edition", Integer, nullable=False),
    Column("number", Text, nullable=False, index=True),
    # It belongs to the core rules, and so to every battle.
    Column("core", Boolean, nullable=False),
    # A weapon, an erratum or an answer: it comes after the rule or unit that it is named for.
    Column("minor", Boolean, nullable=False),
    Column("kind", Text, nullable=False),
    # The same for the copies of a rule, and for its errata.
    Column("family", Integer, nullable=False),
    # Each of its names, squeezed: "|benefitofcover|cover|".
    Column("names", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# Every word of every name, to compare misspellings with.
name_word = Table("search_name_word", metadata, Column("word", Text, primary_key=True))

# Its rowid is the hit's id. It keeps no copy of the text.
words = table("search_words", *map(column, ("rowid", "name", "place", "text", "search_words")))
CREATE_WORDS = "CREATE VIRTUAL TABLE search_words USING fts5(name, place, text, content='')"
