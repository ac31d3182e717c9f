"""The library: every datasheet, detachment, rule and erratum, in a file that can be rebuilt."""

from db.library.finder import Found
from db.library.library import CoverageRow, Library
from db.library.sources import is_current

__all__ = ["CoverageRow", "Found", "Library", "is_current"]
