"""When a rule holds: what it asks about the battle, the units and where they stand."""

from typing import Annotated, ClassVar, Literal

from models.rules.bearing import Declared, Reads
from models.rules.names import Names
from models.rules.terms import Terms

Attack = Literal["ranged", "melee"]
Phase = Literal["command", "movement", "shooting", "charge", "fight"]
Turn = Literal["own", "opponent", "either"]
BattleSize = Literal["Incursion", "Strike Force", "Onslaught", "Combat Patrol", "Boarding Actions"]
# What a clause's own roll came to: a Leadership test's result, or a total.
Rolled = Literal["passed", "failed"] | int
# A number, ENGAGEMENT_RANGE, or the name of a value such as "Contagion Range".
Inches = Annotated[int | str, Names.RANGE]
ENGAGEMENT_RANGE = "engagement range"
# Terms that only `of` knows: the other army's units, and any unit but the one measured from.
ENEMY, OTHER = "enemy", "other"


class Distance(Declared, frozen=True, kw_only=True):
    """Where a unit must stand: measured to the rule's unit, or to any unit that matches `of`."""

    within: Annotated[Inches, Reads.DISTANCE] = 0
    # It is not within this.
    beyond: Annotated[Inches, Reads.DISTANCE] = 0
    # Terms over the units of the rule's army, or with ENEMY those of the other.
    of: Annotated[Terms, Names.MEASURED_TO, Reads.ANY_UNIT] = ()
    wholly: Annotated[bool, Reads.DISTANCE] = False
    # It can be seen by the unit that it is measured to.
    visible: Annotated[bool, Reads.DISTANCE] = False

    @property
    def measures(self) -> bool:
        return bool(self.within or self.beyond or self.visible)


class Condition(Distance, frozen=True, kw_only=True):
    """All of these must hold. Turns, armies and counters are those of the rule's owner.

    Its distance is that of the unit that the effect or outcome lands on.
    """

    undeclared: ClassVar = Reads.MODELS

    # The unit that the effect or outcome lands on.
    unit: Annotated[Terms, Reads.UNIT] = ()
    # The unit that has the rule, or that it was used on. "warlord" means the model that has it.
    bearer: Annotated[Terms, Reads.BEARER] = ()
    # These two ask about the model that has the rule, not its whole unit.
    bearer_wounds_at_most: Annotated[int | None, Reads.MODELS] = None
    bearer_wounded: Annotated[bool, Reads.MODELS] = False
    starting_strength_at_least: Annotated[int, Reads.OTHER] = 0
    # Terms over the names of its living models.
    has_model: Annotated[Terms, Names.MODEL, Reads.MODELS] = ()
    # Some model embarked in it matches these.
    carrying: Annotated[Terms, Reads.OTHER] = ()
    # Living models in the unit that it lands on.
    models_at_least: Annotated[int, Reads.MODELS] = 0
    army: Annotated[Terms, Reads.ARMY] = ()
    # For each entry, some living unit of the army matches it.
    army_has: Annotated[tuple[Terms, ...], Reads.ANY_UNIT] = ()
    at_least: Annotated[dict[str, int], Names.COUNTER, Reads.ARMY] = {}
    # The other army's states and counters.
    enemy_army: Annotated[Terms, Reads.ENEMY_ARMY] = ()
    enemy_at_least: Annotated[dict[str, int], Names.COUNTER, Reads.ENEMY_ARMY] = {}
    turn: Annotated[Turn, Reads.OTHER] = "either"
    phase: Annotated[tuple[Phase, ...], Reads.OTHER] = ()
    rounds: Annotated[tuple[int, ...], Reads.ROUND] = ()
    size: Annotated[tuple[BattleSize, ...], Reads.OTHER] = ()
    # The clause's own roll: how its Leadership test went, or the least and the most total.
    roll: Annotated[Literal["passed", "failed"] | tuple[int, int] | None, Reads.OTHER] = None

    # Only an attack can answer these.
    attack: Annotated[Attack | None, Reads.OTHER] = None
    # The other unit in the attack.
    enemy: Annotated[Terms, Reads.ENEMY] = ()
    # The least and most T of each of its models, or that its T is higher than this unit's.
    enemy_toughness: Annotated[tuple[int, int] | Literal["higher"] | None, Reads.OTHER] = None
    # The other unit is one of those that this very use picked.
    picked_enemy: Annotated[bool, Reads.OTHER] = False
    # The other unit is, or is not, within so many inches.
    enemy_within: Annotated[int, Reads.DISTANCE] = 0
    enemy_beyond: Annotated[int, Reads.DISTANCE] = 0
    # The other unit is the closest one that this unit could have attacked.
    closest: Annotated[bool, Reads.DISTANCE] = False
    # Fields of a scenario's situation, such as "half_range" or "not snap".
    situation: Annotated[Terms, Names.SITUATION, Reads.SITUATION] = ()

    def allows_roll(self, rolled: Rolled | None) -> bool:
        if isinstance(self.roll, tuple):
            return isinstance(rolled, int) and self.roll[0] <= rolled <= self.roll[1]
        return self.roll in (None, rolled)

    @property
    def needs_attack(self) -> bool:
        asked = self.enemy or self.enemy_toughness or self.picked_enemy or self.situation
        return bool(asked) or self.measures_attack

    @property
    def measures_attack(self) -> bool:
        return bool(self.enemy_within or self.enemy_beyond or self.closest)
