"""A pack's rule held against its official wording: cost, phase, turn, numbers and abilities."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import msgspec

from db.library.naming import bare
from models.attack.weapon_abilities import is_known
from models.names import fold
from models.rules.attack_words import attack_sentences
from models.rules.bearing import Changes, changes
from models.rules.condition import Phase
from models.text import hyphened

_PROSE = ("summary", "note", "hint", "label", "source")
_ATTACKS = Changes.ATTACKS | Changes.NAMES


def excused():
    """Differences that are meant, each with its reason: by "owner: rule", then by the fault."""
    found = {}
    for path in Path(__file__).parent.glob("*/unlike_the_wording.toml"):
        for rule, reasons in tomllib.loads(path.read_text(encoding="utf-8")).items():
            found.setdefault(fold(rule), {}).update(reasons)
    return found


def title(rule):
    return f"{rule.owner or rule.faction}: {rule.name}"


def without_prose(node):
    if isinstance(node, dict):
        return {name: without_prose(each) for name, each in node.items() if name not in _PROSE}
    return [without_prose(each) for each in node] if isinstance(node, list) else node


def windows(timings):
    phases = get_args(Phase)
    return {
        (turn, phase)
        for each in timings
        for turn in (("own", "opponent") if each.turn == "either" else (each.turn,))
        for phase in {"any": phases, "end of turn": ("fight",)}.get(each.phase, (each.phase,))
    }


def left_out(rule):
    return any(effect.not_counted for part in rule.all_parts for effect in part.effects)


def is_counted(rule):
    """Something in it reaches the odds, and none of it is named there as left out."""
    effects = [effect for part in rule.all_parts for effect in part.effects]
    acts = any(changes(effect) & _ATTACKS for effect in effects if not effect.is_note)
    gives = any(
        outcome.give or outcome.set_army for part in rule.all_parts for outcome in part.outcomes
    )
    borrows = any(each.choose and each.choose.borrowed_from for each in rule.clauses)
    arms = any(effect.gains_weapon for effect in effects)
    return (acts or gives or borrows or arms) and not left_out(rule)


def faults(rule, record, priced_since):
    """Each is a short label, which `excused` can name."""
    said = record.rule
    if said.cp is not None and rule.cp != said.cp and not priced_since:
        yield f"{said.cp} CP"
    ours = [timing for clause in rule.clauses for timing in clause.timings]
    if said.kind == "stratagem" and ours and windows(ours) != windows(said.timings):
        yield "timing"
    text = hyphened(record.wording.text if record.wording else "")
    table = msgspec.json.decode(msgspec.json.encode(rule))
    whole, effect = (
        msgspec.json.encode(each).decode().lower() for each in (table, without_prose(table))
    )
    sentences = attack_sentences(text)
    # The core ability of that name has a damaged bracket's -1 to hit.
    if sentences and not (is_counted(rule) or left_out(rule) or bare(rule.name) == "damaged"):
        yield "not counted"
    counted = " ".join(sentences) if is_counted(rule) else ""
    for ability in set(re.findall(r"\[([^\]]+)\]", counted)):
        if is_known(ability) and fold(ability) not in fold(effect):
            yield ability
    if re.search(r"re-?roll", counted) and "reroll" not in effect:
        yield "re-roll"
    # A 1 or a 6 is mostly said by a word, such as "ones"; an x stands for the number in a name.
    for source, target in ((counted, effect), (text.lower(), whole)):
        for number in set(re.findall(r"(?<![\w.])(?:d3|[2-57-9]|1[0-9]|[2-9][0-9])\b", source)):
            if not re.search(rf"(?<![\dd]){number}(?!\d)", target):
                yield number


def unexcused(contents, pairs):
    """Of the rules whose wording has not changed since the data's date."""
    reasons = excused()
    for rule, record in pairs:
        date = record.rule.source.date
        if contents.worded_on(rule) <= date:
            priced = any(
                each.same_wording and each.source.date > date
                for each in contents.errata_on(rule.key)
            )
            for fault in dict.fromkeys(faults(rule, record, priced)):
                if not reasons.get(fold(title(rule)), {}).get(fault):
                    yield rule, fault
