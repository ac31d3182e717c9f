"""The attacker's choices: weapons, what to do with each pool, and the order of the pools."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.attack.judge import QUICK_TRIAL, Judge
from engine.attack.orders import TIE, Order, best_order, distinct, fixed_order, order_decision
from engine.attack.pools import Pool
from engine.attack.switches import Switch, switches
from models.attack.odds import Decision, Decisions
from models.attack.scenario import Choices, Proposal, WeaponChoices, WeaponRow

_ORDER = "order"
_NO_CHOICES = WeaponChoices()


class _Plan(NamedTuple):
    # The option taken for each decision, by id. One that is absent takes its first option.
    taken: dict[str, str]
    # Pools by name. One that is absent follows those named.
    order: Order = ()


class _Armament(NamedTuple):
    """What one choice of weapons brings."""

    pools: dict[str, Pool]
    switches: dict[str, list[Switch]]
    unable: list[WeaponRow]


class Attacker:
    """Changes one choice at a time, and keeps each change that scores better."""

    def __init__(self, proposal: Proposal, fixed: Decisions, most_work: float) -> None:
        scenario = replace(proposal.scenario, choices=Choices(precision=True))
        self.judge = Judge(scenario) if proposal.weapons else Judge(scenario, QUICK_TRIAL)
        self.fixed, self.most_work = fixed, most_work
        self.always = proposal.scenario.weapons
        offered = [choice for choice in proposal.weapons if choice.options]
        self.weapons = {
            label: dict(zip(distinct(o.label for o in c.options), c.options, strict=True))
            for label, c in zip(distinct(c.label for c in offered), offered, strict=True)
        }
        self._weapon_options = [(f"weapon:{k}", list(v)) for k, v in self.weapons.items()]
        self._armaments: dict[tuple[str, ...], _Armament] = {}
        self._scores: dict[tuple[Order, frozenset[tuple[str, str]]], float] = {}
        self.plan = _Plan({})

    def tired(self) -> bool:
        return self.judge.work > self.most_work

    def search(self) -> None:
        # However large the attack, the wrong weapon would be too wrong an answer.
        self._choose_weapons(stop=lambda: False)
        for _ in range(2):
            before = self.plan
            self._set_switches()
            self._order_pools()
            self._choose_weapons(self.tired)
            if self.plan.taken == before.taken:
                break

    def _choose_weapons(self, stop: Callable[[], bool]) -> None:
        for decision, options in self._weapon_options:
            self._try(decision, options, stop)

    def _set_switches(self) -> None:
        for name, offered in self._armament(self.plan).switches.items():
            for switch in offered:
                if switch.worth_trying:
                    self._try(f"{switch.id}:{name}", list(switch.options), self.tired)

    def _try(self, decision: str, options: list[str], stop: Callable[[], bool]) -> None:
        if self.fixed.get(decision) in options or stop():
            return
        current, best = self._taken(self.plan, decision, options), self._score(self.plan)
        for option in options:
            plan = self.plan._replace(taken=self.plan.taken | {decision: option})
            if option != current and not stop() and (score := self._score(plan)) > best + TIE:
                self.plan, best = plan, score

    def _order_pools(self) -> None:
        order = self._order(self.plan)
        free = self._order_matters() and not fixed_order(self.fixed, _ORDER, order)
        if free and not self.judge.interchangeable(self._armament(self.plan).pools.values()):
            order = best_order(
                order, lambda order: self._score(self.plan._replace(order=order)), self.tired
            )
            self.plan = self.plan._replace(order=order)

    def _order_matters(self) -> bool:
        pools = self._armament(self.plan).pools.values()
        shared_rerolls = any(pool.profile.tokens for pool in pools)
        return len(pools) > 1 and (self.judge.setting.models > 1 or shared_rerolls)

    def _score(self, plan: _Plan) -> float:
        key = plan.order, frozenset(plan.taken.items())
        if key not in self._scores:
            self._scores[key] = self.judge.score(self.rows(plan, in_full=False))
        return self._scores[key]

    def _taken(self, plan: _Plan, decision: str, options: list[str]) -> str:
        for wish in (self.fixed.get(decision), plan.taken.get(decision)):
            if wish and wish in options:
                return wish
        return options[0]

    def _armament(self, plan: _Plan) -> _Armament:
        key = tuple([self._taken(plan, *each) for each in self._weapon_options])
        if key not in self._armaments:
            chosen = [options[k] for k, options in zip(key, self.weapons.values(), strict=True)]
            rows = [*self.always, *(row for option in chosen for row in option.weapons)]
            rows = [
                r if r.choices == _NO_CHOICES else replace(r, choices=_NO_CHOICES) for r in rows
            ]
            pools = self.judge.pools(rows)
            named = dict(zip(distinct(pool.name for pool in pools), pools, strict=True))
            self._armaments[key] = _Armament(
                named,
                {name: list(switches(pool)) for name, pool in named.items()},
                [row for row in rows if not self.judge.armed(row)],
            )
        return self._armaments[key]

    def _order(self, plan: _Plan) -> Order:
        names = list(self._armament(plan).pools)
        if len(names) < 2:
            return tuple(names)
        placed = [name for name in plan.order if name in names]
        return fixed_order(self.fixed, _ORDER, names) or tuple(dict.fromkeys(placed + names))

    def rows(self, plan: _Plan, in_full: bool = True) -> tuple[WeaponRow, ...]:
        """The weapons as a scenario writes them down.

        Unless `in_full`, they leave out the usual play, which the judge takes for granted.
        """
        armament = self._armament(plan)
        rows: list[WeaponRow] = []
        for name in self._order(plan):
            fields: dict[str, Any] = {}
            for switch in armament.switches[name]:
                options = list(switch.options)
                taken = self._taken(plan, f"{switch.id}:{name}", options)
                if in_full or taken != options[0]:
                    fields |= switch.options[taken]
            plain = [weapon.row for weapon in armament.pools[name].weapons]
            rows += (
                [replace(r, choices=WeaponChoices(**fields)) for r in plain] if fields else plain
            )
        return (*rows, *armament.unable)

    def decisions(self) -> Iterator[Decision]:
        for label, options in self.weapons.items():
            yield self._decision(f"weapon:{label}", label, list(options))
        for name, offered in self._armament(self.plan).switches.items():
            for switch in offered:
                label = f"{name}: {switch.label}"
                yield self._decision(f"{switch.id}:{name}", label, list(switch.options))
        if self._order_matters():
            yield order_decision(_ORDER, "Order of attacks", self._order(self.plan), self.fixed)

    def _decision(self, decision: str, label: str, options: list[str]) -> Decision:
        return Decision(
            id=decision,
            label=label,
            options=tuple(options),
            chosen=self._taken(self.plan, decision, options),
            fixed=self.fixed.get(decision) in options,
        )
