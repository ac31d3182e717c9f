"""From the bytes of a file to the text, or the roster, that is in it."""

import base64
import binascii
import io
import json
import re
import zipfile
import zlib
from typing import Any
from urllib.parse import unquote
from xml.parsers import expat

from engine.lists.limits import MOST_BYTES, MOST_DEPTH, MOST_NODES
from models.archives import BROKEN, NOT_AN_ARCHIVE, check_packing
from models.base import InputError, located
from models.text import decode_text

# A roster's element: its attributes, and its children under their plural names. Keys are folded.
Node = dict[str, Any]

_LIMIT = f"the limit is {MOST_BYTES // 10**6} MB"
# A terminal's colour codes, which come along when a list is copied from one.
_COLOURS = re.compile(rb"\x1b\[[0-9;]*m")
_TOO_DEEP = f"the roster is nested too deeply; the limit is {MOST_DEPTH} levels"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|BM....\0\0\0\0", re.S)
_XML = re.compile(r"<\?xml\b|<!DOCTYPE roster|<roster\b", re.IGNORECASE)
_DECLARATION = re.compile(r"^<\?xml[^>]{0,200}>", re.IGNORECASE)
_JSON = re.compile(r'\{\s*"(?:roster|name|id|costs|forces|generatedby)"\s*:', re.IGNORECASE)
# ListForge shares a roster as a link that ends in its gzipped JSON.
_PACKED = re.compile(r"H4sIA[\w+/=%-]{40,}")


def text_in(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise InputError(f"the file is too large for a list; {_LIMIT}")
    if _PICTURE.match(data):
        raise InputError("this is a picture; export the list as text from its app instead")
    if data.startswith(b"%PDF"):
        raise InputError("this is a PDF; export the list as text from its app instead")
    if re.match(rb"PK[\x01-\x08]", data):
        data = _unzipped(data)
    # A stray zero byte must not pass for UTF-16, in which about every other byte is one.
    if 200 * data.count(0) < len(data):
        data = data.replace(b"\0", b"")
    return decode_text(_COLOURS.sub(b"", data))


def roster_in(text: str) -> Node | None:
    """None for a list in plain text."""
    if packed := _PACKED.search(text):
        text = decode_text(_gunzipped(packed[0]))
    if text.count("{") + text.count("<") - text.count("</") > MOST_NODES:
        raise InputError(f"the roster is too large; the limit is {MOST_NODES:,} elements")
    xml, as_json = _XML.search(text), _JSON.search(text)
    if xml and not (as_json and as_json.start() < xml.start()):
        # The text is decoded already, whatever encoding it declares.
        return _from_xml(_DECLARATION.sub("", text[xml.start() :], count=1))
    stripped = text.lstrip()
    if re.match(r'\{\s*["}]|\[\s*[\[{]', stripped):
        return _from_json(text, len(text) - len(stripped))
    return _from_json(text, as_json.start()) if as_json else None


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [each for each in archive.infolist() if not each.filename.startswith("__")]
            lists = [each for each in files if each.filename.lower().endswith((".ros", ".json"))]
            if not (lists or len(files) == 1):
                raise InputError("the archive holds no roster (.ros)")
            member = (lists or files)[0]
            with located("the roster in the archive"):
                check_packing(member)
            with archive.open(member) as file:
                content = file.read(MOST_BYTES + 1)
    except BROKEN:
        raise InputError(f"{NOT_AN_ARCHIVE}; export it again") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"the archive is too large when unzipped; {_LIMIT}")
    return content


def _gunzipped(link: str) -> bytes:
    try:
        packed = base64.urlsafe_b64decode(unquote(link) + "==")
        content = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(packed, MOST_BYTES + 1)
    except (binascii.Error, zlib.error, ValueError):
        raise InputError("the link is damaged; copy it again") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"the link is too large when unzipped; {_LIMIT}")
    return content


def _from_json(text: str, start: int) -> Node:
    decoder = json.JSONDecoder(object_pairs_hook=lambda pairs: {k.lower(): v for k, v in pairs})
    try:
        document, _ = decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{where}: the JSON is damaged or cut short") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError("the JSON is damaged: a number in it is too long") from None
    roster = document.get("roster", document) if isinstance(document, dict) else None
    if not isinstance(roster, dict) or "forces" not in roster:
        raise InputError('this JSON is not an army list: it has no "roster" with "forces"')
    level: list[Any] = [roster]
    for _ in range(MOST_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise InputError(_TOO_DEEP)
    return roster


class _FinishedError(Exception):
    """The root element has closed; what follows is chat."""


def _from_xml(text: str) -> Node:
    """Gives it the shape of New Recruit's JSON: `<costs><cost/></costs>` is a list "costs"."""
    stack: list[Node] = [{"children": []}]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) == 1 and tag.lower() != "roster":
            raise InputError("this XML is not a roster; a catalogue is not an army list")
        if len(stack) > MOST_DEPTH:
            raise InputError(_TOO_DEEP)
        stack.append({name.lower(): value for name, value in attributes.items()})
        stack[-1] |= {"children": [], "$text": ""}

    def end(tag: str) -> None:
        node = stack.pop()
        stack[-1]["children"].append(node)
        if tag.lower().endswith("s") and tag.lower() != "children":
            stack[-1][tag.lower()] = node["children"]
        if len(stack) == 1:
            raise _FinishedError

    def characters(data: str) -> None:
        if len(stack[-1]["$text"]) < 1000:
            stack[-1]["$text"] += data

    def refuse(*_declaration: object) -> None:
        raise InputError("the XML declares a document type or entities, which a roster never does")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters
    parser.StartDoctypeDeclHandler = parser.EntityDeclHandler = refuse
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        where = f"line {error.lineno}, column {error.offset + 1}"
        raise InputError(f"{where}: the roster’s XML is damaged or cut short") from None
    except _FinishedError:
        pass
    root: Node = stack[0]["children"][0]
    return root
