"""Situations with made-up units, whose numbers no update of the game can change.

| Unit   | Models | T | Sv | W  | Ld | OC | M  | Keywords           | Weapons                   |
|--------|--------|---|----|----|----|----|----|--------------------|---------------------------|
| Squad  | 10     | 4 | 4+ | 1  | 7+ | 2  | 6  | Infantry           | Rifle, Knife              |
| Brutes | 3      | 4 | 4+ | 3  | 7+ | 1  | 6  | Infantry           | Rifle, Knife, Knife       |
| Hero   | 1      | 4 | 4+ | 5  | 6+ | 1  | 6  | Infantry Character | Pistol, Sword             |
| Wagon  | 1      | 8 | 4+ | 10 | 7+ | 3  | 12 | Vehicle Transport  | Rifle                     |
| Horde  | 40     | 4 | 4+ | 1  | 7+ | 1  | 6  | Infantry           | 10 with Rifle and Knife   |
| Tank   | 1      | 8 | 4+ | 40 | 7+ | 3  | 12 | Vehicle            | Rifle                     |
| Boss   | 1      | 4 | 4+ | 5  | 6+ | 1  | 6  | Infantry Character | Sword                     |

Every weapon is A1, 4+, S4, AP0, D1; a Rifle reaches 24" and a Pistol 12". So ten attacks on T4
average 10 / 8 wounds. The Squad's Sergeant has a Banner. The last three units are the enemy's.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest
from msgspec.structs import replace

import resources
from db.library.converting import convert
from engine.army.entries import entry_of
from engine.army.limits import army_warnings
from engine.battle.reducer import begin
from engine.battle.setup import deploy
from engine.battle.uses.questions import live_outcomes, mortal_wounds
from engine.effects.attack.targeting import attack_warnings
from engine.effects.in_force import InForce
from models.army import Army, Muster
from models.battle import actions as do
from models.battle.battle import Objective
from models.dice import parse_dice
from models.library.datasheet import Datasheet, Models, Profile, Size, Weapon, WeaponProfile
from models.library.keys import make_key
from models.rules.rule import Rule
from tests.table import Table

US, THEM = 0, 1
PACKS = Path(resources.__file__).with_name("packs")
PLAIN = pytest.approx(10 / 8)
# With +1 to hit, or to wound, or a save that is 1 worse; and the other way round.
BETTER, WORSE = pytest.approx(10 / 6), pytest.approx(10 / 12)


def factions():
    """By folder, the name of every faction that has packs. That of the core rules is ""."""
    return {
        folder.name: tomllib.loads(first.read_text(encoding="utf-8")).get("faction", "")
        for folder in sorted(PACKS.glob("*/*"))
        for first in sorted(folder.glob("*.toml"))[:1]
    }


def _weapon(name, reach, *abilities):
    line = WeaponProfile(range=reach, A=1, skill=4, S=4, AP=0, D=1, abilities=abilities)
    return Weapon(name=name, profiles=(line,))


def _sheet(name, keywords, rows, toughness=4, wounds=1, leadership=7, control=1, **more):
    move = 12 if "Vehicle" in keywords else 6
    line = Profile(name=name, M=move, T=toughness, Sv=4, W=wounds, Ld=leadership, OC=control)
    guns = _weapon("Rifle", 24), _weapon("Pistol", 12, "Pistol")
    return Datasheet(
        edition=11,
        faction="",
        name=name,
        profiles=(line, replace(line, name="Beast", W=2)),
        weapons=(*guns, _weapon("Knife", "melee"), _weapon("Sword", "melee")),
        sizes=(Size(models=tuple(rows), points=100),),
        keywords=tuple(keywords.split()),
        **more,
    )


def _row(name, count, *weapons, wargear=()):
    return Models(name=name, count=count, weapons=weapons, wargear=wargear)


_ARMS = "Rifle", "Knife"
_SERGEANT = _row("Sergeant", 1, *_ARMS, wargear=("Banner",))
_LEADER = {"wounds": 5, "leadership": 6, "joins_as": "leader"}
SHEETS = {
    sheet.name: sheet
    for sheet in (
        _sheet("Squad", "Infantry", [_SERGEANT, _row("Trooper", 9, *_ARMS)], control=2),
        _sheet("Brutes", "Infantry", [_row("Brute", 3, *_ARMS, "Knife")], wounds=3),
        _sheet(
            "Hero",
            "Infantry Character",
            [_row("Hero", 1, "Pistol", "Sword")],
            leads=("Squad",),
            **_LEADER,
        ),
        _sheet(
            "Wagon",
            "Vehicle Transport",
            [_row("Wagon", 1, "Rifle")],
            8,
            10,
            control=3,
            transport=12,
        ),
        _sheet("Horde", "Infantry", [_row("Gunner", 10, *_ARMS), _row("Drudge", 30)]),
        _sheet("Tank", "Vehicle", [_row("Tank", 1, "Rifle")], 8, 40, control=3),
        _sheet(
            "Boss", "Infantry Character", [_row("Boss", 1, "Sword")], leads=("Horde",), **_LEADER
        ),
    )
}


class Written(NamedTuple):
    kind: str
    text: str
    owner: str = ""
    side: int = US


def ability(text, on="Squad"):
    return Written("ability", text, on)


def army_rule(text, side=US):
    return Written("army rule", text, side=side)


def stratagem(text, side=US):
    return Written("stratagem", f"cp = 1\n{text}", side=side)


def enhancement(text):
    """The Hero takes it."""
    return Written("enhancement", text)


class Sketch:
    """Sets a table from rules written as in a pack. `mutate` may alter each on its way there.

    A rule is called Test unless it says otherwise. "Squad+Hero" is a unit with its leader. With a
    `faction`, our army has that one's army rules. `keywords` are for all our units, or by name.
    """

    def __init__(self, library, mutate=lambda rule: rule):
        self.library, self.mutate = library, mutate

    def __call__(
        self, *written, mine=("Squad",), theirs=("Horde",), at=None, size="Strike Force", **army
    ):
        """It stands in our first Command phase, or `at` a round, a side and a phase, with 5 CP."""
        game = {word: army[word] for word in ("edition", "mode") if word in army}
        musters = (
            self.muster(*written, units=mine, **army),
            self.muster(*written, units=theirs, side=THEM, **game),
        )
        table = Situation(begin(deploy(musters, size)))
        if at:
            table.go(*at)
        for side in (US, THEM):
            table.do(do.SetCounter(side, "CP", 5))
        return table

    def muster(
        self, *written, units, side=US, faction="", keywords=(), abilities=(), edition=11, **army
    ):
        """`abilities` are core abilities, by unit."""
        army = Army(name="Us" if side == US else "Them", edition=edition, faction=faction, **army)
        core = self.library.muster(army)
        rules = dict(core.rules)
        own = [self._rule(each, edition) for each in written if each.side == side]
        shared = [rule.key for rule in own if rule.kind in ("army rule", "stratagem")]
        effects = (e for rule in own for c in rule.clauses for p in c.parts for e in p.effects)
        wanted = {name for effect in effects for name in effect.core_abilities}
        wanted.update(name for names in dict(abilities).values() for name in names)
        keys = [make_key(edition, "standard", "", "", "core ability", name) for name in wanted]
        by_name = {rule.name: rule for rule in self.library.rules(keys)}
        rules |= {rule.key: rule for rule in (*own, *by_name.values())}
        sheets = {}
        for name, sheet in SHEETS.items():
            held = [r.key for r in own if r.owner == name]
            held += [by_name[each].key for each in dict(abilities).get(name, ())]
            more = keywords.get(name, ()) if isinstance(keywords, dict) else keywords
            sheets[name] = replace(
                sheet,
                edition=edition,
                faction=faction or army.name,
                rules=tuple(held),
                keywords=(*sheet.keywords, *more),
                faction_keywords=(faction,) * bool(faction),
            )
        entries = []
        for names in units:
            first = len(entries)
            for place, name in enumerate(names.split("+")):
                taken = (r.key for r in own if r.kind == "enhancement" and name == "Hero")
                entry = entry_of(sheets[name], leads=first if place else None)
                entries.append(replace(entry, enhancement=next(taken, "")))
        return Muster(
            army=replace(core.army, units=tuple(entries)),
            army_rules=(*core.army_rules, *shared),
            datasheets={sheet.key: sheet for sheet in sheets.values()},
            rules={key: self.mutate(rule) for key, rule in rules.items()},
        )

    def warnings(self, *written, size="Strike Force", **army):
        """The limits that our list breaks, with its first Character as the warlord."""
        muster = self.muster(*written, **army)
        units = list(muster.army.units)
        for place in [n for n, unit in enumerate(units) if unit.name == "Hero"][:1]:
            units[place] = replace(units[place], warlord=True)
        listed = replace(muster, army=replace(muster.army, units=tuple(units)))
        return tuple(
            w for w in army_warnings(listed, (), size) if w != "The army has no detachment."
        )

    def _rule(self, written, edition):
        place = {"edition": edition, "kind": written.kind, "owner": written.owner}
        whose = {"name": "Test", "faction": "Us" if written.side == US else "Them"}
        return convert(whose | tomllib.loads(written.text) | place, Rule)


class Situation(Table):
    def shots(self, attacker="Squad", target="Horde", **situation):
        return self.mean(attacker, target, "Rifle", **situation)

    def blows(self, attacker="Squad", target="Horde", **situation):
        return self.mean(attacker, target, "Knife", **situation)

    def shot_at(self, target="Squad", **situation):
        return self.shots("Horde", target, **situation)

    def warnings(self, attacker, target, attack="ranged"):
        return attack_warnings(self.rules, self.id(attacker), self.id(target), attack)

    def put(self, unit):
        self.rules = InForce(replace(self.battle, units=self.battle.units | {unit.id: unit}))

    def amend(self, name, **fields):
        """Changes the datasheet of the unit's first part."""
        sheet = replace(self.battle.datasheet(self.unit(name), 0), **fields)
        datasheets = self.battle.datasheets | {sheet.key: sheet}
        self.rules = InForce(replace(self.battle, datasheets=datasheets))

    def arm(self, name, *weapons):
        """Each of the unit's models carries just these."""
        unit = self.unit(name)
        self.put(replace(unit, models=tuple(replace(m, weapons=weapons) for m in unit.models)))

    def stock(self, counter, amount, side=US):
        return self.do(do.SetCounter(side, counter, amount))

    def hold(self, **holders):
        """Keeps these objectives, each with its holder. Home is in our zone, and Away in theirs."""
        self.do(do.SetObjectives(tuple(holders)))
        for name, holder in holders.items():
            home = {"Home": US, "Away": THEM}.get(name)
            self.do(do.ChangeObjective(Objective(name=name, holder=holder, home=home)))

    def stand(self, name, objective):
        return self.do(do.PlaceAtObjective(self.id(name), objective))

    def objective(self, name):
        return next(each for each in self.battle.objectives if each.name == name)

    def forced_tests(self):
        """The modifier of each battle-shock test that a rule has forced, by unit."""
        return {self.battle.units[t.unit].name: t.modifier for t in self.battle.forced_tests}

    def waiting(self):
        return [self.rules.title(use.ref) for use in self.battle.waiting]

    def mortal_rolls(self, title="Test"):
        """Those of a clause that waits or was last used, one for each unit that they land on."""
        uses = (*self.battle.waiting, *reversed(self.battle.uses))
        use = next(use for use in uses if self.rules.title(use.ref) == title)
        return [
            mortal_wounds(self.rules, use, outcome.mortal_wounds, unit_id)
            for _, outcome, landing in live_outcomes(self.rules, use)
            for unit_id in landing
            if outcome.mortal_wounds
        ]

    def mean_mortal_wounds(self, title="Test"):
        """What their dice average, before Feel No Pain."""
        return sum(
            roll.dice * parse_dice(row.target).mean * (until - row.on) / 6
            for roll in self.mortal_rolls(title)
            for row, until in zip(
                roll.outcomes, [*(r.on for r in roll.outcomes[1:]), 7], strict=True
            )
        )
