"""Passengers' guns are fired by their Transport, under its rules and not their own."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.battle.in_force import Grant, InForce
from models.effect import Attack


class Deck(NamedTuple):
    transport: str
    places: int
    source: str


def deck_of(rules: InForce, unit_id: str, attack: Attack) -> Deck | None:
    """The Firing Deck through which the unit would make this attack."""
    transport = rules.battle.units[unit_id].transport
    grants = rules.grants(transport) if transport and attack == "ranged" else ()
    decks = (Deck(transport, g.effect.firing_deck, g.source) for g in grants)
    return next((deck for deck in decks if deck.places), None)


def lent_to_passengers(deck: Deck, grants: list[Grant]) -> list[Grant]:
    """The Transport is one model, so whatever reaches it reaches every gun that it fires."""
    return [
        grant._replace(
            effect=replace(grant.effect, to="unit", models=()), identity=(*grant.identity, "deck")
        )
        for grant in grants
        if grant.source != deck.source
    ]
