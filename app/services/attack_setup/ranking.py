"""A player's own units as attackers, and several of them ranked against one target."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from app.services.attack_setup.answer import answer
from db.library import Library
from engine.matchup.setup import BattleUnit, Contender, LibraryUnit, Setup
from engine.plan.spread import points_of
from models.army import Army
from models.attack.odds import Decisions, Odds
from models.battle.battle import Battle


class Entrant(NamedTuple):
    name: str
    # 0 where they are unknown.
    points: int
    unit: BattleUnit | LibraryUnit


class Ranked(NamedTuple):
    entrant: Entrant
    odds: Odds

    @property
    def per_100(self) -> float:
        """Mean wounds for each 100 points that it costs."""
        points = self.entrant.points
        return 100 * self.odds.mean_damage / points if points else 0.0


def units_of_army(army: Army) -> list[Entrant]:
    """Each with whoever leads it, its wargear and enhancement, and the army's detachments."""
    found = []
    for place, entry in enumerate(army.units):
        if entry.leads is None:
            parts = (entry, *(replace(e, leads=0) for e in army.units if e.leads == place))
            name, points = " + ".join(p.name for p in parts), sum(p.points or 0 for p in parts)
            found.append(Entrant(name, points, LibraryUnit(replace(army, units=parts))))
    return found


def units_of_side(battle: Battle, side: int) -> list[Entrant]:
    living = (unit for unit in battle.army(side) if not unit.destroyed)
    return [Entrant(unit.name, round(points_of(unit)), BattleUnit(unit.id)) for unit in living]


def rank(
    library: Library,
    live: Battle | None,
    setup: Setup,
    entrants: Iterable[Entrant],
    progress: Callable[[int, int], object],
) -> list[Ranked]:
    """Each in the attacker's place, with none of its switches; the most wounds first.

    A unit with no weapon of the kind that `setup` asks for is left out.
    """
    entrants, found = list(entrants), []
    plain = replace(
        setup, held_back=frozenset(), fixed=Decisions(), mortal_wounds=(), use_weapons=True
    )
    for done, entrant in enumerate(entrants):
        progress(done, len(entrants))
        play = answer(library, live, replace(plain, attacker=Contender(entrant.unit))).play
        weapons = play.scenario.weapons if play else ()
        if play and any((row.range == "melee") == (setup.kind == "melee") for row in weapons):
            found.append(Ranked(entrant, play.odds))
    return sorted(found, key=lambda each: -each.odds.mean_damage)
