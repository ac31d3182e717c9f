"""What a rule does for as long as it is in force."""

from typing import Annotated, ClassVar, Literal

from msgspec import field
from msgspec.structs import replace

from models.attack.modifiers import Modifiers
from models.base import Value
from models.library.datasheet import Weapon
from models.rules.bearing import Changes, Declared, by_value, changes
from models.rules.condition import Condition
from models.rules.names import Names
from models.rules.terms import Terms

Characteristic = Literal["M", "T", "Sv", "InSv", "Ld", "OC", "A", "skill", "S", "AP", "D"]
Until = Literal[
    # The next casualties entered for or against its units, or the end of the phase.
    "attacks resolved",
    # The same, but it still holds for any more attacks that the unit which caused them makes.
    "attacker done",
    "end of phase",
    "end of turn",
    "end of round",
    "end of battle",
    "next command phase",
    "next movement phase",
    "next shooting phase",
    "end of next turn",
    "end of own next turn",
    "end of opponent's next turn",
]
ONE_ATTACK: tuple[Until, ...] = ("attacks resolved", "attacker done")
WITHIN_THE_PHASE: tuple[Until, ...] = (*ONE_ATTACK, "end of phase")
# "unit": the units that the rule was used on; else the unit that has it; else the whole army.
# "bearer": only the models that have the rule, or the Characters of the units that it was used on.
# "enemy": the enemy units that it was used on. "army" and "enemies": every unit of that side.
# "partner": the second friendly unit picked. "passengers": those embarked in the rule's unit.
# "transport": the one in which the rule's unit is embarked.
Scope = Literal["unit", "bearer", "army", "enemy", "enemies", "partner", "passengers", "transport"]
Roll = Literal["advance", "charge", "battle-shock"]
Penalty = Literal[
    "move",
    "advance",
    "charge",
    "leadership",
    "objective_control",
    "battle_shock",
    "toughness",
    "save",
]

_OF_CHARACTERISTIC = by_value(
    dict.fromkeys(("A", "skill", "S", "AP", "D"), Changes.ATTACKING)
    | dict.fromkeys(("T", "Sv", "InSv"), Changes.DEFENDING)
)
_OF_ROLL = by_value({"charge": Changes.CHARGE})
_OF_PENALTY = by_value(
    {"charge": Changes.CHARGE, "toughness": Changes.DEFENDING, "save": Changes.DEFENDING}
)
_OF_ROLE = by_value(
    {"attacking": Changes.ATTACKING, "defending": Changes.DEFENDING, "both": Changes.ATTACKS}
)


class Tally(Value, frozen=True, kw_only=True):
    """Multiplies a change by how many whole times `every` goes into a count."""

    # One of the army's counters; else the unit's living models; else those aboard it that match.
    of: Annotated[str, Names.COUNTER] = ""
    models: bool = False
    passengers: Terms = ()
    every: int = 1
    # The most times.
    most: int | None = None


class Discount(Value, frozen=True, kw_only=True):
    """Off the price of a stratagem that targets the unit: one of these, or with none, any."""

    stratagems: Annotated[tuple[str, ...], Names.STRATAGEM] = ()
    cp: int = 1
    # That use neither needs nor spends the stratagem's once a phase.
    again: bool = False
    # With `again`: it does spend it, so no other unit may follow.
    spends: bool = False


class Effect(Declared, frozen=True, kw_only=True):
    """Positive numbers improve the thing for the unit that it lands on."""

    undeclared: ClassVar = Changes.ATTACKS

    to: Annotated[Scope, Changes.NOTHING] = "unit"
    # Terms over a model's name and its own keywords, printed or granted.
    models: Annotated[Terms, Names.MODEL_TERM, Changes.NOTHING] = ()
    # By name, or by the title of one profile: "Chain-cleaver – sweep".
    weapon: Annotated[str | tuple[str, ...], Names.WEAPON, Changes.NOTHING] = ()
    # Terms over the weapon's name and abilities, such as "Anti" or "not Extra Attacks".
    weapon_with: Annotated[Terms, Names.WEAPON_TERM, Changes.NOTHING] = ()
    # Only for a model that carries this many such weapons.
    weapons_at_least: Annotated[int, Changes.NOTHING] = 0
    # The model that was next to lose wounds when the rule was used, or one weapon of each model.
    only_one: Annotated[Literal["model", "weapon"] | None, Changes.NOTHING] = None
    condition: Annotated[Condition, Changes.NOTHING] = field(default=Condition(), name="if")
    # Where it ends before the rest of its clause.
    until: Annotated[Until | None, Changes.NOTHING] = None

    # On the attacks that it makes, and on those that are made against it.
    attacking: Annotated[Modifiers | None, Changes.ATTACKING] = None
    defending: Annotated[Modifiers | None, Changes.DEFENDING] = None

    # Added to the Range of its ranged weapons.
    range: Annotated[int, Changes.ATTACKING] = 0
    # Given once, at muster, to the models that have the rule: one for each copy of its wargear.
    gains_weapon: Annotated[Weapon | None, Changes.OTHER] = None
    # Core abilities by their full names, such as 'Scouts 6"'.
    core_abilities: Annotated[tuple[str, ...], Names.CORE_ABILITY, Changes.ATTACKS] = ()

    move: Annotated[int, Changes.OTHER] = 0
    # Added to the distance from which it can be seen while hidden.
    detection_range: Annotated[int, Changes.OTHER] = 0
    leadership: Annotated[int, Changes.OTHER] = 0
    # Given once, at muster, as `gains_weapon` is.
    wounds: Annotated[int, Changes.OTHER] = 0
    objective_control: Annotated[int, Changes.OTHER] = 0
    # Most rules that worsen it stop at 1.
    least_objective_control: Annotated[int, Changes.NOTHING] = 1
    halve_objective_control: Annotated[bool, Changes.OTHER] = False
    # In place of the printed value, before any modifier. An InSv of 7 is none.
    set: Annotated[dict[Characteristic, int], _OF_CHARACTERISTIC] = {}
    battle_shock: Annotated[int, Changes.OTHER] = 0
    # To the Leadership tests of clauses' rolls; a battle-shock test has `battle_shock`.
    leadership_test: Annotated[int, Changes.OTHER] = 0
    battle_shock_dice: Annotated[int | None, Changes.OTHER] = None
    advance: Annotated[int, Changes.OTHER] = 0
    # It makes no advance roll, and adds this instead.
    fixed_advance: Annotated[int, Changes.OTHER] = 0
    charge: Annotated[int, Changes.CHARGE] = 0
    reroll: Annotated[tuple[Roll | Literal["leadership"], ...], _OF_ROLL] = ()
    # The die that its use took from the army's pool stands in for one die of these rolls.
    substitute: Annotated[tuple[Roll, ...], _OF_ROLL] = ()
    # Added to the `roll` of its clauses of these names, or else to each die for mortal wounds.
    rolls: Annotated[dict[str, int], Names.USED, Changes.OTHER] = {}
    # It re-rolls the Leadership test of clauses of these names.
    reroll_for: Annotated[tuple[str, ...], Names.USED, Changes.OTHER] = ()
    # Beyond the limit of a clause, or of an option under `once_each`. "A/B" is shared by both.
    extra_uses: Annotated[dict[Annotated[str, Names.TERM], int], Names.USED, Changes.OTHER] = {}
    # How many levels of psychic abilities the models with the rule may use in a battle round.
    psyker_level: Annotated[int, Changes.OTHER] = 0
    # Its penalty to Move, advance or charge does not add to others: the worst one stands.
    lone_penalty: Annotated[bool, Changes.OTHER] = False
    ignore_penalties: Annotated[tuple[Penalty, ...], _OF_PENALTY] = ()

    # Given to the bearer, a state holds for the unit only while all its models have it.
    states: Annotated[tuple[str, ...], Names.NEW_STATE, Changes.NAMES] = ()
    keywords: Annotated[tuple[str, ...], Names.NEW_KEYWORD, Changes.NAMES | Changes.DEFENDING] = ()
    # States and keywords that it loses, whatever gave them.
    removes: Annotated[tuple[str, ...], Names.TERM, Changes.NAMES | Changes.DEFENDING] = ()
    # So many passengers may each fire one gun, as if it were the Transport's.
    firing_deck: Annotated[int, Changes.ATTACKING] = 0
    # No attack may target it; with `if.enemy`, none by those units.
    untargetable: Annotated[bool, Changes.OTHER] = False
    # It can be shot only from within so many inches.
    targeted_within: Annotated[int, Changes.OTHER] = 0
    discount: Annotated[Discount | None, Changes.OTHER] = None
    # Stratagems, by name, that cannot target it.
    bars: Annotated[tuple[str, ...], Names.STRATAGEM, Changes.OTHER] = ()
    # Models of this name cannot return to the unit; those that rules added can instead.
    never_return: Annotated[str, Names.MODEL, Changes.OTHER] = ""
    # What the partner gives a unit that it leads reaches this one, though they stay apart.
    led_by_partner: Annotated[bool, Changes.ATTACKS] = False
    # Added to a value such as Contagion Range.
    values: Annotated[dict[str, int], Names.VALUE, Changes.NAMES] = {}
    # For the army's dice pool.
    extra_dice: Annotated[int, Changes.OTHER] = 0
    reroll_dice: Annotated[int, Changes.OTHER] = 0
    # Multiplies `values`, `extra_dice`, `objective_control`, and its `attacks` and `strength`.
    per: Annotated[Tally | None, Changes.NOTHING] = None

    # What the players must see to on the table; shown on the unit's card while it lasts.
    note: Annotated[str, Changes.NOTHING] = ""
    # It could change an attack by or against the unit in a way that no modifier expresses.
    not_counted: Annotated[Literal["attacking", "defending", "both"] | None, _OF_ROLE] = None

    @property
    def is_for_some_models(self) -> bool:
        return self.to == "bearer" or bool(self.models) or self.only_one == "model"

    @property
    def is_note(self) -> bool:
        """True when it changes no number or state."""
        return not changes(replace(self, not_counted=None) if self.not_counted else self)
