"""Imported detachments and rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from db.imports.records import DetachmentRecord, RuleRecord
from db.library.contents import Entry
from db.library.imported.ledger import Account, Ledger, Values
from db.library.imported.wordings import add_wordings
from db.library.values import values_of
from models.rules.rule import Rule


def merge_detachment(
    ledger: Ledger, key: str, accounts: Sequence[Account[DetachmentRecord]]
) -> None:
    entry = ledger.contents.entries[key]
    claims = [Account(a.batch, a.source, _claims(a.record.detachment)) for a in accounts]
    ledger.contents.put(ledger.settle(entry, entry, claims))


def merge_rule(ledger: Ledger, key: str, accounts: Sequence[Account[RuleRecord]]) -> None:
    before = ledger.contents.entries[key]
    assert isinstance(before, Rule)
    claims = [Account(each.batch, each.source, _claims(each.record.rule)) for each in accounts]
    rule, newest = ledger.settle(before, before, claims), accounts[0].record.rule
    if rule.missing:
        newer = ledger.is_newer(newest.source, rule)
        when = (newest.when or rule.when) if newer else (rule.when or newest.when)
        rule = replace(rule, when=when, summary=newest.summary or rule.summary)
    ledger.contents.put(rule)
    texts = [Account(a.batch, a.source, text) for a in accounts if (text := a.record.wording)]
    add_wordings(ledger, key, texts)


def _claims(entry: Entry) -> Values:
    return {place: value for place, value in values_of(entry).items() if value not in (None, ())}
