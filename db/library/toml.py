"""Reading a TOML file, however it was saved."""

from pathlib import Path
from typing import Any

import msgspec
import rtoml

from models.base import InputError
from models.text import decode_text

Table = dict[str, Any]


def read_toml(path: Path) -> Table:
    """A date reads the same with or without quotes."""
    try:
        # The standard library's reader would take two seconds over the shipped packs.
        table: Table = msgspec.to_builtins(rtoml.loads(decode_text(path.read_bytes())))
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
    except rtoml.TomlParsingError as error:
        raise InputError(f"not valid TOML: {error}") from None
    return table
