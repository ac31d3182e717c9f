"""What a player can do to a battle. Dice rolled in the app arrive here already rolled."""

from typing import Literal

from models.army import Muster
from models.attack.scenario import Rulings
from models.base import Value
from models.battle.battle import ClauseRef, InRange, Lasting, Note, Objective, Occasion, Use
from models.rules.condition import Attack, Rolled
from models.rules.effect import Effect, Until
from models.rules.outcome import Location
from models.rules.rule import Rule

Disembark = Literal["tactical", "rapid", "assault", "shock", "combat"]


class Action(Value, frozen=True):
    pass


class Together(Action, frozen=True):
    """Several actions as one step, which one undo takes back."""

    actions: tuple[Action, ...]


class SetFirstTurn(Action, frozen=True):
    side: int


class BeginBattle(Action, frozen=True):
    """Ends deployment and starts the first Command phase."""


class GoTo(Action, frozen=True):
    """Going forward pays the automatic gains of every phase on the way."""

    moment: int


class EndBattle(Action, frozen=True):
    pass


class SetCounter(Action, frozen=True):
    side: int
    name: str
    value: int


class OverwriteValue(Action, frozen=True):
    """None gives a value such as Contagion Range back to its rules."""

    side: int
    name: str
    value: int | None


class SetState(Action, frozen=True):
    unit: str
    state: str
    on: bool


class SetArmyState(Action, frozen=True):
    side: int
    state: str
    on: bool


class Engage(Action, frozen=True):
    """Two units are engaged with each other, or no longer. With `charge`, `unit` charged."""

    unit: str
    enemy: str
    on: bool = True
    charge: bool = False


class SetDistance(Action, frozen=True):
    """The distance between two units for the rest of the phase; None forgets it.

    It replaces the numbers of models in range that were given for the two.
    """

    unit: str
    other: str
    inches: float | None


class SetInRange(Action, frozen=True):
    """Replaces what was said of that weapon against that target."""

    count: InRange


class Relocate(Action, frozen=True):
    unit: str
    location: Location
    transport: str = ""
    # How it disembarks; with none, as its Transport's move implies.
    mode: Disembark | None = None


class RenameUnit(Action, frozen=True):
    unit: str
    name: str


class ReorderUnit(Action, frozen=True):
    """It takes the place of another unit in its army's list."""

    unit: str
    place_of: str


class MoveModel(Action, frozen=True):
    """A model, by its index, changes to the other half of a unit that was split."""

    unit: str
    model: int


class Credit(Value, frozen=True):
    """The unit that did the damage, and with what kind of attack, if it was one."""

    unit: str
    attack: Attack | None = None


class Casualties(Action, frozen=True):
    """Models dead, wounds lost, or wounds left on the next model in line, by the rules' order."""

    unit: str
    amount: int
    kind: Literal["dead", "lost", "left"]
    credit: Credit | None = None


class ChooseCasualty(Action, frozen=True):
    """The unit's next casualties begin with this model, by its index."""

    unit: str
    model: int


class SetWounds(Action, frozen=True):
    unit: str
    model: int
    wounds: int
    credit: Credit | None = None


class Heal(Action, frozen=True):
    unit: str
    wounds: int


class ReturnModels(Action, frozen=True):
    unit: str
    count: int


class SpendWeapon(Action, frozen=True):
    """Marks one of a unit's One Shot weapons as fired, or as not fired after all."""

    unit: str
    weapon: str
    spent: bool = True


class BattleShockResult(Action, frozen=True):
    unit: str
    passed: bool


class SetDice(Action, frozen=True):
    """The dice pool as rolled, or after `rerolled` of its dice were rolled again or one added."""

    ref: ClauseRef
    dice: tuple[int, ...]
    rerolled: int = 0
    added: bool = False


class SetPool(Action, frozen=True):
    """The values of the dice that an army keeps. Its counter grows if they are more than it had."""

    side: int
    name: str
    dice: tuple[int, ...]


class UseRule(Action, frozen=True):
    ref: ClauseRef
    targets: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    at_random: bool = False
    objective: str = ""
    # What came of its dice, by the ids of the questions that it asks.
    answers: dict[str, int] = {}
    # The CP actually paid, where that is not the printed cost.
    cp: int | None = None
    # The triggered use that this answers.
    waiting: Use | None = None
    # What its clause's roll came to; with none, the least that serves its player.
    roll: Rolled | None = None
    # The die to take from the army's pool; with none, the best to use or the worst to discard.
    die: int = 0


class SkipRule(Action, frozen=True):
    ref: ClauseRef
    waiting: Use | None = None


class EndLasting(Action, frozen=True):
    lasting: Lasting


class HideRule(Action, frozen=True):
    rule: str
    hidden: bool = True


class PinNote(Action, frozen=True):
    note: Note
    pinned: bool = True


class SetObjectives(Action, frozen=True):
    """Keeps these objectives as chips; none stops keeping them."""

    names: tuple[str, ...]


class ChangeObjective(Action, frozen=True):
    objective: Objective


class PlaceAtObjective(Action, frozen=True):
    unit: str
    objective: str


class CorrectNumber(Action, frozen=True):
    """Changes the battle's copy of a datasheet: a stat line, or with `weapon` a weapon profile."""

    datasheet: str
    profile: str
    field: str
    value: int | str | None
    weapon: str = ""


class AddUnits(Action, frozen=True):
    """The muster's units join that side. Its army-wide rules do not."""

    side: int
    muster: Muster


class Attach(Action, frozen=True):
    leader: str
    bodyguard: str


class AddEffect(Action, frozen=True):
    """With a `rule`, the effect becomes part of it. With no `until`, it always applies."""

    unit: str
    effect: Effect
    until: Until | None
    rule: ClauseRef | None = None


class AdoptRules(Action, frozen=True):
    """The library's rules, by key, take the place of copies that the battle could not count."""

    rules: dict[str, Rule]


class AddCounter(Action, frozen=True):
    side: int
    name: str
    kept: bool = True


class SetRulings(Action, frozen=True):
    rulings: Rulings


class SetOddsOff(Action, frozen=True):
    off: bool


class SetOccasion(Action, frozen=True):
    occasion: Occasion


class SetClockLimit(Action, frozen=True):
    """With 0, the clocks count up."""

    minutes: int


class ScoreAction(Action, frozen=True):
    """An action that touches only the score."""


class BoardAction(Action, frozen=True):
    """An action on the board."""
