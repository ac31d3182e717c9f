"""The parts of a Game Datacards file that Tallyman reads, as that file spells them."""

from typing import Any

from msgspec import Struct

Cell = str | int


class Shape(Struct, kw_only=True, rename="camel"):
    pass


class Named(Shape, kw_only=True):
    name: str = ""
    description: str = ""


class Group(Named, kw_only=True):
    abilities: list[Named] = []


class Invulnerable(Shape, kw_only=True):
    value: Cell = ""
    info: str = ""


class Damaged(Shape, kw_only=True):
    range: str = ""
    description: str = ""


class Abilities(Shape, kw_only=True):
    core: list[Named | str] = []
    faction: list[Named | str] = []
    other: list[Named] = []
    wargear: list[Named] = []
    special: list[Named] = []
    primarch: list[Group] = []
    invul: Invulnerable | None = None
    damaged: Damaged | None = None


class Stats(Shape, kw_only=True):
    name: str = ""
    m: Cell = ""
    t: Cell
    sv: Cell
    w: Cell
    ld: Cell
    oc: Cell = ""


class WeaponLine(Shape, kw_only=True):
    name: str = ""
    range: Cell = ""
    attacks: Cell = ""
    skill: Cell = ""
    strength: Cell = ""
    ap: Cell = ""
    damage: Cell = ""
    keywords: list[str] = []


class Weapon(Shape, kw_only=True):
    profiles: list[WeaponLine] = []
    abilities: list[Named] = []


class Cost(Shape, kw_only=True):
    name: str = ""
    cost: Cell = ""
    models: Cell = ""
    keyword: str = ""
    faction: str = ""
    detachment: str = ""
    after_selections: int = 0


class Options(Shape, kw_only=True):
    options: list[Cost] = []


class ModelKeywords(Shape, kw_only=True):
    name: str = ""
    model: str = ""
    keywords: list[str] = []


class Attachment(Shape, kw_only=True):
    target: str = ""


class Datasheet(Shape, kw_only=True):
    name: str
    source: str = ""
    factions: list[str] = []
    keywords: list[str] = []
    model_keywords: list[ModelKeywords] = []
    legends: bool = False
    base_size: str = ""
    attaches_to: list[Attachment] = []
    stats: list[Stats]
    ranged_weapons: list[Weapon] = []
    melee_weapons: list[Weapon] = []
    abilities: Abilities | None = None
    composition: list[str] = []
    loadout: str = ""
    wargear: list[str] = []
    wargear_options: list[Options] = []
    leader: str = ""
    transport: str = ""
    points: list[Cost] = []
    additional_cost: Cost | None = None


class Passage(Shape, kw_only=True):
    type: str = "text"
    title: str = ""
    sub_title: str = ""
    text: str = ""


class Rule(Shape, kw_only=True):
    name: str
    rules: list[Passage] = []


class DetachmentRules(Shape, kw_only=True):
    detachment: str
    name: str = ""
    rules: list[dict[str, Any]] = []


class Rules(Shape, kw_only=True):
    army: list[Rule] = []
    detachment: list[DetachmentRules] = []


class ChapterPrice(Shape, kw_only=True):
    faction: str
    detachment_points: Cell


class Detachment(Shape, kw_only=True):
    name: str
    detachment_points: Cell = ""
    detachment_points_overrides: list[ChapterPrice] = []
    force_disposition: Named | None = None
    force_dispositions: list[Named] = []


class Stratagem(Shape, kw_only=True):
    name: str
    cost: Cell
    detachment: str = ""
    turn: str = ""
    phase: list[str] = []
    when: str = ""
    target: str = ""
    effect: str = ""
    restrictions: str = ""


class Enhancement(Shape, kw_only=True):
    name: str
    cost: Cell = ""
    detachment: str = ""
    keywords: list[str] = []
    excludes: list[str] = []
    description: str = ""


class Faction(
    Shape, kw_only=True, rename={"patrol": "isCombatPatrol", "version": "compatibleDataVersion"}
):
    """The file of the core stratagems has no name and no datasheets."""

    name: str = ""
    parent_name: str = ""
    patrol: bool = False
    version: int | None = None
    rules: Rules | None = None
    detachments: list[Detachment | str] = []
    stratagems: list[Stratagem] = []
    enhancements: list[Enhancement] = []
    # Each is read by itself, so that a fault in one costs no other.
    datasheets: list[dict[str, Any]] = []


class Container(Shape, kw_only=True):
    title: str = ""
    sub_title: str = ""
    components: list[Passage] = []
    behaviour: dict[str, Any] = {}


class Section(Shape, kw_only=True):
    name: str
    containers: list[Container] = []


class Book(Shape, kw_only=True):
    name: str
    sections: list[Section]


class Target(Shape, kw_only=True):
    type: str
    name: str = ""


class Answer(Shape, kw_only=True):
    publication: Named | None = None
    errata_header: str = ""
    errata_text: str = ""
    question: str = ""
    answer: str = ""
    targets: list[Target] = []


class Answers(Shape, kw_only=True):
    faqs: list[Answer]


class Glossary(Shape, kw_only=True):
    keywords: list[Named]
