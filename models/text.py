"""Text files as editors and spreadsheets save them."""

from models.base import InputError

LONGEST_NOTE = 10_000
_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
    "cp1252",
]
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))


def decode_text(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with lines that end in LF."""
    # An ordinary start reads no text file, so it does not pay for the import.
    from charset_normalizer import from_bytes

    matches = from_bytes(data, threshold=1, cp_isolation=_ENCODINGS)
    found = matches.best()
    if found and found.encoding == "cp1252":
        # Any bytes pass for Windows-1252, where next to none pass for UTF-8 by chance.
        found = next((each for each in matches if each.encoding == "utf_8"), found)
    if found is None or "\0" in (text := str(found)):
        raise InputError("not a text file, or one that is damaged; save it as UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def hyphened(text: str) -> str:
    """With every kind of dash, and the minus sign, as a plain hyphen."""
    return text.translate(_DASHES)


def printable(text: str) -> str:
    """Text from a file must not steer a terminal or break a line."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def check_note(text: str) -> None:
    if len(text) > LONGEST_NOTE:
        raise InputError(f"a note can have {LONGEST_NOTE:,} characters, not {len(text):,}")
