"""What a map of a unit's spots holds."""

from typing import NamedTuple

from engine.board.maps.attacks import Blow
from engine.board.spots import Spots
from engine.effects.stats import ChargeRoll

# The roll that a charge is taken to need when it starts as near as it may.
NEAREST_CHARGE = 3


class Outlook(NamedTuple):
    """At one spot: the attacks, the strongest first, and what they come to on average."""

    blows: tuple[Blow, ...]
    wounds: float
    points: float
    # The chance that a whole unit is destroyed.
    destroyed: float


class SpotMap(NamedTuple):
    spots: Spots
    outlooks: tuple[Outlook, ...]
    # What each spot is coloured by, from 0 to 1.
    shades: tuple[float, ...]
    # A rough map is followed by a better one.
    rough: bool


def charge_words(roll: ChargeRoll, inches: int) -> str:
    return f"charge {max(2, inches - roll.modifier)}+ ({roll.chance(inches):.0%})"
