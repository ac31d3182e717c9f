"""The wording that stands for each entry, and whether it has moved on from its pack."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from db.imports.sheets import summary
from db.library.imported.fingerprints import Fingerprint, fingerprint, shipped
from db.library.imported.ledger import Ledger
from db.library.imported.matching import Account
from models.library.wording import Wording
from models.rules.rule import Rule


def add_wordings(ledger: Ledger, key: str, accounts: Sequence[Account[Wording]]) -> None:
    """`accounts` has the newest first."""
    contents = ledger.contents
    parts: dict[str, list[Account[Wording]]] = defaultdict(list)
    for account in accounts:
        parts[account.record.part].append(account)
    if not parts:
        return
    entry = contents.entries[key]
    for part, versions in parts.items():
        _note_change(ledger, key, part, versions)
    contents.wordings[key] = tuple(versions[0].record for versions in parts.values())
    if not isinstance(entry, Rule):
        return
    newest = accounts[0].record
    if entry.missing or key in ledger.founded:
        contents.put(replace(entry, summary=entry.summary or summary(newest.text)))
        return
    known = [*(fingerprint(each.record) for each in accounts), *shipped(entry)]
    errata = [each.source.date for each in contents.errata_on(key) if not each.correction]
    # Data that is stamped anew but not reworded is as old as its words.
    since = min(each.date for each in (known[0], *shipped(entry)) if each.words == known[0].words)
    contents.wordings[key] = (replace(newest, superseded=max(errata, default="") > since),)
    if _has_changed(known, written=max([entry.source.date, *errata])):
        contents.put(replace(entry, reworded=newest.source.date))


def _has_changed(known: list[Fingerprint], written: str) -> bool:
    """Whether the newest wording, which comes first, differs from what the pack's author saw."""
    newest, *others = known
    if newest.date <= written or not others:
        return False
    seen = [each for each in others if each.date <= written]
    if not seen:
        return not newest.agrees_with(min(others, key=lambda each: each.date))
    return not newest.agrees_with(max(seen, key=lambda e: (e.format == newest.format, e.date)))


def _note_change(ledger: Ledger, key: str, part: str, versions: list[Account[Wording]]) -> None:
    said = next((each for each in versions if each.batch == ledger.latest), None)
    earlier = next((each for each in versions if each.batch != ledger.latest), None)
    if said and earlier and not fingerprint(said.record).agrees_with(fingerprint(earlier.record)):
        winner = None if said is versions[0] else (versions[0].source, versions[0].record.text)
        field = f"wording ({part})" if part else "wording"
        ledger.note(
            ledger.contents.entries[key], field, earlier.record.text, said.record.text, winner
        )
