"""wh40kdc's units as datasheets."""

from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from db.library.contents import Contents
from db.library.kdc import bundle as kdc
from db.library.kdc.bases import with_bases
from db.library.kdc.options import read_options
from db.library.kdc.sizes import read_sizes
from db.library.kdc.weapons import read_weapon
from db.library.naming import bare, title_case, unlabelled
from models.library.datasheet import Datasheet, GainedKeyword, Profile, Weapon
from models.names import fold
from models.phrases import capitalised

# Notes on mustering and setting up. As abilities, they would be "not counted" beside every attack.
_NO_PART_IN_BATTLE = frozenset(
    (
        "attached unit",
        "deployment",
        "designers note",
        "embarking",
        "embarking within transports",
        "enslaved star god",
        "supreme commander",
    )
)


def add_datasheets(contents: Contents, bundle: kdc.Bundle) -> None:
    comrades = defaultdict(list)
    for unit in bundle.data.units:
        comrades[unit.faction_id, unit.mode].append(unit)
    for unit in bundle.data.units:
        leads = _leads(bundle, unit, comrades[unit.faction_id, unit.mode])
        sheet = _datasheet(bundle, unit, leads)
        abilities = _ability_names(bundle, unit)
        # Wargear that is no weapon is an ability, but the source often leaves it unlinked.
        linked = set(map(bare, abilities))
        abilities += [item for item in sheet.wargear if bare(item) not in linked]
        contents.put_datasheet(sheet, abilities)


def _datasheet(bundle: kdc.Bundle, unit: kdc.Unit, leads: tuple[str, ...]) -> Datasheet:
    gaps = []
    composition = bundle.compositions.get((unit.faction_id, unit.id))
    if composition is None:
        composition = _plain_composition(unit)
        gaps.append("The data does not say which models carry which weapons.")
    issued = [item for row in composition.models for item in row.default_weapon_ids]
    weapons = _weapons(bundle, unit, [*unit.weapon_ids, *issued])
    if not weapons and unit.mode == "combat patrol":
        gaps = ["The data has none of its weapons: import Game Datacards for them."]
    elif any(item not in weapons for item in unit.weapon_ids):
        gaps.append("The data lacks some of its weapons.")
    if not unit.points:
        gaps.append("The data gives no points for it.")
    weapon_names = {item: weapon.name for item, weapon in weapons.items()}
    items = [*issued, *bundle.optional_items[unit.faction_id, unit.id]]
    wargear = _wargear(bundle, unit, [item for item in items if item not in weapons])
    profiles = tuple(map(_profile, unit.profiles))
    sheet = Datasheet(
        edition=11,
        mode=unit.mode,
        faction=bundle.factions[unit.faction_id].name,
        name=unit.name,
        profiles=profiles,
        weapons=tuple({weapon.name: weapon for weapon in weapons.values()}.values()),
        sizes=read_sizes(unit, composition, profiles, weapon_names, wargear, bundle.factions),
        keywords=tuple(unit.keywords),
        faction_keywords=tuple(unit.faction_keywords),
        joins_as=unit.attachment_role,
        leads=leads,
        transport=(unit.transport_capacity or {}).get("capacity", 0),
        wargear=tuple(dict.fromkeys(wargear.values())),
        wargear_points=_wargear_points(unit, weapon_names | wargear),
        options=read_options(bundle, unit, weapon_names | wargear),
        gained_keywords=_gained_keywords(bundle, unit),
        barred_from=tuple(unit.excluded_faction_keywords),
        aliases=tuple(unit.aliases),
        gaps=tuple(gaps),
        source=kdc.SOURCE,
    )
    return with_bases(sheet, unit, composition)


def _profile(line: dict[str, Any]) -> Profile:
    return Profile(
        name=line["name"],
        # It writes 0 for a printed "-". No model has Move 0, but many have Objective Control 0.
        M=line["M"] or None,
        T=line["T"],
        Sv=line["Sv"],
        W=line["W"],
        Ld=line["Ld"],
        OC=line["OC"],
        InSv=line["invuln_sv"],
        InSv_melee=line.get("invuln_sv_melee"),
        InSv_ranged=line.get("invuln_sv_ranged"),
    )


def _plain_composition(unit: kdc.Unit) -> kdc.Composition:
    """A lone model of a Combat Patrol has no options, so it carries all that is listed."""
    fixed = unit.mode == "combat patrol" and unit.model_count["max"] == 1
    row = kdc.ModelRow(
        name=unit.profiles[0]["name"],
        min=unit.model_count["min"],
        max=unit.model_count["max"],
        default_weapon_ids=unit.weapon_ids if fixed else [],
    )
    return kdc.Composition(faction_id=unit.faction_id, unit_id=unit.id, models=[row])


def _weapons(bundle: kdc.Bundle, unit: kdc.Unit, items: list[str]) -> dict[str, Weapon]:
    """By id. Different weapons of one name are numbered, so that a name means one weapon."""
    weapons: dict[str, Weapon] = {}
    namesakes: dict[str, list[Weapon]] = defaultdict(list)
    for item in dict.fromkeys(items):
        if row := bundle.weapons.get((unit.faction_id, item)):
            weapon = read_weapon(bundle, row)
            earlier = namesakes[fold(weapon.name)]
            same = next((each for each in earlier if each.profiles == weapon.profiles), None)
            if same is None:
                same = replace(weapon, name=f"{row.name} {len(earlier) + 1}") if earlier else weapon
                earlier.append(same)
            weapons[item] = same
    return weapons


def _wargear(bundle: kdc.Bundle, unit: kdc.Unit, items: list[str]) -> dict[str, str]:
    """Names by id, spelt as the ability that the wargear gives if there is one."""
    abilities = {bare(name): unlabelled(name) for name in _ability_names(bundle, unit)}
    wargear = {}
    for item in items:
        ability = bundle.ability(unit.faction_id, item)
        if name := ability.name if ability else bundle.wargear.get(item):
            wargear[item] = abilities.get(bare(name), unlabelled(capitalised(name)))
    return wargear


def _wargear_points(unit: kdc.Unit, names: dict[str, str]) -> dict[str, int]:
    # A price may name "dark-lance" where the unit's own weapon is "dark-lance-ravager".
    by_name = {bare(name): name for name in names.values()}
    priced = (
        (names.get(cost["item_id"]) or by_name.get(bare(cost["item_id"])), cost["cost"])
        for cost in unit.wargear_costs
    )
    return {name: points for name, points in priced if name}


def _ability_names(bundle: kdc.Bundle, unit: kdc.Unit) -> list[str]:
    # A unit that lists no abilities may still be listed by them.
    items = unit.ability_ids or bundle.claimed_abilities[unit.faction_id, unit.id]
    found = (bundle.ability(unit.faction_id, item) for item in items)
    army_rules = bundle.factions[unit.faction_id].faction_rule_ids
    names = [title_case(each.name) for each in found if each and each.ability_id not in army_rules]
    names = [name for name in names if fold(name) not in _NO_PART_IN_BATTLE]
    if unit.attachment_role:
        # Support characters are listed with Leader, and some leaders with neither.
        names = [name for name in names if name != "Leader"] + [unit.attachment_role.title()]
    return names


def _leads(bundle: kdc.Bundle, unit: kdc.Unit, comrades: list[kdc.Unit]) -> tuple[str, ...]:
    """A link names no faction: of a shared leader's links, take the one that fits this faction."""

    def bodyguards(link: kdc.LeaderLink) -> tuple[str, ...]:
        wanted = set(map(fold, link.eligible_bodyguard_keywords))
        return tuple(
            sorted(
                other.name
                for other in comrades
                if other.id in link.eligible_bodyguard_ids
                or (wanted and wanted <= _keywords(other))
            )
        )

    links = (link for link in bundle.data.leader_attachments if link.leader_id == unit.id)
    return max(map(bodyguards, links), key=len, default=()) if unit.attachment_role else ()


def _keywords(unit: kdc.Unit) -> set[str]:
    """A unit's name is one of its keywords, whether or not the source lists it."""
    return set(map(fold, (unit.name, *unit.keywords, *unit.faction_keywords)))


def _gained_keywords(bundle: kdc.Bundle, unit: kdc.Unit) -> tuple[GainedKeyword, ...]:
    gained = []
    for entry in unit.conditional_keywords:
        wanted = entry.get("required_detachment_id")
        names = (row.name for row in bundle.data.detachments if row.id == wanted)
        gained.append(
            GainedKeyword(
                keyword=entry["keyword"],
                detachment=next(names, wanted) if wanted else "",
                faction=entry.get("required_faction_keyword") or "",
            )
        )
    keywords = set(map(fold, unit.keywords))
    gained += [
        GainedKeyword(keyword=grant["keyword"], detachment=detachment.name)
        for detachment in bundle.data.detachments
        for grant in detachment.granted_keywords
        if detachment.faction_id == unit.faction_id
        and "max_selected" not in grant
        and not keywords.isdisjoint(map(fold, grant["to_keywords"]))
    ]
    return tuple(dict.fromkeys(gained))
