"""The factions, datasheets and detachments that packs declare."""

from collections.abc import Iterable, Set
from dataclasses import replace as with_fields
from typing import cast

from msgspec import to_builtins
from msgspec.structs import replace

from db.library.bases import with_bases_of
from db.library.contents import Contents
from db.library.converting import convert
from db.library.naming import bare
from db.library.packs.amending import what_changed, with_hosts_spelt, with_withdrawn_weapons
from db.library.packs.checks import check_datasheet
from db.library.packs.lines import expanded
from db.library.packs.pack import Pack
from db.library.toml import Table
from db.library.withdrawing import rename, withdraw
from models.base import InputError
from models.library.datasheet import Datasheet, Detachment, Faction
from models.library.erratum import Erratum
from models.library.keys import Source
from models.names import fold, suggestion
from models.rules.rule import Rule


def add_faction(contents: Contents, pack: Pack) -> Pack:
    """The pack with its faction spelt as the library spells it. A new one needs a datasheet."""
    heading = pack.heading
    if not heading.faction:
        return pack
    known = {fold(faction.name): faction.name for faction in contents.factions.values()}
    name = known.get(fold(heading.faction), heading.faction)
    if fold(name) not in known and "datasheet" not in pack.arrays:
        raise InputError(f'there is no faction "{name}"{suggestion(name, known.values())}')
    place = heading.edition, fold(name)
    faction = contents.factions.get(place, Faction(edition=heading.edition, name=name))
    if heading.version and heading.source.date >= faction.date:
        faction = replace(faction, version=heading.version, date=heading.source.date)
    if heading.without is not None:
        faction = replace(faction, without=heading.without)
    contents.factions[place] = faction
    contents.old_codex.setdefault(place, set()).update(map(bare, heading.old_codex))
    return with_fields(pack, heading=replace(heading, faction=name))


def add_datasheet(contents: Contents, pack: Pack, table: Table) -> str:
    """It takes the place of an older one of its name or `aliases`. Returns its key."""
    fields = expanded(_with_faction(pack, table))
    abilities = convert(fields.pop("abilities", []), list[str])
    correction = convert(fields.pop("correction", False), bool)
    sheet = with_hosts_spelt(contents, convert(fields, Datasheet))
    earlier = _earlier(contents, sheet)
    if earlier and earlier.source.date >= sheet.source.date and not correction:
        raise InputError(
            f"the library already has it, as of {earlier.source.date}; "
            "give yours a later date to replace that, or change it with an [[erratum]]"
        )
    lineage = contents.lineage(sheet.edition, sheet.faction)
    if earlier:
        if bare(earlier.name) != bare(sheet.name):
            earlier = cast(Datasheet, rename(contents, earlier, sheet.name))
        aliases = tuple(dict.fromkeys((*earlier.aliases, *sheet.aliases)))
        sheet = replace(sheet, name=earlier.name, faction=earlier.faction, aliases=aliases)
        sheet = with_bases_of(earlier, sheet)
        if earlier.options and not sheet.options:
            sheet = replace(sheet, options=replace(earlier.options, outdated=True))
    elif not contents.namesake(replace(sheet, faction=lineage[-1])):
        sheet = replace(sheet, faction=lineage[-1])
    sheet = with_withdrawn_weapons(earlier or sheet, sheet)
    check_datasheet(sheet)
    contents.put_datasheet(sheet, abilities)
    # Its own abilities come with the rules, so only the numbers are compared here.
    changed = earlier and what_changed(
        contents, replace(earlier, rules=()), replace(sheet, rules=())
    )
    if changed and not correction:
        summary = f"A new datasheet: {changed}."
        contents.errata.append(
            Erratum(target=sheet.key, name=sheet.name, summary=summary, source=sheet.source)
        )
    return sheet.key


def _earlier(contents: Contents, sheet: Datasheet) -> Datasheet | None:
    """A Chapter's own units are filed under its parent; its version of another's is not."""
    for name in ("", *sheet.aliases):
        for faction in contents.lineage(sheet.edition, sheet.faction):
            found = contents.namesake(replace(sheet, faction=faction), name)
            home = found and contents.home(found)
            if isinstance(found, Datasheet) and sheet.faction in (faction, home and home.name):
                return found
    return None


def add_detachment(contents: Contents, pack: Pack, table: Table) -> str:
    """Declaring one that is there already adds to it: the newer source wins where they differ."""
    fields = _with_faction(pack, table)
    aliases = convert(fields.pop("aliases", []), list[str])
    detachment = convert(fields, Detachment)
    found = (contents.namesake(detachment, name) for name in ("", *aliases))
    if earlier := next(filter(None, found), None):
        if bare(earlier.name) != bare(detachment.name):
            earlier = rename(contents, earlier, detachment.name)
        older, newer = sorted((earlier, detachment), key=lambda each: each.source.date)
        # A stored value leaves its empty lists out, but one that the pack writes is meant.
        emptied = {name: () for name in fields if fields[name] == [] and newer is detachment}
        fields = to_builtins(older) | to_builtins(newer) | emptied | {"name": earlier.name}
        detachment = convert(fields, Detachment)
    contents.put(detachment, aliases)
    for chapter in contents.chapters(detachment.faction):
        # wh40kdc repeats some detachments for a Chapter, at a price that is now out of date.
        copy = contents.entries.get(replace(detachment, faction=chapter).key)
        if copy and copy.source.date < detachment.source.date:
            contents.retire(copy.key, detachment.key)
    return detachment.key


def withdraw_the_rest(contents: Contents, packs: Iterable[Pack], declared: Set[str]) -> None:
    """Of a faction whose packs give all its datasheets or rules. `declared` are keys."""
    whole: dict[tuple[int, str, str, str], Source] = {
        (pack.heading.edition, pack.heading.mode, pack.heading.faction, what): pack.heading.source
        for pack in packs
        for what in pack.heading.gives_all
    }
    rules = (each for each in contents.entries.values() if isinstance(each, Rule))
    described = {
        (r.edition, r.mode, r.owner) for r in rules if r.kind != "ability" and not r.missing
    }
    # Datasheets and detachments first: their rules go with them, and get no erratum of their own.
    for key in sorted(contents.entries, key=lambda k: isinstance(contents.entries[k], Rule)):
        entry = contents.entries[key]
        if isinstance(entry, Rule):
            what, given = "rules", not entry.missing
        elif isinstance(entry, Detachment):
            what, given = "rules", (entry.edition, entry.mode, entry.name) in described
        else:
            what, given = "datasheets", key in declared
        home = None if given else contents.home(entry)
        if home and (source := whole.get((entry.edition, entry.mode, home.name, what))):
            withdraw(contents, entry, source, "" if isinstance(entry, Rule) else "Withdrawn.")


def _with_faction(pack: Pack, table: Table) -> Table:
    if not pack.heading.faction:
        raise InputError("it needs a faction at the top of the file")
    if not fold(str(table.get("name", ""))):
        raise InputError('"name" is missing')
    return pack.placed(table)
