"""Why each roll of a pool is what it is, in words."""

from collections.abc import Iterable

from engine.attack import rolls
from engine.attack.attack_dice import AttackDice, attack_terms
from engine.attack.netting import Net, Term, substitute_face, total
from engine.attack.pools import Pool
from engine.attack.rolls import NEVER
from engine.attack.volley import first_toughness
from engine.attack.weapons import Weapon
from models.attack.weapon_abilities import Ability
from models.dice import parse_dice

# The roll needed, if there is one, and the words.
Reason = tuple[int | None, str]

_REROLLS = {
    "ones": "re-rolling 1s",
    "ones and twos": "re-rolling 1s and 2s",
    "fails": "re-rolling failures",
    "non-critical": "re-rolling all but criticals",
    "low": "re-rolling low results",
}


def _from(source: str) -> str:
    return f" from {source}" if source else ""


def _changes(terms: Iterable[Term], what: str, sign: int = 1) -> list[str]:
    return [f"{sign * change:+} {what}{_from(source)}" for change, source in terms]


def _abilities(weapon: Weapon, *kinds: Ability) -> list[str]:
    held = [kind for kind in kinds if kind in weapon.abilities]
    return [f"{weapon.abilities[kind]}{_from(weapon.granted_by[kind])}" for kind in held]


def _source(net: Net, field: str, value: object) -> str:
    return next((source for given, source in net.terms(field) if given == value), "")


def _reroll(net: Net, field: str, used: str | None, otherwise: str = "") -> list[str]:
    if not used:
        return []
    offered = net.reroll(field)
    weaker = otherwise and offered in (None, "ones", "ones and twos")
    return [_REROLLS[used] + _from(otherwise if weaker else _source(net, field, offered))]


def _single(pool: Pool, roll: str) -> list[str]:
    words = [
        f"one die {'re-rolled' if kind == roll else 'changed to a 6'}{_from(source)}"
        for kind, source, _ in pool.profile.tokens_for(roll)
    ]
    for token in pool.profile.substitutes_for(roll):
        words.append(f"one die counts as a {substitute_face(token)}{_from(token[1])}")
    return words


def _critical(net: Net, field: str, face: int, anti: str = "") -> list[str]:
    if face >= 6:
        return []
    easier = [source for value, source in net.terms(f"{field}_on_success") if value <= face]
    sources = [anti, *easier, *(source for value, source in net.terms(field) if value <= face)]
    return [f"critical on {face}+{_from(next(filter(None, sources), ''))}"]


def _netted(weapon: Weapon, what: str, terms: list[Term], label: str) -> list[str]:
    if not terms:
        return []
    ignorer = rolls.ignorer(weapon, what)
    counted = [term for term in terms if ignorer is None or term[0] > 0]
    words = _changes(counted, label)
    for text in _changes([term for term in terms if term not in counted], label):
        words.append(f"{text} ignored{f' by {ignorer}' if ignorer else ''}")
    if what != "skill" and abs(total(counted)) > 1:
        words.append(f"capped at {rolls.netted(weapon, what, terms):+}")
    return words


def attacks(pool: Pool) -> Reason:
    rows = (
        ", ".join([f"{dice.weapons} × A{dice.attacks}", *attack_changes(pool, weapon, dice)])
        for weapon, dice in zip(pool.weapons, pool.dice, strict=True)
    )
    return None, "; ".join(rows)


def attack_changes(pool: Pool, weapon: Weapon, dice: AttackDice) -> list[str]:
    words = _changes(attack_terms(weapon), "A")
    if weapon.situation.half_range:
        words += _abilities(weapon, Ability.RAPID_FIRE)
    if dice.blast:
        words.append(f"+{dice.blast} for {weapon.setting.models} models")
        words[-1] += f" ({', '.join(_abilities(weapon, Ability.BLAST, Ability.CLEAVE))})"
    if Ability.BLAST in weapon.abilities:
        words += [f"no Blast dice{_from(rule)}" for _, rule in weapon.net.terms("ignore_blast")]
    words += [f"loses {lost}{_from(rule)}" for lost, rule in weapon.lost]
    if dice.attacks.count:
        words += _reroll(weapon.net, "reroll_attacks", dice.reroll)
        words += [] if dice.reroll else _single(pool, "attacks")
    return words


def hits(pool: Pool) -> Reason:
    weapon, needed = pool.weapons[0], pool.profile.hit.needed
    if weapon.automatic:
        return None, "hits automatically"
    printed = f"{'BS' if weapon.ranged else 'WS'}{weapon.row.skill}+"
    return needed, f"hits on {needed}+: {', '.join([printed, *hit_changes(pool)])}"


def hit_changes(pool: Pool) -> list[str]:
    weapon, profile = pool.weapons[0], pool.profile
    roll, skill = profile.hit, "BS" if weapon.ranged else "WS"
    words = _netted(weapon, "skill", rolls.skill_terms(weapon), skill)
    words += _netted(weapon, "hit", rolls.hit_terms(weapon), "to hit")
    if weapon.snap:
        face = weapon.net.lowest("snap_hit", 6)
        source = _from(_source(weapon.net, "snap_hit", face))
        words.append(f"snap shooting needs an unmodified {face}{'+' * (face < 6)}{source}")
        words += ["never critical"] * (roll.critical == NEVER)
    elif weapon.indirect:
        words.append(f"indirect shooting fails on 1-{rolls.hits_from(weapon) - 1}")
    words += [f"a {face} fails{_from(source)}" for face, source in weapon.net.terms("hit_fails_on")]
    words += _critical(weapon.net, "critical_hit", roll.critical)
    words += _reroll(weapon.net, "reroll_hits", roll.reroll) + _single(pool, "hit")
    if "reroll_hits" in weapon.net and not roll.reroll:
        words.append("no re-rolls allowed")
    if profile.sustained_hits.highest:
        words += _abilities(weapon, Ability.SUSTAINED_HITS)
    return words


def toughest(pool: Pool) -> int:
    """The rank whose Toughness the pool's first wound rolls are against."""
    setting, profile = pool.weapons[0].setting, pool.profile
    toughness = first_toughness(setting, profile)
    return min(
        (setting.ranks[n].model.character, n)
        for n, defence in enumerate(profile.defences)
        if defence.toughness == toughness
    )[1]


def wounds(pool: Pool, other_rolls: Iterable[int]) -> Reason:
    """`other_rolls` are those that the pool may need if earlier ones kill the toughest models."""
    weapon, rank = pool.weapons[0], toughest(pool)
    needed = pool.profile.wound_roll(pool.profile.defences[rank].toughness).needed
    printed = f"S{weapon.row.S} against T{weapon.setting.ranks[rank].model.T}"
    text = f"wounds on {needed}+: {', '.join([printed, *wound_changes(pool)])}"
    if others := " or ".join(f"{n}+" for n in sorted(set(other_rolls) - {needed})):
        text += f"; {others} if earlier losses change the unit's T"
    return needed, text


def wound_changes(pool: Pool) -> list[str]:
    weapon, profile, rank = pool.weapons[0], pool.profile, toughest(pool)
    toughness = profile.defences[rank].toughness
    roll = profile.wound_roll(toughness)
    words = _changes(weapon.net.terms("strength"), "S")
    words += _changes(weapon.rank_nets[rank].terms("toughness"), "T")
    terms = rolls.wound_terms(weapon, profile.strength - toughness)
    words += _netted(weapon, "wound", terms, "to wound")
    by_anti = weapon.amount(Ability.ANTI).bonus == roll.critical
    anti = _abilities(weapon, Ability.ANTI)[0] if by_anti else ""
    words += _critical(weapon.net, "critical_wound", roll.critical, anti)
    twin_linked = "".join(_abilities(weapon, Ability.TWIN_LINKED))
    words += _reroll(weapon.net, "reroll_wounds", roll.reroll, twin_linked) + _single(pool, "wound")
    if profile.lethal_hits is not None:
        words.append(_abilities(weapon, Ability.LETHAL_HITS)[0])
        words[-1] += "" if profile.lethal_hits else " declined"
    return words


def saves(pool: Pool) -> Reason:
    weapon = pool.weapons[0]
    by_text: dict[str, list[str]] = {}
    needed = []
    for place, rank in enumerate(weapon.setting.ranks):
        roll = pool.profile.defences[place].save_roll(weapon.setting.rules).needed
        needed.append(roll)
        printed = [f"Sv{rank.model.Sv}+ against AP{weapon.row.AP}"]
        words = ([] if is_invulnerable(pool, place) else printed) + save_changes(pool, place)
        text = f"{f'saves on {roll}+' if roll < NEVER else 'no save'}: {', '.join(words)}"
        by_text.setdefault(text, []).append(rank.model.name)
    words = _by_model(by_text) + changes_to_every_save(pool)
    return needed[0] if len(by_text) == 1 and needed[0] < NEVER else None, "; ".join(words)


def is_invulnerable(pool: Pool, rank: int) -> bool:
    """Whether that rank takes its invulnerable save."""
    rules, defence = pool.weapons[0].setting.rules, pool.profile.defences[rank]
    roll = defence.save_roll(rules)
    return roll.needed < defence.armour_needed(rules) or roll.reroll != defence.reroll_saves


def save_changes(pool: Pool, rank: int) -> list[str]:
    weapon, defence = pool.weapons[0], pool.profile.defences[rank]
    rules, net = weapon.setting.rules, weapon.rank_nets[rank]
    reroll = defence.save_roll(rules).reroll
    if is_invulnerable(pool, rank):
        words = [f"invulnerable save{_from(_source(net, 'invulnerable', defence.invulnerable))}"]
        words += _changes(net.terms("invulnerable_roll"), "to save")
    else:
        words = _changes(net.terms("save"), "Sv") + _changes(net.terms("ap"), "AP")
        words += [f"+1 Sv, to {n}+ at best{_from(s)}" for n, s in net.terms("improve_save_to")]
        words += _changes(net.terms("save_roll"), "to save")
        if weapon.plunging and not rules.terrain_changes_skill:
            words.append("+1 AP from Plunging Fire")
        if defence.cover:
            helps = defence.cover_helps()
            words.append("+1 from cover" if helps else "no cover for 3+ or better against AP0")
    words += [f"lost at the first failure{_from(token[1])}" for token in defence.fragile]
    field = "reroll_saves" if reroll == defence.reroll_saves else "reroll_invulnerable"
    return words + _reroll(net, field, reroll)


def changes_to_every_save(pool: Pool) -> list[str]:
    weapon, words = pool.weapons[0], _single(pool, "save")
    for when in ("hit", "wound"):
        words += _changes(weapon.net.terms(f"ap_on_critical_{when}"), f"AP on a critical {when}")
    if pool.profile.devastating_wounds:
        words.append(f"no save against {_abilities(weapon, Ability.DEVASTATING_WOUNDS)[0]}")
    return words


def damage(pool: Pool) -> Reason:
    words = [f"Damage {parse_dice(pool.weapons[0].row.D)}", *damage_changes(pool)]
    return None, "; ".join([", ".join(words), *damage_by_model(pool)])


def damage_changes(pool: Pool) -> list[str]:
    weapon, profile = pool.weapons[0], pool.profile
    words = _abilities(weapon, Ability.MELTA) if profile.melta.highest else []
    words += _reroll(weapon.net, "reroll_damage", profile.reroll_damage) + _single(pool, "damage")
    for when in ("hit", "wound"):
        words += _changes(weapon.net.terms(f"damage_on_critical_{when}"), f"on a critical {when}")
    return words


def damage_by_model(pool: Pool) -> list[str]:
    weapon, profile = pool.weapons[0], pool.profile
    by_text: dict[str, list[str]] = {}
    ranks = weapon.setting.ranks
    for rank, net, defence in zip(ranks, weapon.rank_nets, profile.defences, strict=True):
        own = [f"set to {value}{_from(source)}" for value, source in net.terms("set_damage")]
        own += _changes(net.terms("damage"), "D")
        own += [f"halved{_from(source)}" for _, source in net.terms("halve_damage")[:1]]
        own += _changes(net.terms("damage_reduction"), "D", -1)
        own += [f"0 for one failed save{_from(token[1])}" for token in defence.negations]
        if defence.feel_no_pain < NEVER:
            named, source = f"Feel No Pain {defence.feel_no_pain}+", _painless(net)
            own.append(named + _from(source) * (source != named))
        if profile.devastating_wounds and defence.feel_no_pain_mortal < defence.feel_no_pain:
            own.append(f"Feel No Pain {defence.feel_no_pain_mortal}+ against mortal wounds")
        by_text.setdefault(", ".join(own), []).append(rank.model.name)
    return _by_model(by_text)


def _by_model(by_text: dict[str, list[str]]) -> list[str]:
    if len(by_text) == 1:
        return [text for text in by_text if text]
    return [f"{', '.join(dict.fromkeys(names))}: {text}" for text, names in by_text.items() if text]


def _painless(net: Net) -> str:
    fields = ("feel_no_pain", "feel_no_pain_psychic", "feel_no_pain_bonus")
    return " and ".join(source for field in fields for _, source in net.terms(field) if source)
