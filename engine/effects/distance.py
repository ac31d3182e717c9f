"""What is near what.

An answer comes from the first of these that has one: the player's click on the switch that was
made for the question; positions on the board; what follows from the rest (a distance that the
player gave, an engagement, a shorter distance that was clicked, and that a unit is within any
distance of itself). Otherwise it is unknown, which effects take as no, whether they ask for within
or for beyond.

A distance or an engagement that the player gave is their word, so it too overrules the board.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Set
from functools import cached_property
from itertools import chain, islice, permutations
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from engine.effects.owned_rules import RulesHeld
from engine.game_flow import FLOW
from models.battle.battle import Battle
from models.battle.unit import Unit
from models.rules.condition import ENEMY, ENGAGEMENT_RANGE, OTHER, Condition, Distance, Inches
from models.rules.rule import Rule
from models.rules.states import ENGAGED
from models.rules.terms import Terms, holds, is_keyword, keywords_only, listed

if TYPE_CHECKING:
    from engine.board.battle.measures import Measures
    from engine.effects.grants import Grant

TagsOf = Callable[[str], Set[str]]
_CLICKED = re.compile(r'(?:wholly )?within (\d+)" (?:of|and visible to) (.+)')
_ANY_CLICK = re.compile(
    r"(?:not )?(?:(?:wholly )?within .+ of|(?:.+ and )?visible to|closest to|engaged with) (.+)"
)


class Reach(NamedTuple):
    """One question about where a unit stands: to `unit`, or to any of `side` that matches `of`."""

    # 0 is any distance.
    inches: Inches = 0
    unit: str = ""
    side: int = 0
    of: tuple[str, ...] = ()
    wholly: bool = False
    visible: bool = False
    closest: bool = False
    # The question is whether it is *not* within those inches.
    beyond: bool = False
    # The Leader in `unit` whose rule it is. On a board, it is measured from that one's models.
    part: int | None = None

    @property
    def state(self) -> str:
        """The state in which a unit keeps the player's yes. It is part of the stored format."""
        return self.worded(self.unit or f"side {self.side} {', '.join(self.of)}")

    @property
    def denial(self) -> str:
        """The state in which it keeps their no."""
        return self._replace(beyond=not self.beyond).state

    def worded(self, what: str) -> str:
        if self.beyond:
            return f"not {self._replace(beyond=False).worded(what)}"
        if self.closest:
            return f"closest to {what}"
        if self.inches == ENGAGEMENT_RANGE:
            return f"engaged with {what}"
        if not self.inches:
            return f"visible to {what}"
        inches = f'{self.inches}"' if isinstance(self.inches, int) else self.inches
        within = "wholly within" if self.wholly else "within"
        return f"{within} {inches} {'and visible to' if self.visible else 'of'} {what}"


def reaches(asked: Distance, side: int, source: str, part: int | None = None) -> Iterator[Reach]:
    """The questions in a rule of `side` whose unit is `source`. It needs a yes to each."""
    terms = listed(asked.of)
    if terms:
        whose = 1 - side if ENEMY in terms else side
        reach = Reach(side=whose, of=tuple(term for term in terms if term != ENEMY))
    elif source:
        reach = Reach(unit=source, side=side, part=part)
    else:
        return
    if asked.within or asked.visible:
        yield reach._replace(inches=asked.within, wholly=asked.wholly, visible=asked.visible)
    if asked.beyond:
        yield reach._replace(inches=asked.beyond, beyond=True)


def attack_reaches(condition: Condition, enemy: str) -> Iterator[Reach]:
    """Its questions about the other unit in an attack. It needs a yes to each."""
    if condition.enemy_within:
        yield Reach(condition.enemy_within, enemy)
    if condition.enemy_beyond:
        yield Reach(condition.enemy_beyond, enemy, beyond=True)
    if condition.closest:
        yield Reach(unit=enemy, closest=True)


def units_in_words(of: Terms) -> str:
    """The `of` of a distance, such as "enemy Monster or Vehicle"."""
    terms = listed(of)
    keywords = [term.replace("/", " or ") for term in terms if is_keyword(term)]
    but = [f", {term.replace('/', ' or ')}" for term in keywords_only(terms) if term[:4] == "not "]
    whose = [term for term in terms if term in (ENEMY, OTHER)]
    return " ".join([*whose, *(keywords or ["units"])]) + "".join(but)


def measured_to(state: str) -> str:
    """The id of the unit that a distance switch's state names; for any other state, no id."""
    return state.rpartition(" ")[2]


def clicks_about(unit: Unit, mover: Unit) -> list[str]:
    """The unit's answers to distance switches that say where it stood, or where `mover` did."""
    found = filter(None, map(_ANY_CLICK.fullmatch, unit.states))
    return [click[0] for click in found if mover.id in (unit.id, click[1])]


def pair(one: str, other: str) -> tuple[str, str]:
    """Two units in the order in which a battle keeps them."""
    return (one, other) if one < other else (other, one)


def on_the_table(unit: Unit) -> bool:
    return unit.location == "battlefield" and not unit.destroyed


def measured_from(unit: Unit) -> str:
    """The id of the unit that stands on the table for it: its Transport, if it is in one."""
    return unit.transport or unit.id


def engaged_with(battle: Battle, unit_id: str) -> tuple[str, ...]:
    """The enemy units that it is known to be engaged with."""
    if not (battle.engagements or battle.distances):
        return ()
    most = FLOW[battle.edition].engagement_range
    close = (
        each.units
        for each in battle.distances
        if each.inches <= most and unit_id in each.units
        if all(on_the_table(battle.units[u]) for u in each.units)
    )
    pairs = (*battle.engagements, *close)
    others = (other for both in pairs if unit_id in both for other in both)
    side = battle.units[unit_id].side
    return tuple(dict.fromkeys(other for other in others if battle.units[other].side != side))


def _distances_in(rule: Rule) -> Iterator[Distance]:
    for clause in rule.clauses:
        yield from (*clause.targets, *clause.enemies)
        for part in clause.parts:
            yield part.condition
            yield from (effect.condition for effect in part.effects)
            yield from (outcome.condition for outcome in part.outcomes)


class Distances(RulesHeld):
    def range_of(self, name: str, unit_id: str) -> int:
        """The inches in a value such as Contagion Range, as this unit has it."""
        raise NotImplementedError

    def own_tags(self, unit_id: str) -> frozenset[str]:
        raise NotImplementedError

    def possible(self, unit_id: str) -> "tuple[Grant, ...]":
        raise NotImplementedError

    @cached_property
    def rekeyed(self) -> frozenset[str]:
        """The units whose keywords some rule could change."""
        return frozenset(
            unit_id
            for unit_id in self.battle.units
            if any(g.effect.keywords or g.effect.removes for g in self.possible(unit_id))
        )

    @cached_property
    def measures(self) -> "Measures":
        """Ask only where there is a board: it loads shapely."""
        from engine.board.battle.measures import Measures

        return Measures(self.battle)

    def on_board(self, one: str, other: str) -> bool:
        """Both have positions, and the player has not said that they are elsewhere."""
        return bool(self._placed(one, (other,)))

    def _placed(self, unit_id: str, others: Iterable[str]) -> list[str]:
        """Those of the others for which `on_board` holds."""
        battle = self.battle
        if not (battle.board and self.measures.bases(unit_id)):
            return []
        placed = [other for other in others if self.measures.bases(other)]
        if not self._is_paired(unit_id) and ENGAGED not in battle.units[unit_id].states:
            return placed
        near = FLOW[battle.edition].engagement_range
        return [
            other
            for other in placed
            if self.distance(unit_id, other) is None
            if (self.measures.gap(unit_id, other) or 0) <= near
            or not self.engaged_together(unit_id, other)
        ]

    def leader_with(self, asked: Distance, unit_id: str) -> int | None:
        """The part that joined the unit, if it alone has a rule that asks for this distance."""
        unit = self.battle.units.get(unit_id)
        if not (self.battle.board and unit and len(unit.parts) > 1):
            return None
        parts = {
            ref.part for ref in self.held_by(unit_id) if asked in _distances_in(self.rule(ref))
        }
        return min(parts) if len(parts) == 1 and unit.parts[min(parts)].joined else None

    def engaged_with(self, unit_id: str) -> tuple[str, ...]:
        return engaged_with(self.battle, unit_id) if self._is_paired(unit_id) else ()

    def _is_paired(self, unit_id: str) -> bool:
        """Whether an engagement, or a distance that the player gave, names the unit."""
        return unit_id in self._given or any(unit_id in both for both in self.battle.engagements)

    def engaged_together(self, one: str, other: str) -> bool:
        """Two enemies that are each engaged with an unnamed unit count as with each other."""
        first, second = self.battle.units[one], self.battle.units[other]
        unnamed = ENGAGED in first.states and ENGAGED in second.states and first.side != second.side
        return other in self.engaged_with(one) or (unnamed and self.distance(one, other) is None)

    def distance(self, one: str, other: str) -> float | None:
        """The distance that the player gave between two units in this phase."""
        return self._given[one].get(other) if one in self._given else None

    @cached_property
    def _given(self) -> dict[str, dict[str, float]]:
        given: dict[str, dict[str, float]] = {}
        for each in reversed(self.battle.distances):
            for one, other in permutations(each.units):
                given.setdefault(one, {})[other] = each.inches
        return given

    @cached_property
    def _clicked(self) -> dict[str, set[str]]:
        """For each unit, those that its switches name, and those whose switches name it."""
        clicked: dict[str, set[str]] = {}
        for unit in self.battle.units.values():
            for other in self.battle.units.keys() & map(measured_to, unit.states):
                clicked.setdefault(unit.id, set()).add(other)
                clicked.setdefault(other, set()).add(unit.id)
        return clicked

    @cached_property
    def _present(self) -> frozenset[str]:
        return frozenset(unit.id for unit in self.battle.units.values() if on_the_table(unit))

    def stands_at(
        self, asked: Distance, unit_id: str, side: int, source: str, tags: TagsOf, unmeasured: bool
    ) -> bool:
        """Whether the unit stands where a rule of `side` asks; `unmeasured` if nobody knows."""
        if not (asked.measures and unit_id):
            return True
        for reach in reaches(asked, side, source, self.leader_with(asked, source)):
            answer = self.answer(unit_id, reach, tags)
            if not (unmeasured if answer is None else answer):
                return False
        return True

    def attacks_at(self, condition: Condition, unit_id: str, enemy_id: str) -> bool:
        """Whether the other unit in an attack is as near, or as far, as the condition asks."""
        return not condition.measures_attack or all(
            self.answer(unit_id, reach) for reach in attack_reaches(condition, enemy_id)
        )

    def answer(self, unit_id: str, reach: Reach, tags: TagsOf | None = None) -> bool | None:
        """None where nothing is known. `tags` is needed to match the terms of `reach.of`."""
        if reach.beyond:
            within = self.answer(unit_id, reach._replace(beyond=False), tags)
            return None if within is None else not within
        units, unit = self.battle.units, self.battle.units[unit_id]
        sources = self._telling_sources(unit, reach, tags)
        if unit_id in sources:
            return True
        present = [source for source in sources if source in self._present]
        if unit.location != "battlefield" or not (present or self.unentered(reach, sources)):
            return False
        if reach.state in unit.states or reach.denial in unit.states:
            return reach.state in unit.states
        placed = self._placed(unit_id, present)
        if reach.inches == ENGAGEMENT_RANGE and not (reach.wholly or reach.visible):
            # The board has written its engagements into the battle, where the player can undo one.
            answers: set[bool | None] = {s in self.engaged_with(unit_id) for s in placed}
        else:
            answers = {self._measured(unit_id, reach, placed, tags)} if placed else set()
        answers.update(self._follows(unit, reach, units[s]) for s in present if s not in placed)
        if True in answers or self._engaged_with_one_of(unit, reach, present):
            return True
        return False if answers == {False} else None

    def unentered(self, reach: Reach, sources: list[str]) -> bool:
        """What it measures to may be in the rest of an army of which one unit at most is known."""
        return not sources and len(self.ids(reach.side)) <= 1

    def sources(self, unit_id: str, reach: Reach, tags: TagsOf | None) -> list[str]:
        """The units that the question measures to, on the table or not."""
        if reach.unit or tags is None:
            return [reach.unit] if reach.unit in self.battle.units else []
        return list(self._among(self.ids(reach.side), unit_id, reach, tags))

    def _among(
        self, others: Iterable[str], unit_id: str, reach: Reach, tags: TagsOf
    ) -> Iterator[str]:
        terms = tuple(term for term in reach.of if term != OTHER)
        # Working out a unit's states is slow, and needless where only its printed keywords count.
        printed = keywords_only(terms) == terms
        return (
            other
            for other in others
            if other != unit_id or not (OTHER in reach.of or self.battle.units[other].destroyed)
            if holds(
                terms,
                self.own_tags(other) if printed and other not in self.rekeyed else tags(other),
            )
        )

    def _telling_sources(self, unit: Unit, reach: Reach, tags: TagsOf | None) -> list[str]:
        """As `sources`, with one unit standing for all those of whose distance nothing is known."""
        battle, army = self.battle, self.ids(reach.side)
        engagement = ENGAGED in unit.states or reach.inches == ENGAGEMENT_RANGE
        if reach.unit or tags is None or battle.board or engagement or len(army) <= 1:
            return self.sources(unit.id, reach, tags)
        known = {unit.id, *self._clicked.get(unit.id, ()), *self._given.get(unit.id, ())}
        known.update(*(both for both in battle.engagements if unit.id in both))
        terms = tuple(term for term in reach.of if term != OTHER)
        rest = [u for u in army if u not in known and u in self._present]
        # One that matches as printed is the likeliest to match as it stands.
        likely = (u for u in rest if holds(terms, self.own_tags(u)))
        return [
            *self._among(filter(known.__contains__, army), unit.id, reach, tags),
            *islice(self._among(chain(likely, rest), unit.id, reach, tags), 1),
        ]

    def _measured(
        self, unit_id: str, reach: Reach, sources: list[str], tags: TagsOf | None
    ) -> bool:
        board, tags = self.measures, tags or self.own_tags
        if reach.closest:
            return self._is_closest(unit_id, reach.unit)
        near: dict[str, float] = {}
        for source in sources:
            inches = self._inches(reach.inches, source)
            if not inches or (board.gap(unit_id, source, reach.part) or 0) <= inches:
                near[source] = inches or inf
                if not (reach.wholly or reach.visible):
                    return True
        if reach.visible:
            seeing = [s for s in near if board.sees(s, unit_id, tags(unit_id), reach.part)]
            near = {source: near[source] for source in seeing}
        return bool(near) and (not reach.wholly or board.wholly_within(unit_id, near, reach.part))

    def _is_closest(self, unit_id: str, target_id: str) -> bool:
        """No enemy that the unit could shoot is nearer."""
        board = self.measures
        inches = board.gap(unit_id, target_id) or 0
        return not any(
            (gap := board.gap(unit_id, other)) is not None
            and gap < inches
            and (
                other in self.engaged_with(unit_id)
                or not holds((ENGAGED, "not Monster/Vehicle"), self.own_tags(other))
            )
            and board.sees(unit_id, other, self.own_tags(other))
            for other in self.ids(self.battle.units[target_id].side)
        )

    def _follows(self, unit: Unit, reach: Reach, source: Unit) -> bool | None:
        battle = self.battle
        told = battle.distances or battle.engagements or unit.states or source.states
        if not (reach.inches and told):
            return None
        given = self.distance(unit.id, source.id)
        nearest = self.at_most(unit.id, source.id) if given is None else given
        if nearest is not None:
            if nearest <= self._inches(reach.inches, source.id):
                return None if reach.wholly or reach.visible else True
            if given is not None:
                return False
        # One whose opponents are all named is engaged with no others.
        named = (ENGAGED not in u.states and self.engaged_with(u.id) for u in (source, unit))
        return False if reach.inches == ENGAGEMENT_RANGE and any(named) else None

    def at_most(self, one: str, other: str) -> int | None:
        """How far apart two units can be, going by an engagement or by the switches clicked."""
        if other in self.engaged_with(one):
            return FLOW[self.battle.edition].engagement_range
        if other not in self._clicked.get(one, ()):
            return None
        clicks = (
            int(found[1])
            for unit, to in ((one, other), (other, one))
            for state in self.battle.units[unit].states
            if (found := _CLICKED.fullmatch(state)) and found[2] == to
        )
        return min(clicks, default=None)

    def _engaged_with_one_of(self, unit: Unit, reach: Reach, present: list[str]) -> bool:
        """It is engaged with an enemy that was not named, but any of them would do."""
        if ENGAGED not in unit.states or reach.wholly or reach.visible or not reach.inches:
            return False
        near = FLOW[self.battle.edition].engagement_range
        enemies = self._present.intersection(self.ids(1 - unit.side))
        return bool(enemies) and all(
            other in present and near <= self._inches(reach.inches, other) for other in enemies
        )

    def _inches(self, inches: Inches, source: str) -> int:
        if inches == ENGAGEMENT_RANGE:
            return FLOW[self.battle.edition].engagement_range
        return inches if isinstance(inches, int) else self.range_of(inches, source)
