"""A game played by name, with no window, so that tests read as situations at the table."""

from functools import lru_cache

from msgspec.structs import replace

from engine.army.entries import entry_of
from engine.attack import resolve
from engine.battle.now.offers import available
from engine.battle.reducer import begin, reduce
from engine.battle.setup import deploy
from engine.battle.units.battle_shock import next_test, odds_of_passing
from engine.battle.uses import timing
from engine.battle.uses.questions import questions
from engine.battle.uses.use_rule import use_of
from engine.effects.attack.proposal import propose
from engine.effects.in_force import InForce
from engine.effects.incremental import read_on
from engine.effects.stats import charge_roll, model_stats, round_values, value_now, weapon_stats
from engine.effects.switches import rule_switches
from engine.score import tally
from models.army import Army
from models.attack.scenario import Situation
from models.battle import actions as do
from models.battle.moment import moment_of
from models.library.keys import make_key
from models.names import fold


def unit(name, size=0, leader=None, enhancement=None, faction=None, carrying=(), warlord=False):
    """`enhancement` and `warlord` are the leader's, if there is one; `carrying` is extra wargear
    or weapons for the unit's first model."""
    return dict(locals())


class Game:
    """Builds armies and tables. `mutate` may alter each rule on its way to the table."""

    def __init__(self, library, mutate=lambda rule: rule):
        self.library, self.mutate = library, mutate

    def sample(self, name, edition=11, **changes):
        army = next(a for a in self.library.sample_armies(edition) if fold(a.name) == fold(name))
        return replace(army, **changes)

    def army(self, faction, *units, detachment=None, edition=11, mode="standard"):
        entries = []
        for spec in (unit(u) if isinstance(u, str) else u for u in units):
            home = spec["faction"] or faction
            sheet = _datasheet(self.library, home, spec["name"], edition, mode)
            entries.append(_carrying(entry_of(sheet, spec["size"]), sheet, spec["carrying"]))
            if spec["leader"]:
                leader = _datasheet(self.library, home, spec["leader"], edition, mode)
                entries.append(entry_of(leader, leads=len(entries) - 1))
            key = spec["enhancement"] and make_key(
                edition, mode, faction, detachment, "enhancement", spec["enhancement"]
            )
            entries[-1] = replace(entries[-1], enhancement=key or "", warlord=spec["warlord"])
        return Army(
            name=faction,
            edition=edition,
            mode=mode,
            faction=faction,
            detachments=(detachment,) if detachment else (),
            units=tuple(entries),
        )

    def table(self, mine, theirs, size="Strike Force", first=0, cp=None):
        """Side 0 is `mine`. It stands in the first Command phase; `cp` stocks both players."""
        musters = [_muster(self.library, army) for army in (mine, theirs)]
        musters = [
            replace(m, rules={k: self.mutate(r) for k, r in m.rules.items()}) for m in musters
        ]
        table = Table(begin(deploy(tuple(musters), size, first)))
        for side in (0, 1) if cp else ():
            table.do(do.SetCounter(side, "CP", cp))
        return table


# Thousands of situations field the same few units, and finding them is most of a test's time.
@lru_cache(maxsize=1024)
def _datasheet(library, faction, name, edition, mode):
    rows = library.find_datasheets(name, edition, limit=50)
    same = [r for r in rows if (fold(r.name), fold(r.faction)) == (fold(name), fold(faction))]
    assert same, f"{faction} has no {name} in {edition}th edition"
    return library.datasheet(max(same, key=lambda row: row.mode == mode).key)


@lru_cache(maxsize=64)
def _muster(library, army):
    return library.muster(army)


def _carrying(entry, sheet, names):
    if not names:
        return entry
    first, *rest = entry.models
    weapons = {fold(weapon.name): weapon.name for weapon in sheet.weapons}
    bearer = replace(
        first,
        count=1,
        weapons=(*first.weapons, *(weapons[fold(n)] for n in names if fold(n) in weapons)),
        wargear=(*first.wargear, *(n for n in names if fold(n) not in weapons)),
    )
    others = [replace(first, count=first.count - 1)] * (first.count > 1)
    return replace(entry, models=(bearer, *others, *rest))


class Table:
    """Units are named by any part of their name; add `side=` where both armies have one."""

    def __init__(self, result):
        self.last = result
        self.rules = InForce(result.battle)

    @property
    def battle(self):
        return self.rules.battle

    def id(self, name, side=None):
        if name in self.battle.units:
            return name
        units = [u for u in self.battle.units.values() if side in (None, u.side)]
        found = [u for u in units if fold(u.name) == fold(name)]
        found = found or [u for u in units if fold(name) in fold(u.name)]
        assert len(found) == 1, f"{name} names {[u.name for u in found]}"
        return found[0].id

    def unit(self, name):
        return self.battle.units[self.id(name)]

    # Playing

    def do(self, action):
        self.last = reduce(self.rules, action)
        self.rules = read_on(self.rules, self.last.battle)
        return self.last

    def go(self, battle_round, side, phase):
        return self.do(do.GoTo(moment_of(battle_round, side != self.battle.first, phase)))

    def next(self):
        return self.do(do.GoTo(self.battle.moment + 1))

    def mark(self, name, *states, on=True):
        """Clicks switches, each named by its state or by the words on it."""
        for state in states:
            self.do(do.SetState(self.id(name), self.switches(name).get(fold(state), state), on))
        return self.last

    def switches(self, name):
        """The states of the unit's switches that rules give it, by their folded titles."""
        return {fold(each.title): each.name for each in rule_switches(self.rules, self.id(name))}

    def engage(self, name, enemy, on=True, charge=False):
        return self.do(do.Engage(self.id(name), self.id(enemy), on, charge))

    def measure(self, name, other, inches):
        return self.do(do.SetDistance(self.id(name), self.id(other), inches))

    def move(self, name, location, transport=None):
        aboard = self.id(transport) if transport else ""
        return self.do(do.Relocate(self.id(name), location, aboard))

    def kill(self, name, dead=999, by=None, attack=None):
        credit = do.Credit(self.id(by), attack) if by else None
        return self.do(do.Casualties(self.id(name), dead, "dead", credit))

    def wound(self, name, lost):
        return self.do(do.Casualties(self.id(name), lost, "lost"))

    def test(self, name, passed):
        return self.do(do.BattleShockResult(self.id(name), passed))

    def ref(self, title, side=0, held_by=None):
        """The usable clause of this name; with several, the first that can be used now."""
        found = [
            ref
            for ref, clause in self.rules.clauses
            if ref.side == side and fold(self.rules.title(ref)) == fold(title) and not clause.stands
            if held_by is None or ref.unit == self.id(held_by)
        ]
        assert found, f"side {side} has no clause {title}"
        return max(found, key=lambda r: timing.in_window(self.battle, self.rules.clause(r), side))

    def use(
        self, title, *targets, enemies=(), options=(), answers=(), side=0, held_by=None,
        warned=False, **more,
    ):  # fmt: skip
        """Uses a clause, or answers it if it is waiting. It must break no rule unless `warned`.

        `answers` go to its questions in order.
        """
        waiting = next(
            (
                w
                for w in self.battle.waiting
                if (w.ref.side, fold(self.rules.title(w.ref))) == (side, fold(title))
            ),
            None,
        )
        action = do.UseRule(
            ref=waiting.ref if waiting else self.ref(title, side, held_by),
            targets=tuple(self.id(name, side) for name in targets),
            enemies=tuple(self.id(name, 1 - side) for name in enemies),
            options=tuple(options),
            waiting=waiting,
            **more,
        )
        asked = [question.id for question in questions(self.rules, use_of(self.battle, action))]
        assert len(asked) >= len(answers), f"{title} asks only {asked}"
        result = self.do(replace(action, answers=dict(zip(asked, answers, strict=False))))
        assert bool(result.warnings) == warned, result.warnings
        return result

    def roll(self, title, dice, side=0):
        return self.do(do.SetDice(self.ref(title, side), tuple(map(int, dice.replace(" ", "")))))

    # Reading

    def counter(self, name, side=0):
        return self.battle.sides[side].counters.get(name, 0)

    def vp(self, side=0):
        return tally.total(self.battle, side)

    def offered(self, side=0):
        """The titles of what the Now panel has for that player."""
        return [offer.title for offer in available(self.rules) if offer.ref.side == side]

    def has(self, name, state):
        return state in self.rules.tags(self.id(name))

    def notes(self, name):
        """The rules that have a note on the unit's card."""
        return [grant.source for grant in self.rules.grants(self.id(name)) if grant.effect.note]

    def models(self, name):
        return len(self.unit(name).living)

    def wounds(self, name):
        return sum(model.wounds for model in self.unit(name).models)

    def stat(self, name, characteristic, model=0):
        unit = self.unit(name)
        return model_stats(self.rules, unit, unit.models[model])[characteristic].now

    def weapon(self, name, title):
        """The weapon's line on the unit's card, for the first model that carries it."""
        unit = self.unit(name)
        return next(
            weapon_stats(self.rules, unit, model, weapon, profile)
            for model in unit.living
            for weapon in self.battle.datasheet(unit, model.part).weapons
            for profile in weapon.profiles
            if weapon.name in model.weapons and fold(title) in fold(weapon.title(profile))
        )

    def value(self, name, side=0, of=None):
        value = next(v for v in round_values(self.rules, side) if v.name == name)
        return value_now(self.rules, side, value, self.id(of) if of else "").now

    def test_odds(self, name):
        return odds_of_passing(self.rules, next_test(self.rules, self.id(name)))

    def charge(self, name):
        """The modifier to its charge roll, and whether it may re-roll."""
        return charge_roll(self.rules, self.id(name))[:2]

    def scenario(self, attacker, target, weapon, **situation):
        """An attack by every model that can use the weapon profile whose title has `weapon`."""
        ids = self.id(attacker), self.id(target)
        for attack in ("melee", "ranged"):
            proposal = propose(self.rules, *ids, attack, Situation(**situation))
            rows = [row for row in proposal.scenario.weapons if fold(weapon) in fold(row.name)]
            for choice in proposal.weapons:
                named = (
                    r for o in choice.options for r in o.weapons if fold(weapon) in fold(r.name)
                )
                rows += list(named)[:1]
            if rows:
                return replace(proposal.scenario, weapons=tuple(rows))
        raise AssertionError(f"{attacker} cannot use {weapon}")

    def odds(self, attacker, target, weapon, **situation):
        return resolve(self.scenario(attacker, target, weapon, **situation))

    def mean(self, attacker, target, weapon, **situation):
        return self.odds(attacker, target, weapon, **situation).mean_damage
