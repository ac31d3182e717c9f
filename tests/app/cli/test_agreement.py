"""Battle, Attack, Plan and the commands give one figure for one attack."""

import pytest
from msgspec.structs import replace

from engine.army.entries import army_of, entry_of
from engine.attack import best_play
from engine.battle.reducer import begin
from engine.battle.setup import deploy
from engine.effects.attack.proposal import propose
from engine.effects.attack.weapons import weapon_names
from engine.effects.in_force import InForce
from engine.matchup.question import ask
from engine.matchup.setup import BattleUnit, Contender, LibraryUnit, Setup
from engine.plan.grid import cell
from engine.plan.planner import Planner
from models.battle.plan import Plan
from tests.packs.kit import factions


def mustered_alone(library, sheets):
    """By its army, each datasheet's muster. They are cut from one, to spare the library."""
    whole = library.muster(replace(army_of(sheets[0]), units=tuple(map(entry_of, sheets))))
    return {army_of(sheet): replace(whole, army=army_of(sheet)) for sheet in sheets}


def figures(musters, attacker, target, attack):
    """The mean and what is not counted, by each way of asking. The commands ask as Attack does."""
    armies = army_of(attacker), army_of(target)
    battle = begin(deploy(tuple(map(musters.get, armies)))).battle
    if not weapon_names(InForce(battle), "a1", attack):
        return []
    proposals = [propose(InForce(battle), "a1", "b1", attack)]
    for one, other in (map(BattleUnit, ("a1", "b1")), map(LibraryUnit, armies)):
        setup = Setup(edition=11, attacker=Contender(one), target=Contender(other), kind=attack)
        proposals.append(ask(musters.get, battle, setup).proposal)
    odds = [best_play(each).odds for each in dict.fromkeys(proposals)]
    planned = cell(Planner(battle, 0), Plan(side=0), "a1", "b1", [attack], weapons_only=True)
    in_plan = [(planned.toll.wounds, planned.not_counted)] if planned.toll else []
    return [*((each.mean_damage, each.not_counted) for each in odds), *in_plan]


@pytest.mark.parametrize("faction", [name for name in factions().values() if name])
def test_every_datasheet_attacks_and_is_attacked_alike_everywhere(library, faction):
    own = [sheet for sheet in library.datasheets(11, faction) if sheet.faction == faction]
    musters = mustered_alone(library, own) if own else {}
    for place, attacker in enumerate(own):
        target = own[(place + 1) % len(own)]
        for attack in ("ranged", "melee"):
            found = figures(musters, attacker, target, attack)
            for mean, left_out in found[1:]:
                assert (mean, left_out) == (pytest.approx(found[0][0]), found[0][1]), attacker.name
