"""The states and counters of the core rules. Rule packs add their own."""

from collections.abc import Iterator

from models.rules.rule import Rule, Switch

CP = "CP"
MODELS_DESTROYED = "enemy models destroyed"
UNITS_DESTROYED = "enemy units destroyed"
UNITS_DESTROYED_THIS_PHASE = "enemy units destroyed this phase"
CORE_COUNTERS = (CP, MODELS_DESTROYED, UNITS_DESTROYED, UNITS_DESTROYED_THIS_PHASE)

BATTLE_SHOCKED = "battle-shocked"
ADVANCED = "advanced"
FELL_BACK = "fell back"
STATIONARY = "stationary"
CHARGED = "charged"
ENGAGED = "engaged"
ACTING = "performing an action"
DISEMBARKED = "disembarked"
SET_UP = "set up this turn"
SPLIT = "split"
WARLORD = "warlord"
ON_OBJECTIVE = "on an objective"
IN_COVER = "in cover"

CORE_SWITCHES = (
    Switch(
        name=STATIONARY,
        hint='It stayed still. In 11th edition Heavy also allows a move of up to 3".',
        clears="end of turn",
    ),
    Switch(name=ADVANCED, clears="end of turn"),
    Switch(name=FELL_BACK, clears="end of turn"),
    Switch(name=CHARGED, clears="end of turn"),
    Switch(name=ENGAGED, hint="Within engagement range of an enemy unit."),
    Switch(name=ACTING, label="Action", hint="It is performing an action.", clears="end of turn"),
    Switch(name=ON_OBJECTIVE, label="On objective", hint="Within range of an objective."),
    Switch(name=IN_COVER, hint="It has the benefit of cover.", clears="end of turn"),
    Switch(name=DISEMBARKED, hint="It left a Transport this turn.", clears="end of turn"),
    Switch(name=BATTLE_SHOCKED, hint="Sets or clears the state with no test."),
)

_ZONES = ("own deployment zone", "no man's land", "enemy deployment zone")
# An army's states: it holds at least half of the objectives in that zone.
HOLDS_ZONE = tuple(f"holds {zone}" for zone in _ZONES)
# Where a unit stands. It has one of these switches only while a rule in play asks about it.
PLACE_SWITCHES = (
    *(Switch(name=f"in {zone}") for zone in _ZONES),
    *(Switch(name=f"wholly in {zone}", implies=(f"in {zone}",)) for zone in _ZONES),
    Switch(
        name="on own objective",
        hint="Within range of an objective that its army holds.",
        implies=(ON_OBJECTIVE,),
    ),
    Switch(
        name="on enemy objective",
        hint="Within range of an objective that the other army holds.",
        implies=(ON_OBJECTIVE,),
    ),
    Switch(name="in terrain", hint="Within a terrain area."),
    Switch(
        name="hidden",
        hint="Infantry, Beasts or a Swarm in light or dense terrain, that has not just shot.",
        clears="end of turn",
    ),
)

HOLDS_HOME = "holds an objective in own zone"
HOLDS_ONE_AWAY = "holds an objective outside own zone"
HOLDS_TWO_AWAY = "holds two objectives outside own zone"
HOLDS_MORE = "holds more objectives"
# An army's states. They follow from the objectives where those are kept, and are clicked otherwise.
OBJECTIVE_SWITCHES = tuple(
    Switch(name=name, on="army")
    for name in (HOLDS_HOME, HOLDS_ONE_AWAY, HOLDS_TWO_AWAY, HOLDS_MORE)
)

# Left by what was logged; each lasts the phase.
TESTED = "tested"
FAILED_TEST = "failed battle-shock"
DESTROYED_A_UNIT = "destroyed a unit"
DESTROYED_A_MODEL = "destroyed a model"
HAS_ATTACKED = "has attacked"
# To an attack: what a rule inflicts does not count.
LOST_A_WOUND = "lost a wound"
LOST_A_CHARACTER = "lost a character"

# Granted by rules, and read when the player logs a move or an attack.
MAY_CHARGE = {ADVANCED: "may charge after advancing", FELL_BACK: "may charge after falling back"}
MAY_SHOOT = {ADVANCED: "may shoot after advancing", FELL_BACK: "may shoot after falling back"}
MAY_ACT = "may act after moving"
MAY_SHOOT_WHILE_ACTING = "may shoot while acting"
CANNOT_CHARGE = "cannot charge"
CANNOT_SHOOT = "cannot shoot"
FIGHTS_FIRST = "fights first"
SNAP_SHOOTING = "snap shooting"
AS_IF_UNENGAGED = "shoots as if unengaged"
# Being battle-shocked does not make its fall-back move desperate.
SPARED_ESCAPE = "spared desperate escape"
PASSES_ESCAPE = "passes desperate escape"
PASSES_BATTLE_SHOCK = "passes battle-shock"
NO_STRATAGEMS = "barred from stratagems"
STRATAGEMS_WHILE_SHOCKED = "open to stratagems while shocked"
CANNOT_ARRIVE = "cannot arrive"
MAY_ARRIVE_EARLY = "may arrive in round 1"
CERTAIN_DEMISE = "certain demise"
NO_OVERWATCH = "cannot be overwatched"
NO_SAVE_REROLLS = "cannot re-roll saves"
LONE_OPERATIVE = "lone operative"
DEEP_STRIKE, INFILTRATORS, SCOUTS = "deep strike", "infiltrators", "scouts"

# Worked out last, from what it has done and what rules allow it.
UNABLE_TO_SHOOT = "unable to shoot"

# Worked out from the unit itself.
MODEL_COUNTS = tuple(f"{count}+ models" for count in range(2, 21))
_DERIVED_STATES = (
    *MODEL_COUNTS,
    "attached",
    "led",
    "two characters",
    WARLORD,
    "wounded",
    "below starting strength",
    "at or below half-strength",
    "below half-strength",
    "destroyed",
    "on the battlefield",
    "in reserves",
    "embarked",
    "has passengers",
    "test due",
    "step test due",
    "only characters",
    "only followers",
    "all monsters or vehicles",
    "yet to arrive",
)

CORE_STATES = frozenset(
    {
        *(switch.name for switch in (*CORE_SWITCHES, *PLACE_SWITCHES, *OBJECTIVE_SWITCHES)),
        *_DERIVED_STATES,
        *HOLDS_ZONE,
        *MAY_CHARGE.values(),
        *MAY_SHOOT.values(),
        SET_UP,
        TESTED,
        FAILED_TEST,
        DESTROYED_A_UNIT,
        DESTROYED_A_MODEL,
        HAS_ATTACKED,
        LOST_A_WOUND,
        LOST_A_CHARACTER,
        MAY_ACT,
        MAY_SHOOT_WHILE_ACTING,
        CANNOT_CHARGE,
        CANNOT_SHOOT,
        FIGHTS_FIRST,
        SNAP_SHOOTING,
        AS_IF_UNENGAGED,
        SPARED_ESCAPE,
        PASSES_ESCAPE,
        PASSES_BATTLE_SHOCK,
        NO_STRATAGEMS,
        STRATAGEMS_WHILE_SHOCKED,
        CANNOT_ARRIVE,
        MAY_ARRIVE_EARLY,
        CERTAIN_DEMISE,
        SPLIT,
        NO_OVERWATCH,
        NO_SAVE_REROLLS,
        LONE_OPERATIVE,
        DEEP_STRIKE,
        INFILTRATORS,
        SCOUTS,
        UNABLE_TO_SHOOT,
    }
)


def on_marked_objective(mark: str, own: bool) -> str:
    """The state of a unit at an objective that its own army, or the enemy, has marked."""
    return f"on {'own' if own else 'enemy'} {mark} objective"


def states_given(rule: Rule) -> Iterator[str]:
    """Those of units and armies that its switches, effects and outcomes can bring about."""
    for switch in rule.switches:
        yield from (switch.name, *switch.implies)
    for part in rule.all_parts:
        for effect in part.effects:
            yield from effect.states
        for outcome in part.outcomes:
            yield from (*outcome.give, *outcome.set_army)
            if outcome.objective:
                mark = outcome.objective.mark
                yield from (on_marked_objective(mark, own) for own in (True, False))
