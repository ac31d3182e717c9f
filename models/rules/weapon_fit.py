"""Which weapons an effect is for."""

from models.library.datasheet import Weapon, WeaponProfile
from models.names import fold
from models.rules.effect import Effect
from models.rules.terms import holds, keyword_tag, listed


def fits_weapon(effect: Effect, weapon: Weapon, profile: WeaponProfile) -> bool:
    if effect.weapon and fold(weapon.name) not in map(fold, listed(effect.weapon)):
        return False
    # "Anti-Infantry 3+" answers to "Anti" and to "Anti-Infantry".
    words = (keyword_tag(ability).split() for ability in profile.abilities)
    names = (" ".join(each[:n]) for each in words for n in range(1, len(each) + 1))
    return not effect.weapon_with or holds(effect.weapon_with, {keyword_tag(weapon.name), *names})
