"""Everything that either player can use, now or at another time, and what is hidden."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.services.battles.newer_rules import summary_now
from app.theme import colours
from engine.battle.now.agenda import Item, agenda
from engine.battle.now.offers import Offer, offers
from engine.battle.update import priced
from models.battle import actions as do
from models.battle.battle import Lasting
from models.names import fold
from models.phrases import dotted


class _Line(NamedTuple):
    title: str
    side: int | None
    facts: tuple[str, ...]
    summary: str
    on_click: Callable[[], object]


class RuleList(Page):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__(recorder, "All rules")
        self._found: list[_Line] = []
        self._filter = QLineEdit(
            placeholderText="Filter by name, unit or wording. Enter takes the first"
        )
        self._filter.setAccessibleName("Filter")
        self._filter.textChanged.connect(self._filtered)
        self.listing = QTextBrowser(openLinks=False)
        self.listing.setAccessibleName("Rules")
        self.listing.anchorClicked.connect(self._clicked)
        self.hold(self._filter, self.listing)

    def first_field(self) -> QWidget:
        return self._filter

    def confirm(self) -> None:
        if self._found and self._filter.hasFocus():
            wanted = fold(self._filter.text())
            min(self._found, key=lambda line: wanted not in fold(line.title)).on_click()

    def refresh(self) -> None:
        rules, battle = self.recorder.rules, self.recorder.battle
        self._found = []
        later = (self._offer(offer) for offer in offers(rules) if offer.obstacle)
        sections = (
            self._section("Now", map(self._item, agenda(rules))),
            self._section("Hidden: click to show again", map(self._hidden, battle.hidden)),
            self._section("Not now: click to use anyway", later),
            self._section("In force: click to end", map(self._lasting, battle.lasting)),
        )
        place = self.listing.verticalScrollBar().value()
        self.listing.setHtml("".join(sections) or "No rule has those words.")
        self.listing.verticalScrollBar().setValue(place)

    def _item(self, item: Item) -> _Line:
        about = self._about(item.subject) if isinstance(item.subject, Offer) else ()
        facts = *about, "due" * (item.standing == "due")
        summary = self._summary(item.subject) if isinstance(item.subject, Offer) else item.summary
        ask = partial(self.recorder.requests.item.emit, item)
        return _Line(item.title, item.side, facts, summary, ask)

    def _offer(self, offer: Offer) -> _Line:
        facts = *self._about(offer), offer.obstacle
        ask = partial(self.recorder.requests.offer.emit, offer)
        return _Line(offer.title, offer.ref.side, facts, self._summary(offer), ask)

    def _hidden(self, key: str) -> _Line:
        show = partial(self.recorder.act, do.HideRule(key, hidden=False))
        return _Line(self.recorder.battle.rules[key].name, None, (), "", show)

    def _summary(self, offer: Offer) -> str:
        rule = self.recorder.rules.rule(offer.ref)
        return summary_now(self.recorder.library, rule) if rule.missing else offer.summary

    def _about(self, offer: Offer) -> tuple[str, str]:
        """The unit whose rule it is, and its price."""
        lent = offer.shown_by != offer.ref.rule
        unit = self.recorder.battle.units.get(offer.targets[0] if lent else offer.ref.unit)
        return unit.name if unit else "", priced(offer.cost)

    def _lasting(self, kept: Lasting) -> _Line:
        use, units = kept.use, self.recorder.battle.units
        facts = (*use.options, *(units[each].name for each in (*use.targets, *use.enemies)))
        end = partial(self.recorder.act, do.EndLasting(kept))
        return _Line(self.recorder.rules.title(use.ref), use.ref.side, facts, "", end)

    def _section(self, heading: str, lines: Iterable[_Line]) -> str:
        words, muted, paragraphs = fold(self._filter.text()).split(), colours().muted, []
        for line in lines:
            owner = "" if line.side is None else self.recorder.battle.sides[line.side].name
            facts = dotted((owner, *line.facts))
            if all(word in fold(f"{facts} {line.title} {line.summary}") for word in words):
                style = f"color:{self.recorder.colour(line.side)}; text-decoration:none"
                paragraphs.append(
                    f'<p style="margin:0 0 6px 0"><a href="#{len(self._found)}" style="{style}">'
                    f"<b>{escape(line.title)}</b></a> &nbsp;{escape(facts)}"
                    + f'<br><span style="color:{muted}">{escape(line.summary)}</span>'
                    * bool(line.summary)
                    + "</p>"
                )
                self._found.append(line)
        return f"<h4>{heading}</h4>{''.join(paragraphs)}" * bool(paragraphs)

    def _filtered(self, _text: str) -> None:
        self.refresh()

    def _clicked(self, link: QUrl) -> None:
        self._found[int(link.fragment())].on_click()
