"""What protects one rank of models from one weapon."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.attack.editions import Rules
from engine.attack.netting import Net, Term, Token, tokens_of, widest
from engine.attack.rolls import NEVER, Roll
from engine.attack.weapons import Weapon
from models.attack.modifiers import Reroll
from models.attack.scenario import ModelRow
from models.attack.weapon_abilities import Ability


class Defence(NamedTuple):
    toughness: int
    save: int
    invulnerable: int
    # The weapon's AP as a positive number. Below 0 it still offsets a critical's bonus.
    piercing: int
    save_modifier: int
    invulnerable_modifier: int
    cover: bool
    reroll_saves: Reroll | None
    reroll_invulnerable: Reroll | None
    more_damage: int
    less_damage: int
    # These four act when the attack is allocated, which not every attack is.
    set_damage: int
    damage_increase: int
    damage_reduction: int
    halve_damage: bool
    feel_no_pain: int
    feel_no_pain_mortal: int
    # Each of these takes all the damage from one failed save.
    negations: tuple[Token, ...] = ()
    # If there is one, the invulnerable save lasts until a failed save spends it.
    fragile: tuple[Token, ...] = ()

    def armour_needed(self, rules: Rules, extra_ap: int = 0) -> int:
        piercing = max(0, self.piercing + extra_ap)
        modifier = self.save_modifier - piercing + self.cover_helps(extra_ap)
        if rules.best_save_modifier is not None:
            modifier = min(modifier, rules.best_save_modifier)
        return max(2, min(NEVER, self.save - modifier))

    def cover_helps(self, extra_ap: int = 0) -> bool:
        return self.cover and (self.save > 3 or self.piercing + extra_ap > 0)

    def save_roll(self, rules: Rules, extra_ap: int = 0) -> Roll:
        armour = self.armour_needed(rules, extra_ap)
        invulnerable = max(2, self.invulnerable - self.invulnerable_modifier)
        if invulnerable > min(6, armour) or self.invulnerable == NEVER:
            return Roll(armour, NEVER, self.reroll_saves)
        return Roll(invulnerable, NEVER, widest(self.reroll_saves, self.reroll_invulnerable))


def defences(weapon: Weapon) -> tuple[Defence, ...]:
    ranks = weapon.setting.ranks
    by_skill = weapon.setting.rules.terrain_changes_skill
    covers = [False] * len(ranks) if by_skill else weapon.cover()
    piercing = -weapon.row.AP + (weapon.plunging and not by_skill)
    psychic = Ability.PSYCHIC in weapon.abilities
    result = []
    for place, (rank, net, cover) in enumerate(zip(ranks, weapon.rank_nets, covers, strict=True)):
        model = rank.model
        by_type = model.InSv_ranged if weapon.ranged else model.InSv_melee
        invulnerable = min(model.InSv or NEVER, by_type or NEVER)
        damage = [change for change, _ in net.terms("damage")]
        reductions = [change for change, _ in net.terms("damage_reduction")]
        result.append(
            Defence(
                max(1, model.T + net.total("toughness")),
                improved_save(model.Sv - net.total("save"), net.terms("improve_save_to")),
                max(2, net.lowest("invulnerable", invulnerable)),
                piercing + net.total("ap"),
                net.total("save_roll"),
                net.total("invulnerable_roll"),
                cover,
                net.reroll("reroll_saves"),
                net.reroll("reroll_invulnerable"),
                sum([change for change in damage if change > 0]),
                -sum([change for change in damage if change < 0]),
                min([value for value, _ in net.terms("set_damage")], default=0),
                -sum([change for change in reductions if change < 0]),
                sum([change for change in reductions if change > 0]),
                "halve_damage" in net,
                *feel_no_pain(model, net, psychic),
                *_defensive_tokens(net, place),
            )
        )
    return tuple(result)


def improved_save(save: int, limits: Sequence[Term]) -> int:
    """Sv after each `improve_save_to` among `limits`, the narrowest first."""
    for best, _ in sorted(limits, reverse=True):
        save -= save > best
    return max(2, save)


def _defensive_tokens(net: Net, rank: int) -> tuple[tuple[Token, ...], ...]:
    if "negate_failed_saves" not in net and "fragile_invulnerable" not in net:
        return ()
    given = [("negate", source) for n, source in net.terms("negate_failed_saves") for _ in range(n)]
    fragile = [("fragile", source, rank) for _, source in net.terms("fragile_invulnerable")[:1]]
    return tuple(sorted(tokens_of(given))), tuple(fragile)


def feel_no_pain(model: ModelRow, net: Net, psychic: bool) -> tuple[int, int]:
    """The roll that ignores a wound, and the one that ignores a mortal wound; 7 for none."""
    usual = net.lowest("feel_no_pain", model.FNP or NEVER)
    if psychic:
        usual = net.lowest("feel_no_pain_psychic", usual)
    mortal = net.lowest("feel_no_pain_mortal", usual)
    bonus = net.total("feel_no_pain_bonus")
    return max(2, min(NEVER, usual - bonus)), max(2, min(NEVER, mortal - bonus))
