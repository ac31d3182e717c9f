"""The whole state of a battle.

Saved battles leave defaults out, so a default here is part of the stored format.
"""

from typing import Literal

from msgspec.structs import replace

from models.attack.scenario import Edition, Rulings
from models.base import Value
from models.battle.moment import active_side, phase_of, round_of
from models.battle.unit import Model, Unit
from models.board.board import Board
from models.board.layout import Role
from models.library.datasheet import Datasheet, Profile
from models.library.keys import Mode
from models.rules.condition import BattleSize, Phase, Rolled
from models.rules.rule import Clause, Option, Rule
from models.score.mission import Mission
from models.score.score import Score


class ClauseRef(Value, frozen=True, kw_only=True):
    """A clause of a rule, as one army or one part of a unit has it."""

    side: int
    rule: str
    clause: int = 0
    unit: str = ""
    part: int = 0


class Use(Value, frozen=True, kw_only=True):
    """A clause that was used, on which units and with which options."""

    ref: ClauseRef
    moment: int
    targets: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    at_random: bool = False
    # The player waved it away: it is not offered again, and nothing was paid or done.
    skipped: bool = False
    # A rule allowed it over and above the clause's limit.
    extra: bool = False
    # What its clause's roll came to.
    roll: Rolled | None = None
    # The value of the die that it took from the army's pool.
    die: int = 0
    # Its duration is over, and only the outcomes that waited for that are left.
    at_end: bool = False

    @property
    def user(self) -> str:
        """The unit that it is made with: the one with the rule, or else its first target."""
        return self.ref.unit or next(iter(self.targets), "")

    def involves(self, unit_id: str) -> bool:
        return unit_id in (self.ref.unit, *self.targets, *self.enemies)


class Lasting(Value, frozen=True, kw_only=True):
    """A use whose effects hold up to and including the moment `until`."""

    use: Use
    until: int
    # Casualties have been entered since, for or against one of its units.
    attacks_resolved: bool = False
    # The unit for whose attacks it holds, once that is known.
    attacker: str = ""


class DueTest(Value, frozen=True, kw_only=True):
    """A battle-shock test that a unit has to take."""

    unit: str
    # The rule that forces it; "" for the Command phase's own step.
    source: str = ""
    modifier: int = 0
    replaces_step: bool = False
    paid_failures: int | None = None
    states: tuple[str, ...] = ()


class Mark(Value, frozen=True, kw_only=True):
    name: str
    side: int
    # None lasts while that side holds the objective.
    until: int | None = None


class Objective(Value, frozen=True, kw_only=True):
    name: str
    role: Role | None = None
    # The side in whose deployment zone it lies.
    home: int | None = None
    # The side in whose half of the table it lies.
    territory: int | None = None
    holder: int | None = None
    secured: bool = False
    marks: tuple[Mark, ...] = ()
    # Each moment in which it changed hands, with its holder until then.
    lost_by: tuple[tuple[int, int | None], ...] = ()

    def holder_after(self, moment: int) -> int | None:
        """Who held it as that moment ended."""
        return next((holder for when, holder in self.lost_by if when > moment), self.holder)


class Loss(Value, frozen=True, kw_only=True):
    """A unit or a model that was destroyed, with what mission cards ask about it."""

    moment: int
    side: int
    unit: str
    # The model's index; None for the unit.
    model: int | None = None
    character: bool = False
    # A model's Wounds, or a unit's starting strength.
    size: int = 1
    on_objective: bool = False


class Note(Value, frozen=True, kw_only=True):
    """The player's own reminder, shown in that phase of that side's turn (None: either)."""

    text: str
    phase: Phase
    side: int | None = None


class Measured(Value, frozen=True):
    """The distance that the player gave between two units. It holds for the phase."""

    units: tuple[str, str]
    inches: float


class InRange(Value, frozen=True, kw_only=True):
    """How many of a unit's models with one weapon can reach a target. It holds for the phase."""

    unit: str
    target: str
    weapon: str
    # None leaves either number to the distance between the units.
    models: int | None = None
    half_range: int | None = None


class Side(Value, frozen=True, kw_only=True):
    name: str
    faction: str = ""
    mode: Mode = "standard"
    detachments: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    counters: dict[str, int] = {}
    # Names of the counters that the player added.
    own_counters: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    # Values such as Contagion Range that the player overwrote, for this round.
    overwritten: dict[str, int] = {}
    # The last round in which it gained a CP beyond the Command phase's.
    extra_cp_round: int = 0
    # This round's dice pool, and how many of its dice were re-rolled.
    dice: tuple[int, ...] = ()
    rerolled: int = 0
    # The values of the dice that a counter counts, lowest first; any more are yet to be rolled.
    pools: dict[str, tuple[int, ...]] = {}
    score: Score = Score()
    # The name of its army list; `name` is the one on screen.
    army: str = ""
    # Ids of its units as the player arranged them; any others follow.
    order: tuple[str, ...] = ()


class Occasion(Value, frozen=True, kw_only=True):
    """Whom a battle was played against, and where."""

    opponent: str = ""
    event: str = ""
    # The side of the player whose Tallyman this is.
    own: Literal[0, 1] = 0


class Battle(Value, frozen=True, kw_only=True):
    edition: Edition
    size: BattleSize
    rulings: Rulings = Rulings()
    sides: tuple[Side, Side]
    first: int = 0
    moment: int = 0
    # The furthest moment reached, so that stepping back and on again pays nothing twice.
    reached: int = 0
    over: bool = False
    odds_off: bool = False
    # The first Command phase has yet to begin.
    deploying: bool = False
    mission: Mission = Mission()
    occasion: Occasion = Occasion()
    # Each player's time; with none, the clocks count up.
    clock_minutes: int = 0

    units: dict[str, Unit] = {}
    objectives: tuple[Objective, ...] = ()
    # Pairs of units that are engaged with each other. A unit with the state "engaged" is engaged
    # with some unit that the player has not named.
    engagements: tuple[tuple[str, str], ...] = ()
    distances: tuple[Measured, ...] = ()
    in_range: tuple[InRange, ...] = ()
    # The units that have fought this phase, in order, each with whether it had Fights First.
    fought: tuple[tuple[str, bool], ...] = ()
    losses: tuple[Loss, ...] = ()
    # None where the player keeps no positions.
    board: Board | None = None
    uses: tuple[Use, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    # Ended by casualties, they hold for the rest of their attacker's attacks this phase.
    finishing: tuple[Lasting, ...] = ()
    # Triggered clauses that wait for the player: until the end of the turn, unless they score.
    waiting: tuple[Use, ...] = ()
    forced_tests: tuple[DueTest, ...] = ()
    notes: tuple[Note, ...] = ()
    # Keys of rules whose prompts the player hid.
    hidden: tuple[str, ...] = ()

    # The battle's own copy of its rules, by key.
    datasheets: dict[str, Datasheet] = {}
    rules: dict[str, Rule] = {}

    @property
    def round(self) -> int:
        return round_of(self.moment)

    @property
    def phase(self) -> Phase:
        return phase_of(self.moment)

    @property
    def active(self) -> int:
        return active_side(self.moment, self.first)

    def army(self, side: int) -> tuple[Unit, ...]:
        """In the order of their ids: a mapping's own order does not survive undo."""
        own = (unit for unit in self.units.values() if unit.side == side)
        return tuple(sorted(own, key=lambda unit: (len(unit.id), unit.id)))

    def parts_used(self, use: Use) -> tuple[Clause | Option, ...]:
        """Its clause, and those of the clause's own options that it chose."""
        clause = self.rules[use.ref.rule].clauses[use.ref.clause]
        return (clause, *(option for option in clause.options if option.name in use.options))

    def datasheet(self, unit: Unit, part: int) -> Datasheet:
        return self.datasheets[unit.parts[part].datasheet]

    def profile(self, unit: Unit, model: Model) -> Profile:
        line = self.datasheet(unit, model.part).profile(model.profile)
        return replace(line, W=line.W + model.extra_wounds) if model.extra_wounds else line

    def passengers(self, transport_id: str) -> tuple[Unit, ...]:
        aboard = (unit for unit in self.units.values() if unit.transport == transport_id)
        return tuple(unit for unit in aboard if transport_id and not unit.destroyed)

    def is_character(self, unit: Unit, model: Model) -> bool:
        sheet = self.datasheet(unit, model.part)
        return "Character" in sheet.keywords and not sheet.profile(model.profile).follower
