"""The choices and readings that a result rests on."""

from engine.attack.mortal_wounds import hazard_rolls, wounds_per_hazard
from engine.attack.pools import Pool
from engine.attack.sequence import Attack
from engine.attack.setting import Setting
from engine.attack.weapons import Weapon
from models.attack.scenario import Scenario
from models.attack.weapon_abilities import Ability
from models.phrases import counted

_BY_RANGE = {Ability.MELTA, Ability.RAPID_FIRE}
_SINGLE_REROLL = {
    "attacks": "the lowest Attacks roll of the first pool that has one below average",
    "hit": "the first failed hit roll that has not been re-rolled",
    "wound": "the first failed wound roll that has not been re-rolled",
    "save": "the first failed save (of saves rolled together, the lowest)",
    "damage": "the first Damage roll that is below average and too low to kill",
}


def assumed_distance(scenario: Scenario) -> str:
    """For a scenario with every choice made and no distance given, how near its guns need to be."""
    guns = [(row.range, row) for row in scenario.weapons if row.range != "melee"]
    if not (scenario.unmeasured and guns):
        return ""
    inches, shortest = min(guns, key=lambda gun: gun[0])
    line = f'No distance given: the target is taken to be within {inches}"'
    if any(other != inches for other, _ in guns):
        line += f", for the {shortest.name}"
    setting = Setting(scenario)
    weapons = (Weapon(row, setting) for _, row in guns)
    if any(_BY_RANGE & w.abilities.keys() and not w.situation.half_range for w in weapons):
        line += ", with no bonus for half range"
    return f"{line}."


def assumed(attack: Attack) -> tuple[str, ...]:
    setting, pools = attack.setting, attack.pools
    lines = [distance] if (distance := assumed_distance(setting.scenario)) else []
    if attack.rounded:
        lines.append("Each chance is rounded, by less than 0.01 of a percentage point.")
    if len(pools) > 1:
        lines.append(f"Weapons resolve in this order: {', '.join(pool.name for pool in pools)}.")
    if len(setting.ranks) > 1:
        ranks = sorted(setting.ranks, key=lambda rank: rank.model.character)
        names = ", ".join(dict.fromkeys([rank.model.name for rank in ranks]))
        lines.append(f"The defender offers wounded bodyguards first, and otherwise: {names}.")
    for pool in pools:
        lines += [f"{pool.name}: {choice}." for choice in _choices(setting, pool)]
    for kind in dict.fromkeys([token[0] for token in attack.states.tokens]):
        if kind in _SINGLE_REROLL:
            lines.append(f"A single re-roll goes on {_SINGLE_REROLL[kind]}.")
        elif kind.endswith(" to 6"):
            low = "is too low to kill" if kind.startswith("damage") else "fails"
            lines.append(f"The first {kind.split()[0]} roll that {low} is changed to a 6.")
        elif " as " in kind:
            roll, _, face = kind.split()
            lines.append(f"A {face} stands in for the first {roll} roll.")
        elif kind == "negate":
            lines.append("Damage is set to 0 at the first failed save that allows it.")
    for hazard, tests in hazard_rolls(pools).items():
        fails = "1" if hazard.fails_up_to == 1 else f"1-{hazard.fails_up_to}"
        again = " that fails its re-roll too" if hazard.reroll else ""
        victim = "one carrier" if setting.rules.hazard_hits_carrier else "the unit"
        wounds = counted(wounds_per_hazard(setting), "mortal wounds")
        lines.append(f"Hazardous: {tests}D6, each {fails}{again} costing {victim} {wounds}.")
    return tuple(lines)


def _choices(setting: Setting, pool: Pool) -> list[str]:
    profile = pool.profile
    choices = []
    if profile.lethal_hits is not None and setting.rules.lethal_hits_optional:
        choices.append(f"Lethal Hits {'taken' if profile.lethal_hits else 'declined'}")
    if profile.precision:
        criticals = {"hit": profile.on_critical_hit, "wound": profile.on_critical_wound}
        rolls = " or ".join(roll for roll, bonus in criticals.items() if bonus.precision)
        when = f" on a critical {rolls}" if rolls else ""
        choices.append(f"Precision{when} picks {setting.ranks[profile.precision[0]].model.name}")
    elif profile.precision is not None:
        choices.append("Precision not used")
    for name, reroll in (("hit", profile.hit.reroll), ("wound", profile.reroll_wounds)):
        if reroll == "non-critical":
            choices.append(f"every {name} roll that is not critical is re-rolled")
    if any(profile.on_critical_hit + profile.on_critical_wound):
        when = "first" if profile.criticals_first else "last"
        choices.append(f"attacks that a critical improved resolve {when}")
    if any(Ability.CLEAVE in weapon.abilities for weapon in pool.weapons):
        choices.append("all attacks go to this target, as Cleave asks")
    return choices


def rulings_in_play(attack: Attack) -> tuple[str, ...]:
    rules = attack.setting.rules
    found = set()
    for pool in attack.pools:
        profile = pool.profile
        if profile.devastating_wounds and not rules.devastating_waits:
            reduced = [
                d.damage_reduction or d.damage_increase or d.halve_damage or d.set_damage
                for d in profile.defences
            ]
            if any(reduced):
                found.add("reduce_devastating")
        for weapon in pool.weapons:
            if weapon.snap and not weapon.automatic and not rules.snap_criticals:
                gains = {Ability.LETHAL_HITS, Ability.SUSTAINED_HITS} & weapon.abilities.keys()
                if gains or any(field.endswith("on_critical_hit") for field in weapon.net.by_field):
                    found.add("snap_criticals")
    return tuple(sorted(found))
