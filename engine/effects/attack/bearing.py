"""Whether a rule bears on an attack. Everything that asks that asks it here."""

from collections.abc import Iterable

from engine.effects.attack.modifiers import Role
from engine.effects.distance import attack_reaches, reaches
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from models.rules import states
from models.rules.bearing import Changes, Reads, asks, changes, gives, names_in
from models.rules.condition import Attack, Condition
from models.rules.effect import Effect
from models.rules.terms import holds, keywords_only, tag

_CHANGES: dict[Role, Changes] = {"attacking": Changes.ATTACKING, "defending": Changes.DEFENDING}
# What an attack reads of its units whatever rules are in play.
_ALWAYS_READ: dict[tuple[Role, Attack], tuple[str, ...]] = {
    ("attacking", "ranged"): (
        *states.MAY_SHOOT.values(),
        states.SNAP_SHOOTING,
        states.AS_IF_UNENGAGED,
    ),
}
# Those, and the states from which `propose` reads an attack's situation and its range.
READ_BY_ATTACKS = frozenset[str]().union(
    *_ALWAYS_READ.values(),
    (states.ADVANCED, states.CHARGED, states.ENGAGED, states.SET_UP, states.STATIONARY),
    (states.IN_COVER, states.LONE_OPERATIVE),
)


def changes_attack(effect: Effect, role: Role, attack: Attack | None = None) -> bool:
    """Whether it changes such an attack by or against its unit, where its condition holds."""
    return _is_for(effect, attack) and _CHANGES[role] in changes(effect)


def may_change_attack(effect: Effect, role: Role, attack: Attack | None = None) -> bool:
    """As `changes_attack`, or it gives a state that some other effect might read."""
    changed = changes(effect)
    return _is_for(effect, attack) and (_CHANGES[role] in changed or Changes.NAMES in changed)


def _is_for(effect: Effect, attack: Attack | None) -> bool:
    return attack is None or effect.condition.attack in (None, attack)


class Bearing:
    """The effects that could change one attack, and all that their conditions ask about.

    It weighs those aimed at the two units, and `more` that a use of a rule would aim at them.
    """

    def __init__(
        self,
        rules: InForce,
        attacker: str,
        target: str,
        attack: Attack,
        more: Iterable[tuple[str, Grant]] = (),
    ) -> None:
        self._rules, self._attack = rules, attack
        self._foe = {attacker: target, target: attacker}
        self._role: dict[str, Role] = {attacker: "attacking", target: "defending"}
        # The states asked of each unit, those of distance switches included, and of each army.
        self.states: dict[str, dict[str, None]] = {attacker: {}, target: {}}
        self.army_states: tuple[set[str], set[str]] = (set(), set())
        self.asks_round = False
        aimed = [(unit, grant) for unit in self._foe for grant in rules.possible(unit)]
        waiting = [each for each in (*aimed, *more) if self._may_bear(*each)]
        # An effect that only gives a state bears once another is seen to read that state.
        while waiting:
            unread = []
            for unit, grant in waiting:
                if self._is_read(unit, grant.effect):
                    self._note(grant.condition, unit, grant)
                    self._note(grant.effect.condition, unit, grant)
                else:
                    unread.append((unit, grant))
            waiting = unread if len(unread) < len(waiting) else []

    def bears(self, unit: str, grant: Grant) -> bool:
        """Whether an effect on this unit could change the attack, itself or through a state."""
        return self._may_bear(unit, grant) and self._is_read(unit, grant.effect)

    def _may_bear(self, unit: str, grant: Grant) -> bool:
        return (
            unit in self._role
            and may_change_attack(grant.effect, self._role[unit], self._attack)
            and self._could_hold(grant.condition, unit, grant.bearer)
            and self._could_hold(grant.effect.condition, unit, grant.bearer)
        )

    def _is_read(self, unit: str, effect: Effect) -> bool:
        if changes_attack(effect, self._role[unit]):
            return True
        read = (*self.states[unit], *_ALWAYS_READ.get((self._role[unit], self._attack), ()))
        return bool(read) and not {*map(tag, gives(effect))}.isdisjoint(map(tag, read))

    def _could_hold(self, condition: Condition, unit: str, bearer: str) -> bool:
        """A unit's keywords are taken as fixed, and all else as open to change."""
        if not (condition.unit or condition.enemy or condition.bearer):
            return True
        asked = (
            (condition.unit, unit),
            (condition.enemy, self._foe[unit]),
            (condition.bearer, bearer),
        )
        return all(
            holds(keywords_only(terms), self._rules.tags(whom)) for terms, whom in asked if whom
        )

    def _note(self, condition: Condition, unit: str, grant: Grant) -> None:
        if not asks(condition):
            return
        side = grant.ref.side
        about = {Reads.UNIT: unit, Reads.ENEMY: self._foe[unit], Reads.BEARER: grant.bearer or unit}
        for what, _, value in asks(condition):
            if about.get(what) in self.states:
                self.states[about[what]].update(dict.fromkeys(names_in(value)))
            elif what in (Reads.ARMY, Reads.ENEMY_ARMY):
                self.army_states[side ^ (what is Reads.ENEMY_ARMY)].update(names_in(value))
            elif what is Reads.ROUND:
                self.asks_round = True
        if not (condition.measures or condition.measures_attack):
            return
        measured = reaches(condition, side, grant.ref.unit or grant.bearer)
        for reach in (*measured, *attack_reaches(condition, self._foe[unit])):
            self.states[unit][reach.state] = None
