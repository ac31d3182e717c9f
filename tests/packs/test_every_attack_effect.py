"""Every pack, by machine: its names resolve, and each attack effect works just when it should."""

from collections import defaultdict

import pytest
from msgspec.structs import asdict, replace

from models.attack.modifiers import Modifiers
from models.rules.condition import Condition
from models.rules.effect import Effect
from tests.packs.names import FACTIONS, Names, effects_of
from tests.packs.staging import PROBES, Trial, odds

each_faction = pytest.mark.parametrize("faction", ["", *FACTIONS], ids=lambda name: name or "core")
ROLES = ("attacking", "defending")
ROLE_OF_SET = dict.fromkeys(("A", "S", "AP", "D"), ROLES[0]) | dict.fromkeys(
    ("T", "Sv", "InSv"), ROLES[1]
)


@pytest.fixture(scope="module")
def rules(library):
    return library.pack_rules()


def changes_of(effect):
    """The effect split into one for each thing that it does to an attack, with its role."""
    aim = ("to", "models", "weapon", "weapon_with", "weapons_at_least", "condition", "until", "per")
    bare = Effect(**{name: getattr(effect, name) for name in aim})
    for role in ROLES:
        for name, value in asdict(getattr(effect, role) or Modifiers()).items():
            if value != getattr(Modifiers(), name):
                for each in [(item,) for item in value] if isinstance(value, tuple) else [value]:
                    yield f"{name} {each}", role, replace(bare, **{role: Modifiers(**{name: each})})
        if effect.not_counted in (role, "both"):
            yield "not counted", role, replace(bare, not_counted=role)
    for name, value in effect.set.items():
        if name in ROLE_OF_SET:
            yield f"set {name}", ROLE_OF_SET[name], replace(bare, set={name: value})


def shows(trial, stage, probe, change):
    with_it, without = (trial.scenario(stage, probe, each) for each in (change, None))
    if change.not_counted:
        return with_it.not_counted != without.not_counted
    return with_it != without and odds(with_it) != odds(without)


def faults_of(rule):
    for clause, option, effect in effects_of(rule):
        trial = Trial(rule, clause, option, effect)
        for what, role, change in changes_of(effect):
            tries = ((stage, probe) for probe in PROBES for stage in trial.stages(role))
            found = next((each for each in tries if shows(trial, *each, change)), None)
            if found is None:
                yield f"{rule.key}: {role} {what} changes no attack"
                continue
            stage, probe = found
            for broken, spoilt in trial.spoilt(stage):
                if shows(trial, spoilt, probe, change):
                    yield f"{rule.key}: {role} {what} still applies with {broken}"


def test_every_pack_loads(library, rules):
    assert library.problems() == ()
    assert {rule.faction for rule in rules} >= {"", *FACTIONS}
    assert not [
        r.name for r in library.coverage() if r.faction in FACTIONS and r.status == "missing"
    ]


@each_faction
def test_each_attack_effect_changes_the_odds_only_when_its_conditions_hold(rules, faction):
    own = [rule for rule in rules if rule.faction == faction]
    faults = [fault for rule in own for fault in faults_of(rule)]
    assert any(any(changes_of(effect)) for rule in own for *_, effect in effects_of(rule))
    assert not faults, "\n".join(faults)


def test_the_stage_can_meet_and_break_every_kind_of_condition(rules):
    asked = {
        "unit": ("Infantry", "not Fly/advanced"),
        "bearer": "on the battlefield",
        "bearer_wounds_at_most": 5,
        "bearer_wounded": True,
        "starting_strength_at_least": 3,
        "has_model": "Sergeant",
        "carrying": "Psyker",
        "not_carrying": "Psyker",
        "models_at_least": 2,
        "army": "roused",
        "army_has": ("Psyker",),
        "at_least": {"CP": 2},
        "enemy_army": "roused",
        "enemy_at_least": {"CP": 2},
        "turn": "own",
        "phase": ("shooting",),
        "rounds": (2, 3),
        "size": ("Incursion",),
        "attack": "ranged",
        "enemy": "Monster/Vehicle",
        "picked_enemy": True,
        "situation": "half_range",
    }
    assert set(asked) == set(Condition.__struct_fields__)
    rule = next(rule for rule in rules if rule.name == "Blood Throne")
    for name, value in asked.items():
        effect = Effect(condition=Condition(**{name: value}), attacking=Modifiers(hit=1))
        taught = replace(rule, effects=(effect,), until="end of turn")
        trial = Trial(taught, taught, None, effect)
        assert not list(faults_of(taught)), name
        # The bystander, and at least one for the condition.
        assert len(list(trial.spoilt(next(trial.stages("attacking"))))) > 1, name


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        (Effect(attacking=Modifiers(hit=1), condition=Condition(attack="melee")), "changes no"),
        (Effect(defending=Modifiers(hit=-1)), "changes no"),
        (Effect(attacking=Modifiers(hit=1), condition=Condition(unit=("Fly", "not Fly"))), "no"),
    ],
    ids=["melee while shooting", "defence in its own shooting", "conditions at odds"],
)
def test_an_effect_that_could_never_work_is_noticed(rules, effect, fault):
    rule = next(rule for rule in rules if rule.name == "Creeping Blight")
    assert any(fault in found for found in faults_of(replace(rule, effects=(effect,))))


@pytest.mark.parametrize("factions", [*zip(FACTIONS), ("", *FACTIONS)], ids=[*FACTIONS, "all"])
def test_at_least_95_in_100_rules_that_can_change_an_attack_are_counted(rules, factions):
    """A rule with any part left out is not counted."""
    counted = defaultdict(list)
    for rule in rules:
        if rule.edition == 11 and rule.faction in factions:
            # "Feel No Pain X+" is one rule, whatever its number.
            name = rule.number if rule.kind == "core ability" else ""
            for *_, effect in effects_of(rule):
                if any(changes_of(effect)):
                    counted[name or rule.key].append(not effect.not_counted)
    assert sum(map(all, counted.values())) / len(counted) >= 0.95


@each_faction
def test_every_name_in_a_rule_resolves(library, rules, faction):
    own = [rule for rule in rules if rule.faction == faction]
    books = {
        (edition, mode): Names(library, rules, edition, faction, mode)
        for edition, mode in {(rule.edition, rule.mode) for rule in own}
    }
    faults = [f"{r.key}: {fault}" for r in own for fault in books[r.edition, r.mode].unresolved(r)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("slip", "fault"),
    [
        ({"effects": (Effect(weapon="Plaguesword"),)}, "no weapon fits Plaguesword"),
        ({"effects": (Effect(weapon_with="Torent"),)}, "no weapon or weapon ability Torent"),
        ({"condition": Condition(unit="afflicted")}, "nothing gives afflicted"),
    ],
)
def test_a_name_that_the_unit_or_its_army_lacks_is_noticed(library, rules, slip, fault):
    rule = next(rule for rule in rules if rule.name == "Bane of Cowards")
    names = Names(library, rules, rule.edition, rule.faction, rule.mode)
    assert fault in names.unresolved(replace(rule, **slip))
