import pytest

from models.base import InputError
from models.text import decode_text
from tests import moles

TEXT = "Juggernaut’s horn\nÜber\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"],
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode_text(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize("data", [TEXT.encode("utf-16")[:-1], b"SQLite\0\0\0\0\0\0\x81"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="not a text file"):
        decode_text(data)


def test_utf_8_with_a_few_chinese_letters_is_not_taken_for_windows_1252():
    text = moles.datacards().replace("Feel No Pain 5+", "故冷凯哀故冷凯哀故冷凯哀故冷凯")
    assert decode_text(text.encode()) == text
