"""Turns two units of a battle into an attack, with every effect in force on either."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.attack.firing_deck import Deck, deck_of, lent_to_passengers
from engine.effects.attack.modifiers import (
    attack_grants,
    modifiers_of,
    unconditional,
    with_set_values,
)
from engine.effects.attack.not_counted import not_counted
from engine.effects.attack.weapons import (
    Slot,
    deck_slots,
    merged_rows,
    ready_weapons,
    weapon_choice,
    weapon_grants,
    weapon_rows,
    weapon_slots,
)
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import Grant, InForce
from models.attack.modifiers import Modifiers
from models.attack.scenario import (
    Combatant,
    ModelRow,
    Proposal,
    Scenario,
    Situation,
    WeaponChoice,
    WeaponRow,
)
from models.battle.unit import Model, Unit
from models.rules import states
from models.rules.condition import Attack
from models.rules.terms import holds, keyword_tag


def propose(
    rules: InForce,
    attacker_id: str,
    target_id: str,
    attack: Attack,
    situation: Situation,
    held_back: Set[str] = frozenset(),
) -> Proposal:
    """What `situation` leaves as None is read from the units' states.

    `held_back` names weapons that take no part.
    """
    deck = deck_of(rules, attacker_id, attack)
    armed_id, attacker_id = attacker_id, deck.transport if deck else attacker_id
    rules = rules.during_attacks_of(attacker_id)
    battle = rules.battle
    situation = _read_situation(rules, attacker_id, target_id, attack, situation)
    attacking = attack_grants(rules, attacker_id, target_id, attack, situation)
    defending = attack_grants(rules, target_id, attacker_id, attack, situation)
    if deck:
        own = attack_grants(rules, armed_id, target_id, attack, situation)
        attacking = [
            *lent_to_passengers(rules, deck, attacking),
            *(g for g in own if g.effect.to == "passengers"),
        ]
    arms = _arms(rules, armed_id, attack, tuple(attacking), frozenset(held_back), deck)
    whole_unit = [g for g in defending if g.effect.to != "bearer" and not g.effect.models]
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
    )
    return Proposal(scenario, arms.choices)


class _Arms(NamedTuple):
    always: tuple[WeaponRow, ...]
    choices: tuple[WeaponChoice, ...]
    # Weapon abilities that the odds cannot count.
    unknown: tuple[str, ...]


@cached_per_battle
def _arms(
    rules: InForce,
    unit_id: str,
    attack: Attack,
    grants: tuple[Grant, ...],
    held_back: frozenset[str],
    deck: Deck | None,
) -> _Arms:
    unit = rules.battle.units[unit_id]
    unknown: dict[str, None] = {}
    slots: Counter[Slot] = Counter()
    for model, count in Counter(replace(m, wounds=1) for m in unit.living).items():
        original = next(m for m in unit.living if replace(m, wounds=1) == model)
        own = weapon_grants(rules, unit, original, grants)
        weapons = [
            rows
            for weapon in ready_weapons(rules, unit, model)
            if weapon.name not in held_back
            if (rows := tuple(weapon_rows(weapon, attack, own, unknown)))
        ]
        for slot in (
            deck_slots(rules.tags(deck.transport), weapons)
            if deck
            else weapon_slots(rules, unit, model, weapons, attack)
        ):
            slots[slot] += count
    if deck and slots.total() > deck.places:
        unknown[f"{deck.source}'s limit: all {slots.total()} models are firing"] = None
    always = (
        replace(row, count=n) for slot, n in slots.items() if len(slot) == 1 for row in slot[0]
    )
    choices = tuple(weapon_choice(slot, count) for slot, count in slots.items() if len(slot) > 1)
    return _Arms(merged_rows(always), choices, tuple(unknown))


def _read_situation(
    rules: InForce, attacker_id: str, target_id: str, attack: Attack, given: Situation
) -> Situation:
    own, theirs = rules.tags(attacker_id), rules.tags(target_id)
    ranged = attack == "ranged"
    hindered = states.AS_IF_UNENGAGED not in own
    engaged, target_engaged = (hindered and states.ENGAGED in tags for tags in (own, theirs))
    # We keep no positions, so two engaged units are taken to be engaged with each other.
    read = {
        "charged": states.CHARGED in own,
        "stationary": states.STATIONARY in own and states.SET_UP not in own,
        "snap": ranged and states.SNAP_SHOOTING in own,
        "engaged": ranged and engaged and target_engaged,
        "engaged_elsewhere": ranged and engaged and not target_engaged,
        "target_engaged": ranged
        and target_engaged
        and not engaged
        and holds("Monster/Vehicle", theirs),
    }
    return replace(given, **{k: True for k, on in read.items() if on and getattr(given, k) is None})


@cached_per_battle
def combatant(
    rules: InForce, unit_id: str, grants: tuple[Grant, ...], whole_unit: bool = False
) -> Combatant:
    """The unit's living models. Effects on all of them go on the rows only if `whole_unit`."""
    battle, unit = rules.battle, rules.battle.units[unit_id]
    rows: Counter[ModelRow] = Counter()
    for model, count in Counter(unit.living).items():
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
    narrow = [g for g in covering if whole_unit or g.effect.to == "bearer" or g.effect.models]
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
