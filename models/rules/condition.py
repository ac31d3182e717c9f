"""When a rule holds: what it asks about the battle, the units and where they stand."""

from typing import Literal

from models.base import Value
from models.rules.terms import Terms

Attack = Literal["ranged", "melee"]
Phase = Literal["command", "movement", "shooting", "charge", "fight"]
Turn = Literal["own", "opponent", "either"]
BattleSize = Literal["Incursion", "Strike Force", "Onslaught", "Combat Patrol", "Boarding Actions"]
# A number, ENGAGEMENT_RANGE, or the name of a value such as "Contagion Range".
Inches = int | str
ENGAGEMENT_RANGE = "engagement range"
# Terms that only `of` knows: the other army's units, and any unit but the one measured from.
ENEMY, OTHER = "enemy", "other"


class Distance(Value, frozen=True, kw_only=True):
    """Where a unit must stand: measured to the rule's unit, or to any unit that matches `of`."""

    within: Inches = 0
    # It is not within this.
    beyond: Inches = 0
    # Terms over the units of the rule's army, or with ENEMY those of the other.
    of: Terms = ()
    wholly: bool = False
    # It can be seen by the unit that it is measured to.
    visible: bool = False

    @property
    def measures(self) -> bool:
        return bool(self.within or self.beyond or self.visible)


class Condition(Distance, frozen=True, kw_only=True):
    """All of these must hold. Turns, armies and counters are those of the rule's owner.

    Its distance is that of the unit that the effect or outcome lands on.
    """

    # The unit that the effect or outcome lands on.
    unit: Terms = ()
    # The unit that has the rule, or that it was used on.
    bearer: Terms = ()
    # These two ask about the model that has the rule, not its whole unit.
    bearer_wounds_at_most: int | None = None
    bearer_wounded: bool = False
    starting_strength_at_least: int = 0
    # Terms over the names of its living models.
    has_model: Terms = ()
    # Some model embarked in it matches these; none matches these.
    carrying: Terms = ()
    not_carrying: Terms = ()
    # Living models in the unit that it lands on.
    models_at_least: int = 0
    army: Terms = ()
    # For each entry, some living unit of the army matches it.
    army_has: tuple[Terms, ...] = ()
    at_least: dict[str, int] = {}
    # The other army's states and counters.
    enemy_army: Terms = ()
    enemy_at_least: dict[str, int] = {}
    turn: Turn = "either"
    phase: tuple[Phase, ...] = ()
    rounds: tuple[int, ...] = ()
    size: tuple[BattleSize, ...] = ()

    # Only an attack can answer these.
    attack: Attack | None = None
    # The other unit in the attack.
    enemy: Terms = ()
    # The other unit is one of those that this very use picked.
    picked_enemy: bool = False
    # The other unit is, or is not, within so many inches.
    enemy_within: int = 0
    enemy_beyond: int = 0
    # The other unit is the closest one that this unit could have attacked.
    closest: bool = False
    # Fields of a scenario's situation, such as "half_range" or "not snap".
    situation: Terms = ()

    @property
    def needs_attack(self) -> bool:
        return bool(self.enemy or self.picked_enemy or self.situation) or self.measures_attack

    @property
    def measures_attack(self) -> bool:
        return bool(self.enemy_within or self.enemy_beyond or self.closest)
