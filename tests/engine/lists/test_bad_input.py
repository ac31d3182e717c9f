import contextlib
import random

import pytest

from app.services.armies.muster import muster_army
from engine.battle.setup import deploy
from engine.lists import limits
from engine.lists.reader import read_list
from models.base import InputError
from tests import lists

XML = lists.as_xml(lists.roster())
JSON = lists.as_json(lists.roster())
BOMB = '<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster/>'
SIGMAR = "Stormy (1000 points)\nStormcast Eternals\nGeneral's Regiment\nLiberators (90 points)"
HEADING = "Death Guard\nStrike Force (2000 points)\n"

REFUSALS = {
    "empty": (b"", "it is empty"),
    "blank": (" \n\t\n", "it is empty"),
    "png": (b"\x89PNG\r\n\x1a\n" + bytes(50), "a picture"),
    "jpeg": (b"\xff\xd8\xff\xe0\x00\x10JFIF", "a picture"),
    "pdf": (b"%PDF-1.7", "a PDF"),
    "binary": (bytes(range(256)) * 3, "not a text file|no Warhammer"),
    "prose": ("Dear Sam,\nsee you on Saturday.", "no Warhammer 40,000 units"),
    "sigmar": (SIGMAR, "another game, Age of Sigmar"),
    "unknown game": ("Knights (500 pts)\n• 5x Lance\nArchers (200 pts)", "another game"),
    "other roster": (lists.as_json(lists.roster(system="Bolt Action")), 'another game, "Bolt'),
    "ninth": (lists.as_xml(lists.roster(system="Warhammer 40,000 9th Edition")), "9th edition"),
    "ninth text": ("Typhus [9 PL, 165pts]\nPoxwalkers [3 PL, 50pts]", "9th edition"),
    "cut archive": (lists.zipped(XML)[:200], "cut or damaged"),
    "cut xml": (XML[:900], r"line 2, column \d+: .*XML is damaged"),
    "cut json": (JSON[:900], r"line 1, column \d+: .*JSON is damaged"),
    "other json": ('{"colour": 1}', "not an army list"),
    "catalogue": ('<?xml version="1.0"?><catalogue/>', "not a roster"),
    "entities": (BOMB, "entities"),
    "deep xml": ("<roster>" + "<forces>" * 5000, "limit is 64 levels"),
    "deep json": ('{"roster": {"forces": ' + "[" * 70 + "]" * 70 + "}}", "limit is 64 levels"),
    "deeper json": ('{"roster": ' + "[" * 200_000, "limit is 64 levels"),
    "long text": ("Typhus (100 points)\n" * 30_000, "limit is 500,000 characters"),
    "many units": (HEADING + "Typhus (100 points)\n" * 501, "limit is 500"),
    "many models": (HEADING + "99999x Poxwalkers (65 pts)", "line 3, Poxwalkers: too many models"),
    "a horde": (HEADING + "200x Poxwalkers (65 pts)\n" * 26, "limit is 5,000"),
    "many elements": ("<roster>" + "<a/>" * 300_001, "limit is 300,000 elements"),
    "many items": (HEADING + "Typhus (65 pts)\n9999x Lakrimae", "line 3, Typhus: too much wargear"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_the_refusal_names_the_cause(library, case):
    data, cause = REFUSALS[case]
    with pytest.raises(InputError, match=cause) as refusal:
        read_list(library, data)
    assert "\n" not in str(refusal.value)


def test_size_is_limited_before_and_after_unzipping(library):
    huge = b" " * (limits.MOST_BYTES + 1)
    with pytest.raises(InputError, match="too large for a list; the limit is 20 MB"):
        read_list(library, huge)
    with pytest.raises(InputError, match="too large when unzipped; the limit is 20 MB"):
        read_list(library, lists.zipped(huge))


def damaged_text(text, chance):
    lines = text.splitlines()
    scraps = [*"()[]:,+•x019 ", " with ", " and ", "999x ", "0x ", "Leading ", "(5 pts)", "\ud800"]
    for _ in range(chance.randint(1, 12)):
        at, other = chance.randrange(len(lines)), chance.choice(lines)
        start, end = sorted(chance.randint(0, len(lines[at])) for _ in range(2))
        inserted = chance.choice(["", chance.choice(scraps), other])
        lines[at] = chance.choice([other, lines[at][:start] + inserted + lines[at][end:]])
    return "\n".join(lines)


def damaged_tree(node, chance):
    if chance.random() < 0.02:
        return chance.choice([None, 0, -3, 1e300, 999, True, "", "model", [], {}, [1], "2 x"])
    if isinstance(node, dict):
        return {key: damaged_tree(value, chance) for key, value in node.items()}
    return [damaged_tree(each, chance) for each in node] if isinstance(node, list) else node


def damaged_bytes(data, chance):
    changed = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        changed[chance.randrange(len(changed))] = chance.randrange(256)
    return bytes(changed)


def fuzzed(seed):
    chance = random.Random(seed)
    yield damaged_text(chance.choice([*lists.TEXTS.values(), lists.TENTH]), chance)
    yield lists.as_json(damaged_tree(lists.roster(), chance))
    yield damaged_bytes(chance.choice([lists.zipped(XML), XML.encode()]), chance)


def test_damaged_lists_are_refused_or_can_be_played(library):
    played = 0
    for data in (data for seed in range(25) for data in fuzzed(seed)):
        army = None
        with contextlib.suppress(InputError):
            army = read_list(library, data).army
        if army:
            muster = muster_army(library, army)
            battle = deploy((muster, muster))
            assert sum(len(unit.parts) for unit in battle.army(0)) == len(army.units)
            played += 1
    assert played > 25
