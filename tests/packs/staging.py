"""Sets the scene for one attack effect from its own conditions, and then spoils each in turn.

The units are made up, so that they can be anything that a condition asks for. "a1" has the rule or
is its target, "a2" is its friend, and "b1" is the enemy. "a3" rides in "a1", and "a4" and the like
are whatever else the army has to include.
"""

from dataclasses import dataclass, field
from dataclasses import replace as changed
from itertools import product

from msgspec.structs import replace

from engine.attack import resolve
from engine.effects.attack.proposal import propose
from engine.effects.distance import attack_reaches, reaches
from engine.effects.in_force import InForce
from models.attack.modifiers import Modifiers
from models.attack.scenario import Choices, Situation
from models.attack.weapon_abilities import is_known, parse_ability
from models.battle.battle import Battle, ClauseRef, Lasting, Side, Use
from models.battle.moment import FOREVER, PHASES, moment_of
from models.battle.unit import Model, Part, Unit
from models.library.datasheet import Datasheet, Models, Profile, Size, Weapon, WeaponProfile
from models.rules.effect import WITHIN_THE_PHASE
from models.rules.rule import Clause
from models.rules.states import MODEL_COUNTS
from models.rules.terms import atoms, holds, is_keyword, listed, tag

_OPPOSITE = {"ranged": "melee", "melee": "ranged"}
_LANDS_ON = {"unit": "a1", "bearer": "a1", "enemy": "b1", "enemies": "b1"}
_SIZES = ("Strike Force", "Incursion", "Onslaught", "Combat Patrol", "Boarding Actions")
_WOUNDS = 40


@dataclass(frozen=True)
class Probe:
    """A kind of attack. No one kind shows every modifier: Lance needs a charge, say."""

    skill: int = 4
    strength: int = 4
    damage: int | str = "D3"
    abilities: tuple = ()
    save: int = 3
    invulnerable: int | None = None
    # The attacker's states and the target's keywords and states, where the conditions allow them.
    attacker: tuple = ()
    target: tuple = ()
    situation: tuple = ()
    hindrance: tuple = ()
    # The target has a Character, whom the attacker goes for.
    escorted: bool = False


PROBES = (
    Probe(attacker=("charged", "stationary"), situation=("half_range",)),
    Probe(strength=5, abilities=("Sustained Hits 3", "Devastating Wounds", "Psychic", "Blast")),
    Probe(situation=("cover",)),
    Probe(skill=3, hindrance=(Modifiers(hit=-1, skill=-1, wound=-1),)),
    Probe(escorted=True),
    Probe(strength=2),
    Probe(save=6, invulnerable=4),
    Probe(attacker=("advanced",)),
    Probe(situation=("snap",)),
    Probe(attacker=("engaged",), target=("engaged",)),
    Probe(strength=5),
    Probe(skill=2, save=7),
    Probe(strength=3),
    Probe(hindrance=(Modifiers(attacks=-1, strength=-1, ap=-1, damage=-1),)),
    Probe(damage=1, save=4),
    Probe(abilities=("Hazardous", "Heavy"), attacker=("stationary",)),
    Probe(situation=("indirect",)),
    Probe(situation=("indirect",), abilities=("Indirect Fire",)),
    Probe(attacker=("engaged", "Vehicle"), target=("engaged",)),
    Probe(attacker=("engaged", "Vehicle"), target=("engaged",), abilities=("Blast",)),
)


def probes_for(effect):
    """PROBES, each with a target that has the keywords which the effect's abilities ask for."""
    given = [
        parse_ability(a) for m in (effect.attacking, effect.defending) if m for a in m.abilities
    ]
    prey = tuple(word.title() for each in given if not each.negated for word in each.keywords[:1])
    return [changed(probe, target=(*probe.target, *prey)) for probe in PROBES]


@dataclass(frozen=True)
class Scene:
    attack: str
    attacker: str
    target: str
    phase: str
    active: int
    round: int
    size: str
    # Pairs of a place and a term that holds there. Where two clash, the earlier wins.
    terms: tuple
    counters: dict = field(default_factory=dict)
    theirs: dict = field(default_factory=dict)
    wounds: int = _WOUNDS
    models: dict = field(default_factory=dict)
    copies: int = 1
    wargear: str = ""
    picked: str = "b1"
    # The T of the other unit in the attack.
    toughness: int = 4
    aboard: int = 0
    # The units that trade places, so that a bystander is in the attack.
    bystander: str = ""
    # Questions of distance that are answered as the effect would not have them.
    misplaced: tuple = ()


class _AsStaged(InForce):
    def as_it_attacks(self, attacker, attack, snap=False):
        """The scene says which phase it is, so that a condition on the phase can be broken."""
        return self


class Trial:
    """One effect of one rule, with all else that the rule does taken away."""

    def __init__(self, rule, clause, option, effect):
        self.rule, self.clause, self.option, self.effect = rule, clause, option, effect
        self.subject = _LANDS_ON.get(effect.to, "a2")
        # Whatever a distance is measured to, unless that is the rule's own unit.
        self.marker = {0: "a7", 1: "b7"}
        self.other = "a2" if self.subject == "b1" else "b1"
        self.counts_passengers = effect.per and not (effect.per.of or effect.per.models)
        self.held = rule.kind in ("ability", "core ability", "enhancement")
        # A used clause's condition says when it can be used, not when its effects hold.
        self.conditions = (effect.condition, *[clause.condition] * clause.stands)
        self.army_wide = effect.to in ("army", "enemies") or not (
            self.held or clause.targets or clause.on or effect.to != "unit"
        )

    def scenes(self, role):
        """Each attack that can come while the effect is in force, with its conditions met."""
        pair = (self.subject, self.other)
        attacker, target = pair if role == "attacking" else pair[::-1]
        shooter = int(attacker == "b1")
        effect, conditions, per = self.effect, self.conditions, self.effect.per
        limits = [c.bearer_wounds_at_most or _WOUNDS - c.bearer_wounded for c in conditions]
        counters = {name: n for c in conditions for name, n in c.at_least.items()}
        models = {self.subject: 1} if effect.to == "bearer" or min(limits) < _WOUNDS else {}
        for c in conditions:
            models |= {self.subject: c.models_at_least} if c.models_at_least else {}
            models |= {"a1": n} if (n := c.starting_strength_at_least) else {}
        if per and per.models:
            models |= {self.subject if self.army_wide else "a1": per.every}
        asked = effect.condition.enemy_toughness
        toughness = 5 if asked == "higher" else max(4, asked[0]) if asked else 4
        loaded = any(c.carrying for c in conditions)
        for attack, phase, active, snap in (
            ("ranged", "shooting", shooter, ()),
            ("melee", "fight", 0, ()),
            ("melee", "fight", 1, ()),
            ("ranged", "movement", 1 - shooter, (("situation", "snap"),)),
            ("ranged", "movement", 1 - shooter, ()),
        ):
            if effect.condition.attack in (None, attack) and self._in_force(phase, active):
                yield Scene(
                    attack,
                    attacker,
                    target,
                    phase,
                    active,
                    round=max((c.rounds or (1,))[0] for c in conditions),
                    size=next((c.size[0] for c in conditions if c.size), _SIZES[0]),
                    terms=(*self._terms(), *snap),
                    counters=counters | ({per.of: per.every} if per and per.of else {}),
                    theirs={name: n for c in conditions for name, n in c.enemy_at_least.items()},
                    wounds=min(limits),
                    models=models,
                    copies=effect.weapons_at_least or 1,
                    wargear=self.rule.wargear,
                    toughness=toughness,
                    aboard=per.every if self.counts_passengers else int(loaded),
                )

    def _in_force(self, phase, active):
        turns = ("either", "opponent" if active else "own")
        brief = (self.effect.until or self.clause.until) in WITHIN_THE_PHASE
        timings = self.clause.timings if brief and not self.clause.stands else ()
        return all(c.turn in turns and phase in (c.phase or PHASES) for c in self.conditions) and (
            not timings or any(t.turn in turns and t.phase in ("any", phase) for t in timings)
        )

    def _terms(self):
        effect = self.effect
        asked = [
            (self.subject, effect.models),
            (self.subject, self.rule.applies_to if self.army_wide and not self.held else ()),
            (self.other, effect.condition.enemy),
            ("situation", effect.condition.situation),
            ("weapon", "/".join(map(_capital, listed(effect.weapon))) or ()),
            ("weapon", effect.weapon_with),
            ("a3", effect.per.passengers if effect.per else ()),
        ]
        if effect.to == "bearer" and not self.held:
            asked.append(("a1", "Character"))
        for c in self.conditions:
            asked += [(self.subject, c.unit), ("a1", c.bearer), ("army", c.army)]
            asked += [("enemy army", c.enemy_army)]
            asked += [("names", c.has_model), *((f"a{4 + i}", t) for i, t in enumerate(c.army_has))]
            asked += [("a3", c.carrying)]
        if effect.to == "enemies":
            asked.pop(1)
        return [(place, term) for place, terms in asked for term in listed(terms)]

    def _reaches(self):
        """Each question of distance to which the effect needs a yes."""
        source = "a1" if self.held or self.clause.targets or self.clause.on else ""
        asked = [each for c in self.conditions for each in reaches(c, 0, source)]
        return [*asked, *attack_reaches(self.effect.condition, self.other)]

    def spoilt(self, scene):
        """The scene with each condition broken in turn, and the words for what is broken."""
        for place, term in self._terms():
            opposites = list(atoms(term)) if term.startswith("not ") else [f"not {term}"]
            for opposite in opposites:
                terms = ((place, opposite), *scene.terms)
                yield f"{place} {opposite}", changed(scene, terms=terms)
        effect, per, asked = self.effect, self.effect.per, self.effect.condition.enemy_toughness
        faults = [
            {"attack": _OPPOSITE[scene.attack]} if effect.condition.attack else {},
            {"picked": "b2"} if effect.condition.picked_enemy else {},
            {"copies": scene.copies - 1} if scene.copies > 1 else {},
            {"wargear": ""} if scene.wargear and self.clause.stands else {},
            {"wounds": scene.wounds + 1} if scene.wounds < _WOUNDS else {},
            {"aboard": scene.aboard - 1} if self.counts_passengers else {},
            {"models": {u: n - 1 for u, n in scene.models.items()}}
            if per and per.models and per.every > 1
            else {},
            {"toughness": 4 if asked == "higher" else asked[1] + 1} if asked else {},
            {} if self.army_wide else {"bystander": self.subject},
            *({"counters": scene.counters | {name: n - 1}} for name, n in scene.counters.items()),
            *({"theirs": scene.theirs | {name: n - 1}} for name, n in scene.theirs.items()),
        ]
        faults += [
            {"misplaced": (reach,)} for reach in self._reaches() if self._can_miss(scene, reach)
        ]
        for c in self.conditions:
            faults += [{"active": 1 - scene.active}] * (c.turn != "either")
            faults += [{"phase": phase} for phase in PHASES if c.phase and phase not in c.phase]
            faults += [{"round": n} for n in range(1, 6) if c.rounds and n not in c.rounds]
            faults += [{"size": size} for size in _SIZES if c.size and size not in c.size]
            least = {self.subject: c.models_at_least}, {"a1": c.starting_strength_at_least}
            faults += [{"models": {u: n - 1}} for each in least for u, n in each.items() if n > 1]
        for fault in filter(None, faults):
            yield str(fault), changed(scene, **fault)

    def _can_miss(self, scene, reach):
        """A unit is within any distance of itself."""
        own = {tag(word) for word in _words(scene, self.subject)} | {"on the battlefield"}
        if reach.unit:
            return reach.unit != self.subject
        return reach.side != (self.subject == "b1") or not holds(reach.of, own)

    def _placed(self, scene, probe, units, sheets, edition):
        """The player's clicks answer each distance, and a unit stands by to be measured to."""
        for reach in self._reaches():
            if reach.of or not reach.unit:
                place = self.marker[reach.side]
                terms = tuple((place, term) for term in reach.of if term != "other")
                units[place], made = _unit(changed(scene, terms=terms), probe, place, edition, ())
                sheets |= made
            click = reach.denial if reach in scene.misplaced else reach.state
            for unit in [u for u in units.values() if u.name == self.subject]:
                units[unit.id] = replace(unit, states=unit.states | {click: FOREVER})

    def scenario(self, scene, probe, effect):
        """The attack, with `effect` as all that the rule does; with None it does nothing."""
        effects = (effect,) if effect else ()
        options = (replace(self.option, effects=effects),) if self.option else ()
        clause = {name: getattr(self.clause, name) for name in Clause.__struct_fields__}
        clause |= {"name": self.rule.name, "options": options, "while_destroyed": False}
        rule = replace(self.rule, also=(), **clause | {"effects": () if options else effects})
        wished = [
            *((scene.attacker, state) for state in probe.attacker),
            *((scene.target, word) for word in probe.target),
            *(("situation", fact) for fact in probe.situation),
        ]
        scene = changed(scene, terms=(*scene.terms, *wished))
        pair = (f"{u[0]}9" if u == scene.bystander else u for u in (scene.attacker, scene.target))
        facts = dict.fromkeys(_denied(scene, "situation"), False)
        situation = Situation(**facts | dict.fromkeys(_words(scene, "situation"), True))
        rules = _AsStaged(self._battle(scene, probe, rule))
        scenario = propose(rules, *pair, scene.attack, situation).scenario
        hunted = probe.escorted and scenario.target.models[-1].name == "Hero"
        return replace(
            scenario,
            modifiers=(*scenario.modifiers, *probe.hindrance),
            choices=Choices(precision=True, precision_model=1) if hunted else Choices(),
        )

    def _battle(self, scene, probe, rule):
        ids = {"a1", "a2", "b1", *(place for place, _ in scene.terms if place[1:].isdigit())}
        ids = ids | {"a3"} if scene.aboard else ids - {"a3"}
        units, sheets = {}, {}
        for unit_id in ids:
            own = (rule.key,) * (self.held and unit_id == "a1")
            units[unit_id], made = _unit(scene, probe, unit_id, rule.edition, own)
            sheets |= made
        if scene.bystander:
            twin, made = _unit(scene, probe, scene.bystander, rule.edition, (), twin=True)
            units, sheets = units | {twin.id: twin}, sheets | made
        self._placed(scene, probe, units, sheets, rule.edition)
        other = sheets[units[self.other].parts[0].datasheet]
        sheets[other.key] = replace(
            other, profiles=(replace(other.profiles[0], T=scene.toughness),)
        )
        if self.effect.only_one == "model":
            models = list(units[self.subject].models)
            # Of models alike, the last is the first to be given up.
            last = max(index for index, model in enumerate(models) if not model.part)
            models[last] = replace(models[last], picked_by=(rule.key,))
            units[self.subject] = replace(units[self.subject], models=tuple(models))
        if self.counts_passengers and self.army_wide and scene.aboard:
            units["a3"] = replace(units["a3"], transport=self.subject)
        if self.effect.to == "transport":
            units["a1"] = replace(units["a1"], transport="a2")
        if self.effect.to == "passengers" and ("a1", "not has passengers") not in scene.terms:
            units["a2"] = replace(units["a2"], transport="a1")
        moment = moment_of(scene.round, bool(scene.active), scene.phase)
        targets = ("a1", "a2") if self.clause.partner else ("a1",)
        use = Use(
            ref=ClauseRef(side=0, rule=rule.key, unit="a1" * self.held),
            moment=moment,
            targets=targets if self.clause.targets or self.clause.on else (),
            enemies=(scene.picked,) if self.clause.enemies or self.clause.on else (),
            options=(self.option.name,) if self.option else (),
            roll=roll[0] if isinstance(roll := self.effect.condition.roll, tuple) else roll,
        )
        mine = Side(
            name="Mine",
            rules=() if self.held else (rule.key,),
            counters=scene.counters,
            states=_words(scene, "army"),
        )
        theirs = Side(name="Theirs", counters=scene.theirs, states=_words(scene, "enemy army"))
        return Battle(
            edition=rule.edition,
            size=scene.size,
            sides=(mine, theirs),
            moment=moment,
            units=units,
            lasting=() if self.clause.stands else (Lasting(use=use, until=FOREVER),),
            datasheets=sheets,
            rules={rule.key: rule},
        )


def _capital(name):
    return name[:1].upper() + name[1:]


def _words(scene, place):
    """Keywords and states that make the place's terms hold."""
    have, barred = [], set()
    terms = [term for where, term in scene.terms if where == place]
    refused = {atom for term in terms if term.startswith("not ") for atom in atoms(term)}
    for term in terms:
        if term.startswith("not "):
            barred.update(atoms(term))
        elif not set(have).intersection(atoms(term)):
            open_to_it = [atom for atom in atoms(term) if atom not in barred]
            have += sorted(open_to_it, key=refused.__contains__)[:1]
    return tuple(have)


def _denied(scene, place):
    """What the place's terms say that it must not be, and that no earlier term gives it."""
    terms = (term for where, term in scene.terms if where == place and term.startswith("not "))
    return tuple(atom for atom in atoms(tuple(terms)) if atom not in _words(scene, place))


def _model_count(scene, place, usual):
    """The number nearest to the usual one at which the place's terms, such as "2+ models", hold."""
    have = [MODEL_COUNTS.index(word) + 2 for word in _words(scene, place) if word in MODEL_COUNTS]
    lacks = [MODEL_COUNTS.index(word) + 1 for word in _denied(scene, place) if word in MODEL_COUNTS]
    return max([min([usual, *lacks]), *have])


def _unit(scene, probe, like, edition, rules, twin=False):
    """A unit, and its datasheets by key. Its states are set outright, even the derived ones."""
    unit_id, words = f"{like[0]}9" if twin else like, _words(scene, like)
    on_weapon = _words(scene, "weapon")
    line = WeaponProfile(
        range="melee" if scene.attack == "melee" else 24,
        A="D3",
        skill=probe.skill,
        S=probe.strength,
        AP=-1,
        D=probe.damage,
        abilities=(
            *(a for a in probe.abilities if not a.startswith(_denied(scene, "weapon"))),
            *filter(is_known, on_weapon),
        ),
    )
    weapon = Weapon(name=next((w for w in on_weapon if not is_known(w)), "Probe"), profiles=(line,))
    wounds, left = (_WOUNDS, scene.wounds) if like == "a1" and scene.wounds < _WOUNDS else (4, 4)
    sheet = Datasheet(
        edition=edition,
        faction="",
        name=unit_id,
        profiles=(Profile(name="", T=4, Sv=probe.save, W=wounds, Ld=7, InSv=probe.invulnerable),),
        weapons=(weapon,),
        sizes=(Size(models=(Models(name="Trooper"),)),),
        keywords=tuple(filter(is_keyword, words)),
        rules=rules,
    )
    usual = (
        scene.aboard if like == "a3" else scene.models.get(like, 5 if like == scene.target else 1)
    )
    count = _model_count(scene, like, usual)
    names = (like == "a1" and _words(scene, "names")) or ("Trooper",)
    if not holds(tuple(f"not {word}" for word in _denied(scene, like)), set(map(tag, names))):
        # The effect is for other models than those that its condition names.
        names += ("Trooper",)
    gear = {"weapons": (weapon.name,) * scene.copies, "wargear": (scene.wargear,)}
    models = [Model(name=name, wounds=left, **gear) for name, _ in product(names, range(count))]
    sheets = [sheet]
    if probe.escorted and like == scene.target and (like, "not Character") not in scene.terms:
        frail = (replace(sheet.profiles[0], name="Hero", Sv=6),)
        sheets.append(
            replace(sheet, name="Hero", profiles=frail, keywords=("Character",), rules=())
        )
        models.append(Model(name="Hero", part=1, wounds=wounds))
    away = (like, "not on the battlefield") in scene.terms
    unit = Unit(
        id=unit_id,
        side=int(like[0] == "b"),
        name=like,
        parts=tuple(
            Part(datasheet=each.key, name=each.name, joined=each is not sheet) for each in sheets
        ),
        models=tuple(models),
        states={word: FOREVER for word in words if not is_keyword(word)},
        location="reserves" if away else "battlefield",
        transport="a1" * (like == "a3"),
    )
    return unit, {each.key: each for each in sheets}


def odds(scenario):
    """What the players would see: the target's wounds, and what the attacker loses."""
    found = resolve(scenario, explain=False)
    own = found.attacker.damage if found.attacker else (1,)
    return [[round(p, 10) for p in each] for each in (found.damage, own)]
