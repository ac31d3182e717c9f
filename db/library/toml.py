"""Reading a TOML file, however it was saved."""

from pathlib import Path
from typing import Any

import msgspec
import tomli

from models.base import InputError
from models.text import decode_text

Table = dict[str, Any]


def read_toml(path: Path) -> Table:
    """A date reads the same with or without quotes."""
    try:
        # The standard library's reader, but compiled: the shipped packs are 3 MB.
        table: Table = msgspec.to_builtins(tomli.loads(decode_text(path.read_bytes())))
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
    except tomli.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}") from None
    except RecursionError:
        raise InputError("not valid TOML: nested too deeply") from None
    return table
