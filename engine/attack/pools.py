"""Gathering weapons that make identical attacks into pools."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.attack import rolls
from engine.attack.allocation import grouped
from engine.attack.attack_dice import AttackDice, attack_dice
from engine.attack.defence import Defence, defences
from engine.attack.netting import Token, to_six, tokens_of
from engine.attack.rolls import NEVER, Roll
from engine.attack.setting import Setting
from engine.attack.weapons import NO_DICE, Weapon
from models.attack.modifiers import Reroll
from models.attack.weapon_abilities import Ability
from models.dice import Dice, parse_dice


class Bonus(NamedTuple):
    """What a critical adds to an attack."""

    ap: int = 0
    damage: int = 0
    precision: bool = False


class Profile(NamedTuple):
    """An attack after modifiers. Weapons share a pool exactly when theirs are equal."""

    ranged: bool
    skill: int
    hit: Roll
    sustained_hits: Dice
    # None without the ability; False when the attacker declines it.
    lethal_hits: bool | None
    strength: int
    # While S is less than T, equal to it, and greater.
    wound_modifiers: tuple[int, ...]
    critical_wound: int
    critical_wound_on_success: int
    reroll_wounds: Reroll | None
    devastating_wounds: bool
    # None when it does not apply; else the character ranks that it picks, the first choice first.
    precision: tuple[int, ...] | None
    damage: Dice
    melta: Dice
    reroll_damage: Literal["ones", "low"] | None
    on_critical_hit: Bonus
    on_critical_wound: Bonus
    criticals_first: bool
    tokens: tuple[Token, ...]
    defences: tuple[Defence, ...]
    # Each rank's allocation group, or () where groups cannot change the order.
    groups: tuple[int, ...]

    def wound_roll(self, toughness: int) -> Roll:
        modifier = self.wound_modifiers[(self.strength >= toughness) + (self.strength > toughness)]
        needed = rolls.wound_table(self.strength, toughness) - modifier
        return self.wounding_on(max(2, min(self.critical_wound, needed)))

    def wounding_on(self, needed: int) -> Roll:
        critical = min(self.critical_wound, max(needed, self.critical_wound_on_success))
        return Roll(needed, critical, self.reroll_wounds)

    @property
    def precision_on_criticals(self) -> bool:
        """Only some of its attacks have Precision."""
        return self.on_critical_hit.precision or self.on_critical_wound.precision

    def tokens_for(self, roll: str) -> tuple[Token, ...]:
        """Those that act on a die once it is seen, in the order in which they are spent."""
        kinds = to_six(roll), roll
        return tuple([token for kind in kinds for token in self.tokens if token[0] == kind])

    def substitutes_for(self, roll: str) -> tuple[Token, ...]:
        """One at most."""
        return tuple([token for token in self.tokens if token[0].startswith(f"{roll} as ")])


class Armed(NamedTuple):
    """A weapon row, worked out."""

    weapon: Weapon
    profile: Profile
    dice: AttackDice


class Pool(NamedTuple):
    profile: Profile
    dice: tuple[AttackDice, ...]
    weapons: tuple[Weapon, ...]

    @property
    def name(self) -> str:
        return " + ".join(dict.fromkeys(weapon.row.name for weapon in self.weapons))


def arm(weapon: Weapon) -> Armed:
    return Armed(weapon, _profile(weapon), attack_dice(weapon))


def gather(weapons: Iterable[Armed]) -> list[Pool]:
    """Pools in the order of their first weapon."""
    pools: dict[Profile, list[Armed]] = {}
    for armed in weapons:
        pools.setdefault(armed.profile, []).append(armed)
    return [
        Pool(profile, tuple([a.dice for a in members]), tuple([a.weapon for a in members]))
        for profile, members in pools.items()
    ]


def _profile(weapon: Weapon) -> Profile:
    net, abilities = weapon.net, weapon.abilities
    hit, skill = rolls.hit_roll(weapon)
    criticals = hit.critical < NEVER
    lethal_hits = None
    if criticals and Ability.LETHAL_HITS in abilities:
        lethal_hits = weapon.choices.lethal_hits or not weapon.setting.rules.lethal_hits_optional
    damage = parse_dice(weapon.row.D)
    by_rank = defences(weapon)
    precision = _precision(weapon, criticals)
    sometimes = bool(precision) and Ability.PRECISION not in abilities
    on_hit, on_wound = (
        Bonus(
            net.total(f"ap_on_critical_{roll}"),
            net.total(f"damage_on_critical_{roll}"),
            sometimes and f"precision_on_critical_{roll}" in net,
        )
        for roll in ("hit", "wound")
    )
    if not criticals:
        on_hit = Bonus()
    return Profile(
        ranged=weapon.ranged,
        skill=skill,
        hit=hit,
        sustained_hits=weapon.amount(Ability.SUSTAINED_HITS) if criticals else NO_DICE,
        lethal_hits=lethal_hits,
        strength=max(1, weapon.row.S + net.total("strength")),
        wound_modifiers=tuple(
            [rolls.netted(weapon, "wound", rolls.wound_terms(weapon, n)) for n in (-1, 0, 1)]
        ),
        critical_wound=rolls.critical_wound(weapon),
        critical_wound_on_success=net.lowest("critical_wound_on_success", 6),
        reroll_wounds=rolls.wound_reroll(weapon),
        devastating_wounds=Ability.DEVASTATING_WOUNDS in abilities,
        precision=precision,
        damage=damage,
        melta=weapon.within_half_range(Ability.MELTA),
        reroll_damage=net.reroll("reroll_damage") if damage.count else None,
        on_critical_hit=on_hit,
        on_critical_wound=on_wound,
        criticals_first=weapon.choices.criticals_first and any(on_hit + on_wound),
        tokens=_tokens(weapon, damage, by_rank),
        defences=by_rank,
        groups=_groups(weapon.setting, by_rank),
    )


def _groups(setting: Setting, by_rank: tuple[Defence, ...]) -> tuple[int, ...]:
    if not setting.rules.sorted_saves or len(by_rank) < 2:
        return ()
    return grouped(setting.ranks, [(defence.save, defence.invulnerable) for defence in by_rank])


def _precision(weapon: Weapon, criticals: bool) -> tuple[int, ...] | None:
    setting = weapon.setting
    on_hit = criticals and "precision_on_critical_hit" in weapon.net
    sometimes = on_hit or "precision_on_critical_wound" in weapon.net
    if not (setting.characters and (sometimes or Ability.PRECISION in weapon.abilities)):
        return None
    if setting.rules.torrent_bars_precision and Ability.TORRENT in weapon.abilities:
        return None
    if not weapon.choices.precision:
        return ()
    wanted = weapon.choices.precision_model
    return tuple(sorted(setting.characters, key=lambda rank: setting.ranks[rank].row != wanted))


def _tokens(weapon: Weapon, damage: Dice, by_rank: tuple[Defence, ...]) -> tuple[Token, ...]:
    tokens = {token for defence in by_rank for token in defence.negations + defence.fragile}
    net = weapon.net
    if not ("reroll_one" in net or "change_to_six" in net or "substitute" in net):
        return tuple(sorted(tokens))
    rolled = {"hit": not weapon.automatic, "damage": bool(damage.count)}
    sixes = [term for term in net.listed("change_to_six") if rolled.get(term[0], True)]
    blanket = {"hit": net.reroll("reroll_hits"), "wound": rolls.wound_reroll(weapon)}
    usable = {
        "hit": rolls.may_reroll_hits(weapon),
        "damage": damage.count and "reroll_damage" not in net,
    } | {roll: False for roll, _ in sixes if blanket.get(roll)}
    tokens.update(tokens_of([t for t in net.listed("reroll_one") if usable.get(t[0], True)]))
    tokens.update(tokens_of([(to_six(roll), source) for roll, source in sixes]))
    substitutes = {
        roll: (f"{roll} as {rule.substitute_value}", rule.source, 0)
        for rule in sorted(weapon.modifiers, key=lambda rule: rule.substitute_value)
        for roll in rule.substitute
        if rolled.get(roll, True)
    }
    return tuple(sorted({*tokens, *substitutes.values()}))
