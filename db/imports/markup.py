"""Imported HTML and Markdown, reduced to a few tags that load nothing and link nowhere.

No imported character reaches the markup unescaped: every tag in it is written here.
"""

import html
import re
from functools import lru_cache

from models.library.keys import Source
from models.library.wording import Wording

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,15})((?:[\s/][^<>]{0,2000})?)>")
_KEPT = {"b": "b", "strong": "b", "k": "b", "i": "i", "em": "i", "u": "i", "ol": "ul", "th": "td"}
_KEPT |= {name: name for name in ("ul", "li", "table", "tr", "td")}
_BREAKS = frozenset(("br", "p", "div", "hr", "h1", "h2", "h3", "h4", "h5", "h6"))
_NOT_TEXT = frozenset(("script", "style", "head", "svg", "object", "iframe"))
_DEEPEST = 12
_IN_TEXT = {"<li>": "\n• ", "<td>": " ", "</td>": " ", "</li>": "\n"}
_IN_TEXT |= dict.fromkeys(("<br>", "<tr>", "<ul>", "</ul>", "<table>", "</table>"), "\n")
_BLOCK = r"</?(?:ul|li|table|tr|td)>"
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
    safe = " ".join("".join(_pieces(markup)).split())
    safe = safe.replace("<b></b>", "").replace("</b> <b>", " ")
    safe = safe.replace(" <br>", "<br>").replace("<br> ", "<br>")
    safe = re.sub("(?:<br>){3,}", "<br><br>", safe)
    safe = re.sub(f"(?:<br>){{0,2}}({_BLOCK})(?:<br>){{0,2}}", r"\1", safe)
    safe = re.sub("^(?:<br>){1,2}|(?:<br>){1,2}$", "", safe)
    text = html.unescape(_TAG.sub(lambda tag: _IN_TEXT.get(tag[0], ""), safe))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return safe, "\n".join(filter(None, lines))


def _pieces(markup: str) -> list[str]:
    text, *rest = _TAG.split(markup)
    pieces = [_escaped(text)]
    opened: list[str] = []
    skipping = ""
    for closing, name, attributes, text in zip(*[iter(rest)] * 4, strict=True):
        name = name.lower()
        if skipping:
            skipping = "" if closing and name == skipping else skipping
        elif not closing and (name in _NOT_TEXT or "ShowFluff" in attributes):
            skipping = name
        elif name in _BREAKS:
            pieces.append("<br>")
        elif (kept := _KEPT.get(name)) and closing:
            while kept in opened:
                pieces.append(f"</{opened[-1]}>")
                if opened.pop() == kept:
                    break
        elif kept and len(opened) < _DEEPEST:
            opened.append(kept)
            pieces.append(f"<{kept}>")
        if not skipping:
            pieces.append(_escaped(text))
    return pieces + [f"</{name}>" for name in reversed(opened)]


def _escaped(text: str) -> str:
    # Python refuses to read a character's number if it has thousands of digits.
    text = html.unescape(re.sub(r"&#\d{9,}", "", text)) if "&" in text else text
    return html.escape(_UNPRINTABLE.sub("", text), quote=False)
