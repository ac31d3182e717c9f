"""Carrying out the one-off results of a use."""

from collections.abc import Mapping

from engine.battle import arrivals, battle_shock, objectives, score, units, wounds
from engine.battle.draft import Draft
from engine.battle.outcomes import amounts, live_outcomes, new_unit_size
from models.actions import Credit, Relocate
from models.battle import DueTest, Use
from models.outcome import Outcome
from models.phrases import counted
from models.states import CP


def apply_outcomes(
    draft: Draft,
    use: Use,
    why: str,
    answers: Mapping[str, int] | None = None,
    objective: str = "",
    at_end: bool = False,
) -> None:
    answers, draft.by_rule = answers or {}, True
    # Conditions are all read first, so that one outcome cannot switch on the next.
    for index, outcome, landing in list(live_outcomes(draft.rules, use, at_end)):
        _for_the_army(draft, use, outcome, why, objective)
        if new := outcome.add_unit:
            count = answers.get(f"{index} new", new_unit_size(draft.rules, use, new))
            if count:
                arrivals.add_unit(draft, use.ref.side, new, count)
        for unit_id in landing:
            given = {
                kind: printed
                if isinstance(printed, int)
                else answers.get(f"{index} {kind} {unit_id}", 0)
                for kind, printed in (*amounts(outcome).items(), ("lost", "rolled"))
            }
            _change_models(draft, use, outcome, unit_id, given)
            if not draft.unit(unit_id).destroyed:
                _change_standing(draft, use, outcome, unit_id)
        if backfire := answers.get(f"{index} backfire"):
            _suffer(draft, use.user, backfire, None)
        if outcome.attach and len(use.targets) > 1:
            arrivals.attach(draft, use.targets[0], use.targets[1])
    draft.by_rule = False


def _for_the_army(draft: Draft, use: Use, outcome: Outcome, why: str, objective: str) -> None:
    side = use.ref.side
    for counter, amount in outcome.gain.items():
        draft.gain(side, counter, amount, why)
        if counter == CP and amount > 0 and not outcome.refund:
            draft.change_side(side, extra_cp_round=draft.battle.round)
    for counter, amount in outcome.enemy_gain.items():
        draft.gain(1 - side, counter, amount, why)
    for counter in outcome.reset:
        draft.count(side, counter, -draft.battle.sides[side].counters.get(counter, 0))
    if outcome.score:
        score.award_secondary(draft, side, outcome.score, draft.rules.rule(use.ref).name)
    if outcome.set_army or outcome.clear_army:
        old = draft.battle.sides[side].states
        new = tuple(
            dict.fromkeys(s for s in (*old, *outcome.set_army) if s not in outcome.clear_army)
        )
        draft.change_side(side, states=new)
        draft.lines += [f"{draft.side_name(side)}: {state}" for state in new if state not in old]
    if outcome.objective:
        objectives.apply_change(draft, use, outcome.objective, objective)


def _change_models(
    draft: Draft, use: Use, outcome: Outcome, unit_id: str, given: Mapping[str, int]
) -> None:
    part = use.ref.part if outcome.to == "bearer" and use.ref.unit else None
    credit = Credit(use.user) if use.user else None
    if outcome.revive:
        arrivals.revive(draft, unit_id, outcome.revive, outcome.alone)
    if outcome.add_copy:
        arrivals.add_copy(draft, unit_id)
    if draft.unit(unit_id).destroyed:
        return
    if outcome.add_models and given["add"]:
        arrivals.add_models(
            draft, unit_id, outcome.add_models, given["add"] * outcome.add_models.each
        )
    if outcome.split:
        arrivals.split(draft, unit_id, outcome.split)
    if outcome.equip:
        arrivals.equip(draft, unit_id, use.ref.part, outcome.equip)
    if given["lost"]:
        _suffer(draft, unit_id, given["lost"], credit, part)
    if given["destroy"]:
        wounds.destroy_models(
            draft, unit_id, given["destroy"], credit, outcome.model_name, outcome.spare_characters
        )
    if given["heal"]:
        draft.lines.append(wounds.heal(draft, unit_id, given["heal"], part))
    if given["mend"]:
        draft.lines.append(wounds.heal_unit(draft, unit_id, given["mend"]))
    if given["return"]:
        returned = wounds.return_models(draft, unit_id, given["return"], outcome.return_wounds)
        draft.lines.append(returned)


def _change_standing(draft: Draft, use: Use, outcome: Outcome, unit_id: str) -> None:
    if forced := outcome.battle_shock:
        test = DueTest(
            unit=unit_id,
            source=draft.rules.title(use.ref),
            modifier=forced.modifier,
            replaces_step=forced.replaces_step,
            paid_failures=forced.paid_failures,
            states=forced.states,
        )
        battle_shock.force_test(draft, test)
    if outcome.pass_battle_shock:
        draft.lines.append(battle_shock.record_test(draft, unit_id, passed=True))
    if outcome.reverse_battle_shock:
        battle_shock.reverse_failure(draft, unit_id)
    for state in outcome.give:
        draft.set_state(unit_id, state, draft.rules.clause(use.ref).until)
    for state in outcome.clear:
        if state in draft.unit(unit_id).states:
            draft.lines.append(units.set_switch(draft, unit_id, state, on=False))
    if outcome.move_to:
        transport = use.targets[-1] if draft.rules.clause(use.ref).partner else use.ref.unit
        move = Relocate(unit_id, outcome.move_to, transport if transport != unit_id else "")
        draft.lines.append(units.relocate(draft, move, by_rule=True))


def _suffer(
    draft: Draft, unit_id: str, lost: int, credit: Credit | None, part: int | None = None
) -> None:
    draft.lines.append(f"{draft.unit(unit_id).name} loses {counted(lost, 'wounds')}")
    wounds.lose_wounds(draft, unit_id, lost, credit, part)
