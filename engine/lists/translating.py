"""A list in another language, with the names that imported data knows put into English."""

import re

from engine.lists.limits import MOST_TEXT
from engine.lists.stock import Stock
from models.names import fold

# A name stands between a line's bullet, label or count, and its price or the next name.
_NAME = re.compile(r"[^\W\d_][^:,;()\[\]\n]*[^\s:,;()\[\]]")
_COUNT = re.compile(r"(?i)^x\s+")
_MOST_NAMES = 5_000


def in_english(text: str, stock: Stock) -> str:
    """A name that is English already stays, even if it is also foreign for something else."""
    names = (fold(_COUNT.sub("", name)) for name in _NAME.findall(text[:MOST_TEXT]))
    translations = stock.books.translations(list(dict.fromkeys(names))[:_MOST_NAMES])

    def english(found: re.Match[str]) -> str:
        count = "".join(_COUNT.findall(found[0]))
        name = found[0].removeprefix(count)
        translated = translations.get(fold(name))
        if not translated or stock.is_unit(name) or name in stock.weapons:
            return found[0]
        return count + translated

    return _NAME.sub(english, text) if translations else text
