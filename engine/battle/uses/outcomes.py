"""Carrying out the one-off results of a use."""

from collections.abc import Mapping

from engine.battle import objectives
from engine.battle.units import arrivals, battle_shock, movement, splits, wounds
from engine.battle.update import BattleUpdate, Happening
from engine.battle.uses import kept_dice
from engine.battle.uses.questions import amounts, live_outcomes, new_unit_size
from engine.score import score
from models.battle.actions import Credit, Relocate
from models.battle.battle import DueTest, Use
from models.phrases import counted
from models.rules.outcome import Outcome
from models.rules.states import BATTLE_SHOCKED, CP


def apply_outcomes(
    update: BattleUpdate,
    use: Use,
    why: str,
    answers: Mapping[str, int] | None = None,
    objective: str = "",
) -> None:
    """`why` names the cause in the log. A question that `answers` lacks is answered with 0."""
    answers, update.by_rule = answers or {}, True
    # Conditions are all read first, so that one outcome cannot switch on the next.
    for index, outcome, landing in list(live_outcomes(update.rules, use)):
        gains = {
            counter: amount
            if isinstance(amount, int)
            else answers.get(f"{index} gain {counter}", 0)
            for counter, amount in outcome.gain.items()
        }
        _gain(update, use.ref.side, outcome, gains, why)
        _for_the_army(update, use, outcome, why, objective)
        if new := outcome.add_unit:
            count = answers.get(f"{index} new", new_unit_size(update.rules, use, new))
            if count:
                arrivals.add_unit(update, use.ref.side, new, count)
        for unit_id in landing:
            given = {
                kind: printed
                if isinstance(printed, int)
                else answers.get(f"{index} {kind} {unit_id}", 0)
                for kind, printed in (*amounts(outcome).items(), ("lost", "rolled"))
            }
            _change_models(update, use, outcome, unit_id, given)
            if not update.unit(unit_id).destroyed:
                _change_standing(update, use, outcome, unit_id)
        if backfire := answers.get(f"{index} backfire"):
            _suffer(update, use.user, backfire, None)
        if outcome.attach and len(use.targets) > 1:
            arrivals.attach(update, use.targets[0], use.targets[1])
    update.by_rule = False


def _gain(
    update: BattleUpdate, side: int, outcome: Outcome, gains: Mapping[str, int], why: str
) -> None:
    for counter, amount in gains.items():
        update.gain(side, counter, amount, why)
        if outcome.gain_value:
            kept_dice.add_dice(update, side, counter, (outcome.gain_value,) * amount)
        if counter == CP and amount > 0 and not outcome.refund:
            update.change_side(side, extra_cp_round=update.battle.round)


def _for_the_army(
    update: BattleUpdate, use: Use, outcome: Outcome, why: str, objective: str
) -> None:
    side = use.ref.side
    for counter, amount in outcome.enemy_gain.items():
        update.gain(1 - side, counter, amount, why)
    for counter in outcome.reset:
        update.count(side, counter, -update.battle.sides[side].counters.get(counter, 0))
    if outcome.score:
        score.award_secondary(update, side, outcome.score, update.rules.rule(use.ref).name)
    if outcome.set_army or outcome.clear_army:
        old = update.battle.sides[side].states
        new = tuple(
            dict.fromkeys(s for s in (*old, *outcome.set_army) if s not in outcome.clear_army)
        )
        update.change_side(side, states=new)
        update.lines += [f"{update.side_name(side)}: {state}" for state in new if state not in old]
    if outcome.objective:
        objectives.apply_change(update, use, outcome.objective, objective)


def _change_models(
    update: BattleUpdate, use: Use, outcome: Outcome, unit_id: str, given: Mapping[str, int]
) -> None:
    part = _bearers_part(update, use, unit_id) if outcome.to == "bearer" else None
    credit = Credit(use.user) if use.user else None
    if given["revive"]:
        arrivals.revive(update, unit_id, given["revive"], outcome.alone)
    if outcome.add_copy:
        _give(update, use, outcome, arrivals.add_copy(update, unit_id))
    if update.unit(unit_id).destroyed:
        return
    if outcome.add_models and given["add"]:
        arrivals.add_models(
            update, unit_id, outcome.add_models, given["add"] * outcome.add_models.each
        )
    if outcome.split:
        splits.split(update, unit_id, outcome.split)
    if outcome.equip:
        arrivals.equip(update, unit_id, use.ref.part, outcome.equip, outcome.model_name)
    if given["lost"]:
        _suffer(update, unit_id, given["lost"], credit, part)
    if given["destroy"]:
        wounds.destroy_models(
            update, unit_id, given["destroy"], credit, outcome.model_name, outcome.spare_characters
        )
    if given["heal"]:
        update.lines.append(wounds.heal(update, unit_id, given["heal"], part))
    if given["mend"]:
        update.lines.append(wounds.heal_unit(update, unit_id, given["mend"]))
    if given["return"]:
        returned = wounds.return_models(
            update, unit_id, given["return"], outcome.return_wounds, outcome.model_name
        )
        update.lines.append(returned)


def _bearers_part(update: BattleUpdate, use: Use, unit_id: str) -> int | None:
    """The part with the rule; for an army's rule, that of the unit's warlord or else Character."""
    if use.ref.unit:
        return use.ref.part
    unit = update.unit(unit_id)
    parts = [model.part for model in unit.living if update.battle.is_character(unit, model)]
    return max(parts, key=lambda part: unit.parts[part].warlord, default=None)


def _give(update: BattleUpdate, use: Use, outcome: Outcome, unit_id: str) -> None:
    for state in outcome.give:
        if state == BATTLE_SHOCKED:
            wounds.shock(update, unit_id)
            continue
        if state not in update.rules.tags(unit_id):
            update.happenings.append(Happening("state gained", update.rules, unit_id, state=state))
        update.set_state(unit_id, state, update.rules.clause(use.ref).until)


def _change_standing(update: BattleUpdate, use: Use, outcome: Outcome, unit_id: str) -> None:
    if forced := outcome.battle_shock:
        test = DueTest(
            unit=unit_id,
            source=update.rules.title(use.ref),
            modifier=forced.modifier,
            replaces_step=forced.replaces_step,
            paid_failures=forced.paid_failures,
            states=forced.states,
        )
        battle_shock.force_test(update, test)
    if outcome.pass_battle_shock:
        update.lines.append(battle_shock.record_test(update, unit_id, passed=True))
    if outcome.reverse_battle_shock:
        battle_shock.reverse_failure(update, unit_id)
    if not outcome.add_copy:
        _give(update, use, outcome, unit_id)
    for state in outcome.clear:
        if state in update.unit(unit_id).states:
            update.lines.append(movement.set_switch(update, unit_id, state, on=False))
    if outcome.move_to:
        transport = use.targets[-1] if update.rules.clause(use.ref).partner else use.ref.unit
        move = Relocate(unit_id, outcome.move_to, transport if transport != unit_id else "")
        update.lines.append(movement.relocate(update, move, by_rule=True))


def _suffer(
    update: BattleUpdate, unit_id: str, lost: int, credit: Credit | None, part: int | None = None
) -> None:
    update.lines.append(f"{update.unit(unit_id).name} loses {counted(lost, 'wounds')}")
    wounds.lose_wounds(update, unit_id, lost, credit, part)
