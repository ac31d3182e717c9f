"""A rule that names a weapon, model or stratagem that its army lacks does nothing. Find them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from db.library.contents import Contents
from db.library.naming import bare, closest
from db.library.packs.checks import parts
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet
from models.library.keys import Mode
from models.names import fold, suggestion
from models.rules.effect import Effect
from models.rules.outcome import Outcome
from models.rules.rule import Clause, Rule
from models.rules.terms import atoms, listed

# How alike, in per cent, a new name must be to a known one to be taken for a slip.
_NEAR_MISS = 90
# What kind of thing is named, the names given, and the names that there are.
_Wanted = tuple[str, Iterable[str], Iterable[str]]


class Names:
    """`imported` is what imports will add to the library, which a rule may name already."""

    def __init__(self, contents: Contents, imported: Iterable[object] = ()) -> None:
        self._contents = contents
        entries = [*contents.entries.values(), *imported]
        self._sheets = [each for each in entries if isinstance(each, Datasheet)]
        self._rules = [each for each in entries if isinstance(each, Rule)]
        self._armies: dict[tuple[Edition, str, Mode], _Army] = {}

    def check(self, rule: Rule) -> None:
        for what, names, known in self._wanted(rule):
            # `known` is worked out only for the few rules that give a name.
            given = [name for name in names if name]
            spelt = {fold(name): name for name in known} if given else {}
            for name in given:
                if fold(name) not in spelt:
                    hint = suggestion(name, spelt.values())
                    raise InputError(f'there is no {what} "{name}"{hint}')

    def _wanted(self, rule: Rule) -> Iterator[_Wanted]:
        army = self._army(rule.edition, rule.faction, rule.mode)
        if rule.wargear:
            yield "weapon or wargear", [rule.wargear], _equipment(army, rule)
        yield "ability", [rule.replaces, *(limit.needs for limit in rule.muster)], army.abilities()
        yield "datasheet", rule.leads, (sheet.name for sheet in army.sheets)
        yield "rule", (limit.lifts for limit in rule.muster), (each.name for each in army.rules)
        for clause in rule.clauses:
            forcer = clause.on.forced_by if clause.on else ""
            yield "rule", [forcer], (each.name for each in army.rules)
            lender = clause.choose.borrowed_from if clause.choose else ""
            yield "clause", [clause.offers, clause.instead_of], (c.name for c in army.clauses())
            yield "clause with options", [lender], (c.name for c in army.clauses() if c.options)
            slain = atoms(clause.on.model) if clause.on else ()
            yield "model", (*slain, *atoms(clause.condition.has_model)), army.models()
        for part in parts(rule):
            for effect in part.effects:
                yield from self._in_effect(army, rule, effect)
            for outcome in part.outcomes:
                yield from _in_outcome(army, rule, outcome)

    def _in_effect(self, army: "_Army", rule: Rule, effect: Effect) -> Iterator[_Wanted]:
        reached: Iterable[Datasheet] = army.sheets
        if effect.to in ("enemy", "enemies"):
            reached = self._sheets
        elif effect.to in ("unit", "bearer"):
            reached = army.beside(rule)
        yield "weapon", listed(effect.weapon), _weapons(reached)
        yield "model", [effect.never_return, *atoms(effect.condition.has_model)], army.models()
        yield "value", effect.values, (each.name for r in army.rules for each in r.values)
        named = (*effect.bars, *(effect.discount.stratagems if effect.discount else ()))
        yield "stratagem", named, (each.name for each in army.rules if each.kind == "stratagem")

    def _army(self, edition: Edition, faction: str, mode: Mode) -> "_Army":
        if (edition, faction, mode) not in self._armies:
            chapters = (f.name for f in self._contents.factions.values() if f.parent == faction)
            kin = {*self._contents.lineage(edition, faction), *chapters} if faction else None
            self._armies[edition, faction, mode] = _Army(
                self._sheets, self._rules, edition, mode, kin
            )
        return self._armies[edition, faction, mode]


class _Army:
    """All that an army of these factions can have in play. A core rule has no factions."""

    def __init__(
        self,
        sheets: list[Datasheet],
        rules: list[Rule],
        edition: Edition,
        mode: Mode,
        factions: set[str] | None,
    ) -> None:
        self._every_rule, self._edition, self._factions = rules, edition, factions
        self.sheets = [
            sheet
            for sheet in sheets
            if sheet.edition == edition and sheet.mode in (mode, "standard")
            if factions is None
            or sheet.faction in factions
            or any(each.faction in factions for each in sheet.gained_keywords)
        ]

    @cached_property
    def rules(self) -> list[Rule]:
        return [
            rule
            for rule in self._every_rule
            if rule.edition == self._edition
            if not rule.faction or self._factions is None or rule.faction in self._factions
        ]

    def owners(self, rule: Rule) -> Iterator[Datasheet]:
        """An ability's datasheet; for any other rule, all of them."""
        for sheet in self.sheets:
            if rule.kind != "ability" or bare(sheet.name) == bare(rule.owner):
                yield sheet

    def beside(self, rule: Rule) -> Iterator[Datasheet]:
        """The datasheets that can be in one unit with the rule's own."""
        led = {name for sheet in self.owners(rule) for name in (sheet.name, *sheet.leads)}
        yield from (s for s in self.sheets if s.name in led or not led.isdisjoint(s.leads))

    def abilities(self) -> Iterator[str]:
        for rule in self.rules:
            if rule.kind in ("ability", "core ability"):
                yield rule.name
            if rule.kind == "core ability":
                yield rule.name.rpartition(" ")[0]

    def clauses(self) -> Iterator[Clause]:
        yield from (each for rule in self.rules if rule.kind != "ability" for each in rule.clauses)

    def models(self) -> Iterator[str]:
        yield from (row.name for s in self.sheets for size in s.sizes for row in size.models)
        for rule in self.rules:
            outcomes = (each for part in parts(rule) for each in part.outcomes)
            yield from (each.add_models.name for each in outcomes if each.add_models)


def _in_outcome(army: _Army, rule: Rule, outcome: Outcome) -> Iterator[_Wanted]:
    yield "model", [outcome.model_name], army.models()
    yield "weapon", [outcome.equip], _weapons(army.owners(rule))
    if models := outcome.add_models:
        lines = (line.name for sheet in army.owners(rule) for line in sheet.profiles)
        yield "weapon", models.weapons, _weapons(army.owners(rule))
        yield "stat line", [models.profile], lines


def _weapons(sheets: Iterable[Datasheet]) -> Iterator[str]:
    return (weapon.name for sheet in sheets for weapon in sheet.weapons)


def _equipment(army: _Army, rule: Rule) -> set[str]:
    """An ability's wargear is added to its datasheet, so only a near miss can be told."""
    items = {item for sheet in army.owners(rule) for item in (*sheet.wargear, *_weapons([sheet]))}
    others = {item for item in items if fold(item) != fold(rule.wargear)}
    misspelt = rule.kind == "ability" and closest(rule.wargear, others, _NEAR_MISS)
    return others if misspelt else items
