"""Of 11th edition's rules that can change an attack, the share that the odds count.

    python -m tests.benchmarks.rules_counted [JULYS_DATA]

July 2026's official wording says which rules can, where it still stands. A rule that was worded
later can if it has an effect on attacks, or one that the odds name as not counted.
"""

import sys
from pathlib import Path

from db.imports.files import gather
from db.imports.reader import read_files
from db.library.build import shipped_contents
from db.library.comparison import compare
from db.library.naming import bare
from models.rules.attack_words import attack_sentences
from models.rules.bearing import Changes, changes
from models.rules.rule import Rule
from tests.packs.wording import is_counted, left_out, title

TARGET = 0.97


def has_attack_effect(rule):
    effects = (effect for part in rule.all_parts for effect in part.effects)
    return left_out(rule) or any(changes(effect) & Changes.ATTACKS for effect in effects)


def able_rules(contents, july):
    """Those that can change an attack: by July's wording, and by their own effects."""
    worded = {
        rule.key: record.wording.text
        for rule, record in compare(contents, july).pairs
        if record.wording and contents.worded_on(rule) <= record.wording.source.date
    }
    date = max(card.sheet.source.date for card in july.sheets)
    rules = [
        each
        for each in contents.entries.values()
        if isinstance(each, Rule) and each.edition == 11 and each.faction and not each.withdrawn
        # The core ability of that name has a damaged bracket's -1 to hit.
        if bare(each.name) != "damaged"
    ]
    return {
        "July's wording": [r for r in rules if attack_sentences(worded.get(r.key, ""))],
        "worded later": [r for r in rules if contents.worded_on(r) > date and has_attack_effect(r)],
    }


def main(folder):
    groups = able_rules(shipped_contents(), read_files(gather(folder)))
    groups["all"] = [rule for rules in groups.values() for rule in rules]
    for rule in groups["all"]:
        if not is_counted(rule):
            print("named as not counted:" if left_out(rule) else "not counted:", title(rule))
    for name, rules in groups.items():
        counted = sum(map(is_counted, rules))
        print(f"{name}: {counted} of {len(rules)} counted, {counted / len(rules):.1%}")
    return sum(map(is_counted, groups["all"])) < TARGET * len(groups["all"])


if __name__ == "__main__":
    JULY = "../shared/data/game-datacards-912/11th/gdc"
    sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else JULY)))
