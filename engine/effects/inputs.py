"""What the effects aimed at a unit ask about, so that their answers can be used again.

A plan reads hundreds of battles that differ in one or two units. A unit's tags and effects are
worked out once for each state of itself and of whatever else those effects ask about.
"""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.effects.distance import Reach, reaches
from models.battle.unit import Unit
from models.rules.bearing import Changes, Reads, asks, changes, names_in
from models.rules.condition import ENGAGEMENT_RANGE
from models.rules.states import ENGAGED
from models.rules.terms import tag

if TYPE_CHECKING:
    from engine.effects.grants import Grant

_MOST_KEPT = 256


class Inputs(NamedTuple):
    """All that some conditions read, but for their own unit and the moment."""

    # The keywords and states asked of other units, and those units whose models are asked about.
    tags: frozenset[str]
    models: frozenset[str]
    reaches: frozenset[Reach]
    # Those for which it matters whether the unit measured to is engaged with an unnamed enemy.
    engagements: frozenset[Reach]
    # The states and counters asked of either army.
    of_armies: frozenset[str]


def united(inputs: Iterable[Inputs]) -> Inputs:
    nothing = (frozenset[Any](),) * len(Inputs._fields)
    return Inputs(*(first.union(*rest) for first, *rest in zip(nothing, *inputs, strict=True)))


class Aimed:
    """The effects aimed at one unit. Battles that aim the same ones at it share this."""

    def __init__(
        self, unit: Unit, uncounted: "tuple[Grant, ...]", grants: "tuple[Grant, ...]"
    ) -> None:
        """`grants` are the same effects with each `per` multiplied out."""
        self._unit_id, self._side = unit.id, unit.side
        self.uncounted, self.grants = uncounted, grants
        self.counts = any(grant.effect.per for grant in grants)
        self._answers: dict[Hashable, dict[Hashable, Any]] = {}

    def answers(self, state: Hashable) -> dict[Hashable, Any]:
        """What has been worked out for the unit in this state, to be added to."""
        if (found := self._answers.get(state)) is None:
            self.keep_at_most(_MOST_KEPT)
            found = self._answers[state] = {}
        return found

    def keep_at_most(self, states: int) -> None:
        if len(self._answers) > states:
            self._answers = {}

    @cached_property
    def reads_others(self) -> bool:
        return bool(self.inputs.tags or self.inputs.models or self.inputs.reaches)

    @cached_property
    def tags_by_phase(self) -> bool:
        """Whether the phase or the turn could change what other units' effects see of it."""
        return any(
            Changes.NAMES in changes(grant.effect)
            for grant in self.grants
            if any(c.phase or c.turn != "either" for c in (grant.condition, grant.effect.condition))
        )

    @cached_property
    def inputs(self) -> Inputs:
        tags, models, measured, of_armies = set[str](), set[str](), set[Reach](), set[str]()
        for grant in self.grants:
            others = {grant.bearer, grant.ref.unit} - {"", self._unit_id}
            for condition in (grant.condition, grant.effect.condition):
                for what, _, value in asks(condition):
                    if what is Reads.ANY_UNIT or (others and what is Reads.BEARER):
                        tags.update(map(tag, names_in(value)))
                    elif what in (Reads.MODELS, Reads.OTHER):
                        models |= others
                    elif what in (Reads.ARMY, Reads.ENEMY_ARMY):
                        of_armies.update(names_in(value))
                if condition.measures:
                    found = reaches(condition, grant.ref.side, grant.ref.unit or grant.bearer)
                    measured.update(reach for reach in found if reach.unit != self._unit_id)
        # A unit whose opponents are all named is known to be engaged with no others.
        unengaged = {r for r in measured if r.beyond and r.inches == ENGAGEMENT_RANGE}
        if unengaged:
            tags.add(ENGAGED)
        across = {reach for reach in measured if reach.side != self._side}
        return Inputs(
            frozenset(tags),
            frozenset(models),
            frozenset(measured),
            frozenset(unengaged | across),
            frozenset(of_armies),
        )
