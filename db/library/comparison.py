"""The packs' rules beside a data set's: which are the same rule, and which only one side has."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from db.imports.records import DataSet, RuleRecord
from db.library.contents import Contents
from db.library.fingerprints import fingerprint, shipped_fingerprints
from db.library.imported.codices import without_old_codices
from db.library.naming import bare, is_core_ability
from models.base import InputError
from models.library.datasheet import Datasheet
from models.rules.rule import Rule


class Comparison(NamedTuple):
    pairs: list[tuple[Rule, RuleRecord]]
    # The data set's rules that no pack describes.
    uncovered: list[Rule]
    # The packs' rules that it lacks, though it gives their faction and mode.
    unknown: list[Rule]


def compare(contents: Contents, data: DataSet) -> Comparison:
    """Withdrawn rules, and whatever belongs to a Legends datasheet, are in none of the lists."""
    pairs: dict[str, tuple[Rule, RuleRecord]] = {}
    uncovered: dict[str, Rule] = {}
    for record, aside in _records(contents, data):
        ours = _ours(contents, record.rule)
        if ours and (ours.withdrawn or not ours.missing):
            pairs.setdefault(ours.key, (ours, record))
        elif not aside:
            uncovered.setdefault((ours or record.rule).key, record.rule)
    given = {(each.sheet.edition, each.sheet.mode, each.sheet.faction) for each in data.sheets}
    unknown = [
        rule
        for key, rule in contents.entries.items()
        if isinstance(rule, Rule) and key not in pairs and not (rule.missing or rule.withdrawn)
        if (home := contents.home(rule)) and (rule.edition, rule.mode, home.name) in given
        # Only a datasheet's text gives these, as no rule of their own.
        if not (rule.carries or rule.second_leader)
    ]
    current = [pair for pair in pairs.values() if not pair[0].withdrawn]
    return Comparison(current, list(uncovered.values()), unknown)


def findings(contents: Contents, data: DataSet) -> Iterator[tuple[str, Rule]]:
    """What the next update of the packs has to look at."""
    comparison = compare(contents, without_old_codices(contents, data))
    yield from (("no pack covers it", rule) for rule in comparison.uncovered)
    yield from (("the data lacks it", rule) for rule in comparison.unknown)
    recorded = shipped_fingerprints()
    for rule, record in comparison.pairs:
        if record.wording and record.wording.source.date > contents.worded_on(rule):
            said, seen = fingerprint(record.wording), recorded.get(rule.key)
            if seen is None or seen.date < contents.worded_on(rule):
                yield "no record of its wording", rule
            elif not said.same_facts(seen, rule.kind):
                yield "reworded", rule


def _records(contents: Contents, data: DataSet) -> Iterator[tuple[RuleRecord, bool]]:
    """Each with whether it is only an aside, which needs no rule of its own."""
    for record in data.rules:
        yield record, not record.rule.missing
    for card in data.sheets:
        sheet: Datasheet = card.sheet
        with suppress(InputError):
            sheet = contents.datasheet(sheet.edition, sheet.mode, sheet.faction, sheet.name)
        if sheet.withdrawn or sheet.legends:
            continue
        held = {bare(contents.entries[key].name) for key in sheet.rules}
        for ability in (each for each in card.abilities if not is_core_ability(each.name)):
            rule = Rule(
                edition=sheet.edition,
                mode=sheet.mode,
                faction=sheet.faction,
                owner=sheet.name,
                kind="ability",
                name=ability.name,
                source=card.sheet.source,
            )
            bracket = bare(ability.name) == "damaged" and any("damaged" in n for n in held)
            yield RuleRecord(rule=rule, wording=ability.wording), ability.aside or bracket


def _ours(contents: Contents, said: Rule) -> Rule | None:
    lineage = contents.lineage(said.edition, said.faction)
    for faction in (*lineage, *contents.chapters(said.faction)):
        if isinstance(found := contents.namesake(replace(said, faction=faction)), Rule):
            return found
    return None
