"""Passengers' guns are fired by their Transport, under its rules and not their own."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.in_force import Grant, InForce
from models.battle.actions import Credit
from models.rules.condition import Attack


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


def attacker_of(rules: InForce, credit: Credit) -> str:
    """The unit that made the attacks: the one credited, or the Transport that fired its guns."""
    deck = credit.attack and deck_of(rules, credit.unit, credit.attack)
    return deck.transport if deck else credit.unit


def lent_to_passengers(rules: InForce, deck: Deck, grants: list[Grant]) -> list[Grant]:
    """The Transport is one model, so whatever reaches it reaches every gun that it fires."""
    transport = rules.battle.units[deck.transport]
    return [
        grant._replace(
            effect=replace(grant.effect, to="unit", models=()), identity=(*grant.identity, "deck")
        )
        for grant in grants
        if grant.source != deck.source
        if any(rules.covers(grant, transport, model) for model in transport.living)
    ]
