"""What a rule does once, at the moment when it is used."""

from typing import Annotated, ClassVar, Literal

from msgspec import field

from models.attack.scenario import MortalOutcome
from models.base import Value
from models.dice import DiceText
from models.rules.bearing import Changes, Declared
from models.rules.condition import Condition
from models.rules.effect import Scope, Until
from models.rules.names import Names
from models.rules.terms import Terms

Location = Literal["battlefield", "reserves", "embarked"]
Split = Literal["specialists together", "specialists shared"]
# In place of a number or dice: something that the players count on the table.
COUNTED = "counted"


class MortalTable(Value, frozen=True, kw_only=True):
    """D6s, each read off `outcomes`."""

    # A word is that number of the rule's own unit; "enemy models" counts the unit that suffers.
    dice: (
        int | Literal["toughness", "models", "wounds lost", "passengers", "enemy models", "counted"]
    ) = 1
    outcomes: tuple[MortalOutcome, ...]
    # With a die for each passenger, those for models that match add 1.
    boosted: Terms = ()
    # The name of wargear: each copy in the rule's unit re-rolls one die.
    reroll_per: str = ""
    most: int | None = None
    psychic: bool = False


class ForcedTest(Value, frozen=True, kw_only=True):
    modifier: int = 0
    # It is the unit's roll for this Command phase's Battle-shock step, not one more.
    replaces_step: bool = False
    # Only this many of the failures set off rules that answer a failed test with a gain.
    paid_failures: int | None = None
    # The unit has these for the rules that answer this one test.
    states: Annotated[tuple[str, ...], Names.NEW_STATE] = ()


class ObjectiveChange(Value, frozen=True, kw_only=True):
    which: Literal["chosen", "held"] = "chosen"
    # Where the army has units placed at it, one that matches must have some OC.
    held_by: Terms = ()
    secure: bool | None = None
    # It can secure one that its army does not hold, or that its unit is not at.
    seize: bool = False
    mark: Annotated[str, Names.NEW_MARK] = ""
    # With no `until`, a mark lasts while the rule's owner holds the objective.
    until: Until | None = None


class NewUnit(Value, frozen=True, kw_only=True):
    datasheet: str
    # "models" is one for each living model of the rule's own unit.
    models: DiceText
    to: Location = "reserves"


class NewModels(Value, frozen=True, kw_only=True):
    """`each` models join the unit for every one that the player counts."""

    name: Annotated[str, Names.NEW_MODEL]
    profile: Annotated[str, Names.STAT_LINE] = ""
    weapons: Annotated[tuple[str, ...], Names.WEAPON] = ()
    each: int = 1


class Outcome(Declared, frozen=True, kw_only=True):
    """Where an amount is dice, the player enters what came of them."""

    undeclared: ClassVar = Changes.OTHER

    to: Scope = "unit"
    condition: Condition = field(default=Condition(), name="if")
    # Wait until the rule's duration ends, and check the condition then.
    at_end: bool = False

    # Counters of the rule's owner. CP gained counts toward the cap unless it is a refund.
    gain: Annotated[dict[str, DiceText], Names.NEW_COUNTER, Changes.ARMY_NAMES] = {}
    refund: bool = False
    # The value of the dice that it gains for a pool, where they are not rolled.
    gain_value: int = 0
    enemy_gain: Annotated[dict[str, int], Names.COUNTER] = {}
    reset: Annotated[tuple[str, ...], Names.COUNTER, Changes.ARMY_NAMES] = ()
    score: int = 0
    set_army: Annotated[tuple[str, ...], Names.NEW_STATE, Changes.ARMY_NAMES] = ()
    clear_army: Annotated[tuple[str, ...], Names.TERM, Changes.ARMY_NAMES] = ()
    objective: ObjectiveChange | None = None
    add_unit: NewUnit | None = None

    mortal_wounds: Annotated[MortalTable | None, Changes.HARM] = None
    # Whole models, Characters last, whatever their wounds.
    destroy_models: DiceText = 0
    # Only models of this name are destroyed, return, or are equipped.
    model_name: Annotated[str, Names.MODEL] = ""
    spare_characters: bool = False
    # One model regains this many wounds.
    heal: DiceText = 0
    # Wound by wound to any models; when none is hurt, a destroyed one returns with 1.
    heal_unit: DiceText = 0
    # Destroyed models, Characters apart, return with `return_wounds`, or else all their wounds.
    return_models: DiceText = 0
    return_wounds: int | None = None
    # A destroyed Character returns with this many wounds: to its unit in 11th, unless `alone`.
    revive: DiceText = 0
    alone: bool = False
    add_models: NewModels | None = None
    # A unit like this one, at its starting strength, joins the army in reserves. `give` is for it.
    add_copy: bool = False
    # Half of its models become a unit of their own.
    split: Split | None = None
    # The models that have the rule gain this weapon of their datasheet.
    equip: Annotated[str, Names.WEAPON] = ""
    # States that the unit has for as long as the clause lasts, and states to take off it.
    give: Annotated[tuple[str, ...], Names.NEW_STATE, Changes.NAMES] = ()
    clear: Annotated[tuple[str, ...], Names.TERM, Changes.NAMES] = ()
    battle_shock: ForcedTest | None = None
    pass_battle_shock: bool = False
    # It takes back a test just failed, with what the enemy gained from it.
    reverse_battle_shock: bool = False
    move_to: Location | None = None
    # The first unit chosen joins the second as its leader.
    attach: bool = False
