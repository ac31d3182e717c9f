"""The parts of wh40kdc's data file that Tallyman reads, as that file spells them."""

from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from models.base import InputError
from models.library.keys import Mode, Source

# Its own labels say June, but its points are later than July's.
SOURCE = Source(name="40kdc-data 1.4.5", date="2026-09-01", approximate=True)


class Named(Struct, kw_only=True):
    id: str
    name: str
    game_modes: list[str] = []

    @property
    def mode(self) -> Mode:
        return "combat patrol" if self.game_modes == ["combat-patrol"] else "standard"


class Faction(Named, kw_only=True):
    parent_faction_id: str | None
    faction_rule_ids: list[str]


class Ability(Struct, kw_only=True):
    ability_id: str
    name: str
    ability_type: str
    faction_id: str | None = None
    unit_ids: list[str] = []


class WeaponKeyword(Struct, kw_only=True):
    keyword_id: str
    parameters: dict[str, Any] = {}


class WeaponProfile(Struct, kw_only=True):
    name: str
    range: int | Literal["Melee"]
    stats: dict[str, Any]
    keywords: list[WeaponKeyword] = []


class Weapon(Named, kw_only=True):
    faction_id: str
    profiles: list[WeaponProfile]


class Price(Struct, kw_only=True):
    cost: int
    models: int
    models_max: int | None = None
    unit_count_min: int = 1
    host_faction: str = ""


class Budget(Struct, kw_only=True):
    count: int
    per_models: int = 0
    items: list[str] = []
    variant_names: list[str] = []
    duplicate_limit: int | None = None


class Unit(Named, kw_only=True):
    faction_id: str
    profiles: list[dict[str, Any]]
    model_count: dict[str, int]
    keywords: list[str]
    faction_keywords: list[str]
    points: list[Price] = []
    allied_points: list[Price] = []
    wargear_budgets: list[Budget] = []
    weapon_ids: list[str] = []
    ability_ids: list[str] = []
    attachment_role: Literal["leader", "support"] | None = None
    transport_capacity: dict[str, Any] | None = None
    wargear_costs: list[dict[str, Any]] = []
    conditional_keywords: list[dict[str, Any]] = []
    excluded_faction_keywords: list[str] = []
    aliases: list[str] = []
    base_size_mm: dict[str, Any] | None = None


class Variant(Struct, kw_only=True):
    name: str
    weapon_ids: list[str] = []
    max_count: int | None = None


class ModelRow(Struct, kw_only=True):
    name: str
    min: int
    max: int
    profile_name: str | None = None
    default_weapon_ids: list[str] = []
    base_size_mm: dict[str, Any] | None = None
    loadout_variants: list[Variant] = []
    loadout_variant_budgets: list[Budget] = []


class Tier(Struct, kw_only=True):
    models: list[ModelRow]


class Composition(Tier, kw_only=True):
    faction_id: str
    unit_id: str
    tiers: list[Tier] = []


class Constraint(Struct, kw_only=True):
    model_name: str = ""
    any_number: bool = False
    per_n_models: int = 0
    max_count: int | None = None


class WargearOption(Struct, kw_only=True):
    faction_id: str
    unit_id: str
    model_constraint: Constraint
    replaces: list[str] = []
    replacement: list[str] = []
    replacement_choice: list[list[str]] = []


class LeaderLink(Struct, kw_only=True):
    leader_id: str
    eligible_bodyguard_ids: list[str]
    eligible_bodyguard_keywords: list[str] = []


class Detachment(Named, kw_only=True):
    faction_id: str
    detachment_points: int | None
    force_dispositions: list[str]
    enhancement_ids: list[str]
    stratagem_ids: list[str] = []
    detachment_rule_id: str | None = None
    detachment_rule_ids: list[str] = []
    tags: list[str] = []
    granted_keywords: list[dict[str, Any]] = []


class Enhancement(Named, kw_only=True):
    cost: int
    upgrade_tag: bool = False
    keyword_restrictions: list[str] = []
    keyword_restriction_groups: list[list[str]] = []
    exclusion_keywords: list[str] | None = None


class Stratagem(Named, kw_only=True):
    detachment_id: str | None
    cp_cost: int
    phases: list[Literal["command", "movement", "shooting", "charge", "fight"]]
    player_turn: str
    timing: str


class Collections(Struct, kw_only=True):
    factions: list[Faction]
    abilities: list[Ability]
    units: list[Unit]
    unit_compositions: list[Composition]
    weapons: list[Weapon]
    weapon_keywords: list[Named]
    wargear: list[Named]
    wargear_options: list[WargearOption]
    leader_attachments: list[LeaderLink]
    detachments: list[Detachment]
    force_dispositions: list[Named]
    enhancements: list[Enhancement]
    stratagems: list[Stratagem]
    mission_cards: list[dict[str, Any]]
    mission_matchups: list[dict[str, Any]]
    deployment_patterns: list[dict[str, Any]]
    terrain_layouts: list[dict[str, Any]]
    terrain_templates: list[dict[str, Any]]


class Bundle:
    """The collections by id. Factions reuse ids for different things, so those carry a faction."""

    def __init__(self, data: Collections) -> None:
        self.data = data
        self.factions = {row.id: row for row in data.factions}
        self.abilities = {(row.faction_id, row.ability_id): row for row in data.abilities}
        self.weapons = {(row.faction_id, row.id): row for row in data.weapons}
        self.compositions = {(row.faction_id, row.unit_id): row for row in data.unit_compositions}
        self.weapon_keywords = {row.id: row.name for row in data.weapon_keywords}
        self.wargear = {row.id: row.name for row in data.wargear}
        self.detachments = {(row.faction_id, row.id): row for row in data.detachments}
        self.dispositions = {row.id: row.name for row in data.force_dispositions}
        self.enhancements = {row.id: row for row in data.enhancements}
        self.stratagems = {row.id: row for row in data.stratagems}
        self.claimed_abilities: dict[tuple[str | None, str], list[str]] = defaultdict(list)
        for ability in data.abilities:
            for unit_id in ability.unit_ids if ability.ability_type != "faction" else ():
                self.claimed_abilities[ability.faction_id, unit_id].append(ability.ability_id)
        self.optional_items: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.options: dict[tuple[str, str], list[WargearOption]] = defaultdict(list)
        for option in data.wargear_options:
            self.options[option.faction_id, option.unit_id].append(option)
            for items in (option.replacement, *option.replacement_choice):
                self.optional_items[option.faction_id, option.unit_id] += items

    def lineage(self, faction_id: str) -> list[str]:
        parent = self.factions[faction_id].parent_faction_id
        return [faction_id, parent] if parent else [faction_id]

    def ability(self, faction_id: str, ability_id: str) -> Ability | None:
        found = (self.abilities.get((each, ability_id)) for each in self.lineage(faction_id))
        return next(filter(None, found), None)


def read_bundle() -> Bundle:
    # Importing the package would hold 100 MB for the life of the process. Its file is private,
    # which is safe only because the version is pinned exactly.
    spec = find_spec("wh40kdc")
    path = Path(spec.origin).with_name("_bundle.json") if spec and spec.origin else None
    if path is None or not path.is_file():
        raise InputError("the wh40kdc package, which holds the datasheets, is not installed")
    return Bundle(msgspec.json.decode(path.read_bytes(), type=Collections))
