"""Taking things out of the game and renaming them, while whatever names them goes on working."""

from msgspec.structs import replace

from db.library.contents import Contents, Entry
from models.library.datasheet import Datasheet, Detachment
from models.library.erratum import Erratum
from models.library.keys import Source
from models.rules.rule import Rule


def owned_by(contents: Contents, entry: Entry) -> list[Rule]:
    """A datasheet's own abilities, or a detachment's rules."""
    if isinstance(entry, Rule):
        return []
    if isinstance(entry, Datasheet):
        rules = (contents.entries.get(contents.current_key(key)) for key in entry.rules)
        return [rule for rule in rules if isinstance(rule, Rule) and rule.kind == "ability"]
    place = entry.edition, entry.mode, entry.faction, entry.name
    return [
        rule
        for rule in contents.entries.values()
        if isinstance(rule, Rule) and rule.owner == entry.name and rule.kind != "ability"
        if (rule.edition, rule.mode, rule.faction, rule.owner) == place
    ]


def withdraw(contents: Contents, entry: Entry, source: Source, summary: str = "") -> None:
    """It leaves every picker. An army that has it still musters, and a note on it still shows."""
    if entry.withdrawn:
        return
    for each in (entry, *owned_by(contents, entry)):
        contents.put(replace(each, withdrawn=each.withdrawn or source.date))
    if isinstance(entry, Rule) and entry.kind == "ability":
        sheet = contents.datasheet(entry.edition, entry.mode, entry.faction, entry.owner)
        kept = tuple(key for key in sheet.rules if contents.current_key(key) != entry.key)
        contents.put(replace(sheet, rules=kept))
    if summary:
        erratum = Erratum(target=entry.key, name=entry.name, summary=summary, source=source)
        contents.errata.append(erratum)


def rename(contents: Contents, entry: Entry, name: str) -> Entry:
    """Its effects, errata and rules go with it, and its old key and name lead to it."""
    renamed = replace(entry, name=name)
    if isinstance(renamed, Datasheet):
        renamed = replace(renamed, aliases=(*renamed.aliases, entry.name))
    moves: list[tuple[Entry, Entry]] = [(entry, renamed)]
    moves += [(rule, replace(rule, owner=name)) for rule in owned_by(contents, entry)]
    for old, new in moves:
        contents.put(new, [old.name])
        contents.retire(old.key, new.key)
    if isinstance(renamed, Datasheet | Detachment) or renamed.kind == "ability":
        contents.repoint_datasheets()
    return contents.entries[renamed.key]
