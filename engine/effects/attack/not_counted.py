"""The rules that could change an attack, and that its odds leave out."""

from collections.abc import Iterator

from engine.effects.attack.bearing import Bearing, may_change_attack
from engine.effects.attack.modifiers import Role, fits_attack
from engine.effects.attack.weapons import copies_fitting, profiles_for, ready_weapons
from engine.effects.cache import cached_per_battle
from engine.effects.grants import Grant
from engine.effects.in_force import InForce
from models.attack.scenario import Situation
from models.battle.battle import ClauseRef, Use
from models.battle.moment import active_side, last_moment
from models.battle.plan import PHASE_OF
from models.rules.attack_words import attack_sentences
from models.rules.condition import Attack
from models.rules.effect import WITHIN_THE_PHASE
from models.rules.rule import Rule
from models.rules.weapon_fit import fits_weapon


def not_counted(
    rules: InForce,
    attacker: str,
    target: str,
    attack: Attack,
    attacking: list[Grant],
    defending: list[Grant],
) -> list[str]:
    """Their names, the surest to matter first. The grants are those on each unit in this attack."""
    sides: tuple[tuple[str, list[Grant], Role], ...] = (
        (attacker, attacking, "attacking"),
        (target, defending, "defending"),
    )
    said = [
        grant.source
        for unit, grants, role in sides
        for grant in grants
        if grant.effect.not_counted in (role, "both")
        and _takes_part(rules, grant, unit, attack if role == "attacking" else None)
    ]
    choices = open_choices(rules, attacker, target, attack)
    unknown = sorted(each for unit, _, _ in sides for each in _undescribed(rules, unit))
    return [
        *said,
        *(f"{choice_name(rules, ref)} (not chosen yet)" for ref in choices),
        *(name for _, name in unknown),
    ]


def _takes_part(rules: InForce, grant: Grant, unit_id: str, attack: Attack | None) -> bool:
    """Whether the effect is for a living model and, in an attack by it, for one of its weapons."""
    unit, effect = rules.battle.units[unit_id], grant.effect
    models = [model for model in set(unit.living) if rules.covers(grant, unit, model)]
    if attack is None or not (effect.weapon or effect.weapon_with):
        return bool(models)
    return any(
        fits_weapon(effect, weapon, profile)
        for model in models
        if copies_fitting(rules, unit, model, effect) >= effect.weapons_at_least
        for weapon in ready_weapons(rules, unit, model)
        for profile in profiles_for(weapon, attack)
    )


def open_choices(rules: InForce, attacker: str, target: str, attack: Attack) -> list[ClauseRef]:
    """The armies' choices that are due and unmade, and that would change the attack as it is."""
    unmade = _unmade(rules)
    if attacker not in unmade and target not in unmade:
        return []
    rules = rules.fighting(attacker, target, always=True) if attack == "melee" else rules
    holding = [
        (unit, grant)
        for unit, foe in ((attacker, target), (target, attacker))
        for grant in unmade.get(unit, ())
        if may_change_attack(grant.effect, "attacking" if unit == attacker else "defending", attack)
        and _is_due(rules, grant.ref, attack)
        and rules.surely_holds(grant.effect.condition, grant.ref, unit, grant.bearer)
        and fits_attack(rules, grant, unit, foe, attack, Situation())
        and _takes_part(rules, grant, unit, attack if unit == attacker else None)
    ]
    if not holding:
        return []
    bearing = Bearing(rules, attacker, target, attack, holding)
    return list(dict.fromkeys(grant.ref for unit, grant in holding if bearing.bears(unit, grant)))


@cached_per_battle
def _is_due(rules: InForce, ref: ClauseRef, attack: Attack) -> bool:
    """A choice that lasts no longer than its phase is open only for that phase's attacks."""
    clause = rules.clause(ref)
    phases = {timing.phase for timing in clause.timings} or {"any"}
    in_time = clause.until not in WITHIN_THE_PHASE or bool(phases & {"any", PHASE_OF[attack]})
    return in_time and rules.holds(clause.condition, ref)


def choice_name(rules: InForce, ref: ClauseRef) -> str:
    choose = rules.clause(ref).choose
    return (choose and choose.label) or rules.title(ref)


@cached_per_battle
def _unmade(rules: InForce) -> dict[str, list[Grant]]:
    """By unit, what the options of the choices that an army has to make would give it."""
    battle = rules.battle
    settled = {kept.use.ref for kept in battle.lasting}
    for use in (use for use in battle.uses if use.skipped):
        # A choice that was passed over is settled for as long as it would have lasted.
        own_turn = active_side(use.moment, battle.first) == use.ref.side
        if battle.moment <= last_moment(rules.clause(use.ref).until, use.moment, own_turn):
            settled.add(use.ref)
    found: dict[str, list[Grant]] = {}
    for ref, clause in rules.clauses:
        due = clause.prompt == "due" and clause.options and not (clause.targets or clause.enemies)
        if due and ref not in settled and not clause.on:
            for unit, _, grant in rules.could_give(Use(ref=ref, moment=battle.moment)):
                found.setdefault(unit, []).append(grant)
    return found


@cached_per_battle
def _undescribed(rules: InForce, unit_id: str) -> list[tuple[int, str]]:
    """Rules that no pack describes and that may change an attack, each with a rank."""
    battle, side = rules.battle, rules.battle.units[unit_id].side
    found = [(0, name) for name in _undescribed_uses(rules, unit_id)]
    own = [ref.rule for ref in rules.held_by(unit_id)]
    for rank, keys in ((2, battle.sides[side].rules), (1, own)):
        held = (battle.rules[key] for key in keys)
        found += [(rank, _named(r)) for r in held if _may_matter(r) and r.kind != "stratagem"]
    return found


def _may_matter(rule: Rule) -> bool:
    """Its summary is its imported wording, if it has one, and ends in dots if that was cut."""
    whole = rule.summary and not rule.summary.endswith("…")
    return rule.missing and bool(not whole or attack_sentences(rule.summary))


def _named(rule: Rule) -> str:
    return f"{rule.name} (reworded: {rule.summary})" if rule.reworded else rule.name


def _undescribed_uses(rules: InForce, unit_id: str) -> Iterator[str]:
    battle, side = rules.battle, rules.battle.units[unit_id].side
    for use in battle.uses:
        # A stratagem that is known by name alone names no target, so it may be on any unit.
        now = use.moment == battle.moment and use.ref.side == side and not use.skipped
        if now and _may_matter(rules.rule(use.ref)) and unit_id in (use.targets or (unit_id,)):
            yield _named(rules.rule(use.ref))
