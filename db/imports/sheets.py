"""Putting a datasheet together from its printed pieces, whichever format they came in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from msgspec.structs import replace

from db.imports import cells
from db.imports.composition import Price, Row, compositions, shapes
from db.imports.loadout import Loadout
from db.imports.markup import one_line, plain, wording
from db.imports.records import Ability, RuleRecord, SheetRecord
from db.library.naming import closest, is_core_ability, title_case, unlabelled
from db.library.packs.checks import check_datasheet
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet, Profile, Weapon, WeaponProfile
from models.library.keys import Mode, Source
from models.names import fold
from models.phrases import capitalised
from models.rules.rule import Rule
from models.text import hyphened

_LONGEST_NAME = 200
_LONGEST_LOADOUT = 5000
_MOST_ROWS = 200
_LONGEST_SUMMARY = 360


def named(markup: str) -> str:
    name = title_case(one_line(markup))
    if not fold(name) or len(name) > _LONGEST_NAME:
        raise InputError("its name is missing" if not fold(name) else "its name is too long")
    return name


def summary(text: str) -> str:
    """Short enough to travel with every battle."""
    line = " ".join(text.split())
    return (
        line if len(line) <= _LONGEST_SUMMARY else line[:_LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
    )


def effect_of(wording: str) -> str:
    """A stratagem's wording without the timing and target that it opens with."""
    return wording.partition("EFFECT:")[2] or wording


def rule_record(html: str, source: Source, **fields: Any) -> RuleRecord:
    """Unless `fields` say otherwise, it is a reminder of its own wording, with no effect."""
    text = wording(html, source)
    usual: dict[str, Any] = {"missing": True, "summary": summary(text.text if text else "")}
    return RuleRecord(rule=Rule(source=source, **usual | fields), wording=text)


@dataclass(kw_only=True)
class PrintedDatasheet:
    """Its texts are HTML."""

    edition: Edition
    mode: Mode = "standard"
    faction: str
    name: str
    source: Source
    keywords: list[str] = field(default_factory=list)
    faction_keywords: list[str] = field(default_factory=list)
    composition: list[str] = field(default_factory=list)
    loadout: str = ""
    options: list[str] = field(default_factory=list)
    leader: str = ""
    leads: list[str] = field(default_factory=list)
    transport: str = ""
    prices: list[Price] = field(default_factory=list)
    wargear_points: dict[str, int] = field(default_factory=dict)
    model_keywords: dict[str, list[str]] = field(default_factory=dict)
    legends: bool = False
    gaps: list[str] = field(default_factory=list)
    _profiles: dict[str, Profile] = field(default_factory=dict)
    _weapons: dict[str, Weapon] = field(default_factory=dict)
    _abilities: list[Ability] = field(default_factory=list)
    _wargear: list[str] = field(default_factory=list)

    def add_profile(
        self, name: str, printed: Iterable[str], save: str, note: str, base: str
    ) -> None:
        """`printed` is its M, T, Sv, W, Ld and OC; `save` and `note` are its invulnerable save."""
        name = named(name.strip() or self.name)
        move, toughness, armour, wounds, leadership, control = printed
        self._profiles[name] = Profile(
            name=name,
            M=cells.price(move, "M") or None,
            T=cells.number(toughness, "T"),
            Sv=cells.optional(armour, "Sv") or 7,
            W=cells.number(wounds, "W"),
            Ld=cells.number(leadership, "Ld"),
            OC=cells.price(control, "OC"),
            base=cells.base(base, name),
            **cells.invulnerable(save, one_line(note), name),
        )

    def add_weapon(self, title: str, printed: Iterable[str], abilities: Iterable[str]) -> None:
        """One profile, such as "Pistol – standard". `printed` is range, A, skill, S, AP and D."""
        if not fold(title := one_line(title).lstrip("➤ ")):
            return
        name, kind = (*re.split(r" [-–—‑] ?|[–—] ", title[:_LONGEST_NAME], maxsplit=1), "")[:2]
        try:
            profile = cells.weapon_profile(capitalised(kind), printed, abilities)
        except InputError as error:
            self.gaps.append(f"{title} is left out: {error}.")
            return
        earlier = self._weapons.get(fold(name), Weapon(name=name, profiles=()))
        if profile not in earlier.profiles:
            self._weapons[fold(name)] = replace(earlier, profiles=(*earlier.profiles, profile))

    def add_ability(self, name: str, text: str = "", *, aside: bool = False) -> None:
        if fold(one_line(name)):
            ability = Ability(name=named(name), wording=wording(text, self.source), aside=aside)
            self._abilities.append(ability)

    def add_wargear(self, name: str, text: str) -> None:
        self.add_ability(name, text)
        self._wargear.append(unlabelled(named(name)))

    def add_damaged(self, text: str, wounds: str) -> None:
        # A spreadsheet turns the bare "1-5" into a date, so the sentence comes first.
        most = re.search(r"\b1:? ?- ?(\d{1,3})\b", hyphened(f"{plain(text)} {wounds}"))
        if most and plain(text):
            self.add_ability(f"Damaged: 1-{most[1]} Wounds Remaining", text)

    def finished(self, notes: list[str], place: str) -> SheetRecord:
        """Each weapon that had to be left out is added to `notes`, after its `place`."""
        notes += [f"{place}: {gap}" for gap in self.gaps]
        if not self._profiles:
            raise InputError("it has no stat line")
        lengths = [len(self._profiles), len(self._weapons), len(self._abilities), len(self.prices)]
        equipped = self.loadout or "<br>".join(self.composition)
        if max(*lengths, len(self.composition)) > _MOST_ROWS or len(equipped) > _LONGEST_LOADOUT:
            raise InputError("it is far longer than any datasheet")
        weapons = [_told_apart(weapon) for weapon in self._weapons.values()]
        profiles = tuple(self._profiles.values())
        lines = [line[:300] for each in self.composition for line in plain(each).split("\n")]
        # Game Datacards has a unit's second composition at the head of its loadout.
        if fold((spilt := plain(self.loadout)).partition("\n")[0]) == "or":
            lines += [line for line in spilt.split("\n") if "equipped" not in line]
        options = compositions(lines) or [[Row(profiles[0].name, 1, 1)]]
        models = list(dict.fromkeys(row.name for rows in options for row in rows))
        names = [weapon.name for weapon in weapons]
        loadout = Loadout(plain(equipped), models, names, self._wargear, profiles)
        sizes = tuple(map(loadout.size, shapes(options, self.prices)))
        if weapons and not any(row.weapons for row in sizes[0].models):
            self.gaps.append("The data does not say which models carry which weapons.")
        if sizes[0].points is None and self.mode == "standard":
            self.gaps.append("The data gives no points for it.")
        core = {fold(each.name) for each in self._abilities if is_core_ability(each.name)}
        leads = self.leads or "leader" in core
        capacity = re.search(r"capacity of (\d{1,3})", plain(self.transport))
        items = [*(weapon.name for weapon in weapons), *loadout.wargear]
        priced = {closest(item, items, 85): cost for item, cost in self.wargear_points.items()}
        sheet = Datasheet(
            edition=self.edition,
            mode=self.mode,
            faction=self.faction,
            name=self.name,
            profiles=profiles,
            weapons=tuple(weapons),
            sizes=sizes,
            keywords=_names((*self.keywords, *chain(*self.model_keywords.values()))),
            model_keywords={
                model: _names(words)
                for name, words in self.model_keywords.items()
                if len(models) > 1 and (model := closest(name, models, 85))
            },
            legends=self.legends,
            faction_keywords=_names(self.faction_keywords),
            joins_as="support" if "support" in core else "leader" if leads else None,
            leads=tuple(sorted(_names(self.leads))),
            transport=int(capacity[1]) if capacity else 0,
            wargear=tuple(dict.fromkeys(loadout.wargear)),
            wargear_points={item: cost for item, cost in priced.items() if item and cost},
            gaps=tuple(self.gaps),
            source=self.source,
        )
        check_datasheet(sheet)
        texts = {
            "Unit composition": "<br>".join((*self.composition, self.loadout)),
            "Wargear options": "<br>".join(each for each in self.options if fold(each) != "none"),
            "Leader": self.leader,
            "Transport": self.transport,
        }
        parts = filter(None, (wording(text, self.source, part) for part, text in texts.items()))
        return SheetRecord(sheet=sheet, abilities=tuple(self._abilities), parts=tuple(parts))


def _names(printed: Iterable[str]) -> tuple[str, ...]:
    names = (title_case(one_line(each)[:_LONGEST_NAME]) for each in printed)
    return tuple({fold(name): name for name in names if fold(name)}.values())


def _told_apart(weapon: Weapon) -> Weapon:
    """A spear that shoots and stabs is printed twice under one name."""
    if len(weapon.profiles) == 1:
        return replace(weapon, profiles=(replace(weapon.profiles[0], name=""),))
    profiles: dict[str, WeaponProfile] = {}
    for line in weapon.profiles:
        name = line.name or ("Melee" if line.range == "melee" else "Ranged")
        name = f"{name} {len(profiles) + 1}" if name in profiles else name
        profiles[name] = replace(line, name=name)
    return replace(weapon, profiles=tuple(profiles.values()))
