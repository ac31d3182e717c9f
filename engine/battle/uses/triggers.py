"""Rules that go off by themselves: at a point in the turn, or in answer to an event."""

from engine.battle.update import BattleUpdate, Happening
from engine.battle.uses.prices import cp_cap_objection
from engine.battle.uses.questions import gains_extra_cp, live_outcomes, questions
from engine.battle.uses.timing import in_window, turn_matches, used_up
from engine.battle.uses.use_rule import carry_out
from engine.effects.in_force import InForce
from engine.effects.model_keywords import keyword_tags, model_keywords
from engine.effects.owned_rules import ClauseName
from models.battle.battle import ClauseRef, Use
from models.rules.rule import Clause, Point, Trigger
from models.rules.terms import holds, keyword_tag, listed

_WHAT_HAPPENED = {
    "unit destroyed": "destroyed",
    "model destroyed": "lost a model",
    "battle-shock failed": "failed battle-shock",
    "battle-shock passed": "passed battle-shock",
    "stratagem used": "was the target of a stratagem",
}


def fire_at(update: BattleUpdate, point: Point, at_end: bool = False) -> None:
    """Sets off the automatic clauses that are timed for the start, or the end, of this point."""
    rules = update.rules
    for ref, clause in rules.clauses:
        if clause.prompt == "automatic" and not clause.on and rules.holds(clause.condition, ref):
            points = {point, "any"} if point == update.battle.phase else {point}
            if any(
                timing.phase in points
                and (timing.step == "end") == at_end
                and turn_matches(update.battle, timing, ref.side)
                for timing in clause.timings
            ):
                use = Use(ref=ref, moment=update.battle.moment)
                if rules.surely_holds(clause.condition, ref, "", ""):
                    _go_off(update, use, rules.title(ref))
                else:
                    _wait(update, use)
    settle(update)


def settle(update: BattleUpdate) -> None:
    """Answers every event so far, and those that the answers raise."""
    while update.happenings:
        happening = update.happenings.pop(0)
        rules = happening.before
        answered: set[ClauseName] = set()
        for ref, clause in rules.usable_clauses:
            if clause.on and _answers(rules, ref, clause.on, happening):
                if clause.when and not in_window(rules.battle, clause, ref.side):
                    continue
                same = rules.name_of(ref)
                if clause.shared and same in answered:
                    continue
                use = _use_for(update, ref, clause, clause.on, happening)
                asked = clause.condition, ref, happening.unit, use.user
                if _still_stands(update, ref, clause, happening) and rules.holds(*asked):
                    answered.add(same)
                    _answer(update, use, clause, happening)


def _still_stands(
    update: BattleUpdate, ref: ClauseRef, clause: Clause, happening: Happening
) -> bool:
    """Whether a clause for a unit that is "not destroyed" still holds after the event."""
    if "not destroyed" not in listed(clause.condition.unit):
        return True
    kept = ref.unit != happening.unit or ref.part in update.unit(ref.unit).living_parts
    return kept and holds(clause.condition.unit, update.rules.tags(happening.unit))


def _answers(rules: InForce, ref: ClauseRef, trigger: Trigger, happening: Happening) -> bool:
    if (trigger.event, trigger.state) != (happening.event, happening.state):
        return False
    if trigger.forced_by not in ("", happening.forced_by):
        return False
    if happening.from_rule and not trigger.from_rules:
        return False
    unit, credit = rules.battle.units[happening.unit], happening.credit
    if trigger.whose != "any" and (unit.side == ref.side) == (trigger.whose == "enemy"):
        return False
    if trigger.whose == "self" and (ref.unit != unit.id or happening.part not in (None, ref.part)):
        return False
    tags = rules.tags(unit.id).union(happening.states)
    if (part := happening.part) is not None:
        sheet, model = rules.battle.datasheet(unit, part), happening.model
        if model and trigger.whose == "self" and not rules.model_has(ref, unit, model):
            return False
        # It has none of the keywords of the rest of its unit: a bodyguard is no Character.
        sheets = (rules.battle.datasheet(unit, each) for each in range(len(unit.parts)))
        own = model_keywords(sheet, model.name, model.profile) if model else keyword_tags(sheet)
        tags = tags.difference(*map(keyword_tags, sheets)) | own
    name = {keyword_tag(happening.model.name)} if happening.model else set()
    if not (holds(trigger.unit, tags) and holds(trigger.model, name)):
        return False
    if not (trigger.by or trigger.by_unit or trigger.attack):
        return True
    return (
        credit is not None
        and trigger.attack in (None, credit.attack)
        and (trigger.by not in ("unit", "bearer") or credit.unit == ref.unit)
        and holds(trigger.by_unit, rules.tags(credit.unit))
    )


def _use_for(
    update: BattleUpdate, ref: ClauseRef, clause: Clause, trigger: Trigger, happening: Happening
) -> Use:
    """The use that answers the event, with the event's units where it picks none itself."""
    subject = (happening.unit,)
    cause = (happening.credit.unit,) if happening.credit and trigger.by else ()
    theirs = update.unit(happening.unit).side != ref.side
    own, enemy = (cause, subject) if theirs else (subject, cause)
    # A rule that picks one enemy in answer to a loss most often means the killer.
    avenges = not theirs and happening.credit and [p.count for p in clause.enemies] == [1]
    killer = (happening.credit.unit,) if avenges and happening.credit else ()
    return Use(
        ref=ref,
        moment=update.battle.moment,
        targets=() if clause.targets else own,
        enemies=killer if clause.enemies else enemy,
    )


def _answer(update: BattleUpdate, use: Use, clause: Clause, happening: Happening) -> None:
    battle, rules = update.battle, update.rules
    unit = battle.units[happening.unit]
    name = unit.name if happening.part is None else unit.parts[happening.part].name
    why = f"{name} {_WHAT_HAPPENED.get(happening.event, happening.state)}"
    gains = [o.gain for _, o, _ in live_outcomes(rules, use) if o.gain]
    if happening.reversed:
        same = use.ref, use.targets, use.enemies
        update.change(
            waiting=tuple(w for w in battle.waiting if (w.ref, w.targets, w.enemies) != same)
        )
        for counter, amount in (each for gain in gains for each in gain.items()):
            if clause.prompt == "automatic" and isinstance(amount, int):
                update.gain(use.ref.side, counter, -amount, f"{name} passed after all")
    elif not (happening.unpaid and gains) and not used_up(rules, use.ref):
        # A kill is credited to a unit, so only the player knows if the bearer in it made it.
        shared_credit = (
            clause.on is not None
            and clause.on.by == "bearer"
            and len(battle.units[use.ref.unit].living_parts) > 1
        )
        asked = clause.condition, use.ref, happening.unit, use.user
        unmeasured = clause.condition.measures and not happening.before.surely_holds(*asked)
        if clause.prompt == "automatic" and not (shared_credit or unmeasured):
            _go_off(update, use, why)
        else:
            _wait(update, use)


def _go_off(update: BattleUpdate, use: Use, why: str) -> None:
    rules = update.rules
    if used_up(rules, use.ref):
        return
    if gains_extra_cp(rules, use) and (capped := cp_cap_objection(rules.battle, use.ref.side)):
        update.warnings.append(f"{rules.title(use.ref)} gives no CP: {capped}")
        _wait(update, use)
    elif questions(rules, use) or rules.clause(use.ref).roll:
        _wait(update, use)
    else:
        carry_out(update, use, why)


def _wait(update: BattleUpdate, use: Use) -> None:
    clause = update.rules.clause(use.ref)
    # Each model that explodes rolls for itself; a reaction to losses happens once.
    per_model = (
        clause.on is not None
        and (clause.on.event, clause.on.whose) == ("model destroyed", "self")
        and update.rules.rule(use.ref).kind == "core ability"
    )
    if per_model or use not in update.battle.waiting:
        update.change(waiting=(*update.battle.waiting, use))
