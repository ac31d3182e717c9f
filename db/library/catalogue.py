"""What a faction may draw on in a game mode: its own, its parent's and the core rules'."""

from collections.abc import Iterable, Sequence

from db.library.contents import AnEntry
from db.library.naming import bare, edition_and_mode
from db.library.store import Store
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet, Detachment, Faction
from models.library.keys import Mode
from models.names import fold, suggestion
from models.rules.rule import Rule, RuleKind
from models.rules.terms import listed


class Catalogue:
    """With no faction it has the core rules alone; with `withdrawn`, what left the game too."""

    def __init__(
        self, store: Store, edition: Edition, faction: str, mode: Mode, withdrawn: bool = False
    ) -> None:
        self._withdrawn = [False, True] if withdrawn else [False]
        self._store = store
        self._mode = mode
        self._edition = edition
        self.faction = _faction(store, edition, faction)
        # The more particular comes later, and replaces its namesake.
        self._lineage = [name for name in (self.faction.parent, self.faction.name) if name]
        self._modes = list(dict.fromkeys(("standard", mode)))

    def datasheets(self, detachments: Iterable[str] = ()) -> list[Datasheet]:
        """A Chapter cannot field another Chapter's units, unless one of `detachments` says so.

        The parent faction lists them all.
        """
        sheets = self._select(Datasheet, "datasheet", self._modes, self._lineage)
        rivals = self._rivals(detachments) if self.faction.parent else set()
        return [
            sheet
            for sheet in self._most_particular(sheets)
            if self.faction.name not in sheet.barred_from
            and rivals.isdisjoint(sheet.faction_keywords)
        ]

    def detachments(self) -> list[Detachment]:
        found = self._select(Detachment, "detachment", [self._mode], self._lineage)
        return self._most_particular(found)

    def detachment(self, name: str) -> Detachment:
        """Withdrawn or not, for an army that names it."""
        everything = Catalogue(self._store, self._edition, self.faction.name, self._mode, True)
        known = everything.detachments()
        for detachment in known:
            if bare(detachment.name) == bare(name):
                return detachment
        place = edition_and_mode(self._edition, self._mode)
        raise InputError(
            f'{self.faction.name or "An army with no faction"} has no detachment "{name}" ({place})'
            + suggestion(name, [detachment.name for detachment in known])
        )

    def core_rules(self) -> list[Rule]:
        return self._most_particular(self._select(Rule, "core rule", self._modes, [""]))

    def core_stratagems(self) -> list[Rule]:
        modes = [self._mode] if self._mode == "boarding actions" else self._modes
        return self._most_particular(self._select(Rule, "stratagem", modes, [""]))

    def army_rules(self) -> list[Rule]:
        return self._most_particular(self._select(Rule, "army rule", self._modes, self._lineage))

    def secondaries(self) -> list[Rule]:
        """Those that belong to no detachment."""
        found = self._select(Rule, "secondary", [self._mode], ["", *self._lineage])
        return self._most_particular(found)

    def of_detachment(self, name: str, kind: RuleKind) -> list[Rule]:
        found = self._select(Rule, kind, [self._mode], self._lineage, name, [False, True])
        if all(rule.withdrawn for rule in found) and found and self.detachment(name).withdrawn:
            return self._most_particular(found)
        return self._most_particular([r for r in found if bool(r.withdrawn) in self._withdrawn])

    def _select(
        self,
        value: type[AnEntry],
        kind: str,
        modes: Iterable[str],
        factions: list[str],
        owner: str = "",
        withdrawn: Sequence[bool] = (),
    ) -> list[AnEntry]:
        return self._store.where(
            value,
            kind=[kind],
            edition=[self._edition],
            mode=modes,
            faction=factions,
            owner=[owner],
            withdrawn=withdrawn or self._withdrawn,
        )

    def _most_particular(self, entries: list[AnEntry]) -> list[AnEntry]:
        lacked = set(map(bare, self.faction.without))
        chosen = {}
        for entry in sorted(
            entries,
            key=lambda e: (not e.withdrawn, e.mode != "standard", e.faction == self.faction.name),
        ):
            if entry.faction == self.faction.name or bare(entry.name) not in lacked:
                chosen[bare(entry.name)] = entry
        return list(chosen.values())

    def _rivals(self, detachments: Iterable[str]) -> set[str]:
        rules = (
            rule for name in detachments for rule in self.of_detachment(name, "detachment rule")
        )
        admitted = {
            keyword
            for rule in rules
            for limit in rule.muster
            if self.faction.name in limit.armies and not limit.barred
            for keyword in listed(limit.terms)
        }
        kin = (each for each in self._store.factions.values() if each.parent == self.faction.parent)
        return {each.name for each in kin} - {self.faction.name} - admitted


def _faction(store: Store, edition: Edition, name: str) -> Faction:
    if not name:
        return Faction(edition=edition, name="")
    if faction := store.factions.get((edition, fold(name))):
        return faction
    known = [each.name for each in store.factions.values() if each.edition == edition]
    raise InputError(
        f'the library has no {edition}th-edition faction "{name}"{suggestion(name, known)}'
    )
