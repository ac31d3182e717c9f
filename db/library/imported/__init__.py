"""Imported data sets, matched with what the library has and merged value by value.

The result depends on the data's dates, and on the order of import only where dates are the same.
"""

from collections.abc import Sequence

from db.imports.records import DataSet
from db.library.contents import Contents
from db.library.fingerprints import shipped_fingerprints
from db.library.imported.articles import add_articles, link_core_rules
from db.library.imported.codices import withdraw_the_dropped, without_old_codices
from db.library.imported.datasheets import merge_datasheet
from db.library.imported.ledger import Ledger
from db.library.imported.matching import Matcher
from db.library.imported.rules import merge_detachment, merge_rule
from models.base import noting


class Imported:
    """`sets` are in the order of import. What the last one changed goes into the differences."""

    def __init__(self, contents: Contents, sets: Sequence[DataSet]) -> None:
        self._contents, self._sets = contents, list(sets)
        self._ledger = Ledger(contents, latest=len(sets) - 1)
        self._matcher = Matcher(self._ledger, self._sets)

    def add_new_entries(self) -> None:
        """Add the datasheets and detachments that are new, for packs to refer to."""
        # In place, for the matcher reads this list. Only now have the packs named the old codices.
        self._sets[:] = [without_old_codices(self._contents, data) for data in self._sets]
        self._matcher.match_places()

    def merge(self) -> None:
        contents, ledger, matcher = self._contents, self._ledger, self._matcher
        if not self._sets:
            link_core_rules(contents)
            return
        recorded = shipped_fingerprints().items()
        contents.fingerprints = {contents.current_key(key): each for key, each in recorded}
        matcher.match_rules()
        for key, sheets in matcher.sheets.items():
            with noting(contents.problems, f'imported datasheet "{sheets[0].record.sheet.name}"'):
                merge_datasheet(ledger, matcher, key, sheets)
        for key, detachments in matcher.detachments.items():
            merge_detachment(ledger, key, detachments)
        for key, rules in matcher.rules.items():
            merge_rule(ledger, key, rules)
        for denials in (each for each in matcher.denied.values() if ledger.is_news(each)):
            rule = denials[0].record
            ledger.note(rule, rule.kind, None, rule.name, (denials[0].source, None))
        withdraw_the_dropped(
            ledger, self._sets, matcher.sheets | matcher.detachments | matcher.rules
        )
        for data in self._sets:
            contents.translations |= data.translations
        add_articles(ledger, self._sets)
        contents.drop_unused_abilities()
