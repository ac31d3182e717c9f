"""What the loader takes on trust: that an effect fits some weapon, and a state can arise."""

from engine.effects.unit_states import keyword_tags
from models.attack.weapon_abilities import is_known
from models.rules.effect import Effect
from models.rules.states import CORE_STATES, on_marked_objective
from models.rules.terms import atoms, is_keyword, keyword_tag, listed
from models.rules.weapon_fit import fits_weapon

FACTIONS = ("Chaos Daemons", "Death Guard", "Drukhari", "Tyranids", "World Eaters")


def effects_of(rule):
    for clause in rule.clauses:
        for option in (None, *clause.options):
            for effect in (option or clause).effects:
                yield clause, option, effect


def outcomes_of(rule):
    return [o for c in rule.clauses for part in (c, *c.options) for o in part.outcomes]


class Names:
    """What an army of one faction, edition and mode can have in play."""

    def __init__(self, library, rules, edition, faction, mode):
        everyone = [
            sheet
            for each in library.factions(edition)
            if each in (faction, *FACTIONS)
            for sheet in library.datasheets(edition, each, mode)
        ]
        allies = [s for s in everyone if any(g.faction == faction for g in s.gained_keywords)]
        self.sheets = (
            [*library.datasheets(edition, faction, mode), *allies] if faction else everyone
        )
        self.rules = [r for r in rules if r.edition == edition and r.faction in ("", faction)]
        self.states = set(CORE_STATES)
        for rule in self.rules:
            self.states.update(s for each in rule.switches for s in (each.name, *each.implies))
            self.states.update(s for *_, effect in effects_of(rule) for s in effect.states)
            for outcome in outcomes_of(rule):
                self.states.update(outcome.set_army, outcome.give)
                self.states.update(outcome.battle_shock.states if outcome.battle_shock else ())
                if mark := outcome.objective and outcome.objective.mark:
                    self.states.update(on_marked_objective(mark, own) for own in (True, False))

    def beside(self, rule):
        """The datasheets that can be in one unit with the rule's own."""
        own = [sheet for sheet in self.sheets if sheet.name == rule.owner]
        if rule.kind != "ability":
            return self.sheets
        led = {name for sheet in own for name in sheet.leads} | {rule.owner}
        return [s for s in self.sheets if s.name in led or not led.isdisjoint(s.leads)]

    def unresolved(self, rule):
        for _, _, effect in effects_of(rule):
            reached = self.beside(rule) if effect.to in ("unit", "bearer") else self.sheets
            if effect.to not in ("enemy", "enemies"):
                yield from self._narrowing(effect, reached)
        yield from (f"nothing gives {state}" for state in self._asked(rule) - self.states)

    def _narrowing(self, effect, sheets):
        if not (effect.weapon or effect.weapon_with or effect.models):
            return
        weapons = [weapon for sheet in sheets for weapon in sheet.weapons]
        kinds = {"melee": (True,), "ranged": (False,), None: (True, False)}[effect.condition.attack]
        lines = [(w, p) for w in weapons for p in w.profiles if (p.range == "melee") in kinds]
        if not any(fits_weapon(effect, *line) for line in lines):
            yield f"no weapon fits {effect.weapon or effect.weapon_with}"
        for atom in atoms(effect.weapon_with):
            named = Effect(weapon_with=atom)
            if not is_known(atom) and not any(fits_weapon(named, *line) for line in lines):
                yield f"no weapon or weapon ability {atom}"
        tags = set().union(*map(keyword_tags, sheets))
        yield from (f"no {a} model" for a in atoms(effect.models) if keyword_tag(a) not in tags)

    def _asked(self, rule):
        """The loader takes any faction's states, but an army has only its own."""
        terms = [pick.terms for c in rule.clauses for pick in (*c.targets, *c.enemies)]
        terms += [(*listed(c.on.unit), c.on.state) for c in rule.clauses if c.on]
        effects = [effect for *_, effect in effects_of(rule)]
        for each in (*rule.clauses, *effects, *outcomes_of(rule)):
            c = each.condition
            terms += [c.unit, c.bearer, c.army, c.enemy, *c.army_has]
        return {atom for each in terms for atom in atoms(each) if atom and not is_keyword(atom)}
