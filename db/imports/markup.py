"""Imported HTML and Markdown, reduced to a few tags that load nothing and link nowhere.

No imported character reaches the markup unescaped: every tag in it is written here.
"""

import html
import re
from functools import lru_cache
from html.parser import HTMLParser

from models.library.keys import Source
from models.library.wording import Wording

_KEPT = {"b": "b", "strong": "b", "k": "b", "i": "i", "em": "i", "u": "i", "ol": "ul", "th": "td"}
_KEPT |= {name: name for name in ("ul", "li", "table", "tr", "td")}
_BREAKS = frozenset(("br", "p", "div", "hr", "h1", "h2", "h3", "h4", "h5", "h6"))
_NOT_TEXT = frozenset(("script", "style", "head", "svg", "object", "iframe"))
_DEEPEST = 12
_BLOCKS = frozenset(("ul", "li", "table", "tr", "td"))
_IN_TEXT = {"<li>": "\n• ", "<td>": " ", "</td>": " ", "</li>": "\n"}
_IN_TEXT |= dict.fromkeys(("<br>", "<tr>", "<ul>", "</ul>", "<table>", "</table>"), "\n")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BOLD = re.compile(r"\*\*([^\n]{1,600}?)\*\*")
_ITALIC = re.compile(r"(?<![\w*])\*(?=[^\s*])([^*\n]{1,900})\*(?!\*)")


def wording(markup: str, source: Source, part: str = "") -> Wording | None:
    safe, text = _reduced(markup)
    return Wording(part=part, text=text, markup=safe, source=source) if text else None


def typed_wording(text: str, source: Source) -> Wording:
    """What a player types is text, whatever it looks like."""
    markup = html.escape(text, quote=False).replace("\n", "<br>")
    return Wording(text=text, markup=markup, source=source)


def plain(markup: str) -> str:
    if "<" not in markup and "&" not in markup and markup.isprintable():
        return " ".join(markup.split())
    return _reduced(markup)[1]


def one_line(markup: str) -> str:
    return " ".join(plain(markup).split())


def from_markdown(text: str) -> str:
    text = _ITALIC.sub(r"<i>\1</i>", _BOLD.sub(r"<b>\1</b>", text)).replace("**", "")
    return re.sub("[■▪◦]", "<br>•", text).replace("\n", "<br>")


@lru_cache(maxsize=2048)
def _reduced(markup: str) -> tuple[str, str]:
    """As safe markup, and as plain text."""
    reducer = _Reducer()
    # The parser stumbles on "<![", and Python on a character's number with thousands of digits.
    reducer.feed(re.sub(r"&#\d{9,}", "", markup).replace("<![", "&lt;!["))
    pieces = reducer.finished()
    safe = " ".join("".join(pieces).split()).replace("</b> <b>", " ")
    text = "".join(_IN_TEXT.get(each, "") if each[0] == "<" else each for each in pieces)
    lines = (" ".join(line.split()) for line in html.unescape(text).split("\n"))
    return safe, "\n".join(filter(None, lines))


class _Reducer(HTMLParser):
    """Its pieces are the tags that are kept, and escaped text."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._opened: list[str] = []
        self._skipping = ""
        # Line breaks wait for the text that follows them, so none leads, trails or flanks a block.
        self._breaks = 0

    def finished(self) -> list[str]:
        self.close()
        return [*self._pieces, *(f"</{name}>" for name in reversed(self._opened))]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping:
            return
        if tag in _NOT_TEXT or "ShowFluff" in (dict(attrs).get("class") or ""):
            self._skipping = tag
        elif tag in _BREAKS:
            self._breaks += 1
        elif tag in _KEPT and len(self._opened) < _DEEPEST:
            self._opened.append(_KEPT[tag])
            self._add(f"<{_KEPT[tag]}>")

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._skipping = "" if tag == self._skipping else self._skipping
        elif tag in _BREAKS and tag != "br":
            self._breaks += 1
        elif _KEPT.get(tag) in self._opened:
            while (last := self._opened.pop()) != _KEPT[tag]:
                self._add(f"</{last}>")
            self._add(f"</{last}>")

    def handle_data(self, data: str) -> None:
        text = html.escape(_UNPRINTABLE.sub("", data).replace("\n", " "), quote=False)
        text = text.lstrip() if self._breaks else text
        if text and not self._skipping:
            self._add(text)

    def _add(self, piece: str) -> None:
        pieces = self._pieces
        if self._breaks and pieces and not (_is_block(piece) or _is_block(pieces[-1])):
            pieces[-1] = pieces[-1].rstrip() or " "
            pieces += ["<br>"] * min(self._breaks, 2)
        self._breaks = 0
        if piece == "</b>" and pieces[-1] == "<b>":
            pieces.pop()
        else:
            pieces.append(piece)


def _is_block(piece: str) -> bool:
    return piece[0] == "<" and piece.strip("</>") in _BLOCKS
