"""The answer to a scenario."""

from typing import Any

from engine.attack.assumptions import assumed, rulings_in_play
from engine.attack.funnel import funnel
from engine.attack.mortal_wounds import own_losses
from engine.attack.sequence import Attack
from engine.distribution import Array, certain, likely_range, mean
from models.attack.odds import Losses, Odds
from models.attack.scenario import Scenario


def resolve(scenario: Scenario, *, explain: bool = True) -> Odds:
    """The exact odds of an attack. Without `explain`, it has no funnels."""
    attack = Attack(scenario)
    parts = attack.parts()
    after = parts[-1].after if parts else attack.states.start()
    own = own_losses(attack.setting, attack.pools)
    return Odds(
        **figures(*attack.states.histograms(after[0])),
        attacker=Losses(**figures(*own)) if own else None,
        funnels=tuple([funnel(attack, part) for part in parts]) if explain else (),
        assumed=assumed(attack),
        rulings=rulings_in_play(attack),
        left_out=tuple(attack.left_out),
        not_counted=tuple(attack.setting.not_counted),
        picked_out=_picked_out(attack, after[0]),
    )


def _picked_out(attack: Attack, chances: Array) -> tuple[tuple[str, float], ...]:
    states, ranks = attack.states, attack.setting.ranks
    aimed_at = dict.fromkeys(
        rank for pool in attack.pools for rank in (pool.profile.precision or ())[:1]
    )
    return tuple(
        (
            ranks[rank].model.name,
            float(chances[: states.count] @ (states.wounds_left[:, rank] == 0)),
        )
        for rank in aimed_at
    )


def figures(damage: Array, slain: Array | None) -> dict[str, Any]:
    known = slain is not None
    if slain is None:
        slain = certain(0)
    # Dividing out the rounding keeps every chance within 0 to 1, and a sure one at exactly 1.
    damage, slain = damage / damage.sum(), slain / slain.sum()
    wounds, models = tuple(damage.tolist()), tuple(slain.tolist())
    return {
        "damage": wounds,
        "slain": models,
        "destroyed": models[-1] if known else 0.0,
        "mean_damage": mean(damage),
        "mean_slain": mean(slain),
        "likely_damage": likely_range(wounds),
        "likely_slain": likely_range(models),
    }
