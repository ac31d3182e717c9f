"""What a target that survives is likely to do to its attacker."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from engine.battle.now.suggestions import AttackOnShow
from engine.effects.attack.weapons import weapon_names
from engine.effects.in_force import InForce
from engine.plan.assault import Assault
from engine.plan.planner import Chain, Planner, Progress, unwatched
from engine.plan.scratch import rules_with, tried
from engine.plan.spread import Spread, Wounds, mixture, odds_of, untouched, worn_down
from models.attack.odds import Decisions, Odds
from models.attack.scenario import Situation
from models.battle.actions import GoTo
from models.battle.moment import LAST_MOMENT, TURN
from models.battle.plan import PHASE_OF
from models.rules.condition import Attack


class Reply(NamedTuple):
    attack: Attack
    # In its own next turn, not at once.
    later: bool
    # The chance that the target is alive to make it.
    survives: float
    # The attacker's losses, given that it is.
    odds: Odds


def reply(
    planner: Planner, chain: Chain, step: int, progress: Progress = unwatched
) -> Reply | None:
    """To the attacker of `chain[step]`; None if the target cannot survive or has no weapon.

    A unit that is fought strikes back at once, so that case takes the charge as made. One that is
    shot answers in its own next turn, with what the whole chain has left of it, and in melee if
    it has no guns.
    """
    link = chain[step]
    assault = planner.assault(link)
    rules = planner.turn.at(planner.events(link)).rules
    attack = link.attack
    if attack == "melee":
        spread = assault.made(planner.result(link.target, chain[:step]).spread).spread
    else:
        spread = planner.result(link.target, chain).spread
        attack = "ranged" if weapon_names(rules, link.target, "ranged") else "melee"
        if (moment := planner.turn.moment(PHASE_OF[attack]) + TURN) > LAST_MOMENT:
            return None
        # It moves first, so where it stands now does not say what is in range.
        rules = tried(InForce(replace(rules.battle, board=None)), GoTo(moment))[0]
    alive: dict[Wounds, float] = defaultdict(float)
    for (wounds, _), chance in spread.items():
        if any(wounds):
            alive[wounds] += chance
    if not alive or not weapon_names(rules, link.target, attack):
        return None
    survivor, victim = (rules.battle.units[each] for each in (link.target, link.attacker))
    shown = AttackOnShow(link.target, link.attacker, attack, Situation(), Decisions())
    parts: list[tuple[float, Spread]] = []
    for wounds, chance in alive.items():
        progress(len(parts), len(alive))
        answer = Assault(rules_with(rules, worn_down(survivor, wounds)), shown)
        parts.append((chance, answer(untouched(victim)).spread))
    return Reply(
        attack,
        link.attack == "ranged",
        min(1.0, sum(alive.values())),
        odds_of(victim, mixture(*parts)),
    )
