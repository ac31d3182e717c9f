"""Good play by both sides, written down as a scenario."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.attack.attacker import Attacker
from engine.attack.defender import Defender
from engine.attack.judge import GOAL
from engine.attack.pools import Armed
from engine.attack.summary import resolve
from engine.distribution import Array
from models.attack.odds import Decision, Decisions, Play
from models.attack.scenario import Choices, Proposal, Scenario, WeaponRow

# For each player. Ordinary units need a small part of it; a huge attack stops within a second.
_MOST_WORK = 1e9
_CUT_SHORT = " This attack is too large to try every choice."
_NOTHING_FIXED = Decisions()


class Choice(NamedTuple):
    scenario: Scenario
    decisions: tuple[Decision, ...]
    cut_short: bool
    # What the search took, as `Judge` counts it.
    work: float
    # What the search has already worked out of the scenario: its rows, and perhaps its result.
    armed: dict[WeaponRow, Armed]
    outcome: Array | None


def choose(proposal: Proposal, fixed: Decisions = _NOTHING_FIXED) -> Choice:
    """Make every choice that is not `fixed`. The defender has the last word, as at the table."""
    defender = Defender(proposal.scenario.target, fixed, _MOST_WORK)
    scenario = replace(proposal.scenario, target=defender.lined_up(), choices=Choices())
    attacker = Attacker(Proposal(scenario, proposal.weapons), fixed, _MOST_WORK)
    attacker.search()
    rows, plain = attacker.rows(attacker.plan), attacker.rows(attacker.plan, in_full=False)
    answered = defender.answer(replace(scenario, weapons=rows))
    judge, armed, outcome = attacker.judge, {}, None
    if answered.target == scenario.target:
        armed = {row: a for row, a in zip(rows, map(judge.armed, plain), strict=True) if a}
        devastating = any(each.profile.devastating_wounds for each in armed.values())
        if not (devastating and judge.setting.rules.devastating_waits):
            outcome = judge.outcomes.get(plain)
    decisions = (*attacker.decisions(), *defender.decisions())
    work = min(judge.work, _MOST_WORK) + _MOST_WORK - max(defender.work_left, 0)
    return Choice(answered, decisions, attacker.tired() or defender.tired(), work, armed, outcome)


def best_play(proposal: Proposal, fixed: Decisions = _NOTHING_FIXED) -> Play:
    scenario, decisions, cut_short, *_ = choose(proposal, fixed)
    return Play(
        scenario=scenario,
        odds=resolve(scenario),
        decisions=decisions,
        goal=GOAL + _CUT_SHORT * cut_short,
    )
