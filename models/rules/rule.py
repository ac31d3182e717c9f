"""A rule as data: when it comes up, what it costs, and what it does."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import field

from models.attack.scenario import Edition
from models.base import Value
from models.dice import DiceText
from models.library.keys import Mode, Source, make_key
from models.phrases import capitalised
from models.rules.condition import Attack, Condition, Distance, Phase, Turn
from models.rules.effect import Effect, Until
from models.rules.mustering import Capacity, ListLimit
from models.rules.names import Counts, Names, NewStates
from models.rules.outcome import Outcome
from models.rules.terms import Terms

RuleKind = Literal[
    "core rule",
    "core ability",
    "army rule",
    "ability",
    "detachment rule",
    "enhancement",
    "stratagem",
    "secondary",
]
Status = Literal["effect", "reminder", "missing"]
Period = Literal["phase", "turn", "round", "battle"]
Point = Phase | Literal["any", "start of battle", "start of round", "end of turn"]
Event = Literal[
    "unit destroyed",
    "model destroyed",
    "battle-shock failed",
    "battle-shock passed",
    "state gained",
    "stratagem used",
]


class Timing(Value, frozen=True, kw_only=True):
    turn: Turn = "either"
    phase: Point = "any"
    step: Literal["start", "end"] | None = None


class Trigger(Value, frozen=True, kw_only=True):
    """An event that the rule answers.

    The event's unit becomes the rule's target, or its enemy; so does the unit that caused it.
    """

    event: Event
    # Whose unit it happens to. "self" is the unit, or the destroyed model, that has the rule.
    whose: Literal["own", "enemy", "self", "any"]
    # The unit or model that it happens to.
    unit: Terms = ()
    # Terms over the name of the model destroyed.
    model: Annotated[Terms, Names.MODEL] = ()
    state: Annotated[str, Names.TERM] = ""
    # The name of the rule that must have forced the failed test.
    forced_by: Annotated[str, Names.RULE] = ""
    # Who must be credited with it: any unit of the army, the unit with the rule, or its bearer.
    by: Literal["army", "unit", "bearer"] | None = None
    by_unit: Terms = ()
    attack: Attack | None = None
    # False where only attacks count: not losses that a rule's own outcome caused.
    from_rules: bool = True


class Pick(Distance, frozen=True, kw_only=True):
    """One way to choose a rule's units: up to `count` that match.

    A stratagem has no unit of its own, so its enemies and partner are measured to its target.
    """

    terms: Terms = field(default=(), name="is")
    count: int = 1
    # The player may pick none.
    optional: bool = False
    # False for a partner that a stratagem only selects, so that no limit on targets touches it.
    targeted: bool = True
    models_at_most: int | None = None
    # It has lost a model of no more Wounds than this.
    lost_model_of: int = 0
    # The Transport that it is in, or last left, if the player named one.
    transport: Terms = ()
    # It must be the unit that has the rule, wherever that is.
    own: bool = False
    # It must be embarked in the unit that has the rule.
    aboard: bool = False
    # The unit that has the rule must be embarked in it.
    carrier: bool = False
    # A partner that may be the target itself.
    itself: bool = False
    # It must be the unit credited with the event, if one was.
    culprit: bool = False
    condition: Condition = field(default=Condition(), name="if")


def required(picks: tuple[Pick, ...]) -> bool:
    return any(not pick.optional for pick in picks)


class Matching(Value, frozen=True, kw_only=True):
    """`of` dice that show the same number, `at_least` or higher."""

    of: int
    at_least: int = 1


class Option(Value, frozen=True, kw_only=True):
    name: str
    summary: str = ""
    # With a dice pool: any one of these buys it.
    needs: tuple[Matching, ...] = ()
    # It is paid for with a die of this value from the army's pool.
    die: int = 0
    # With this option, the clause's targets and enemies must fit these as well.
    target: Pick | None = None
    enemy: Pick | None = None
    cost: Counts = {}
    condition: Condition = field(default=Condition(), name="if")
    effects: tuple[Effect, ...] = field(default=(), name="effect")
    outcomes: tuple[Outcome, ...] = field(default=(), name="do")


class Choose(Value, frozen=True, kw_only=True):
    """How a clause's options are chosen."""

    # What the choice is called beside the army's counters; with none it is not shown there.
    label: str = ""
    count: int = 1
    # Roll this many D6, and buy options with them.
    dice: int = 0
    # This many options may be drawn at random instead, earlier choices included.
    random: int = 0
    only_random: bool = False
    # An option can be picked once in this period; true is once a battle.
    once_each: bool | Period = False
    # Borrow the options of the army's rule of this name.
    borrowed_from: Annotated[str, Names.OPTION_LIST] = field(default="", name="from")
    # The names of those that it may borrow; with none, all.
    only: Annotated[tuple[str, ...], Names.OPTION] = ()
    # It takes the place of an earlier choice from the same list, for the units that it covers.
    replaces: bool = False
    # An option that the whole army already has cannot be picked.
    not_active: bool = False


class DiceRoll(Value, frozen=True, kw_only=True):
    """A roll made in using a clause. Its effects and outcomes ask about it with `if.roll`."""

    # It is a Leadership test for the clause's own unit, or for the enemy that it picked.
    leadership: Literal["own", "enemy"] | None = None
    # Several are the player's choice.
    dice: tuple[DiceText, ...] = ("2D6",)


class Clause(Value, frozen=True, kw_only=True):
    """With no `when` or `on`, its effects stand; otherwise it is used, and they last `until`."""

    name: str = ""
    summary: str = ""
    when: Timing | tuple[Timing, ...] = ()
    on: Trigger | None = None
    condition: Condition = field(default=Condition(), name="if")
    # "automatic" needs no click; "due" stays at the top until dealt with; "quick" is also a button
    # on each unit that it can target.
    prompt: Literal["optional", "due", "automatic", "quick"] = "optional"
    # Its effects stand, and `when` is the time to offer its unit the army's clause of this name.
    offers: Annotated[str, Names.CLAUSE] = ""

    # Its model has it only once destroyed.
    while_destroyed: bool = False
    # Using it counts as using the army's clause of this name, and the other way round.
    instead_of: Annotated[str, Names.CLAUSE] = ""
    # Copies that different units have add up, as do repeated uses.
    stacks: bool = False

    # Several picks are alternatives: "up to two of these, or one other".
    target: Pick | tuple[Pick, ...] = ()
    # A second friendly unit, chosen after the target.
    partner: Pick | None = None
    enemy: Pick | tuple[Pick, ...] = ()
    # A stratagem that may target a battle-shocked unit.
    despite_battle_shock: bool = False
    cost: Counts = {}
    # Once in this period, for each unit that has the rule unless `shared`. A triggered clause has
    # no limit unless one is given; any other is once a phase.
    limit: Period | Literal["none"] | None = None
    # How many times it can be used within its limit.
    uses: int = 1
    shared: bool = False
    # What it takes of its unit's, or else its target's, psyker level for the battle round.
    psychic_level: int = 0
    # Beside each unit's own limit, once in this period for the whole army.
    army_limit: Period | None = None
    # The limit allows one use for each living unit of the army that matches.
    uses_per: Terms = ()
    # The limit allows one use for each copy of the rule's wargear that its unit has.
    per_wargear: bool = False
    # How often one unit can be its target.
    target_limit: Period | Literal["while it lasts"] | None = None

    roll: DiceRoll | None = None
    choose: Choose | None = None
    options: tuple[Option, ...] = field(default=(), name="option")
    until: Until = "end of phase"
    effects: tuple[Effect, ...] = field(default=(), name="effect")
    outcomes: tuple[Outcome, ...] = field(default=(), name="do")

    @property
    def timings(self) -> tuple[Timing, ...]:
        return self.when if isinstance(self.when, tuple) else (self.when,)

    @property
    def targets(self) -> tuple[Pick, ...]:
        return self.target if isinstance(self.target, tuple) else (self.target,)

    @property
    def enemies(self) -> tuple[Pick, ...]:
        return self.enemy if isinstance(self.enemy, tuple) else (self.enemy,)

    @property
    def stands(self) -> bool:
        return bool(self.offers) or not (self.timings or self.on)

    @property
    def parts(self) -> tuple["Clause | Option", ...]:
        """Itself and its options: all that can have effects and outcomes."""
        return (self, *self.options)

    @property
    def changes_something(self) -> bool:
        return bool(self.choose and self.choose.borrowed_from) or any(
            part.outcomes or not all(effect.is_note for effect in part.effects)
            for part in self.parts
        )


class Switch(Value, frozen=True, kw_only=True):
    """A fact of the table that the player sets with a click. A distance makes its own."""

    name: Annotated[str, Names.NEW_STATE]
    label: str = ""
    hint: str = ""
    on: Literal["own", "enemy", "army"] = "own"
    terms: Terms = field(default=(), name="for")
    clears: Until = "end of battle"
    # It is set so often that it has a button on every unit's row.
    quick: bool = False
    # States that a unit has while the switch is on, but not when a rule grants the switch's own.
    implies: NewStates = ()

    @property
    def title(self) -> str:
        return self.label or capitalised(self.name)


class RoundValue(Value, frozen=True, kw_only=True):
    """A number that follows the battle round; the last entry holds for later rounds."""

    name: Annotated[str, Names.NEW_VALUE]
    by_round: tuple[int, ...]
    most: int | None = None
    suffix: str = ""

    def at(self, battle_round: int) -> int:
        return self.by_round[min(battle_round, len(self.by_round)) - 1]


class Rule(Clause, frozen=True, kw_only=True):
    """Its first clause, any others under `also`, and the things that they keep track of."""

    edition: Edition
    mode: Mode = "standard"
    faction: str = ""
    # Its datasheet or detachment.
    owner: str = ""
    kind: RuleKind
    # Its number in the core rules, such as "15.02".
    number: str = ""
    cp: int | None = None
    points: int | None = None
    # Who can take an enhancement; which of the army's units an army-wide effect reaches.
    applies_to: Terms = ()
    # An ability that only models carrying this wargear have.
    wargear: Annotated[str, Names.WARGEAR] = ""
    # The name of an ability that its bearer loses.
    replaces: Annotated[str, Names.ABILITY] = ""
    # Datasheets that an enhancement lets its bearer lead.
    leads: Annotated[tuple[str, ...], Names.DATASHEET] = ()
    # Its bearer may join a unit that already has a Leader.
    second_leader: bool = False
    muster: tuple[ListLimit, ...] = ()
    carries: tuple[Capacity, ...] = ()
    # The places that a model takes, by terms: beside `carries`, a passenger's; else one of its own.
    takes: Annotated[dict[Annotated[str, Names.TERM], float], Names.MODEL_TERM] = {}
    # An enhancement that does not count toward the army's limit, and that several units may take.
    outside_limit: bool = False
    # Known by name alone: no pack says what it does.
    missing: bool = False
    # The date of an imported wording whose facts differ from those that its pack follows.
    reworded: str = ""
    # It was missing, and its effects are the player's own.
    taught: bool = False
    # The date on which it left the game.
    withdrawn: str = ""
    source: Source = Source()

    also: tuple[Clause, ...] = ()
    counters: Annotated[tuple[str, ...], Names.NEW_COUNTER] = ()
    # The one of them that counts dice, each kept with the value that it rolled.
    pool: Annotated[str, Names.COUNTER] = ""
    # Those that it gives the other player.
    enemy_counters: Annotated[tuple[str, ...], Names.NEW_COUNTER] = ()
    switches: tuple[Switch, ...] = field(default=(), name="switch")
    values: tuple[RoundValue, ...] = field(default=(), name="value")

    @property
    def key(self) -> str:
        return make_key(self.edition, self.mode, self.faction, self.owner, self.kind, self.name)

    @property
    def is_upgrade(self) -> bool:
        """An enhancement for a whole unit, which need not be a Character."""
        return self.name.endswith("(Upgrade)")

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return (self, *self.also)

    @property
    def all_parts(self) -> Iterator[Clause | Option]:
        """Everything in it that can have effects and outcomes."""
        return (part for clause in self.clauses for part in clause.parts)

    @property
    def status(self) -> Status:
        if self.missing or self.reworded:
            return "missing"
        acts = self.counters or self.values or any(c.changes_something for c in self.clauses)
        return "effect" if acts else "reminder"
