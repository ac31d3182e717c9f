"""The one checker of packs' rules: a slip in a name would make a rule do nothing, unnoticed."""

from collections.abc import Iterable, Iterator

from db.library.contents import Contents
from db.library.packs.distances import distance_faults
from db.library.packs.format_1 import was_a_state, with_old_switches
from db.library.packs.mentions import Fault, mentions
from db.library.packs.names import Armies
from db.library.packs.rules import Given
from db.library.packs.vocabulary import Vocabulary, word_asked, words_given
from models.rules.names import Names
from models.rules.rule import Rule

_KEPT = ("edition", "mode", "faction", "owner", "kind", "name", "cp", "points", "source")


def check_rules(
    contents: Contents,
    given: Given,
    keywords: Iterable[str],
    imported: Iterable[object],
    only_own: bool,
) -> None:
    """Adds a line to `contents.problems` for each fault, and leaves its rule known by name alone.

    A player's rule whose faults are all tolerated stays, and the lines go to `contents.notices`.
    """
    found = ((contents.entries.get(contents.current_key(key)), key) for key in given.files)
    rules = {
        key: rule
        for rule, key in found
        if isinstance(rule, Rule) and not (rule.missing or rule.withdrawn)
    }
    # Our other rules must not fall with one that the player replaced.
    replaced = given.replaced.values()
    vocabulary = Vocabulary(contents, (*rules.values(), *replaced), keywords)
    armies = Armies(contents, (*imported, *replaced))
    for key, rule in rules.items():
        own, place = key in given.own, f'{given.files[key]}: {rule.kind} "{rule.name}"'
        faults = dict.fromkeys(_faults(rule, vocabulary, armies) if own or not only_own else ())
        if own and faults:
            rule = _migrated(contents, rule, vocabulary)
            faults = dict.fromkeys(_faults(rule, vocabulary, armies))
        if any(not (own and fault.tolerated) for fault in faults):
            contents.problems += [f"{place}: {fault.cause}" for fault in faults]
            contents.put(Rule(missing=True, **{field: getattr(rule, field) for field in _KEPT}))
            continue
        contents.notices += [f"{place}: part of it may never apply: {f.cause}" for f in faults]
        if key in given.replaced:
            stranded = _stranded(contents, given.replaced[key], rules.values())
            contents.notices.append(f"{place} replaces Tallyman’s own{stranded}")


def _faults(rule: Rule, vocabulary: Vocabulary, armies: Armies) -> Iterator[Fault]:
    named = list(mentions(rule))
    for mention in named:
        word = word_asked(mention)
        if word and not vocabulary.has(rule, word) and word not in words_given(rule):
            cause, tolerated = vocabulary.fault(rule, word)
            is_new = mention.kind in (Names.RANGE, Names.MEASURED_TO)
            yield Fault(cause, (tolerated or was_a_state(mention.name)) and not is_new)
    yield from armies.faults(rule, named)
    yield from map(Fault, distance_faults(rule))


def _migrated(contents: Contents, rule: Rule, vocabulary: Vocabulary) -> Rule:
    asked = filter(None, map(word_asked, mentions(rule)))
    lacking = {word[1] for word in asked if word[0] == "state" and not vocabulary.has(rule, word)}
    rule = with_old_switches(rule, lacking)
    contents.put(rule)
    return rule


def _stranded(contents: Contents, replaced: Rule, rules: Iterable[Rule]) -> str:
    """Words for the rules that ask about something which only the replaced rule gave."""
    kin = [
        rule
        for rule in rules
        if rule.edition == replaced.edition
        if replaced.faction in ("", *contents.lineage(rule.edition, rule.faction))
    ]
    lost = set(words_given(replaced)).difference(*map(words_given, kin))
    needy = {rule.name for rule in kin if not lost.isdisjoint(map(word_asked, mentions(rule)))}
    return f"; these need ours to work: {', '.join(sorted(needy))}" if needy else ""
