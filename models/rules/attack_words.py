"""Telling from a rule's official wording whether it can change the odds of an attack."""

import re

from models.text import hyphened

_STAT = r"(attacks|strength|armour penetration|damage|toughness|save|ballistic skill|weapon skill)"
_CHANGES = re.compile(
    "|".join(
        (
            r"(re-?roll|add \d to|subtract \d from|modifiers to|[+-]\d to)[^.]{0,60}"
            r"\b(hit|wound|damage|save|saving) (roll|throw)",
            r"(add|subtract|improve|worsen|change|halve|ignore)[^.]{0,50}"
            rf"\b{_STAT}( and \w+)? characteristic",
            r"[+-]\s?\d+ (to )?(a|s|ap|d|t|bs|ws|sv)\b",
            r"(have|has|gain|gains)\b[^.]{0,30}\[(?!assault|pistol|close-quarters|psychic|hazardous)",
            r"feel no pain \d|\d\+ (invulnerable save|insv)|(has|have) (the )?stealth",
            r"(has|have) the benefit of cover|(is|scores?|counts as) a critical (hit|wound)",
        )
    )
)


def attack_sentences(text: str) -> list[str]:
    """Those of its sentences that change a roll, a weapon or a defence; in small letters."""
    sentences = re.split(r"(?<=\.)\s+|\n", hyphened(text).lower())
    return [sentence for sentence in sentences if _CHANGES.search(sentence)]
