"""Our own short wording for the conditions on mission cards.

Where wh40kdc's condition is absent or looser than the card's, the wording follows the card.
"""

from models.rules import states
from models.rules.condition import Condition
from models.rules.effect import Effect
from models.score.mission import Count, Naming, Twist

# By the type of a condition and its parameters' values, in the order of their names.
CONDITIONS = {
    "action-completed plunder 1 this-turn": "Plundered a terrain area this turn",
    "action-completed secure-asset 1 this-turn": "Completed Secure Asset this turn",
    "action-completed sensor-sweep 1 this-turn": "Completed a Sensor Sweep this turn",
    "action-completed vanguard-operation 1 this-turn": "Completed a Vanguard Operation this turn",
    "controls-objective 1 central": "Hold a central objective",
    "controls-objective 1 home": "Hold an objective other than your home",
    "controls-objective 1 opponent-home": "Hold the enemy’s home objective",
    "controls-objective 1 tempting-target": "Hold the objective that your opponent picked",
    "controls-objective 1 your-home": "Hold your home objective",
    "controls-objective 2": "Hold 2+ objectives",
    "controls-objective 2 home no-mans-land": "Hold 2+ No Man’s Land objectives, home aside",
    "controls-objective 3": "Hold 3+ objectives",
    "controls-objective 4": "Hold 4+ objectives",
    "engagement-fronts 3": "Units wholly in 3 table quarters, over 6″ from the centre",
    "engagement-fronts 4": "Units wholly in all 4 table quarters, over 6″ from the centre",
    "new-objective-controlled 1": "Took an objective this turn, home aside",
    "objective-has-tag 1 1 cleansed": "Cleansed 1 objective this turn",
    "objective-has-tag 2 cleansed": "Cleansed 2+ objectives this turn",
    "objective-has-tag 1 1 triangulated": "1 objective triangulated",
    "objective-has-tag 2 2 triangulated": "2 objectives triangulated",
    "objective-has-tag 3 triangulated": "3+ objectives triangulated",
    "objective-has-tag 2 1 consecrated": "1 or 2 objectives consecrated",
    "objective-has-tag 3 consecrated": "3+ objectives consecrated",
    "objective-has-tag 1 opponent-home consecrated": "The enemy’s home objective consecrated",
    "objective-has-tag 4 decoyed": "4+ objectives decoyed",
    "objective-majority opponent": "Hold more objectives than the enemy",
    "operation-markers 0 opponent": "No enemy operation markers left",
    "operation-markers 1 1 True True friendly": (
        "Just one of your markers left, and only you have units in its terrain area"
    ),
    "operation-markers 1 1 True True opponent": (
        "Just one enemy marker left, and only you have units in its terrain area"
    ),
    "operation-markers 1 friendly opponent-home-objective": (
        "A marker of yours at the enemy’s home objective"
    ),
    "operation-markers 3 friendly": "3+ of your markers on the table",
    "territory-control 0 your-deployment-zone": "Your deployment zone is clear of the enemy",
    "territory-control 0 your-territory": "No enemy unit is wholly in your territory",
    "unit-has-tag 1 enemy condemned left-battlefield-this-turn": (
        "A condemned unit left the table this turn"
    ),
    "unit-has-tag 1 enemy surveilled this-turn": (
        "Surveilled a unit this turn that is not on an objective with a marker"
    ),
    "units-destroyed 1 enemy this-turn": "Destroyed a unit this turn",
    "destroyed-in-tagged-terrain True 1": "Destroyed a unit that began the turn in terrain",
    "destroyed-in-tagged-terrain True 1 trapped": (
        "Destroyed a unit that began the turn in terrain that is trapped"
    ),
    "destroyed-while-on-objective 1 central True": (
        "Destroyed a unit that began the turn on a central objective"
    ),
    "units-destroyed-comparison greater-than": (
        "Destroyed more units this turn than you lost last turn"
    ),
}

# By what a line counts.
COUNTED = {
    "controlled-objective": "Each objective held",
    "controlled-non-home-objective": "Each objective held, home aside",
    "controlled-objective-in-enemy-territory": "Each of them in enemy territory",
    "objective-newly-controlled-this-turn": "Each objective taken this turn, home aside",
    "objective-guarded-by-your-army": "Each objective guarded",
    "decoyed-objective": "Each objective decoyed",
    "decoyed-objective-in-enemy-territory": "Each of those decoys in enemy territory",
    "terrain-area-trapped-this-turn": "Each terrain area that you trapped this turn",
    "terrain-area-trapped-this-turn-that-is-an-objective": "Each of them that is an objective",
    "operation-marker-within-range-of-a-controlled-central-objective": (
        "Each marker of yours at a central objective held"
    ),
    "friendly-unit-that-committed-sabotage-this-turn": "Each Sabotage completed this turn",
    "sabotaging-unit-within-range-of-an-objective-in-enemy-territory": (
        "Each of them at an objective in enemy territory"
    ),
    "extract-intelligence-action-completed-this-turn": "Each Extract Intelligence done this turn",
    "friendly-unit-wholly-within-opponent-deployment-zone": (
        "Each unit wholly in the enemy’s deployment zone"
    ),
    "enemy-unit-destroyed-this-turn": "Each unit killed this turn",
    "enemy-character-model-destroyed-this-turn": "Each Character model killed this turn",
    "enemy-character-model-with-wounds-4-or-more-destroyed-this-turn": "Each of them with W 4+",
    "enemy-model-with-wounds-10-or-more-destroyed-this-turn": (
        "Each model with W 10+ killed this turn"
    ),
    "enemy-unit-destroyed-that-started-the-turn-within-range-of-an-objective": (
        "Each unit killed that began the turn on an objective"
    ),
    "enemy-unit-of-13-or-more-starting-strength-destroyed-this-turn": (
        "Each unit of 13+ starting models killed this turn"
    ),
}

_KILLED_ON_AN_OBJECTIVE = "Destroyed a unit that began the turn on an objective"
_MOST_IN_THE_MIDDLE = "More units than the enemy wholly in No Man’s Land"

# By card and the line's place on it. One that does not begin with "Each" counts nothing.
LINES = {
    ("Battlefield Dominance", 2): "Each of them, home aside, if you hold your home",
    ("Delaying Action", 1): "Hold an objective that is neither player’s home",
    ("Delaying Action", 2): "Hold both a central and an expansion objective",
    ("Extract Relic", 1): _KILLED_ON_AN_OBJECTIVE,
    ("Locate and Deny", 0): _KILLED_ON_AN_OBJECTIVE,
    ("Purge and Secure", 0): "A unit of yours on an objective destroyed a unit this turn",
    ("Purge and Secure", 1): _KILLED_ON_AN_OBJECTIVE,
    ("Assassination", 2): "Killed a Character model this turn, or all of them are dead",
    ("Beacon", 0): "The beacon is on the table, outside your deployment zone",
    ("Beacon", 1): "The beacon is on the table, outside your territory",
    ("Centre Ground", 0): "A unit within 3″ of the centre, and no enemy within 3″ of it",
    ("Centre Ground", 1): "A unit within 3″ of the centre, and no enemy within 6″ of it",
    ("Display of Might", 0): _MOST_IN_THE_MIDDLE,
    ("Display of Might", 1): _MOST_IN_THE_MIDDLE,
    ("Forward Position", 0): "Hold the enemy’s home objective, or every expansion objective",
    ("Outflank", 0): "A unit within 6″ of a table edge, outside your territory",
    ("Outflank", 1): "Units within 6″ of two opposite edges, one outside your territory",
}

_FIT_UNITS = "Aircraft and battle-shocked units do not count."
_SWEEP = (
    "Sensor Sweep: an action at a central objective, once a turn. Hold it at the end of the turn "
    "to remove a marker, but never the last."
)

NOTES = {
    "Consecrate": "A unit that has made a kill may consecrate one objective that it is on, home "
    "aside, at the end of your turn. It needs another kill to do so again.",
    "Death Trap": "Booby Trap: an action, done at once. It traps a terrain area outside your "
    "deployment zone, or an objective other than your home; each of them once.",
    "Extract Relic": _SWEEP,
    "Gather Intel": "Extract Intelligence: an action from round 2, at an objective without a "
    "marker of yours, home aside. Hold it at the end of the turn to leave one.",
    "Locate and Deny": "Begin with a marker in each of five terrain areas outside your deployment "
    f"zone. {_SWEEP}",
    "Punishment": "As your turn starts, condemn up to three enemy units that are on objectives or "
    "made a kill last turn (failing that, any one), until your next turn.",
    "Sabotage": "Sabotage: an action, one unit to an objective, home aside. Hold it at the end of "
    "the turn.",
    "Secure Asset": "Secure Asset: an action at an objective, home aside, once a turn. Hold it at "
    "the end of the turn.",
    "Smoke and Mirrors": "Decoy: an action, one unit to an objective, home aside. Hold it at the "
    "end of the turn to leave a marker.",
    "Surveil the Foe": "Surveil: an action, done at once, on a visible enemy unit within 18″. "
    "Ending a move on an objective clears the enemy’s markers from it.",
    "Triangulation": "Triangulate: an action from round 2, once a turn, at an objective, home "
    "aside. Hold it at the end of the turn to leave a marker.",
    "Vanguard Operation": "An action in a terrain area in enemy territory, once a turn. It needs "
    "the area clear of the enemy at the end of the turn.",
    "Vital Link": "Maintain Control: an action at a central objective, once a turn. Hold it at "
    "the end of the turn to leave a marker.",
    "A Tempting Target": "When drawn, your opponent picks a No Man’s Land objective, homes aside.",
    "Beacon": "When drawn, name a unit on the table, or aboard a transport there, as the beacon.",
    "Behind Enemy Lines": _FIT_UNITS,
    "Burden of Trust": "When drawn, and as each of your turns starts, name one guard for each "
    "objective. It must be in range, and you must hold the objective.",
    "Centre Ground": "Your Aircraft and battle-shocked units do not count.",
    "Cleanse": "Cleanse: an action, one unit to an objective, home aside. Hold it at the end of "
    "the turn.",
    "Display of Might": _FIT_UNITS,
    "Engage on All Fronts": _FIT_UNITS,
    "Outflank": _FIT_UNITS,
    "Plunder": "Plunder: an action in a terrain area outside your territory, done at once.",
}

# wh40kdc leaves out that these also score when the last round ends.
OR_AT_THE_END = ("Beacon", "Burden of Trust", "Defend Stronghold")

# wh40kdc does not tell these from the redraws that are the player's choice.
COMPULSORY_REDRAWS = ("Defend Stronghold",)

# By a line's wording: what the battle counts for it, and how many it takes.
COUNTS: dict[str, tuple[Count, int]] = {
    "Each objective held": ("objectives", 1),
    "Hold 2+ objectives": ("objectives", 2),
    "Hold 3+ objectives": ("objectives", 3),
    "Hold 4+ objectives": ("objectives", 4),
    "Each objective held, home aside": ("objectives but own home", 1),
    "Hold an objective other than your home": ("objectives but own home", 1),
    "Each of them, home aside, if you hold your home": ("objectives but own home, holding it", 1),
    "Hold an objective that is neither player’s home": ("objectives but either home", 1),
    "Hold 2+ No Man’s Land objectives, home aside": ("objectives but either home", 2),
    "Each of them in enemy territory": ("objectives in enemy territory", 1),
    "Each objective taken this turn, home aside": ("objectives taken", 1),
    "Took an objective this turn, home aside": ("objectives taken", 1),
    "Hold a central objective": ("central objectives", 1),
    "Hold your home objective": ("own home", 1),
    "Hold the enemy’s home objective": ("enemy home", 1),
    LINES["Forward Position", 0]: ("enemy home or every expansion", 1),
    "Hold both a central and an expansion objective": ("central and expansion", 1),
    "Hold more objectives than the enemy": ("lead in objectives", 1),
    "Hold the objective that your opponent picked": ("named objective", 1),
    "Each unit killed this turn": ("units killed", 1),
    "Destroyed a unit this turn": ("units killed", 1),
    _KILLED_ON_AN_OBJECTIVE: ("units killed on objectives", 1),
    "Each unit killed that began the turn on an objective": ("units killed on objectives", 1),
    "Destroyed more units this turn than you lost last turn": ("lead in kills", 1),
    "Each unit of 13+ starting models killed this turn": ("large units killed", 1),
    "Each model with W 10+ killed this turn": ("large models killed", 1),
    "Each Character model killed this turn": ("characters killed", 1),
    "Each of them with W 4+": ("tough characters killed", 1),
    LINES["Assassination", 2]: ("characters killed, or all", 1),
    LINES["Beacon", 0]: ("named unit", 1),
    LINES["Beacon", 1]: ("named unit", 1),
    "A condemned unit left the table this turn": ("named enemies gone", 1),
}

NAMINGS = {
    "A Tempting Target": Naming(label="Tempting target", of="objectives"),
    "Beacon": Naming(label="Beacon", of="units"),
    "Burden of Trust": Naming(label="Guard", of="units", most=6, each_turn=True),
    "Punishment": Naming(label="Condemned", of="enemies", most=3, each_turn=True),
}

# wh40kdc has none of these.
TWISTS = (
    Twist(
        name="Martial Pride",
        summary="Battleline may start an action after advancing, and shoot after starting one.",
        effects=(
            Effect(
                to="army",
                condition=Condition(unit="Battleline"),
                states=(states.MAY_SHOOT_WHILE_ACTING,),
            ),
            Effect(
                to="army",
                condition=Condition(unit=("Battleline", states.ADVANCED)),
                states=(states.MAY_ACT,),
            ),
        ),
    ),
    Twist(
        name="Mirrored World",
        summary="Both play the same primary. Agree on one, or roll a D6 for it; a 6 rolls again.",
        shared_primaries=(
            "Battlefield Dominance",
            "Meatgrinder",
            "Outmanoeuvre",
            "Gather Intel",
            "Sabotage",
        ),
    ),
    Twist(
        name="Night Fighting",
        summary="No unit can be seen, or shot at indirectly, from more than 18″ away.",
        effects=(Effect(to="army", targeted_within=18),),
    ),
    Twist(name="Nowhere to Hide", summary="No terrain is Solid, so any gap gives line of sight."),
    Twist(name="Ruinscape", summary="Every model is Mobile during a normal move or an advance."),
    Twist(
        name="Scrambled Communications",
        summary="Each player has the other’s primary.",
        exchanges=True,
    ),
)
