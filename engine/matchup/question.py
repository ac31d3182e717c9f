"""A set-up read against the rules: the attack that it proposes, and what else could be set."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.battle.reducer import begin, reduce
from engine.battle.units.battle_shock import TestOdds, next_test, odds_of_passing
from engine.battle.uses.questions import live_outcomes, mortal_wounds
from engine.effects.attack.proposal import propose
from engine.effects.attack.targeting import attack_warnings
from engine.effects.distance import pair
from engine.effects.in_force import InForce
from engine.effects.stats import ChargeRoll, charge_roll
from engine.matchup.meeting import Meeting, Musterer, meet
from engine.matchup.setup import Kind, Setup, TypedUnit
from engine.matchup.toggle import ON, Toggle
from engine.matchup.toggle_search import SITUATION_STATES, find_toggles
from engine.matchup.what_if import with_state, with_toggle
from models.attack.scenario import (
    Choices,
    Combatant,
    MortalWounds,
    Proposal,
    WeaponChoices,
    WeaponRow,
)
from models.base import Value
from models.battle.actions import GoTo, SetDistance
from models.battle.battle import Battle
from models.battle.moment import moment_of
from models.rules.condition import Attack, Phase
from models.rules.outcome import COUNTED


class Question(Value, frozen=True, kw_only=True):
    title: str
    proposal: Proposal
    kind: Kind
    # Those that the attacker has weapons for.
    kinds: tuple[Kind, ...]
    # The attacker's and the target's.
    toggles: tuple[tuple[Toggle, ...], tuple[Toggle, ...]]
    # For each of them, the ids of the toggles that stand otherwise than in the battle.
    departures: tuple[frozenset[str], frozenset[str]]
    warnings: tuple[str, ...]
    assumed: tuple[str, ...]
    # The attacker's charge roll, and the target's battle-shock test if its Leadership is known.
    charge: ChargeRoll
    battle_shock: TestOdds | None
    battle_shock_reroll: bool


def ask(muster: Musterer, live: Battle | None, setup: Setup) -> Question:
    met = meet(muster, live, setup)
    kinds = _kinds(met, setup)
    kind = setup.kind if setup.kind in kinds or not kinds else kinds[0]
    attack: Attack = "melee" if kind == "melee" else "ranged"
    met = _timed(met, attack, setup)
    battle, attacker, target = met.battle, met.attacker, met.target

    shown: tuple[list[Toggle], list[Toggle]] = [], []
    departures: tuple[set[str], set[str]] = set(), set()
    for toggle in () if kind == "both" else find_toggles(met, attack):
        role = toggle.unit != attacker
        contender = setup.target if role else setup.attacker
        wanted = contender.what_if.get(toggle.id, toggle.chosen)
        chosen = tuple(name for name in wanted if name in (toggle.options or ON))
        if set(chosen) != set(toggle.chosen):
            toggle = replace(toggle, chosen=chosen)
            battle = with_toggle(battle, toggle)
            departures[role].add(toggle.id)
        shown[role].append(toggle)

    rules = InForce(battle)
    proposal = propose(rules, attacker, target, attack, setup.situation, setup.held_back)
    warnings = [f"{name} is left out." for name in sorted(setup.held_back)]
    warnings += attack_warnings(rules, attacker, target, attack, bool(setup.situation.snap))
    abilities = tuple(_mortal_wounds(rules, shown[0], target))
    typed_target = isinstance(setup.target.unit, TypedUnit)
    return Question(
        title=f"{battle.units[attacker].name} → {battle.units[target].name}",
        proposal=_completed(proposal, setup, kind, abilities),
        kind=kind,
        kinds=kinds,
        toggles=(tuple(shown[0]), tuple(shown[1])),
        departures=(frozenset(departures[0]), frozenset(departures[1])),
        warnings=tuple(warnings),
        assumed=_assumed(battle, met.live) if battle.rules else (),
        charge=charge_roll(rules, attacker),
        battle_shock=None if typed_target else odds_of_passing(rules, next_test(rules, target)),
        battle_shock_reroll=any("battle-shock" in g.effect.reroll for g in rules.grants(target)),
    )


def _assumed(battle: Battle, live: bool) -> tuple[str, ...]:
    whose = battle.sides[battle.active].name
    moment = f"round {battle.round}, in the {battle.phase.title()} phase of {whose}"
    return (f"Rules are read as in {moment}{', as the battle stands' * live}.",)


def _kind_of(reach: int | str) -> Kind:
    return "melee" if reach == "melee" else "ranged"


def _kinds(met: Meeting, setup: Setup) -> tuple[Kind, ...]:
    battle, unit = met.battle, met.battle.units[met.attacker]
    if isinstance(typed := setup.attacker.unit, TypedUnit):
        found = {_kind_of(row.range) for row in typed.weapons}
        if len(found) == 2 and isinstance(setup.target.unit, TypedUnit):
            found.add("both")
    else:
        found = {
            _kind_of(profile.range)
            for model in unit.living
            for weapon in battle.datasheet(unit, model.part).weapons
            if weapon.name in model.weapons
            for profile in weapon.profiles
        }
    order: tuple[Kind, ...] = ("ranged", "melee", "both")
    return tuple(kind for kind in order if kind in found)


def _timed(met: Meeting, attack: Attack, setup: Setup) -> Meeting:
    """Outside a battle, the attack is made in its own phase of the first round."""
    battle, both = met.battle, (met.attacker, met.target)
    if not met.live:
        overwatch = attack == "ranged" and bool(setup.situation.snap)
        phase: Phase = "fight" if attack == "melee" else "movement" if overwatch else "shooting"
        battle = reduce(begin(battle).battle, GoTo(moment_of(1, overwatch, phase))).battle
    for state in SITUATION_STATES:
        if (on := getattr(setup.situation, state)) is not None:
            battle = with_state(battle, met.attacker, state, on)
    if attack == "melee" and battle.units[met.attacker].side != battle.units[met.target].side:
        battle = replace(battle, engagements=(*battle.engagements, pair(*both)))
    elif setup.distance is not None:
        battle = reduce(battle, SetDistance(*both, setup.distance)).battle
    return met._replace(battle=battle)


def _mortal_wounds(rules: InForce, toggles: list[Toggle], target: str) -> Iterator[MortalWounds]:
    for toggle in toggles:
        if toggle.kind == "mortal wounds" and toggle.chosen and toggle.use:
            for _, outcome, landing in live_outcomes(rules, toggle.use):
                if (table := outcome.mortal_wounds) and target in landing:
                    roll = mortal_wounds(rules, toggle.use, table, target)
                    counted = table.dice == COUNTED
                    yield replace(roll, name=roll.name + ", with every model counting" * counted)


def _completed(
    proposal: Proposal, setup: Setup, kind: Kind, abilities: tuple[MortalWounds, ...]
) -> Proposal:
    """Typed profiles take their stand-ins' places, and what was set by hand is added."""
    scenario, choices = proposal.scenario, proposal.weapons
    if isinstance(typed := setup.attacker.unit, TypedUnit):
        weapons = tuple(
            replace(row, choices=WeaponChoices()) if setup.as_written is None else row
            for row in _armed(typed, proposal, kind)
        )
        scenario, choices = replace(scenario, weapons=weapons, attacker=typed.unit), ()
    if isinstance(typed := setup.target.unit, TypedUnit):
        scenario = replace(scenario, target=_defended(typed.unit, scenario.target))
    if not setup.use_weapons:
        scenario, choices = replace(scenario, weapons=()), ()
    scenario = replace(
        scenario,
        mortal_wounds=(*abilities, *setup.mortal_wounds),
        modifiers=(*scenario.modifiers, *setup.modifiers),
        choices=setup.as_written or Choices(),
        rulings=setup.rulings,
        not_counted=(*scenario.not_counted, *setup.not_counted),
    )
    return Proposal(scenario, choices)


def _armed(typed: TypedUnit, stand_in: Proposal, kind: Kind) -> Iterator[WeaponRow]:
    """Every typed weapon that can be used attacks: the player has made the choice of weapon."""
    optional = (r for choice in stand_in.weapons for each in choice.options for r in each.weapons)
    effects = {row.name: row.modifiers for row in (*stand_in.scenario.weapons, *optional)}
    for index, row in enumerate(typed.weapons):
        if kind == "both" or str(index) in effects:
            yield replace(row, modifiers=(*row.modifiers, *effects.get(str(index), ())))


def _defended(typed: Combatant, stand_in: Combatant) -> Combatant:
    effects = {row.name: row.modifiers for row in stand_in.models}
    rows = (
        replace(row, modifiers=(*row.modifiers, *effects.get(str(index), ())))
        for index, row in enumerate(typed.models)
    )
    return replace(typed, keywords=stand_in.keywords, models=tuple(rows))
