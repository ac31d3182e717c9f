"""Game Datacards: one JSON file for each faction, rule book and list of answers."""

import json
import re
from functools import partial
from typing import Any

from db.imports.datacards import shapes
from db.imports.datacards.articles import add_answers, add_book, add_glossary
from db.imports.datacards.factions import FactionReader
from db.imports.dates import read_date
from db.imports.records import DATACARDS, DataSet
from db.library.converting import convert
from models.attack.scenario import Edition
from models.base import InputError
from models.library.keys import Source
from models.names import fold
from models.text import decode_text

_EDITIONS: dict[str, Edition] = {"40k-10e": 10, "40k-11e": 11}
_LANGUAGES = frozenset(("de", "es", "fr", "it", "ja", "ko", "zh"))
_KINDS = ("datasheets", "stratagems", "sections", "faqs", "keywords")
_OF_A_FACTION = _KINDS[:2]
_LONGEST_NAME = 80
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def add_datacards(data: DataSet, name: str, content: bytes, date: str) -> None:
    """Sound JSON of another kind, such as missions, is passed over. The caller names the file."""
    translations: dict[str, str] = {}
    top = _parsed(content, translations)
    kind = next((kind for kind in _KINDS if isinstance(top, dict) and kind in top), None)
    if kind is None or (kind not in _OF_A_FACTION and "cardType" not in top):
        return
    edition = _edition(top)
    source = Source(name=DATACARDS, date=read_date(str(top.get("updated", "")), date, "updated"))
    if kind in _OF_A_FACTION:
        data.translations |= translations
        FactionReader(data, name, convert(top, shapes.Faction), edition, source).read()
    elif kind == "sections":
        add_book(data, convert(top, shapes.Book), edition, source)
    elif kind == "faqs":
        add_answers(data, convert(top, shapes.Answers), edition, source)
    else:
        add_glossary(data, convert(top, shapes.Glossary), edition, source)


def _parsed(content: bytes, translations: dict[str, str]) -> Any:
    text = decode_text(content)
    if not text.strip():
        raise InputError("the file is empty")
    try:
        top = json.loads(text, object_hook=partial(_in_english, translations), parse_float=_whole)
        if "\\ud" in text.lower() and _HALF_A_CHARACTER.search(json.dumps(top, ensure_ascii=False)):
            raise InputError("it holds half of a character; the file is damaged")
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        cut = (len(rest) < 6 and "}" not in rest) or error.msg.startswith("Unterminated")
        cause = "the file is cut short" if cut else f"not JSON ({error.msg.lower()})"
        raise InputError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except (RecursionError, ValueError):
        raise InputError("not Game Datacards: nested too deeply, or a number is too long") from None
    return top


def _whole(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 1e9 else number


def _in_english(translations: dict[str, str], table: dict[str, Any]) -> Any:
    """Text is a string or a map of languages, and null is the same as absent."""
    if "en" in table:
        if isinstance(english := table["en"], str) and len(english) <= _LONGEST_NAME:
            for language in sorted(_LANGUAGES & table.keys()):
                # Of "Gun – Mode", a list has only the gun.
                foreign, name = (
                    str(text).partition(" – ")[0] for text in (table[language], english)
                )
                translations[fold(foreign)] = name
        return table["en"]
    if table and table.keys() <= _LANGUAGES:
        return ""
    return {name: value for name, value in table.items() if value is not None}


def _edition(top: dict[str, Any]) -> Edition:
    sheets = top.get("datasheets")
    for table in (top, *(sheets if isinstance(sheets, list) else ())):
        if isinstance(table, dict) and (edition := _EDITIONS.get(str(table.get("source")))):
            return edition
    raise InputError('source: it is neither "40k-11e" nor "40k-10e", so the edition is unknown')
