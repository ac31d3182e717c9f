"""The states, choices and stratagems that could change one attack, read from the rules in play."""

from collections.abc import Iterator
from typing import Literal

from app.services.attack_setup.stage import Stage
from app.services.attack_setup.toggle import ON, Toggle, stands_for
from engine.battle.uses import prices
from engine.battle.uses.picks import fits_keywords
from engine.battle.uses.questions import outcomes_of
from engine.effects.in_force import InForce
from engine.effects.switches import army_switches, rule_switches
from models.battle.battle import ClauseRef, Use
from models.battle.moment import ROUNDS
from models.battle.plan import PHASE_OF
from models.rules import states
from models.rules.condition import Attack, Condition
from models.rules.effect import WITHIN_THE_PHASE, Effect
from models.rules.rule import Clause, Pick, Switch
from models.rules.terms import Terms, atoms, holds, is_keyword, listed

# The situation has its own switches for these.
SITUATION_STATES = (states.CHARGED, states.STATIONARY)


def find_toggles(stage: Stage, attack: Attack) -> tuple[Toggle, ...]:
    """Each as it stands in the staged battle."""
    return _Search(stage, attack).toggles()


class _Search:
    def __init__(self, stage: Stage, attack: Attack) -> None:
        self.stage, self.attack = stage, attack
        self.rules = InForce(stage.battle)
        self.foe = {stage.attacker: stage.target, stage.target: stage.attacker}
        # For each unit, the states that a rule with a say in this attack asks about.
        self.read: dict[str, dict[str, None]] = {unit: {} for unit in self.foe}
        self.switches = {
            unit: {s.name: s for s in (*states.CORE_SWITCHES, *rule_switches(self.rules, unit))}
            for unit in self.foe
        }
        self.army_read: set[str] = set()
        self.reads_round = False

    def toggles(self) -> tuple[Toggle, ...]:
        uses = [
            (use, unit)
            for unit in self.foe
            for ref, clause in self.rules.clauses
            if (use := self._use(ref, clause, unit))
        ]
        mortal = [self._use_toggle(*pair, mortal=True) for pair in uses if self._harms(*pair)]
        # An effect that only grants a state has a say once another is seen to read that state.
        useful: list[tuple[Use, str]] = []
        known = -1
        while known < (known := sum(map(len, self.read.values()))):
            useful = [pair for pair in uses if self._has_a_say(*pair)]
        used = [self._use_toggle(*p) for p in useful if not self.rules.clause(p[0].ref).stands]
        unique: dict[tuple[str, str], Toggle] = {}
        used.sort(key=lambda toggle: (not toggle.options, toggle.label.endswith("CP")))
        for toggle in (*self._switches(), *used, *mortal):
            if toggle.chosen or (toggle.unit, toggle.id) not in unique:
                unique[toggle.unit, toggle.id] = toggle
        return tuple(unique.values())

    def _use(self, ref: ClauseRef, clause: Clause, unit: str) -> Use | None:
        """The clause as `unit`'s army would use it in this attack, if it can."""
        if ref.side != self.rules.battle.units[unit].side:
            return None
        if clause.stands:
            return Use(ref=ref, moment=0) if clause.effects else None
        foe = self.foe[unit]
        if not (self._fits(clause.targets, unit) and self._fits(clause.enemies, foe)):
            return None
        # An event names its own units, with no pick.
        triggered = clause.on is not None
        return Use(
            ref=ref,
            moment=self.rules.battle.moment,
            targets=(unit,) if clause.targets or (triggered and ref.unit in ("", unit)) else (),
            enemies=(foe,) if clause.enemies or triggered else (),
        )

    def _fits(self, picks: tuple[Pick, ...], unit: str) -> bool:
        return not picks or any(fits_keywords(self.rules, pick, unit) for pick in picks)

    def _effects(self, use: Use) -> list[Effect]:
        optional = (effect for option in self.rules.options(use.ref) for effect in option.effects)
        return [*self.rules.clause(use.ref).effects, *optional]

    def _harms(self, use: Use, unit: str) -> bool:
        return (
            unit == self.stage.attacker
            and use.ref.unit in ("", unit)
            and any(
                outcome.mortal_wounds and self.foe[unit] in self.rules.reached(outcome.to, use)
                for outcome in outcomes_of(self.rules, use)
            )
        )

    def _has_a_say(self, use: Use, unit: str) -> bool:
        """Also notes what it reads."""
        clause = self.rules.clause(use.ref)
        if not (self._in_time(clause, unit) or self._in_force(use)):
            return False
        found = False
        for effect in self._effects(use):
            for landing in self._landings(use, effect):
                found = True
                for condition in _conditions(clause, effect):
                    self._note(condition, landing, use.ref.unit or unit)
        return found

    def _landings(self, use: Use, effect: Effect) -> list[str]:
        """Those of the two units on which the effect could change this attack."""
        reached = self.rules.reached(effect.to, use)
        conditions = _conditions(self.rules.clause(use.ref), effect)
        return [
            unit
            for unit in self.foe
            if unit in reached
            and self._bears_on(use, effect, unit)
            and all(self._could_hold(condition, unit) for condition in conditions)
        ]

    def _in_time(self, clause: Clause, unit: str) -> bool:
        if clause.stands or clause.until not in WITHIN_THE_PHASE:
            return True
        turn = "own" if unit == self.stage.attacker else "opponent"
        return not clause.timings or any(
            timing.phase in ("any", PHASE_OF[self.attack])
            and (self.attack == "melee" or timing.turn in ("either", turn))
            for timing in clause.timings
        )

    def _in_force(self, use: Use) -> list[Use]:
        return [kept.use for kept in self.rules.battle.lasting if stands_for(use, kept.use)]

    def _bears_on(self, use: Use, effect: Effect, unit: str) -> bool:
        if unit == self.stage.attacker:
            acts = bool(effect.attacking) or effect.not_counted in ("attacking", "both")
        else:
            acts = bool(effect.defending or effect.set or effect.keywords)
            acts = acts or effect.not_counted in ("defending", "both")
        if acts or not (granted := self.read[unit].keys() & effect.states):
            return acts
        # One more way to give a state that has a switch of its own is not worth a chip.
        spare = granted <= self.switches[unit].keys()
        return not spare or self.rules.clause(use.ref).stands or bool(self._in_force(use))

    def _could_hold(self, condition: Condition, unit: str) -> bool:
        def keywords_fit(terms: Terms, unit: str) -> bool:
            fixed = tuple(term for term in listed(terms) if all(map(is_keyword, atoms(term))))
            return holds(fixed, self.rules.tags(unit))

        return (
            condition.attack in (None, self.attack)
            and keywords_fit(condition.unit, unit)
            and keywords_fit(condition.enemy, self.foe[unit])
        )

    def _note(self, condition: Condition, unit: str, bearer: str) -> None:
        asked = (
            (condition.unit, unit),
            (condition.enemy, self.foe[unit]),
            (condition.bearer, bearer),
        )
        for terms, whom in asked:
            if whom in self.read:
                self.read[whom].update((a, None) for a in atoms(terms) if not is_keyword(a))
        self.army_read.update(atoms(condition.army))
        self.reads_round = self.reads_round or bool(condition.rounds)

    def _switches(self) -> Iterator[Toggle]:
        battle, attacker = self.rules.battle, self.stage.attacker
        if self.attack == "ranged":
            self.read[attacker][states.ADVANCED] = None
        for unit_id, read in self.read.items():
            unit = battle.units[unit_id]
            known = self.switches[unit_id]
            implying = [s.name for s in known.values() if not read.keys().isdisjoint(s.implies)]
            for state in (*read, *implying):
                settable = state in known or state in (states.SET_UP, "on own objective")
                if settable and not (unit_id == attacker and state in SITUATION_STATES):
                    switch = known.get(state, Switch(name=state))
                    yield _state_toggle("state", unit_id, switch, state in unit.states)
            known = {switch.name: switch for switch in army_switches(self.rules, unit.side)}
            for state in self._army_states(unit.side):
                known.setdefault(state, Switch(name=state))
            for state, switch in known.items():
                if state in self.army_read:
                    on = state in battle.sides[unit.side].states
                    yield _state_toggle("army state", unit_id, switch, on)
        if self.reads_round and not self.stage.live:
            rounds = tuple(f"Round {n + 1}" for n in range(ROUNDS))
            yield Toggle(kind="round", unit=attacker, label="Round", options=rounds)

    def _army_states(self, side: int) -> Iterator[str]:
        for ref, clause in self.rules.clauses:
            if ref.side == side:
                optional = (outcome for option in clause.options for outcome in option.outcomes)
                for outcome in (*clause.outcomes, *optional):
                    yield from outcome.set_army

    def _use_toggle(self, use: Use, unit: str, mortal: bool = False) -> Toggle:
        rules, ref = self.rules, use.ref
        clause, rule = rules.clause(ref), rules.rule(ref)
        choose, now = clause.choose, [] if mortal else self._in_force(use)
        chosen = tuple(dict.fromkeys(name for kept in now for name in kept.options or ON))
        options = [
            option
            for option in rules.options(ref)
            # An army's named choice is listed whole, as its player knows it.
            if (choose and choose.label)
            or clause.effects
            or option.name in chosen
            or any(self._landings(use, effect) for effect in option.effects)
        ]
        cost = f" {rule.cp}CP" if prices.is_stratagem(rules, ref) and rule.cp is not None else ""
        lines = [clause.summary or rule.summary]
        lines += [f"{option.name}: {option.summary}" for option in options if option.summary]
        return Toggle(
            kind="mortal wounds" if mortal else "rule",
            unit=unit,
            label=((choose and choose.label) or rules.title(ref)) + cost,
            tip="\n".join(lines),
            options=() if mortal else tuple(option.name for option in options),
            most=max(choose.count, choose.random) if choose else 1,
            chosen=chosen,
            use=use,
        )


def _conditions(clause: Clause, effect: Effect) -> tuple[Condition, ...]:
    return (effect.condition, clause.condition) if clause.stands else (effect.condition,)


def _state_toggle(
    kind: Literal["state", "army state"], unit: str, switch: Switch, on: bool
) -> Toggle:
    return Toggle(
        kind=kind, unit=unit, label=switch.title, tip=switch.hint, state=switch.name, chosen=ON * on
    )
