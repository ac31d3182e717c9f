"""Passengers' guns are fired by their Transport, under its rules and not their own."""

from collections import Counter
from functools import cache
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from engine.attack.judge import QUICK_TRIAL, Judge
from engine.effects.attack.weapons import Slot, merged_rows
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from engine.effects.places_taken import places_taken
from engine.effects.shooting_bans import only_assault
from models.attack.scenario import Scenario, WeaponChoice, WeaponOption, WeaponRow
from models.battle.actions import Credit
from models.phrases import times
from models.rules.condition import Attack

# Every way to fill two places from eight kinds of gun, and few enough for a menu.
_MOST_OPTIONS = 36


class Deck(NamedTuple):
    transport: str
    places: int
    source: str
    # The Transport has advanced.
    only_assault: bool


def deck_of(rules: InForce, unit_id: str, attack: Attack) -> Deck | None:
    """The Firing Deck through which the unit would make this attack."""
    unit = rules.battle.units[unit_id]
    grants = rules.grants(unit.transport) if unit.transport and attack == "ranged" else ()
    for grant in grants:
        if places := grant.effect.firing_deck:
            # A team that takes two places in a Transport takes two of these for its gun.
            taken = (places_taken(rules.battle, unit, model) or 1 for model in set(unit.living))
            places //= ceil(max(taken, default=1))
            return Deck(
                unit.transport, places, grant.source, only_assault(rules.tags(unit.transport))
            )
    return None


def attacker_of(rules: InForce, credit: Credit) -> str:
    """The unit that made the attacks: the one credited, or the Transport that fired its guns."""
    deck = credit.attack and deck_of(rules, credit.unit, credit.attack)
    return deck.transport if deck else credit.unit


def lent_to_passengers(rules: InForce, deck: Deck, grants: list[Grant]) -> list[Grant]:
    """The Transport's effects, widened to every gun that it fires for its passengers."""
    transport = rules.battle.units[deck.transport]
    return [
        grant._replace(
            effect=replace(grant.effect, to="unit", models=(), only_one=None),
            identity=(*grant.identity, "deck"),
        )
        for grant in grants
        if grant.source != deck.source
        if any(rules.covers(grant, transport, model) for model in transport.living)
    ]


def deck_choice(deck: Deck, lent: Counter[Slot], scenario: Scenario) -> WeaponChoice:
    """The ways to fill the deck's places with one gun from each of as many models.

    `lent` has how many models offer each slot. Of too many ways, those whose guns do most to the
    scenario's target are kept.
    """
    guns = list(dict.fromkeys(row for slot in lent for (row,) in slot))
    models = [[guns.index(row) for (row,) in slot] for slot in lent.elements()]
    judge = cache(lambda: Judge(scenario, QUICK_TRIAL))
    harm = cache(lambda gun: judge().score([guns[gun]]))
    # Entry n has the ways to fill n places from the models so far.
    ways: list[list[tuple[int, ...]]] = [[()], *([] for _ in range(deck.places))]
    for offered in models if scenario.target.models else ():
        for n in range(deck.places, 0, -1):
            more = (tuple(sorted((*way, gun))) for way in ways[n - 1] for gun in offered)
            ways[n] = list(dict.fromkeys((*ways[n], *more)))
            if len(ways[n]) > _MOST_OPTIONS:
                ways[n] = sorted(ways[n], key=lambda way: -sum(map(harm, way)))[:_MOST_OPTIONS]
    options = (_option(merged_rows(guns[gun] for gun in way)) for way in sorted(ways[-1]))
    return WeaponChoice(deck.source, tuple(options))


def _option(rows: tuple[WeaponRow, ...]) -> WeaponOption:
    return WeaponOption(" + ".join(times(row.count, row.name) for row in rows), rows)
