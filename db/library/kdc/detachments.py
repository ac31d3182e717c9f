"""wh40kdc's factions and detachments, and their rules by name, cost and timing."""

from itertools import product
from typing import Any

from rapidfuzz.distance import Levenshtein

from db.library.contents import Contents
from db.library.kdc import bundle as kdc
from db.library.naming import bare, title_case
from models.library.datasheet import Detachment, Faction
from models.names import fold
from models.rules.condition import Turn
from models.rules.rule import Period, Rule, RuleKind, Timing

_TURNS: dict[str, Turn] = {"your-turn": "own", "opponent-turn": "opponent", "either": "either"}
_LIMITS: dict[str, Period] = {"once-per-turn": "turn", "once-per-battle": "battle"}
_PHASES_IN_A_TURN = 5


def add_factions(contents: Contents, bundle: kdc.Bundle) -> None:
    for row in bundle.data.factions:
        parent = bundle.factions[row.parent_faction_id] if row.parent_faction_id else None
        inherited = _army_rules(bundle, parent) if parent else []
        own = _army_rules(bundle, row) or inherited
        without = [name for name in inherited if name not in own] + [
            detachment.name
            for detachment in bundle.data.detachments
            if detachment.faction_id == row.parent_faction_id
            and (row.id, detachment.id) not in bundle.detachments
        ]
        contents.factions[11, fold(row.name)] = Faction(
            edition=11, name=row.name, parent=parent.name if parent else "", without=tuple(without)
        )
        for name in own:
            if name not in inherited:
                contents.put(_rule("army rule", name, faction=row.name))


def _army_rules(bundle: kdc.Bundle, faction: kdc.Faction) -> list[str]:
    # Two factions name a detachment's rule as their army rule.
    named = filter(None, (bundle.ability(faction.id, item) for item in faction.faction_rule_ids))
    return [each.name for each in named if each.ability_type == "faction"] or [
        each.name
        for each in bundle.data.abilities
        if (each.faction_id, each.ability_type) == (faction.id, "faction")
    ]


def add_detachments(contents: Contents, bundle: kdc.Bundle) -> None:
    for stratagem in bundle.data.stratagems:
        if stratagem.detachment_id is None:
            contents.put(_stratagem(stratagem))
    for row in bundle.data.detachments:
        faction = bundle.factions[row.faction_id]
        # Every Chapter repeats its parent's detachments, a few of them at another price.
        original = bundle.detachments.get((faction.parent_faction_id or "", row.id))
        if original is None or _terms(original) != _terms(row):
            contents.put(
                Detachment(
                    edition=11,
                    mode=row.mode,
                    faction=faction.name,
                    name=row.name,
                    detachment_points=row.detachment_points,
                    force_dispositions=tuple(map(bundle.dispositions.__getitem__, _terms(row)[1])),
                    tags=tuple(tag.replace("-", " ").title() for tag in row.tags),
                    source=kdc.SOURCE,
                )
            )
        if original is None:
            for rule in _rules(bundle, row):
                contents.put(rule)


def _terms(row: kdc.Detachment) -> tuple[int | None, list[str]]:
    return row.detachment_points, row.force_dispositions


def _rules(bundle: kdc.Bundle, row: kdc.Detachment) -> list[Rule]:
    place = {"mode": row.mode, "faction": bundle.factions[row.faction_id].name, "owner": row.name}
    rule_ids = row.detachment_rule_ids or [row.detachment_rule_id or ""]
    abilities = filter(None, (bundle.ability(row.faction_id, item) for item in rule_ids))
    stratagem_ids = row.stratagem_ids + [
        each.id for each in bundle.stratagems.values() if each.detachment_id == row.id
    ]
    rules = [
        *(_rule("detachment rule", each.name, **place) for each in abilities),
        *(_enhancement(bundle.enhancements[item], **place) for item in row.enhancement_ids),
        *(_stratagem(bundle.stratagems[item], **place) for item in stratagem_ids),
    ]
    # Some are listed twice, once misspelt: "Synaptic Lynchpin", then "Synaptic Linchpin".
    kept: list[Rule] = []
    for rule in rules:
        kept = [
            other
            for other in kept
            if other.kind != rule.kind
            or Levenshtein.distance(bare(other.name), bare(rule.name)) > 1
        ]
        kept.append(rule)
    return kept


def _rule(kind: RuleKind, name: str, **fields: Any) -> Rule:
    return Rule(
        edition=11, kind=kind, name=title_case(name), missing=True, source=kdc.SOURCE, **fields
    )


def _stratagem(row: kdc.Stratagem, **place: Any) -> Rule:
    turn = _TURNS[row.player_turn]
    when = tuple(Timing(turn=turn, phase=phase) for phase in row.phases)
    if len(when) == _PHASES_IN_A_TURN:
        when = (Timing(turn=turn),)
    limit = _LIMITS.get(row.timing)
    return _rule("stratagem", row.name, cp=row.cp_cost, when=when, limit=limit, **place)


def _enhancement(row: kdc.Enhancement, **place: Any) -> Rule:
    # The source gives alternatives that each need all their keywords; terms are the other way up.
    groups = row.keyword_restriction_groups or [row.keyword_restrictions]
    shared = [keyword for keyword in groups[0] if all(keyword in group for group in groups)]
    rest = [[keyword for keyword in group if keyword not in shared] for group in groups]
    terms = shared + ["/".join(dict.fromkeys(choice)) for choice in product(*rest)]
    if row.exclusion_keywords:
        terms.append("not " + "/".join(row.exclusion_keywords))
    name = row.name
    if row.upgrade_tag and not name.endswith("(Upgrade)"):
        name += " (Upgrade)"
    points = None if place["mode"] == "combat patrol" else row.cost
    return _rule("enhancement", name, points=points, applies_to=tuple(terms), **place)
