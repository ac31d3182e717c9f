"""Which weapons an effect is for."""

from collections.abc import Iterable

from models.library.datasheet import Weapon, WeaponProfile
from models.names import fold
from models.rules.effect import Effect
from models.rules.terms import holds, keyword_tag, listed


def fits_weapon(
    effect: Effect, weapon: Weapon, profile: WeaponProfile, gained: Iterable[str] = ()
) -> bool:
    """Whether `weapon` and `weapon_with` allow it. `gained` are abilities beside those printed."""
    if effect.weapon:
        wanted = set(map(fold, listed(effect.weapon)))
        if wanted.isdisjoint((fold(weapon.name), fold(weapon.title(profile)))):
            return False
    if not effect.weapon_with:
        return True
    # "Anti-Infantry 3+" answers to "Anti" and to "Anti-Infantry".
    words = (keyword_tag(ability).split() for ability in (*profile.abilities, *gained))
    names = (" ".join(each[:n]) for each in words for n in range(1, len(each) + 1))
    return holds(effect.weapon_with, {keyword_tag(weapon.name), *names})
