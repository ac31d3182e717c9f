"""The JSON files that players hand to Tallyman, however they were saved, and get from it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from db.atomic_files import write_whole
from models.base import InputError
from models.text import decode_text


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def read_json(file: BinaryIO, most_bytes: int, kind: str) -> Any:
    """`kind` is what the file should be, such as "a scenario". The caller names the file."""
    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"the file is too large; the limit is {most_bytes // 10**6} MB")
    text = decode_text(data)
    if not text.strip():
        raise InputError("the file is empty")
    try:
        return parse_json(text)
    except json.JSONDecodeError as error:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
        raise InputError(f"line {error.lineno}, column {error.colno}: not JSON: {cause}") from error
    except (RecursionError, ValueError):
        raise InputError(f"not {kind}: nested too deeply, or a number is too long") from None


def parse_json(text: str | bytes) -> Any:
    return json.loads(text, object_pairs_hook=_object, parse_float=_number)


def write_json(path: Path, value: object) -> None:
    """For people to read too. A failed write leaves any file already there as it was."""
    write_whole(path, (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode())


def refuse_newer(version: int, latest: int) -> None:
    if version > latest:
        raise InputError(
            f"exported by a newer Tallyman (version {version} of the format; this one reads up to "
            f"{latest}). Update Tallyman to import it"
        )


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last of two fields with one name."""
    value = dict(pairs)
    if len(value) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                where = f" beside the name {json.dumps(value['name'])}" if "name" in value else ""
                raise InputError(f"the field {json.dumps(name)} is given twice{where}")
            seen.add(name)
    return value


def _number(text: str) -> float:
    """Some programs write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
