"""The points and the game mode that go with each battle size."""

from models.library.keys import Mode
from models.rules.condition import BattleSize

# The smallest first.
POINTS: dict[BattleSize, int] = {"Incursion": 1000, "Strike Force": 2000, "Onslaught": 3000}
SIZE_BY_POINTS = {points: size for size, points in POINTS.items()}
# Every other size is played in the standard mode.
MODES: dict[BattleSize, Mode] = {
    "Combat Patrol": "combat patrol",
    "Boarding Actions": "boarding actions",
}
