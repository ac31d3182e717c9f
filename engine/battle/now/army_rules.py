"""An army's own rules as its panel shows them: what is in force, and what can be used."""

from typing import NamedTuple

from engine.battle.now.offers import Offer, available
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from models.battle.battle import ClauseRef, Use
from models.rules.rule import Clause


class ArmyRule(NamedTuple):
    # Its first clause that the player uses.
    ref: ClauseRef
    name: str
    # The keys of the rules through which it is used: its own, and those that borrow its options.
    keys: frozenset[str]


@cached_per_battle
def army_rules(rules: InForce, side: int) -> list[ArmyRule]:
    """Those that the player uses, as against those that only happen."""
    found: dict[str, ArmyRule] = {}
    for ref, clause in rules.clauses:
        if ref.side != side or not _is_used(clause):
            continue
        source = rules.option_list(ref) if clause.choose and clause.choose.borrowed_from else ref
        if (rule := rules.rule(source)).kind == "army rule":
            name = (not rule.also and rule.choose and rule.choose.label) or rule.name
            known = found.get(rule.key, ArmyRule(ref, name, frozenset()))
            found[rule.key] = known._replace(keys=known.keys | {ref.rule})
    return list(found.values())


def _is_used(clause: Clause) -> bool:
    return not clause.stands and clause.prompt != "automatic" and bool(clause.timings)


def uses_now(rules: InForce, rule: ArmyRule) -> list[Offer]:
    """Offers that an ability makes on its behalf are left to the Now panel."""
    offers = (offer for offer in available(rules) if offer.ref.side == rule.ref.side)
    return [each for each in offers if each.ref.rule in rule.keys and each.shown_by in rule.keys]


def choices_in_force(rules: InForce, side: int) -> list[Use]:
    """What the army as a whole has chosen or called, and that lasts beyond an attack."""
    uses = (kept.use for kept in rules.battle.lasting if kept.use.ref.side == side)
    own = (use for use in uses if not (use.targets or use.enemies or use.ref.unit))
    # What goes off by itself each round says nothing, unless that is all that its rule does.
    used = {rule.ref.rule for rule in army_rules(rules, side)}
    return [u for u in own if rules.clause(u.ref).prompt != "automatic" or u.ref.rule not in used]
