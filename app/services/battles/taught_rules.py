"""What the player has said that rules do, kept from one battle to the next."""

from db.player import PlayerFile, Shelf
from models.rules.taught import TaughtRule


def taught_rules(file: PlayerFile) -> Shelf[TaughtRule]:
    return Shelf(file, "effects", TaughtRule)
