"""What a rule does for as long as it is in force."""

from typing import Literal

from msgspec import field

from models.attack.modifiers import Modifiers
from models.base import Value
from models.rules.condition import Condition
from models.rules.terms import Terms

Characteristic = Literal["M", "T", "Sv", "InSv", "Ld", "OC", "A", "S", "AP", "D"]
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
    "end of own next turn",
    "end of opponent's next turn",
]
ONE_ATTACK: tuple[Until, ...] = ("attacks resolved", "attacker done")
WITHIN_THE_PHASE: tuple[Until, ...] = (*ONE_ATTACK, "end of phase")
# "unit": the units that the rule was used on; else the unit that has it; else the whole army.
# "bearer": only the models that have the rule, or the Characters of the units that it was used on.
# "enemy": the enemy units that it was used on. "army" and "enemies": every unit of that side.
# "partner": the second friendly unit picked. "passengers": those embarked in the rule's unit.
Scope = Literal["unit", "bearer", "army", "enemy", "enemies", "partner", "passengers"]


class Tally(Value, frozen=True, kw_only=True):
    """Multiplies a change by how many whole times `every` goes into a count."""

    # One of the army's counters, or else the models embarked in the rule's unit that match.
    of: str = ""
    passengers: Terms = ()
    every: int = 1


class Discount(Value, frozen=True, kw_only=True):
    """Off the price of a stratagem that targets the unit: one of these, or with none, any."""

    stratagems: tuple[str, ...] = ()
    cp: int = 1
    # That use neither needs nor spends the stratagem's once a phase.
    again: bool = False
    # With `again`: it does spend it, so no other unit may follow.
    spends: bool = False


class Effect(Value, frozen=True, kw_only=True):
    """Positive numbers improve the thing for the unit that it lands on."""

    to: Scope = "unit"
    # Narrows it to the models with these keywords, or to these weapons.
    models: Terms = ()
    weapon: str | tuple[str, ...] = ()
    # Terms over the weapon's name and printed abilities, such as "Anti" or "not Extra Attacks".
    weapon_with: Terms = ()
    # Only for a model that carries this many such weapons.
    weapons_at_least: int = 0
    condition: Condition = field(default=Condition(), name="if")
    # Where it ends before the rest of its clause.
    until: Until | None = None

    # On the attacks that it makes, and on those that are made against it.
    attacking: Modifiers | None = None
    defending: Modifiers | None = None

    move: int = 0
    leadership: int = 0
    # Given once, at muster, to the models that have the rule.
    wounds: int = 0
    objective_control: int = 0
    # Most rules that worsen it stop at 1.
    least_objective_control: int = 1
    halve_objective_control: bool = False
    # In place of the printed value, before any modifier. An InSv of 7 is none.
    set: dict[Characteristic, int] = {}
    battle_shock: int = 0
    battle_shock_dice: int | None = None
    advance: int = 0
    charge: int = 0
    reroll: tuple[Literal["advance", "charge", "battle-shock"], ...] = ()
    # Its penalty to Move, advance or charge does not add to others: the worst one stands.
    lone_penalty: bool = False
    ignore_penalties: tuple[Literal["move", "advance", "charge"], ...] = ()

    # Given to the bearer, a state holds for the unit only while all its models have it.
    states: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    # States and keywords that it loses, whatever gave them.
    removes: tuple[str, ...] = ()
    # So many passengers may each fire one gun, as if it were the Transport's.
    firing_deck: int = 0
    # No attack may target it; with `if.enemy`, none by those units.
    untargetable: bool = False
    # It can be shot only from within so many inches.
    targeted_within: int = 0
    discount: Discount | None = None
    # Stratagems, by name, that cannot target it.
    bars: tuple[str, ...] = ()
    # Models of this name cannot return to the unit; those that rules added can instead.
    never_return: str = ""
    # What the partner gives a unit that it leads reaches this one, though they stay apart.
    led_by_partner: bool = False
    # Added to a value such as Contagion Range.
    values: dict[str, int] = {}
    # For the army's dice pool.
    extra_dice: int = 0
    reroll_dice: int = 0
    # Applies to `values`, `extra_dice` and `attacking.attacks`.
    per: Tally | None = None

    # What the players must see to on the table; shown on the unit's card while it lasts.
    note: str = ""
    # It could change an attack by or against the unit in a way that no modifier expresses.
    not_counted: Literal["attacking", "defending", "both"] | None = None

    @property
    def is_note(self) -> bool:
        """True when it changes no number or state."""
        return self == Effect(
            to=self.to,
            models=self.models,
            weapon=self.weapon,
            weapon_with=self.weapon_with,
            condition=self.condition,
            until=self.until,
            note=self.note,
            not_counted=self.not_counted,
        )
