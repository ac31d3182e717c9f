"""The wording that stands for each entry, and whether it has moved on from its pack."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from db.imports.sheets import effect_of, summary
from db.library.fingerprints import Fingerprint, fingerprint, same_wording
from db.library.imported.ledger import Account, Ledger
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
    if entry.missing or key in ledger.import_only:
        contents.put(replace(entry, summary=entry.summary or summary(newest.text)))
        return
    written, seen = contents.worded_on(entry), contents.fingerprints.get(key)
    latest = fingerprint(newest)
    errata = contents.rewordings(key)

    def is_superseded(said: Fingerprint) -> bool:
        # Data that is stamped anew but not reworded is as old as its words.
        since = seen.date if seen and seen.words == said.words else said.date
        return any(each.source.date > since for each in errata)

    contents.wordings[key] = (replace(newest, superseded=is_superseded(latest)),)
    if is_superseded(latest):
        return
    # With no record of the wording that its pack follows, the first import since stands for that.
    later = (fingerprint(each.record) for each in accounts[::-1] if each.source.date >= written)
    first = next((each for each in later if not is_superseded(each)), latest)
    before = seen if seen and seen.date >= written else first
    newer = latest.date > max(written, contents.current_on(entry))
    if newer and not latest.same_facts(before, entry.kind):
        contents.put(replace(entry, reworded=latest.date, summary=summary(effect_of(newest.text))))


def _note_change(ledger: Ledger, key: str, part: str, versions: list[Account[Wording]]) -> None:
    said = next((each for each in versions if each.batch == ledger.latest), None)
    earlier = next((each for each in versions if each.batch != ledger.latest), None)
    if said and earlier and not same_wording(said.record, earlier.record):
        winner = None if said is versions[0] else (versions[0].source, versions[0].record.text)
        field = f"wording ({part})" if part else "wording"
        ledger.note(
            ledger.contents.entries[key], field, earlier.record.text, said.record.text, winner
        )
