"""What the library has learnt of a rule since a battle took its copy."""

from db.library import Library
from models.battle.actions import AdoptRules
from models.rules.rule import Rule


def summary_now(library: Library, rule: Rule) -> str:
    """Of a rule that is known by name alone, whatever wording has been imported by now."""
    newer = library.entry(rule.key) if rule.missing else None
    return newer.summary if isinstance(newer, Rule) and newer.summary else rule.summary


def wording_of(library: Library, rule: Rule) -> str:
    return "\n".join(each.text for each in library.wording(rule.key))


def adoption(library: Library, rule: Rule) -> AdoptRules | None:
    """For a rule that the battle cannot count and the library now can, as after a mend.

    One that brings units or core abilities with it needs the army to be mustered anew.
    """
    newer = library.entry(rule.key) if rule.missing else None
    if not isinstance(newer, Rule) or newer.status == "missing":
        return None
    if any(effect.core_abilities for part in newer.all_parts for effect in part.effects):
        return None
    if any(outcome.add_unit for part in newer.all_parts for outcome in part.outcomes):
        return None
    return AdoptRules({newer.key: newer})
