"""The most that a list may hold. docs/armies.md states these."""

MOST_BYTES = 20_000_000
MOST_TEXT = 500_000
MOST_LINES = 20_000
LONGEST_LINE = 1_000
LONGEST_NAME = 100
# Past these, a line is read only as an app would write it.
LONGEST_TYPED = 300
MOST_TYPED_LINES = 2_000
MOST_DEPTH = 64
MOST_UNITS = 500
MOST_MODELS = 200
MOST_MODELS_IN_ALL = 5_000
# Elements of a roster's XML, or objects of its JSON. A 2,000-point roster has under 10,000.
MOST_NODES = 300_000
# Lines under one unit, and items on one model.
MOST_ENTRIES = 300
MOST_ITEMS = 60
