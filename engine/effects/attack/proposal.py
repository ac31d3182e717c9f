"""Turns two units of a battle into an attack, with every effect in force on either."""

from collections import Counter
from collections.abc import Sequence, Set
from math import inf

from msgspec.structs import replace

from engine.effects.attack.arms import Aim, arms_of
from engine.effects.attack.firing_deck import deck_choice, deck_of, lent_to_passengers
from engine.effects.attack.modifiers import (
    attack_grants,
    modifiers_of,
    unconditional,
    with_set_values,
)
from engine.effects.attack.not_counted import not_counted
from engine.effects.attack.ranges import SNAP_RANGE, LineOfFire, lines_of_fire, range_limit
from engine.effects.attack.sighting import sighted, without_sight
from engine.effects.cache import cached_per_unit
from engine.effects.casualty_order import living_in_order
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from models.attack.modifiers import Modifiers
from models.attack.scenario import (
    Combatant,
    ModelRow,
    Proposal,
    Scenario,
    Situation,
)
from models.battle.unit import Model, Unit
from models.rules import states
from models.rules.condition import Attack
from models.rules.terms import holds, keyword_tag

_AS_IT_STANDS = Situation()


def propose(
    rules: InForce,
    attacker_id: str,
    target_id: str,
    attack: Attack,
    situation: Situation = _AS_IT_STANDS,
    held_back: Set[str] = frozenset(),
    lines: tuple[LineOfFire, ...] = (),
) -> Proposal:
    """The attack as the battle has it: states, cover, engagements, distance and models in range.

    A field of `situation` that is not None overrules the battle. `held_back` names weapons that
    take no part. `lines`, one for each model, are for an attack from somewhere else.
    """
    deck = deck_of(rules, attacker_id, attack)
    armed_id, attacker_id = attacker_id, deck.transport if deck else attacker_id
    snap = states.SNAP_SHOOTING in rules.tags(attacker_id)
    snap = snap if situation.snap is None else situation.snap
    rules = rules.as_it_attacks(attacker_id, attack, snap)
    battle, ranged = rules.battle, attack == "ranged"
    situation = _read_situation(rules, attacker_id, target_id, attack, situation)
    lines = lines or lines_of_fire(rules, armed_id, target_id, attack)
    situation, lines = sighted(rules, battle.units[armed_id], target_id, situation, lines)
    measured = any(line.at_most < inf for line in lines)
    by_distance = ranged and measured and situation.half_range is None

    def on_attacker(facts: Situation) -> list[Grant]:
        grants = attack_grants(rules, attacker_id, target_id, attack, facts)
        if not deck:
            return grants
        own = attack_grants(rules, armed_id, target_id, attack, facts)
        lent = lent_to_passengers(rules, deck, grants)
        return [*lent, *(grant for grant in own if grant.effect.to == "passengers")]

    attacking = on_attacker(situation)
    near = on_attacker(replace(situation, half_range=True)) if by_distance else attacking
    defending = attack_grants(rules, target_id, attacker_id, attack, situation)
    limit = SNAP_RANGE if situation.snap else inf
    if ranged and any(line.at_least for line in lines):
        limit = min(limit, range_limit(rules, attacker_id, target_id)[0])
    aim = Aim(
        attack, tuple(attacking), tuple(near), lines, limit, by_distance, frozenset(held_back), deck
    )
    arms = arms_of(rules, armed_id, aim)
    if blind := without_sight(battle.units[armed_id], lines):
        # What is left out for want of sight is not to be called out of range as well.
        seeing = tuple(LineOfFire() if line.unseen else line for line in lines)
        short = arms_of(rules, armed_id, aim._replace(lines=seeing)).left_out
        arms = arms._replace(left_out=(*blind, *short))
    whole_unit = [g for g in defending if not g.effect.is_for_some_models]
    left_out = not_counted(rules, attacker_id, target_id, attack, attacking, defending)
    scenario = Scenario(
        edition=battle.edition,
        weapons=arms.always,
        target=combatant(rules, target_id, tuple(defending)),
        attacker=combatant(
            rules, attacker_id, tuple(unconditional(rules, attacker_id)), whole_unit=True
        ),
        situation=situation,
        modifiers=modifiers_of(whole_unit, "defending"),
        rulings=battle.rulings,
        not_counted=tuple(dict.fromkeys((*arms.unknown, *left_out))),
        left_out=arms.left_out,
        unmeasured=ranged
        and not rules.engaged_together(attacker_id, target_id)
        and not all(line.at_least for line in lines),
    )
    if deck and arms.lent:
        return Proposal(scenario, (deck_choice(deck, arms.lent, scenario),))
    return Proposal(scenario, arms.choices)


def _read_situation(
    rules: InForce, attacker_id: str, target_id: str, attack: Attack, given: Situation
) -> Situation:
    own, theirs = rules.tags(attacker_id), rules.tags(target_id)
    read = {
        "charged": states.CHARGED in own,
        "stationary": states.STATIONARY in own and states.SET_UP not in own,
    }
    if attack == "ranged":
        together = rules.engaged_together(attacker_id, target_id)
        hindered = states.ENGAGED in own and states.AS_IF_UNENGAGED not in own
        read |= {
            "cover": states.IN_COVER in theirs,
            "snap": states.SNAP_SHOOTING in own,
            "engaged": hindered and together,
            "engaged_elsewhere": hindered and not together,
            "target_engaged": not together and holds((states.ENGAGED, "Monster/Vehicle"), theirs),
        }
    return replace(given, **{k: True for k, on in read.items() if on and getattr(given, k) is None})


@cached_per_unit
def combatant(
    rules: InForce, unit_id: str, grants: tuple[Grant, ...], whole_unit: bool = False
) -> Combatant:
    """The unit's living models, in the order in which they are given up.

    Effects on all of them go on the rows only if `whole_unit`.
    """
    battle, unit = rules.battle, rules.battle.units[unit_id]
    rows: Counter[ModelRow] = Counter()
    in_order = (unit.models[index] for index in living_in_order(battle, unit))
    for model, count in Counter(in_order).items():
        rows[model_row(rules, unit, model, grants, whole_unit)] += count
    sheets = [battle.datasheet(unit, part) for part in sorted(unit.living_parts)]
    keywords = [word for sheet in sheets for word in (*sheet.keywords, *sheet.faction_keywords)]
    keywords += [word for grant in rules.grants(unit.id) for word in grant.effect.keywords]
    keywords = [word for word in keywords if keyword_tag(word) in rules.tags(unit.id)]
    models: list[ModelRow] = []
    for row, count in rows.items():
        # A row's `wounds_lost` is that of one model.
        models += [row] * count if row.wounds_lost else [replace(row, count=count)]
    return Combatant(name=unit.name, keywords=tuple(dict.fromkeys(keywords)), models=tuple(models))


def model_row(
    rules: InForce, unit: Unit, model: Model, grants: Sequence[Grant], whole_unit: bool = False
) -> ModelRow:
    profile = rules.battle.profile(unit, model)
    covering = [grant for grant in grants if rules.covers(grant, unit, model)]
    narrow = [g for g in covering if whole_unit or g.effect.is_for_some_models]
    # As a modifier, a new Sv can be named in the working.
    new_saves = tuple(
        Modifiers(source=grant.source, save=profile.Sv - grant.effect.set["Sv"])
        for grant in covering
        if "Sv" in grant.effect.set
    )
    profile = replace(with_set_values(profile, covering)[0], Sv=profile.Sv)
    return ModelRow(
        name=profile.name,
        T=profile.T,
        Sv=profile.Sv,
        W=profile.W,
        InSv=profile.InSv,
        InSv_melee=profile.InSv_melee,
        InSv_ranged=profile.InSv_ranged,
        character=rules.battle.is_character(unit, model),
        wounds_lost=max(0, profile.W - model.wounds),
        modifiers=(*new_saves[:1], *modifiers_of(narrow, "defending")),
    )
