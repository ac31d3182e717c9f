"""Where the editions' game flow differs."""

from models.attack.scenario import Edition
from models.base import Value


class Flow(Value, frozen=True, kw_only=True):
    # The least damaged state that calls for a test in the Command phase.
    tests_when: str
    tests_off_the_battlefield: bool
    # Battle-shock holds until a Command phase test is passed, instead of wearing off.
    shock_persists: bool
    # None is a printed '-'.
    shocked_objective_control: int | None
    shock_summary: str
    # A leader and its bodyguard become separate units when either is destroyed.
    parts_split: bool
    one_stratagem_per_unit: bool
    # Rules leave an Extra Attacks weapon's A alone unless they name it.
    extra_attacks_fixed: bool
    # In 10th it depends on the kind of reserves and on the mission, so nothing is checked.
    reserves_first_round: int
    engagement_range: int
    # Whether the player whose turn it is picks the first unit to fight.
    active_fights_first: bool
    # The ordinary fights go on from where Fights First left off, and take in units whose
    # opponents have died.
    one_order_of_fights: bool
    # A charge in the other player's turn gives Fights First too.
    any_charge_fights_first: bool
    # What a charge roll may fall short of the distance by.
    charge_slack: int


FLOW: dict[Edition, Flow] = {
    11: Flow(
        tests_when="at or below half-strength",
        tests_off_the_battlefield=True,
        shock_persists=True,
        shocked_objective_control=None,
        shock_summary=(
            "No OC, no stratagems, no actions, and a hazard roll per model to fall back. "
            "It lasts until the unit passes a test in its own Command phase."
        ),
        parts_split=False,
        one_stratagem_per_unit=True,
        extra_attacks_fixed=False,
        reserves_first_round=2,
        engagement_range=2,
        active_fights_first=True,
        one_order_of_fights=True,
        any_charge_fights_first=True,
        charge_slack=0,
    ),
    10: Flow(
        tests_when="below half-strength",
        tests_off_the_battlefield=False,
        shock_persists=False,
        shocked_objective_control=0,
        shock_summary=(
            "OC 0, no stratagems, and a Desperate Escape test per model to fall back. "
            "It wears off when the unit's next Command phase starts."
        ),
        parts_split=True,
        one_stratagem_per_unit=False,
        extra_attacks_fixed=True,
        reserves_first_round=1,
        engagement_range=1,
        active_fights_first=False,
        one_order_of_fights=False,
        any_charge_fights_first=False,
        charge_slack=1,
    ),
}

# Reserves that have not arrived by the end of this round are destroyed.
RESERVES_LAST_ROUND = 3

# In inches: from how far a hidden model is seen, and what rules can make of that.
DETECTION_RANGE, LEAST_DETECTION, MOST_DETECTION = 15, 9, 30
LONE_OPERATIVE_RANGE = 12
