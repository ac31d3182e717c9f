"""What one rule does to an attack. Scenarios and rule packs share this vocabulary."""

from typing import Literal

from models.attack.weapon_abilities import Ability
from models.base import Value

Reroll = Literal["ones", "ones and twos", "fails", "non-critical"]
Roll = Literal["attacks", "hit", "wound", "save", "damage"]
# "engaged" is the -1 to hit for shooting while engaged.
Ignored = Literal["hit", "skill", "wound", "attacks", "strength", "ap", "damage", "engaged"]


class Modifiers(Value, frozen=True, kw_only=True):
    """One rule's changes. They are netted only when a roll is worked out, so it can say why.

    Positive numbers improve the thing for its owner: `ap=1` turns AP-1 into AP-2, `save=1` turns
    3+ into 2+, and `hit=-1` is -1 to hit whichever side's rule gives it.
    """

    source: str = ""
    # The rest holds only for a weapon whose printed Damage is 1, or that the target has cover from.
    only_if: Literal["Damage 1", "cover"] | None = None

    # The attack
    hit: int = 0
    wound: int = 0
    # To the wound roll, only while S is greater than T after their own modifiers.
    wound_if_stronger: int = 0
    # To the wound roll, only while S is less than T.
    wound_if_weaker: int = 0
    skill: int = 0
    strength: int = 0
    ap: int = 0
    damage: int = 0
    attacks: int = 0
    # The rule names the weapon, which 10th edition asks before Extra Attacks may be changed.
    names_weapon: bool = False
    abilities: tuple[str, ...] = ()
    # Printed or granted, with any number.
    loses_abilities: tuple[Ability, ...] = ()
    cannot_attack: bool = False
    # Blast does not stop it from shooting a unit that its own is engaged with.
    blast_while_engaged: bool = False
    critical_hit: int | None = None
    critical_wound: int | None = None
    # As those two, but only for a roll that would have succeeded anyway.
    critical_hit_on_success: int | None = None
    critical_wound_on_success: int | None = None
    ap_on_critical_hit: int = 0
    ap_on_critical_wound: int = 0
    damage_on_critical_hit: int = 0
    damage_on_critical_wound: int = 0
    precision_on_critical_hit: bool = False
    precision_on_critical_wound: bool = False
    # The unmodified roll on which snap shooting (Overwatch) hits, in place of 6.
    snap_hit: int | None = None
    reroll_hits: Reroll | None = None
    reroll_wounds: Reroll | None = None
    # "low" re-rolls a result below the average of the dice.
    reroll_damage: Literal["ones", "low"] | None = None
    reroll_attacks: Literal["ones", "low"] | None = None
    # One single die of each roll named, once in the whole attack, as Command Re-roll gives.
    reroll_one: tuple[Roll, ...] = ()
    # One die of each roll named is changed to an unmodified 6 after it is seen, once in the attack.
    change_to_six: tuple[Literal["hit", "wound", "damage"], ...] = ()
    # One die of each roll named is not rolled but counts as `substitute_value`, once in the attack.
    substitute: tuple[Literal["hit", "wound", "save", "damage"], ...] = ()
    substitute_value: int = 6
    ignore_modifiers: tuple[Ignored, ...] = ()
    # For a Hazardous weapon: added to its roll, and a re-roll if that fails.
    hazard_roll: int = 0
    reroll_hazard: bool = False

    # The target
    # An unmodified hit roll of exactly this fails, even a critical.
    hit_fails_on: int | None = None
    ignore_blast: bool = False
    toughness: int = 0
    save: int = 0
    # Sv improves by 1 after all else, unless that would make it better than this.
    improve_save_to: int | None = None
    # To the armour save roll, where `save` changes Sv. 10th caps it, with cover and AP, at +1.
    save_roll: int = 0
    invulnerable: int | None = None
    # A rule that adds to any save roll gives this beside `save_roll`.
    invulnerable_roll: int = 0
    # The model has no invulnerable save after its first failed save.
    fragile_invulnerable: bool = False
    cover: bool = False
    stealth: bool = False
    reroll_saves: Literal["ones", "fails"] | None = None
    # Only where the invulnerable save is at least as good as the armour save.
    reroll_invulnerable: Literal["ones", "fails"] | None = None
    # The first so many failed saves of the whole attack do no damage.
    negate_failed_saves: int = 0
    # In place of the Damage roll of an attack that is allocated, before Melta and other changes.
    set_damage: int | None = None
    damage_reduction: int = 0
    halve_damage: bool = False
    feel_no_pain: int | None = None
    feel_no_pain_mortal: int | None = None
    feel_no_pain_psychic: int | None = None
    # +1 to a Feel No Pain roll that the model has from anywhere; with none, 1 gives it 6+.
    feel_no_pain_bonus: int = 0
