"""One unit's attack on one unit, complete in itself."""

from typing import Literal

from msgspec.structs import replace

from models.attack.modifiers import Modifiers
from models.base import Value
from models.dice import DiceText

Edition = Literal[10, 11]
# The default comes first.
EDITIONS: tuple[Edition, ...] = (11, 10)


class Situation(Value, frozen=True, kw_only=True):
    """Facts from the table. On a row, a field left as None takes the scenario's value."""

    half_range: bool | None = None
    charged: bool | None = None
    stationary: bool | None = None
    cover: bool | None = None
    snap: bool | None = None
    indirect: bool | None = None
    spotter: bool | None = None
    # The attacker is engaged with the target and shoots it (close-quarters shooting).
    engaged: bool | None = None
    # The attacker shoots out of an engagement at some other unit.
    engaged_elsewhere: bool | None = None
    # The target is a Monster or Vehicle engaged with some other unit.
    target_engaged: bool | None = None
    plunging: bool | None = None


class WeaponChoices(Value, frozen=True, kw_only=True):
    """The attacker's choices for one row. A field left as None takes the scenario's value."""

    lethal_hits: bool | None = None
    precision: bool | None = None
    precision_model: int | None = None
    fish_hits: bool | None = None
    fish_wounds: bool | None = None
    criticals_first: bool | None = None


class WeaponRow(Value, frozen=True, kw_only=True):
    """`count` weapons alike."""

    name: str = "Weapon"
    count: int = 1
    range: int | Literal["melee"]
    A: DiceText
    skill: int | None
    S: int
    AP: int
    D: DiceText
    abilities: tuple[str, ...] = ()
    modifiers: tuple[Modifiers, ...] = ()
    situation: Situation = Situation()
    choices: WeaponChoices = WeaponChoices()


class ModelRow(Value, frozen=True, kw_only=True):
    """`count` models alike; one of them has lost `wounds_lost` wounds."""

    name: str = "Model"
    count: int = 1
    T: int
    Sv: int
    W: int
    InSv: int | None = None
    InSv_melee: int | None = None
    InSv_ranged: int | None = None
    FNP: int | None = None
    character: bool = False
    wounds_lost: int = 0
    # An attacking model that carries a Hazardous weapon. With no row marked, any model may.
    hazardous: bool = False
    modifiers: tuple[Modifiers, ...] = ()
    situation: Situation = Situation()


class Combatant(Value, frozen=True, kw_only=True):
    """A unit as an attack meets it."""

    name: str = ""
    keywords: tuple[str, ...] = ()
    models: tuple[ModelRow, ...] = ()

    @property
    def all_keywords(self) -> tuple[str, ...]:
        """A unit has the keywords of all its models, so one character makes it a Character."""
        led = any(row.character and row.count for row in self.models)
        return (*self.keywords, "Character") if led else self.keywords


class MortalOutcome(Value, frozen=True, kw_only=True):
    """On a roll of `on` or more, up to the next outcome's, each side suffers these."""

    on: int
    target: DiceText = 0
    attacker: DiceText = 0


class MortalWounds(Value, frozen=True, kw_only=True):
    """Mortal wounds that spill, from an ability or stratagem: `dice` D6, each read off a table."""

    name: str = "Mortal wounds"
    dice: int = 1
    outcomes: tuple[MortalOutcome, ...]
    # So many of the dice add 1 to their result.
    boosted: int = 0
    # So many of the other dice may be rolled again if they do the target no harm.
    rerolls: int = 0
    most: int | None = None
    psychic: bool = False
    after_attacks: bool = False


class Choices(Value, frozen=True, kw_only=True):
    lethal_hits: bool = True
    precision: bool = False
    # The row of `target.models` that Precision picks while it lives, before those listed first.
    precision_model: int | None = None
    # Use a re-roll of failures on every die that is not critical.
    fish_hits: bool = False
    fish_wounds: bool = False
    # Resolve attacks that a critical gave better AP or Damage before the rest of their pool.
    criticals_first: bool = False


class Rulings(Value, frozen=True, kw_only=True):
    """Readings of rules that have no official answer."""

    reduce_devastating: bool = False
    snap_criticals: bool = False
    one_viewpoint: bool = False


class Scenario(Value, frozen=True, kw_only=True):
    name: str = ""
    edition: Edition
    weapons: tuple[WeaponRow, ...] = ()
    mortal_wounds: tuple[MortalWounds, ...] = ()
    target: Combatant
    # Its keywords decide close-quarters shooting; its models take the Hazardous wounds.
    attacker: Combatant = Combatant()
    situation: Situation = Situation()
    modifiers: tuple[Modifiers, ...] = ()
    choices: Choices = Choices()
    rulings: Rulings = Rulings()
    # Rules in play that could change this attack but that no modifier stands for.
    not_counted: tuple[str, ...] = ()
    # Weapons that the table rules out, such as by their range, each with the reason.
    left_out: tuple[str, ...] = ()
    # No distance was given, so the result says how near its guns need the target to be.
    unmeasured: bool = False


class WeaponOption(Value, frozen=True):
    label: str
    weapons: tuple[WeaponRow, ...]


class WeaponChoice(Value, frozen=True):
    """Some models use exactly one of `options`: a profile, a melee weapon, pistols or guns."""

    label: str
    options: tuple[WeaponOption, ...]


class Proposal(Value, frozen=True):
    """An attack before the players' choices: `scenario` gains one option of each choice."""

    scenario: Scenario
    weapons: tuple[WeaponChoice, ...] = ()

    def unnamed(self, **changes: object) -> "Proposal":
        """Without its units' names, so that units alike share one calculation."""
        was = self.scenario
        attacker, target = replace(was.attacker, name=""), replace(was.target, name="")
        return replace(self, scenario=replace(was, attacker=attacker, target=target, **changes))
