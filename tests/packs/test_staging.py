"""Every pack, by machine: each attack effect works just when it should."""

import tomllib

import pytest
from msgspec.structs import asdict, replace

from db.library.converting import convert
from models.attack.modifiers import Modifiers
from models.rules.condition import Condition
from models.rules.effect import Effect
from models.rules.rule import Rule
from tests.packs.kit import factions
from tests.packs.staging import Trial, odds, probes_for

ROLES = ("attacking", "defending")
ROLE_OF_SET = dict.fromkeys(("A", "skill", "S", "AP", "D"), ROLES[0]) | dict.fromkeys(
    ("T", "Sv", "InSv"), ROLES[1]
)


@pytest.fixture
def rules(pack_rules):
    return pack_rules


def effects_of(rule):
    for clause in rule.clauses:
        for option in (None, *clause.options):
            for effect in (option or clause).effects:
                yield clause, option, effect


def changes_of(effect):
    """The effect split into one for each thing that it does to an attack, with its role."""
    aim = ("to", "models", "weapon", "weapon_with", "weapons_at_least", "condition", "until", "per")
    aim += ("only_one",)
    bare = Effect(**{name: getattr(effect, name) for name in aim})
    for role in ROLES:
        whole = getattr(effect, role) or Modifiers()
        for name, value in asdict(whole).items():
            if value != getattr(Modifiers(), name) and name not in ("substitute_value", "only_if"):
                for each in [(item,) for item in value] if isinstance(value, tuple) else [value]:
                    one = Modifiers(only_if=whole.only_if, **{name: each})
                    yield f"{name} {each}", role, replace(bare, **{role: one})
        if effect.not_counted in (role, "both"):
            yield "not counted", role, replace(bare, not_counted=role)
    for name, value in effect.set.items():
        if name in ROLE_OF_SET:
            yield f"set {name}", ROLE_OF_SET[name], replace(bare, set={name: value})


def shows(trial, scene, probe, change):
    with_it, without = (trial.scenario(scene, probe, each) for each in (change, None))
    if change.not_counted:
        return with_it.not_counted != without.not_counted
    return with_it != without and odds(with_it) != odds(without)


def faults_of(rule):
    for clause, option, effect in effects_of(rule):
        trial = Trial(rule, clause, option, effect)
        for what, role, change in changes_of(effect):
            tries = ((scene, probe) for probe in probes_for(change) for scene in trial.scenes(role))
            found = next((each for each in tries if shows(trial, *each, change)), None)
            if found is None:
                yield f"{rule.key}: {role} {what} changes no attack"
                continue
            scene, probe = found
            for broken, spoilt in trial.spoilt(scene):
                if shows(trial, spoilt, probe, change):
                    yield f"{rule.key}: {role} {what} still applies with {broken}"


def test_every_pack_loads(library, rules):
    assert library.problems() == ()
    assert {rule.faction for rule in rules} <= set(factions().values())


@pytest.mark.parametrize("faction", factions().values(), ids=factions())
def test_each_attack_effect_changes_the_odds_only_when_its_conditions_hold(rules, faction):
    faults = [fault for rule in rules if rule.faction == faction for fault in faults_of(rule)]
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
        "enemy_toughness": (1, 6),
        "picked_enemy": True,
        "situation": "half_range",
        "within": 6,
        "beyond": 6,
        "visible": True,
        "enemy_within": 9,
        "enemy_beyond": 9,
        "closest": True,
    }
    assert {*asked, "of", "wholly", "roll"} == set(Condition.__struct_fields__)
    rule = next(rule for rule in rules if rule.name == "Blood Throne")
    for name, value in asked.items():
        of = {"of": "Psyker"} if name in ("within", "beyond", "visible") else {}
        effect = Effect(condition=Condition(**{name: value}, **of), attacking=Modifiers(hit=1))
        taught = replace(rule, effects=(effect,), until="end of turn")
        trial = Trial(taught, taught, None, effect)
        assert not list(faults_of(taught)), name
        # The bystander, and at least one for the condition.
        assert len(list(trial.spoilt(next(trial.scenes("attacking"))))) > 1, name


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


@pytest.mark.parametrize(
    "effect",
    [
        'attacking = { abilities = ["Anti-Fortification 2+", "Anti-Mounted 2+", "Indirect Fire"] }',
        'if = { unit = "2+ models", enemy = "not 5+ models" }, attacking = { hit = 1 }',
        'if = { situation = "engaged" }, attacking = { hit = 1, blast_while_engaged = true }',
        'if = { turn = "opponent", phase = ["movement"] }, attacking = { hit = 1 }',
        'if = { enemy_toughness = "higher" }, attacking = { reroll_hazard = true }',
        'only_one = "model", defending = { only_if = "Damage 1", feel_no_pain = 5 }',
        "per = { models = true, every = 5 }, attacking = { strength = 1 }",
    ],
)
def test_what_needs_a_scene_of_its_own_can_be_staged(effect):
    written = {
        "edition": 11,
        "kind": "ability",
        "name": "Test",
        "when": {},
        "until": "end of battle",
    }
    rule = convert(written | tomllib.loads(f"effect = [{{ {effect} }}]"), Rule)
    assert list(faults_of(rule)) == list(faults_of(replace(rule, while_destroyed=True))) == []
