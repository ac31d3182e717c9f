"""Where the editions differ, as data over one attack sequence."""

from typing import NamedTuple

from models.attack.scenario import Edition


class Rules(NamedTuple):
    # Saves are rolled together and resolved lowest first against groups in a declared order.
    sorted_saves: bool
    toughness_per_pool: bool
    precision_per_pool: bool
    lethal_hits_optional: bool
    # Devastating Wounds wait for the unit's last attack, and are then allocated like any other.
    devastating_waits: bool
    # Cover, Stealth and Plunging Fire change BS; otherwise the save, the hit roll and AP.
    terrain_changes_skill: bool
    best_save_modifier: int | None
    halve_before_adding: bool
    psychic_ignores_modifiers: bool
    torrent_bars_precision: bool
    extra_attacks_fixed: bool
    rapid_fire_changes_attacks: bool
    # Heavy and indirect shooting are barred to an engaged unit.
    engaged_bars_aiming: bool
    # Close-quarters guns escape the -1 to hit only against a unit engaged with their own.
    close_quarters_needs_contact: bool
    indirect_hit_modifier: int
    indirect_hits_from: int
    spotted_hits_from: int
    # Hit rolls may be re-rolled in indirect and snap shooting.
    blind_rerolls: bool
    snap_criticals: bool
    # A single re-roll takes every die of a summed roll, not one of them.
    reroll_whole_roll: bool
    hazard_fails_up_to: int
    # A failed hazard roll is 3 wounds to one carrier; otherwise mortal wounds on the unit.
    hazard_hits_carrier: bool


_ELEVENTH = Rules(
    sorted_saves=True,
    toughness_per_pool=True,
    precision_per_pool=True,
    lethal_hits_optional=True,
    devastating_waits=False,
    terrain_changes_skill=True,
    best_save_modifier=None,
    halve_before_adding=False,
    psychic_ignores_modifiers=True,
    torrent_bars_precision=True,
    extra_attacks_fixed=False,
    rapid_fire_changes_attacks=False,
    engaged_bars_aiming=True,
    close_quarters_needs_contact=True,
    indirect_hit_modifier=0,
    indirect_hits_from=6,
    spotted_hits_from=4,
    blind_rerolls=False,
    snap_criticals=False,
    reroll_whole_roll=False,
    hazard_fails_up_to=2,
    hazard_hits_carrier=False,
)

_TENTH = Rules(
    sorted_saves=False,
    toughness_per_pool=False,
    precision_per_pool=False,
    lethal_hits_optional=False,
    devastating_waits=True,
    terrain_changes_skill=False,
    best_save_modifier=1,
    halve_before_adding=True,
    psychic_ignores_modifiers=False,
    torrent_bars_precision=False,
    extra_attacks_fixed=True,
    rapid_fire_changes_attacks=True,
    engaged_bars_aiming=False,
    close_quarters_needs_contact=False,
    indirect_hit_modifier=-1,
    indirect_hits_from=4,
    spotted_hits_from=4,
    blind_rerolls=True,
    snap_criticals=True,
    reroll_whole_roll=True,
    hazard_fails_up_to=1,
    hazard_hits_carrier=True,
)

RULES_OF: dict[Edition, Rules] = {10: _TENTH, 11: _ELEVENTH}
