"""The rules that could change an attack, and that its odds leave out."""

from collections.abc import Iterator

from engine.effects.attack.modifiers import Role
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import Grant, InForce
from models.rules.condition import Attack


def not_counted(
    rules: InForce,
    attacker: str,
    target: str,
    attack: Attack,
    attacking: list[Grant],
    defending: list[Grant],
) -> list[str]:
    """Their names, the surest to matter first. The grants are those on each unit in this attack."""
    left_out = (
        *_not_counted(rules, attacker, attacking, "attacking"),
        *_not_counted(rules, target, defending, "defending"),
    )
    reworded = (
        f"the new wording of {rule.name} ({rule.reworded}): its effect may be out of date"
        for grant in (*attacking, *defending)
        if (grant.effect.attacking or grant.effect.defending)
        and (rule := rules.rule(grant.ref)).reworded
    )
    return [*(name for _, name in sorted(left_out, key=lambda each: each[0])), *reworded]


def _not_counted(
    rules: InForce, unit_id: str, grants: list[Grant], role: Role
) -> Iterator[tuple[int, str]]:
    """Each with a rank, since a long list is cut short: the surest to matter comes first."""
    yield from ((0, grant.source) for grant in grants if grant.effect.not_counted in (role, "both"))
    yield from _missing_rules(rules, unit_id)


@cached_per_battle
def _missing_rules(rules: InForce, unit_id: str) -> list[tuple[int, str]]:
    battle, side = rules.battle, rules.battle.units[unit_id].side
    found = []
    for use in battle.uses:
        # A stratagem that is known by name alone names no target, so it may be on any unit.
        now = use.moment == battle.moment and use.ref.side == side and not use.skipped
        if now and rules.rule(use.ref).missing and unit_id in (use.targets or (unit_id,)):
            found.append((0, rules.rule(use.ref).name))
    own = [ref.rule for ref in rules.held_by(unit_id)]
    for rank, keys in ((2, battle.sides[side].rules), (1, own)):
        held = (battle.rules[key] for key in keys)
        found += [(rank, rule.name) for rule in held if rule.missing and rule.kind != "stratagem"]
    return found
