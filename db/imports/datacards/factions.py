"""One faction's Game Datacards file: its datasheets, detachments and rules."""

import re
from typing import Any

from msgspec.structs import replace

from db.imports import cells
from db.imports.composition import Price
from db.imports.datacards import shapes
from db.imports.datacards.passages import joined, labelled
from db.imports.markup import from_markdown, one_line, plain
from db.imports.records import DataSet, DetachmentRecord, faction_name
from db.imports.sheets import PrintedDatasheet, named, rule_record, summary
from db.library.converting import convert
from db.library.naming import bare
from models.attack.scenario import Edition
from models.base import noting
from models.library.datasheet import Detachment, Faction
from models.library.keys import Mode, Source
from models.names import fold
from models.rules.rule import RuleKind


class FactionReader:
    def __init__(
        self, data: DataSet, name: str, file: shapes.Faction, edition: Edition, source: Source
    ) -> None:
        self._data, self._name, self._file = data, name, file
        self._edition, self._source = edition, source
        self._mode: Mode = "combat patrol" if file.patrol else "standard"
        # A 10th-edition patrol's file is named after the patrol.
        keywords = [str(each) for card in file.datasheets for each in card.get("factions", ())[-1:]]
        name = (
            keywords[0] if keywords and fold(file.name).startswith("combat patrol") else file.name
        )
        self._faction = faction_name(named(name)) if name or file.datasheets else ""
        # The army rules that its datasheets name.
        self._printed: set[str] = set()

    def read(self) -> None:
        file, data = self._file, self._data
        if self._faction:
            parent = faction_name(one_line(file.parent_name))
            data.factions.append(
                Faction(
                    edition=self._edition, name=self._faction, parent=parent, version=file.version
                )
            )
        for kind, items, read in (
            ("datasheet", file.datasheets, self._datasheet),
            ("detachment", file.detachments, self._detachment),
            ("stratagem", file.stratagems, self._stratagem),
            ("enhancement", file.enhancements, self._enhancement),
            ("army rule", file.rules.army if file.rules else [], self._army_rule),
            ("rules", file.rules.detachment if file.rules else [], self._detachment_rules),
        ):
            for item in items:
                with noting(data.notes, f'{self._name}: {kind} "{_name(item)[:80]}"'):
                    read(item)  # type: ignore[arg-type]

    def _datasheet(self, table: dict[str, Any]) -> None:
        card = convert(table, shapes.Datasheet)
        leader = from_markdown(card.leader)
        draft = PrintedDatasheet(
            edition=self._edition,
            mode=self._mode,
            faction=self._faction,
            name=named(card.name),
            source=self._source,
            keywords=card.keywords,
            faction_keywords=card.factions,
            composition=list(map(from_markdown, card.composition)),
            loadout=from_markdown(card.loadout),
            options=list(map(from_markdown, card.wargear)),
            leader=leader,
            leads=[each.target for each in card.attaches_to] or _bodyguards(leader),
            model_keywords={each.model or each.name: each.keywords for each in card.model_keywords},
            legends=card.legends,
            transport=from_markdown(card.transport),
            prices=_prices(card),
            wargear_points={
                item.name: cost
                for choice in card.wargear_options
                for item in choice.options
                if (cost := cells.price(str(item.cost), f"the cost of {item.name}"))
            },
        )
        abilities = card.abilities or shapes.Abilities()
        save = abilities.invul or shapes.Invulnerable()
        for line in card.stats:
            printed = map(str, (line.m, line.t, line.sv, line.w, line.ld, line.oc))
            draft.add_profile(line.name, printed, str(save.value), save.info, card.base_size)
        self._printed.update(bare(_name(each)) for each in abilities.faction)
        asides = [*abilities.special]
        for weapon in (*card.ranged_weapons, *card.melee_weapons):
            asides += weapon.abilities
            for way in weapon.profiles:
                cols = (way.range, way.attacks, way.skill, way.strength, way.ap, way.damage)
                draft.add_weapon(way.name, map(str, cols), way.keywords)
        for core in abilities.core:
            draft.add_ability(_name(core))
        for own in abilities.other:
            draft.add_ability(own.name, from_markdown(own.description))
        for item in abilities.wargear:
            draft.add_wargear(item.name, from_markdown(item.description))
        for aside in (*asides, *(each for group in abilities.primarch for each in group.abilities)):
            draft.add_ability(aside.name, from_markdown(aside.description), aside=True)
        if abilities.damaged:
            draft.add_damaged(from_markdown(abilities.damaged.description), abilities.damaged.range)
        place = f'{self._name}: datasheet "{draft.name}"'
        self._data.sheets.append(draft.finished(self._data.notes, place))

    def _detachment(self, card: shapes.Detachment | str) -> None:
        card = shapes.Detachment(name=card) if isinstance(card, str) else card
        dispositions = card.force_dispositions or [e for e in [card.force_disposition] if e]
        detachment = Detachment(
            edition=self._edition,
            mode=self._mode,
            faction=self._faction,
            name=named(card.name),
            detachment_points=cells.price(str(card.detachment_points), "its cost"),
            force_dispositions=tuple(named(each.name) for each in dispositions),
            source=self._source,
        )
        self._data.detachments.append(DetachmentRecord(detachment=detachment))
        for other in card.detachment_points_overrides:
            points = cells.price(str(other.detachment_points), "its cost")
            variant = replace(detachment, faction=named(other.faction), detachment_points=points)
            self._data.detachments.append(DetachmentRecord(detachment=variant, variant=True))

    def _stratagem(self, card: shapes.Stratagem) -> None:
        labels = ("when", "target", "effect", "restrictions")
        self._add(
            "stratagem",
            card.name,
            card.detachment,
            labelled({label: getattr(card, label) for label in labels}),
            cp=abs(cells.number(str(card.cost), "its cost")),
            when=cells.timings(card.turn, " ".join(card.phase), one_line(card.when)),
            summary=summary(plain(from_markdown(card.effect))),
        )

    def _enhancement(self, card: shapes.Enhancement) -> None:
        # Its keywords may be alternatives or may all be needed; the file does not say which.
        terms = ["/".join(map(named, card.keywords))] if card.keywords else []
        terms += ["not " + "/".join(map(named, card.excludes))] if card.excludes else []
        points = cells.price(str(card.cost), "its cost")
        text = from_markdown(card.description)
        self._add(
            "enhancement", card.name, card.detachment, text, points=points, applies_to=tuple(terms)
        )

    def _army_rule(self, card: shapes.Rule) -> None:
        # One that no datasheet has is about mustering the army, and no loss to the odds.
        printed = bare(card.name) in self._printed
        self._add("army rule", card.name, "", joined(card.rules), missing=printed)

    def _detachment_rules(self, card: shapes.DetachmentRules) -> None:
        # 10th edition's files have one rule here, with its passages; 11th's have a list of rules.
        tables = [{"name": card.name, "rules": card.rules}] if card.name else card.rules
        for rule in convert(tables, list[shapes.Rule]):
            self._add("detachment rule", rule.name, card.detachment, joined(rule.rules))

    def _add(self, kind: RuleKind, name: str, owner: str, html: str, **fields: Any) -> None:
        record = rule_record(
            html,
            self._source,
            edition=self._edition,
            mode=self._mode,
            faction=self._faction,
            owner=named(owner) if self._faction and kind != "army rule" else "",
            kind=kind,
            name=named(name),
            **fields,
        )
        self._data.rules.append(record)


def _name(item: Any) -> str:
    if isinstance(item, dict):
        return str(item.get("name", ""))
    return item if isinstance(item, str) else str(item.name)


def _bodyguards(leader: str) -> list[str]:
    """Each is in capitals after a bullet; a note may follow the last."""
    bullets = [line[1:].strip() for line in plain(leader).split("\n") if line.startswith("•")]
    capitals = (re.match(r"[^a-z(*]*(?![a-z])(?<!\s)(?=\s|\*|$)", line) for line in bullets)
    return [
        (found[0] if found else "") or line for found, line in zip(capitals, bullets, strict=True)
    ]


def _prices(card: shapes.Datasheet) -> list[Price]:
    """Of two prices for one size, the dearer is another Chapter's."""
    usual = [each for each in card.points if not (each.keyword or each.faction or each.detachment)]
    costs = (
        (str(each.models), cells.price(str(each.cost), "a cost")) for each in usual or card.points
    )
    prices = [Price(models, points) for models, points in costs if points is not None]
    if (extra := card.additional_cost) and 0 < extra.after_selections < 100:
        for price in prices:
            more = cells.price(str(extra.cost), "the additional cost") or 0
            price.later[extra.after_selections + 1] = price.points + more
    return sorted(prices, key=lambda price: price.points)
