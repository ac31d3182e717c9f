"""From a unit as written to a unit of an army."""

from dataclasses import dataclass, replace

from msgspec import structs

from engine.army.edits import printed_from
from engine.lists.bodies import Body, read_body
from engine.lists.copies import copies_of
from engine.lists.doubts import AS_WRITTEN, LEAVE_OUT, Doubts
from engine.lists.gear import Gear, Item
from engine.lists.identify import datasheet_of
from engine.lists.limits import MOST_ENTRIES
from engine.lists.loadouts import Listed, in_datasheet_order, merged, models_of, place_of
from engine.lists.matching import Names, unlabelled
from engine.lists.stock import Stock
from engine.lists.usual import says_too_little, successor, with_usual_weapons
from engine.lists.written import WrittenUnit
from models.army import Army, ArmyUnit, Printed
from models.attack.scenario import Edition
from models.base import InputError
from models.library.datasheet import Datasheet, Models
from models.library.keys import make_key

_MOST_CHOICES = 250


@dataclass
class ReadUnit:
    """A draft of an army's unit: its names are looked up, but its usual weapons not yet added."""

    written: WrittenUnit
    # Its datasheet in the army's edition, if the library has one.
    sheet: Datasheet | None
    gear: Gear
    listed: list[Listed]
    enhancement: str
    warlord: bool
    body: Body
    # Weapons that the list calls by their earlier names, and what they are called now.
    renamed: dict[str, str]

    @property
    def models(self) -> list[Models]:
        return [each.model for each in self.listed]

    @property
    def terse(self) -> bool:
        return self.written.typed or any(says_too_little(*each, self.gear) for each in self.listed)


class UnitReader:
    def __init__(self, army: Army, stock: Stock, doubts: Doubts, exact: bool) -> None:
        """`army` has all but its units. An `exact` list is our own, and leaves nothing unsaid."""
        self._exact = exact
        self._army, self._stock, self._doubts = army, stock, doubts
        self._other: Edition = 10 if army.edition == 11 else 11
        self._codex = stock.codex(army.edition, army.faction, army.mode, army.detachments)
        self._guide = stock.codex(self._other, army.faction, "standard")
        # With a few datasheets or none, there is nothing to offer for a unit that is missing.
        self.stocked = 2 * len(self._codex.sheets) > len(self._guide.sheets)
        self._offered = (self._codex if self.stocked else self._guide).enhancements

    def read(self, unit: WrittenUnit) -> list[ReadUnit]:
        """One for each unit that the line stands for."""
        if len(unit.entries) + len(unit.totals) > MOST_ENTRIES:
            raise InputError(
                f"{place_of(unit)}: too many lines; the limit is {MOST_ENTRIES} a unit"
            )
        army, sheet = self._army, self._datasheet(unit)
        guide = sheet or datasheet_of(unit, army.faction, self._guide, self._other, self._stock)[0]
        gear = Gear(self._stock, guide, None if sheet else unit.printed, self._offered)
        copies = [unit] if self._exact else list(copies_of(unit, guide))
        return [self._draft(each, sheet, gear, first=each is unit) for each in copies]

    def _draft(
        self, unit: WrittenUnit, sheet: Datasheet | None, gear: Gear, first: bool
    ) -> ReadUnit:
        body = read_body(unit, gear)
        renamed = self._settle_items(body, sheet, gear)
        enhancement = unit.enhancement or next(iter(body.enhancements if first else ()), "")
        models = models_of(unit, body.groups, gear, self._exact)
        warlord = unit.warlord or (body.warlord and first)
        return ReadUnit(unit, sheet, gear, models, enhancement, warlord, body, renamed)

    def finished(self, draft: ReadUnit, terse: bool) -> ArmyUnit:
        """A `terse` list names only the weapons that were chosen."""
        army, known = self._army, draft.sheet or draft.gear.sheet
        name = known.name if known else unlabelled(draft.written.name)
        models = draft.models
        if not self._exact:
            models = [with_usual_weapons(*each, draft.gear, terse) for each in draft.listed]
            models = in_datasheet_order(models, draft.gear)
        printed = None if draft.sheet else self._printed(draft)
        if printed:
            lines = Names((profile.name, profile.name) for profile in printed.profiles)
            models = [
                structs.replace(m, profile=lines.get(m.profile) or lines.get(m.name) or "")
                for m in models
            ]
        faction = known.faction if known else army.faction
        key = make_key(army.edition, "standard", faction, "", "datasheet", name)
        enhancement, enhancement_name = self._enhancement(draft.enhancement)
        return ArmyUnit(
            datasheet=draft.sheet.key if draft.sheet else key,
            name=name,
            models=merged(models),
            points=draft.written.points,
            enhancement=enhancement,
            enhancement_name=enhancement_name,
            warlord=draft.warlord,
            printed=printed,
        )

    def _datasheet(self, unit: WrittenUnit) -> Datasheet | None:
        army = self._army
        sheet, guessed = datasheet_of(unit, army.faction, self._codex, army.edition, self._stock)
        if (sheet and not guessed) or not self.stocked:
            return None if guessed else sheet
        offered = {
            each.key: each
            for each in (
                *filter(None, [sheet]),
                *self._stock.namesakes(army.edition, unit.name),
                *self._codex.units.nearest(unit.name, _MOST_CHOICES),
            )
        }
        own = self._stock.books.lineage(army.faction)
        labels = {
            key: each.name if each.faction in own else f"{each.name} ({each.faction})"
            for key, each in offered.items()
        }
        answer = self._doubts.ask(
            "unit",
            [str(army.edition), army.faction, unit.name],
            f"“{unit.name}” " + ("is a guess." if sheet else "is not in the library."),
            [("Keep it as written", AS_WRITTEN), *((labels[key], key) for key in offered)],
            sheet.key if sheet else AS_WRITTEN,
        )
        return offered.get(answer)

    def _settle_items(self, body: Body, sheet: Datasheet | None, gear: Gear) -> dict[str, str]:
        """Returns the withdrawn weapons that were put under today's names."""
        renamed = {}
        withdrawn = {weapon.name for weapon in sheet.withdrawn_weapons} if sheet else set()
        for group in body.groups:
            row = gear.model(group.name) or gear.nearest_model(group.name)
            usual = [name for each in ([row] if row else gear.rows) for name in each.weapons]
            for items in (group.shared, *(each for _, each in group.loadouts)):
                own, settled = [item.name for item in items if item.own], []
                for item in items:
                    stale = item.name in withdrawn or not (item.own or item.kind == "wargear")
                    beside = [name for name in own if name != item.name]
                    now = (
                        successor(item.name, beside, usual, gear)
                        if sheet and stale and not self._exact
                        else ""
                    )
                    if now and item.own:
                        renamed[item.name] = now
                        item = replace(item, name=now)
                    elif now:
                        item = replace(item, name=now, kind="weapon", written=item.name, own=True)
                    settled.append(self._settled(item, sheet, gear, body))
                items[:] = filter(None, settled)
        return renamed

    def _settled(self, item: Item, sheet: Datasheet | None, gear: Gear, body: Body) -> Item | None:
        if sheet is None:
            # With no datasheet to say otherwise, what is carried is taken for a weapon.
            return replace(item, kind="weapon") if item.kind == "unknown" else item
        if not item.written and (item.own or item.kind == "wargear"):
            return item
        written = item.written or item.name
        kind = gear.kind_of(item.name)
        # With its kind unknown, it may be anything; but no gun is offered for a sword.
        names = [n for n, _ in gear.own.nearest(written) if kind in (None, gear.kind_of(n))]
        names = [name for name in names if gear.weapon(name) not in sheet.withdrawn_weapons]
        if item.kind == "unknown" and self._stock.sounds_like_wargear(written):
            names = [name for name in names if gear.kind_of(name) is None]
            item = replace(item, kind="wargear")
        if item.own:
            names.insert(0, item.name)
        about = sheet.key, written
        answered = self._doubts.answer("wargear", about)
        answer = self._doubts.ask(
            "wargear",
            about,
            f"{sheet.name}: “{written}” "
            + ("is a guess." if item.own else "is not on its datasheet."),
            [
                ("Keep it, with no profile", AS_WRITTEN),
                *((name, name) for name in names),
                ("Leave it out", LEAVE_OUT),
            ],
            item.name if item.own else AS_WRITTEN,
        )
        if item.own and not answered:
            # The guess may differ from model to model, though it is asked about once.
            return item
        if answer == AS_WRITTEN:
            # A drone's gun, or one that is newer than the library.
            if item.kind == "unknown" and self._stock.sounds_like_a_weapon(written):
                return replace(item, kind="weapon")
            if item.kind == "unknown" and not answered:
                body.unknown.append(item.line)
            return replace(item, name=written, kind="unknown") if item.own else item
        chosen = gear.own.get(answer) if answer != LEAVE_OUT else None
        return replace(item, name=chosen[0], kind=chosen[1]) if chosen else None

    def _printed(self, draft: ReadUnit) -> Printed | None:
        if draft.written.printed and draft.written.printed.profiles:
            return draft.written.printed
        guide = draft.gear.sheet
        return printed_from(guide, f"{guide.edition}th edition") if guide else None

    def _enhancement(self, name: str) -> tuple[str, str]:
        """Its key, and its name if the library lacks it."""
        army, offered = self._army, self._codex.enhancements
        if not name:
            return "", ""
        if rules := offered.every(name):
            return max(rules, key=lambda rule: rule.owner in army.detachments).key, ""
        choices = [rule for rule in offered.nearest(name) if rule.owner in army.detachments]
        if choices and self.stocked:
            near = offered.misspelled(name)
            answer = self._doubts.ask(
                "enhancement",
                [str(army.edition), army.faction, name],
                f"The library has no enhancement “{name}”.",
                [
                    ("Keep it, without its rules", AS_WRITTEN),
                    *((rule.name, rule.key) for rule in choices),
                    ("Leave it out", LEAVE_OUT),
                ],
                near.key if near in choices and near else AS_WRITTEN,
            )
            if answer != AS_WRITTEN:
                return "" if answer == LEAVE_OUT else answer, ""
        spelled = self._guide.enhancements.get(name)
        name = spelled.name if spelled else name
        owner = next(iter(army.detachments), "")
        return make_key(army.edition, army.mode, army.faction, owner, "enhancement", name), name
