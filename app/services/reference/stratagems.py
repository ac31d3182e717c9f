"""Which stratagems a unit could be the target of, going by its keywords."""

from collections import defaultdict
from collections.abc import Iterable, Set

from app.services.reference.pages import Stratagems
from models.library.datasheet import Datasheet
from models.library.keys import Mode, make_key
from models.rules.rule import Rule
from models.rules.terms import Terms, atoms, holds, is_keyword, keyword_tag, listed


def stratagems_for(sheet: Datasheet, stratagems: Iterable[Rule]) -> tuple[Stratagems, ...]:
    """The core ones first, then by detachment."""
    groups: dict[tuple[Mode, str], list[Rule]] = defaultdict(list)
    for rule in sorted(stratagems, key=lambda each: (each.mode == "boarding actions", each.owner)):
        if rule.missing or _may_target(rule, _tags(sheet, rule.owner)):
            groups[rule.mode, rule.owner].append(rule)
    return tuple(
        Stratagems(
            title=(owner or "Core") + " (Boarding Actions)" * (mode == "boarding actions"),
            key=owner and make_key(sheet.edition, mode, rules[0].faction, "", "detachment", owner),
            rules=tuple(rule for rule in rules if not rule.missing),
            unsure=tuple(rule for rule in rules if rule.missing),
        )
        for (mode, owner), rules in groups.items()
    )


def _tags(sheet: Datasheet, detachment: str) -> set[str]:
    gained = (each.keyword for each in sheet.gained_keywords if each.detachment in ("", detachment))
    keywords = [sheet.name, *sheet.keywords, *sheet.faction_keywords, *gained]
    if "Character" in keywords:
        keywords.append("Warlord")
    return set(map(keyword_tag, keywords))


def _may_target(rule: Rule, tags: Set[str]) -> bool:
    picks = (*rule.targets, *filter(None, [rule.partner]))
    choices = [pick.terms for pick in picks if pick.targeted]
    if rule.on:
        subject = rule.on.by_unit if rule.on.whose == "enemy" else rule.on.unit
        choices = [(*listed(subject), *listed(terms)) for terms in choices or [()]]
    return any(holds(on_keywords(terms), tags) for terms in choices or [()])


def on_keywords(terms: Terms) -> tuple[str, ...]:
    """A unit may come to be in any state, so only keywords can rule it out."""
    kept = []
    for term in listed(terms):
        keywords = [atom for atom in atoms(term) if is_keyword(atom)]
        if term.startswith("not ") and keywords:
            kept.append(f"not {'/'.join(keywords)}")
        elif len(keywords) == len(list(atoms(term))):
            kept.append(term)
    return tuple(kept)
