"""One weapon row as it stands against this target: its abilities, and whether it may attack."""

from collections.abc import Set
from itertools import chain

from msgspec.structs import replace

from engine.attack.netting import net_of, overridden
from engine.attack.setting import MONSTER_OR_VEHICLE, Setting
from models.attack.modifiers import Modifiers
from models.attack.scenario import WeaponRow
from models.attack.weapon_abilities import Ability, WeaponAbility, parse_ability
from models.dice import Dice, parse_dice

NO_DICE = Dice(0, 0, 0)


class Weapon:
    def __init__(self, row: WeaponRow, setting: Setting) -> None:
        self.row = row
        self.setting = setting
        self.ranged = row.range != "melee"
        self.situation = overridden(setting.situation, row.situation)
        self.choices = overridden(setting.scenario.choices, row.choices)
        holding = {None, "Damage 1"} if parse_dice(row.D) == Dice(0, 0, 1) else {None}
        self._apply(holding)
        if self._asks_cover and all(self.cover()):
            self._apply(holding | {"cover"})

    def _apply(self, holding: Set[str | None]) -> None:
        """Nets the modifiers whose `only_if` is among `holding`, and works out its abilities."""
        row, setting = self.row, self.setting
        own = setting.modifiers + row.modifiers
        by_rank = [rank.model.modifiers for rank in setting.ranks]
        self._asks_cover = any(m.only_if == "cover" for m in chain(own, *by_rank))
        self.ignored = {name for m in own if m.only_if in holding for name in m.ignore_modifiers}

        def in_force(modifiers: tuple[Modifiers, ...]) -> tuple[Modifiers, ...]:
            return _unhindered(tuple([m for m in modifiers if m.only_if in holding]), self.ignored)

        self.modifiers = in_force(own)
        self.net = net_of(self.modifiers)
        # Per model rank, what holds for an attack of this weapon once it is allocated there.
        self.rank_nets = [
            net_of(in_force(setting.scenario.modifiers + row.modifiers + each))
            if each
            else self.net
            for each in by_rank
        ]
        self.abilities: dict[Ability, WeaponAbility] = {}
        self.granted_by: dict[Ability, str] = {}
        self._wrong_prey: WeaponAbility | None = None
        for text in row.abilities:
            self._offer(parse_ability(text), "")
        for text, source in self.net.listed("abilities"):
            self._offer(parse_ability(text), source)
        # The abilities that it would have had, each with the rule that takes it away.
        self.lost = [
            each for each in self.net.listed("loses_abilities") if each[0] in self.abilities
        ]
        for kind, _ in self.lost:
            self.abilities.pop(kind, None)

    def _offer(self, ability: WeaponAbility, source: str) -> None:
        """Duplicates never stack, so keep the best of those that apply to the target."""
        if not ability.applies_to(self.setting.target_keywords):
            if ability.kind is Ability.HUNTER:
                self._wrong_prey = ability
            return
        held = self.abilities.get(ability.kind)
        if held is None or _merit(ability) > _merit(held):
            self.abilities[ability.kind] = ability
            self.granted_by[ability.kind] = source

    def amount(self, kind: Ability) -> Dice:
        return self.abilities[kind].amount if kind in self.abilities else NO_DICE

    def within_half_range(self, kind: Ability) -> Dice:
        return self.amount(kind) if self.situation.half_range else NO_DICE

    @property
    def automatic(self) -> bool:
        return self.row.skill is None or Ability.TORRENT in self.abilities

    @property
    def indirect(self) -> bool:
        return self.ranged and bool(self.situation.indirect)

    @property
    def snap(self) -> bool:
        return self.ranged and bool(self.situation.snap)

    @property
    def engaged(self) -> bool:
        return self.ranged and bool(self.situation.engaged or self.situation.engaged_elsewhere)

    @property
    def plunging(self) -> bool:
        if not (self.ranged and self.situation.plunging):
            return False
        setting = self.setting
        flying = "aircraft" in setting.target_keywords | setting.attacker_keywords
        return not (setting.rules.terrain_changes_skill and (flying or self.indirect))

    def stealth(self) -> bool:
        nets = self.rank_nets
        return self.ranged and "stealth" in nets[0] and all("stealth" in net for net in nets)

    def cover(self) -> list[bool]:
        """Which model ranks have cover against this weapon."""
        ranks = self.setting.ranks
        if not self.ranged or Ability.IGNORES_COVER in self.abilities:
            return [False] * len(ranks)
        if self.indirect or (self.setting.rules.terrain_changes_skill and self.stealth()):
            return [True] * len(ranks)
        return [
            "cover" in net or self._behind_terrain(rank.model.situation.cover)
            for rank, net in zip(ranks, self.rank_nets, strict=True)
        ]

    def _behind_terrain(self, model_says: bool | None) -> bool:
        if model_says is None:
            return bool(self.situation.cover)
        return model_says and self.row.situation.cover is not False

    def barred(self) -> str | None:
        """Why this weapon cannot attack the target, if it cannot."""
        if self._wrong_prey and Ability.HUNTER not in self.abilities:
            return f"it can only target {self._wrong_prey.against} units"
        for _, source in self.net.terms("cannot_attack"):
            return f"{source or 'a rule'} does not let it attack"
        if not self.ranged:
            return None
        situation = self.situation
        too_close = situation.engaged and "blast_while_engaged" not in self.net
        if Ability.BLAST in self.abilities and (too_close or situation.target_engaged):
            return "Blast cannot target an engaged unit"
        if self.engaged and self.setting.attacker_keywords.isdisjoint(MONSTER_OR_VEHICLE):
            if not situation.engaged:
                return "only a Monster or Vehicle can shoot out of an engagement"
            if Ability.CLOSE_QUARTERS not in self.abilities:
                return "only Close-quarters guns (Pistols) can shoot while engaged"
        if self.indirect:
            if Ability.INDIRECT_FIRE not in self.abilities or Ability.TORRENT in self.abilities:
                return "it cannot shoot at a target that is unseen"
            if self.engaged and self.setting.rules.engaged_bars_aiming:
                return "an engaged unit cannot shoot indirectly"
        return None


def _unhindered(modifiers: tuple[Modifiers, ...], ignored: Set[str]) -> tuple[Modifiers, ...]:
    """Without what worsens the characteristics that the weapon may keep as they are."""
    if not (kept := ignored & {"attacks", "strength", "ap", "damage"}):
        return modifiers
    modifiers = tuple(replace(m, **{n: max(0, getattr(m, n)) for n in kept}) for m in modifiers)
    if "damage" not in kept:
        return modifiers
    return tuple(
        replace(m, damage_reduction=min(0, m.damage_reduction), halve_damage=False, set_damage=None)
        for m in modifiers
    )


def _merit(ability: WeaponAbility) -> tuple[float, int]:
    if ability.kind is Ability.ANTI:
        return -ability.amount.bonus, 0
    # Of D3 and 2, the surer one.
    return ability.amount.mean, -ability.amount.highest
