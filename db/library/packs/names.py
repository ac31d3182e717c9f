"""A rule that names a weapon, model or stratagem that its army lacks does nothing. Find them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from db.library.contents import Contents
from db.library.naming import bare, closest
from db.library.packs.mentions import Fault, Mention, mentions, values_in
from models.attack.scenario import Edition
from models.attack.weapon_abilities import Ability, is_known
from models.library.datasheet import Datasheet
from models.library.keys import Mode
from models.names import fold, suggestion
from models.rules.effect import Effect
from models.rules.names import Names
from models.rules.rule import Choose, Clause, Rule
from models.rules.terms import atoms, keyword_tag, listed
from models.rules.weapon_fit import fits_weapon

# How alike, in per cent, a new name must be to a known one to be taken for a slip.
_NEAR_MISS = 90


class Armies:
    """`more` are datasheets and rules, not in `contents`, that a rule may name as well."""

    def __init__(self, contents: Contents, more: Iterable[object] = ()) -> None:
        self._contents = contents
        entries = [*contents.entries.values(), *more]
        self._sheets = [each for each in entries if isinstance(each, Datasheet)]
        self._rules = [each for each in entries if isinstance(each, Rule)]
        self._armies: dict[tuple[Edition, str, Mode], _Army] = {}

    def faults(self, rule: Rule, named: Iterable[Mention]) -> Iterator[Fault]:
        """`named` are the rule's mentions."""
        army = self._army(rule.edition, rule.faction, rule.mode)
        misnamed = []
        for mention in named:
            known = self._known(army, rule, mention)
            spelt = {fold(name): name for name in known or ()}
            if known is not None and fold(mention.name) not in spelt:
                misnamed.append(mention.holder)
                hint = suggestion(mention.name, spelt.values())
                yield Fault(f'there is no {mention.kind.value} "{mention.name}"{hint}')
        for effect in values_in(rule):
            if isinstance(effect, Effect) and effect not in misnamed:
                narrowed = effect.weapon or effect.weapon_with or effect.models
                sheets = self._reached(rule, effect) if narrowed else []
                for cause in _misfits(effect, sheets, army) if narrowed else ():
                    yield Fault(cause, tolerated=True)

    def _known(self, army: "_Army", rule: Rule, mention: Mention) -> Iterable[str] | None:
        """The names that would do in its place; None for a kind that is checked elsewhere."""
        match mention.kind:
            case Names.WEAPON if isinstance(mention.holder, Effect):
                return _weapons(self._reached(rule, mention.holder))
            case Names.WEAPON:
                return _weapons(army.owners(rule))
            case Names.WARGEAR:
                return _equipment(army, rule, mention.name)
            case Names.MODEL:
                return army.models
            case Names.STAT_LINE:
                return (line.name for sheet in army.owners(rule) for line in sheet.profiles)
            case Names.DATASHEET:
                return (sheet.name for sheet in army.sheets)
            case Names.ABILITY:
                return army.abilities()
            case Names.ABILITY_OR_ENHANCEMENT:
                taken = (each.name for each in army.rules if each.kind == "enhancement")
                return (*army.abilities(), *taken)
            case Names.CORE_ABILITY:
                return (each.name for each in army.rules if each.kind == "core ability")
            case Names.STRATAGEM:
                return (each.name for each in army.rules if each.kind == "stratagem")
            case Names.RULE:
                return (each.name for each in army.rules)
            case Names.CLAUSE:
                return (clause.name for clause in army.clauses())
            case Names.USED:
                return (*army.abilities(), *(p.name for each in army.rules for p in each.all_parts))
            case Names.OPTION if isinstance(choose := mention.holder, Choose):
                lenders = (c for c in army.clauses() if fold(c.name) == fold(choose.borrowed_from))
                return (option.name for clause in lenders for option in clause.options)
            case Names.OPTION_LIST:
                return (clause.name for clause in army.clauses() if clause.options)
        return None

    def _reached(self, rule: Rule, effect: Effect) -> list[Datasheet]:
        """The datasheets whose models the effect can land on."""
        if effect.to in ("enemy", "enemies"):
            return self._sheets
        army = self._army(rule.edition, rule.faction, rule.mode)
        picks = any(c.targets for c in rule.clauses if any(effect in p.effects for p in c.parts))
        at_home = effect.to == "bearer" or (effect.to == "unit" and not picks)
        return list(army.beside(rule)) if at_home else army.sheets

    def _army(self, edition: Edition, faction: str, mode: Mode) -> "_Army":
        if (edition, faction, mode) not in self._armies:
            chapters = self._contents.chapters(faction)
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

    @cached_property
    def effects(self) -> list[Effect]:
        return [effect for rule in self.rules for part in rule.all_parts for effect in part.effects]

    @cached_property
    def models(self) -> set[str]:
        named = (each for rule in self.rules if not rule.missing for each in mentions(rule))
        return {
            *(row.name for sheet in self.sheets for size in sheet.sizes for row in size.models),
            *(each.name for each in named if each.kind is Names.NEW_MODEL),
        }


def _misfits(effect: Effect, sheets: list[Datasheet], army: _Army) -> Iterator[str]:
    """Why an effect that is narrowed to some models or weapons finds none on these datasheets."""
    if effect.models:
        keywords = {k for s in sheets for k in (s.name, *s.keywords, *s.faction_keywords)}
        granted = {word for other in army.effects for word in other.keywords}
        names = {row.name for sheet in sheets for size in sheet.sizes for row in size.models}
        tags = set(map(keyword_tag, keywords | names | granted))
        for name in atoms(effect.models):
            if keyword_tag(name) not in tags:
                yield f'no model that it reaches has the keyword "{name}"'
    if not (effect.weapon or effect.weapon_with):
        return
    attack = effect.condition.attack
    lines = [
        (weapon, profile)
        for sheet in sheets
        for weapon in sheet.weapons
        for profile in weapon.profiles
        if attack in (None, "melee" if profile.range == "melee" else "ranged")
    ]
    unknown = [
        name
        for name in atoms(effect.weapon_with)
        if not is_known(name)
        if not any(fits_weapon(Effect(weapon_with=name), *line) for line in lines)
    ]
    for name in unknown:
        hint = suggestion(name, {*Ability, *(weapon.name for weapon, _ in lines)} - {name})
        yield f'no weapon that it reaches has the name or ability "{name}"{hint}'
    # Another rule may give a weapon the ability that is asked for.
    given = {a for other in army.effects if other.attacking for a in other.attacking.abilities}
    fits = (fits_weapon(effect, *line, each) for each in ((), given) for line in lines)
    if not unknown and not any(fits):
        wanted = ", ".join((*listed(effect.weapon), *listed(effect.weapon_with)))
        yield f'no {f"{attack} " if attack else ""}weapon that it reaches fits "{wanted}"'


def _weapons(sheets: Iterable[Datasheet]) -> set[str]:
    """By name, and each profile by its title."""
    weapons = [weapon for sheet in sheets for weapon in sheet.weapons]
    return {w.name for w in weapons} | {w.title(line) for w in weapons for line in w.profiles}


def _equipment(army: _Army, rule: Rule, name: str) -> set[str]:
    """An ability's wargear is added to its datasheet, so only a near miss can be told."""
    items = {item for sheet in army.owners(rule) for item in (*sheet.wargear, *_weapons([sheet]))}
    others = {item for item in items if fold(item) != fold(name)}
    misspelt = rule.kind == "ability" and closest(name, others, _NEAR_MISS)
    return others if misspelt else items
