"""The states, choices and stratagems that could change one attack, read from the rules in play."""

from collections.abc import Iterator
from typing import Literal

from engine.battle.uses import prices
from engine.battle.uses.picks import fits_keywords
from engine.battle.uses.questions import outcomes_of
from engine.effects.attack.bearing import Bearing
from engine.effects.attack.not_counted import choice_name
from engine.effects.distance_switches import attack_distance_switches, is_on
from engine.effects.in_force import InForce
from engine.effects.switches import army_switches, rule_switches
from engine.matchup.meeting import Meeting
from engine.matchup.toggle import ON, Toggle, stands_for
from models.battle.battle import ClauseRef, Use
from models.battle.moment import ROUNDS
from models.battle.plan import PHASE_OF
from models.rules import states
from models.rules.bearing import Changes, changes, gives
from models.rules.condition import Attack
from models.rules.effect import WITHIN_THE_PHASE
from models.rules.rule import Clause, Pick, Switch

# The situation has its own switches for these.
SITUATION_STATES = (states.CHARGED, states.STATIONARY)


def find_toggles(meeting: Meeting, attack: Attack) -> tuple[Toggle, ...]:
    """Each as it stands in the meeting's battle."""
    return _Search(meeting, attack).toggles()


class _Search:
    def __init__(self, meeting: Meeting, attack: Attack) -> None:
        self.meeting, self.attack = meeting, attack
        self.rules = rules = InForce(meeting.battle)
        self.foe = {meeting.attacker: meeting.target, meeting.target: meeting.attacker}
        self.switches = {unit: self._switches_of(unit) for unit in self.foe}
        self.uses = [
            (use, unit)
            for unit in self.foe
            for ref, clause in rules.clauses
            if not clause.stands and (use := self._use(ref, clause, unit))
        ]
        self.timely = [(use, unit) for use, unit in self.uses if self._in_time(use, unit)]
        more = ((u, grant) for use, _ in self.timely for u, _, grant in rules.could_give(use))
        self.bearing = Bearing(rules, meeting.attacker, meeting.target, attack, more)

    def toggles(self) -> tuple[Toggle, ...]:
        used = [self._use_toggle(use, unit) for use, unit in self.timely if self._useful(use)]
        used.sort(key=lambda toggle: (not toggle.options, toggle.label.endswith("CP")))
        mortal = [self._use_toggle(*pair, mortal=True) for pair in self.uses if self._harms(*pair)]
        unique: dict[tuple[str, str], Toggle] = {}
        for toggle in (*self._switch_toggles(), *used, *mortal):
            if toggle.chosen or (toggle.unit, toggle.id) not in unique:
                unique[toggle.unit, toggle.id] = toggle
        return tuple(unique.values())

    def _switches_of(self, unit: str) -> dict[str, Switch]:
        made = attack_distance_switches(self.rules, unit, self.foe[unit]).values()
        own = (*states.CORE_SWITCHES, *rule_switches(self.rules, unit), *(m.switch for m in made))
        return {switch.name: switch for switch in own}

    def _use(self, ref: ClauseRef, clause: Clause, unit: str) -> Use | None:
        """The clause as `unit`'s army would use it in this attack, if it can."""
        foe = self.foe[unit]
        if ref.side != self.rules.battle.units[unit].side or not (
            self._fits(clause.targets, unit) and self._fits(clause.enemies, foe)
        ):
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

    def _in_force(self, use: Use) -> list[Use]:
        return [kept.use for kept in self.rules.battle.lasting if stands_for(use, kept.use)]

    def _in_time(self, use: Use, unit: str) -> bool:
        clause = self.rules.clause(use.ref)
        if clause.until not in WITHIN_THE_PHASE or not clause.timings or self._in_force(use):
            return True
        turn = "own" if unit == self.meeting.attacker else "opponent"
        return any(
            timing.phase in ("any", PHASE_OF[self.attack])
            and (self.attack == "melee" or timing.turn in ("either", turn))
            for timing in clause.timings
        )

    def _useful(self, use: Use) -> set[str]:
        """Its options that bear on the attack; "" stands for the clause's own effects."""
        return {
            option
            for unit, option, grant in self.rules.could_give(use)
            if self.bearing.bears(unit, grant)
            # One more way to give a state that has a switch of its own is not worth a chip.
            if changes(grant.effect) & Changes.ATTACKS
            or not gives(grant.effect) <= self._settable(unit)
            or self._in_force(use)
        }

    def _settable(self, unit: str) -> set[str]:
        """The states that have a switch, or that a standing rule gives wherever one is on."""
        standing = (g for g in self.rules.possible(unit) if self.rules.clause(g.ref).stands)
        measured = (g.effect.states for g in standing if g.effect.condition.measures)
        return set(self.switches[unit]).union(*measured)

    def _harms(self, use: Use, unit: str) -> bool:
        return (
            unit == self.meeting.attacker
            and use.ref.unit in ("", unit)
            and any(
                Changes.HARM in changes(outcome)
                and self.foe[unit] in self.rules.reached(outcome.to, use)
                for outcome in outcomes_of(self.rules, use)
            )
        )

    def _switch_toggles(self) -> Iterator[Toggle]:
        battle, attacker = self.rules.battle, self.meeting.attacker
        for unit, asked in self.bearing.states.items():
            read, known = list(asked), self.switches[unit]
            if unit == attacker and self.attack == "ranged":
                read.append(states.ADVANCED)
            implying = [s.name for s in known.values() if not set(read).isdisjoint(s.implies)]
            for state in (*read, *implying):
                settable = state in known or state == states.SET_UP
                if settable and not (unit == attacker and state in SITUATION_STATES):
                    switch = known.get(state, Switch(name=state))
                    yield _state_toggle("state", unit, switch, is_on(self.rules, unit, state))
            side = battle.units[unit].side
            for state, switch in self._army_switches(side).items():
                if state in self.bearing.army_states[side]:
                    on = state in battle.sides[side].states
                    yield _state_toggle("army state", unit, switch, on)
        if self.bearing.asks_round and not self.meeting.live:
            rounds = tuple(f"Round {n + 1}" for n in range(ROUNDS))
            yield Toggle(kind="round", unit=attacker, label="Round", options=rounds)

    def _army_switches(self, side: int) -> dict[str, Switch]:
        """With one for each state that a rule can give the army."""
        parts = (p for ref, clause in self.rules.clauses if ref.side == side for p in clause.parts)
        given = (state for part in parts for o in part.outcomes for state in o.set_army)
        declared = {switch.name: switch for switch in army_switches(self.rules, side)}
        return {state: Switch(name=state) for state in given} | declared

    def _use_toggle(self, use: Use, unit: str, mortal: bool = False) -> Toggle:
        rules, ref = self.rules, use.ref
        clause, rule = rules.clause(ref), rules.rule(ref)
        choose, now = clause.choose, [] if mortal else self._in_force(use)
        chosen = tuple(dict.fromkeys(name for kept in now for name in kept.options or ON))
        # An army's named choice is listed whole, as its player knows it.
        whole, useful = (choose and choose.label) or clause.effects, self._useful(use)
        options = [o for o in rules.options(ref) if whole or o.name in (*chosen, *useful)]
        cost = f" {rule.cp}CP" if prices.is_stratagem(rules, ref) and rule.cp is not None else ""
        lines = [clause.summary or rule.summary]
        lines += [f"{option.name}: {option.summary}" for option in options if option.summary]
        return Toggle(
            kind="mortal wounds" if mortal else "rule",
            unit=unit,
            label=choice_name(rules, ref) + cost,
            tip="\n".join(lines),
            options=() if mortal else tuple(option.name for option in options),
            most=max(choose.count, choose.random) if choose else 1,
            chosen=chosen,
            use=use,
        )


def _state_toggle(
    kind: Literal["state", "army state"], unit: str, switch: Switch, on: bool
) -> Toggle:
    return Toggle(
        kind=kind,
        unit=unit,
        label=switch.title,
        tip=switch.hint,
        state=switch.name,
        chosen=ON if on else (),
    )
