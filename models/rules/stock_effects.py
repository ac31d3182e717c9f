"""The effects that a player can pick from a list, in the words that players use."""

from typing import Any

from msgspec.structs import replace

from models.attack.modifiers import Modifiers
from models.rules.effect import Effect


def _attacking(**change: Any) -> Effect:
    return Effect(attacking=Modifiers(**change))


def _defending(**change: Any) -> Effect:
    return Effect(defending=Modifiers(**change))


_ABILITIES = (
    "Lethal Hits",
    "Sustained Hits 1",
    "Sustained Hits 2",
    "Devastating Wounds",
    "Ignores Cover",
    "Lance",
    "Precision",
)
_BY_WORDS: dict[str, Effect] = {
    **{
        f"{by:+} to {roll}": _attacking(**{roll: by}) for by in (1, -1) for roll in ("hit", "wound")
    },
    "Re-roll hit rolls of 1": _attacking(reroll_hits="ones"),
    "Re-roll hit rolls": _attacking(reroll_hits="fails"),
    "Re-roll wound rolls of 1": _attacking(reroll_wounds="ones"),
    "Re-roll wound rolls": _attacking(reroll_wounds="fails"),
    "Re-roll Damage": _attacking(reroll_damage="low"),
    **{
        f"+{by} {name}": _attacking(**{name.lower(): by})
        for name in ("Attacks", "Strength", "AP", "Damage")
        for by in (1, 2)
    },
    "+1 BS or WS": _attacking(skill=1),
    "Critical hits on 5+": _attacking(critical_hit=5),
    "Critical wounds on 5+": _attacking(critical_wound=5),
    **{ability: _attacking(abilities=(ability,)) for ability in _ABILITIES},
    **{f"{by:+} to be hit": _defending(hit=by) for by in (-1, 1)},
    **{f"{by:+} to be wounded": _defending(wound=by) for by in (-1, 1)},
    "-1 AP against it": _defending(ap=-1),
    "-1 Damage against it": _defending(damage_reduction=1),
    "Half Damage against it": _defending(halve_damage=True),
    "Benefit of cover": _defending(cover=True),
    **{f"{by:+} Toughness": _defending(toughness=by) for by in (1, -1)},
    **{f"{by:+} Save": _defending(save=by) for by in (1, -1)},
    **{f"{roll}+ invulnerable save": _defending(invulnerable=roll) for roll in (4, 5, 6)},
    **{f"Feel No Pain {roll}+": _defending(feel_no_pain=roll) for roll in (4, 5, 6)},
    **{f'{by:+}" Move': Effect(move=by) for by in (2, -2)},
    **{f"{by:+} to charge": Effect(charge=by) for by in (1, 2, -2)},
    "Re-roll charge rolls": Effect(reroll=("charge",)),
    **{f"{by:+} OC": Effect(objective_control=by) for by in (1, -1)},
    **{f"{by:+} Leadership": Effect(leadership=by) for by in (1, -1)},
}
STOCK_EFFECTS = tuple(replace(effect, note=words) for words, effect in _BY_WORDS.items())
