"""The reference's pages for missions, twists, deployments and layouts."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from app.services.reference.pages import MissionPage, Names, Scoring
from db.library import Library
from db.library.kdc.bundle import SOURCE
from db.search import mission_hit
from models.attack.scenario import Edition
from models.battle.moment import ROUNDS
from models.board.layout import Layout
from models.library.keys import Source
from models.score.mission import Card, Line, ScoredAt

# The only edition whose missions the library has.
_EDITION: Edition = 11
_TWISTS_SOURCE = Source(name="Chapter Approved", date="2026-07-23")
_AT: dict[ScoredAt, str] = {
    "Command phase": "End of your Command phase",
    "own turn": "End of your turn",
    "opponent's turn": "End of your opponent’s turn",
    "either turn": "End of either player’s turn",
    "battle": "End of the battle",
}


class MissionPages:
    def __init__(self, library: Library) -> None:
        self._library = library

    @cached_property
    def by_key(self) -> dict[str, MissionPage]:
        return {page.hit.key: page for page in (*self._cards(), *self._tables())}

    def names(self, kind: str) -> Names:
        return {page.hit.name: key for key, page in self.by_key.items() if page.hit.kind == kind}

    @cached_property
    def _layouts(self) -> tuple[Layout, ...]:
        return self._library.layouts()

    def _cards(self) -> Iterator[MissionPage]:
        missions = self._library.missions(_EDITION)
        for own, cards in missions.primaries.items():
            against = {
                f"{card.name} (against {other})": _key("primary mission", card.name)
                for other, card in cards.items()
            }
            hit = mission_hit(_EDITION, "force disposition", own)
            note = "Your primary mission depends on your opponent’s Force Disposition."
            yield MissionPage(
                hit=hit, source=SOURCE, notes=(note,), related=(("Primary missions", against),)
            )
            for other, card in cards.items():
                theirs = missions.primaries[other][own].name
                layouts = (
                    each
                    for each in self._layouts
                    if each.dispositions == tuple(sorted((own, other)))
                )
                yield MissionPage(
                    hit=mission_hit(
                        _EDITION, "primary mission", card.name, f"{own} against {other}"
                    ),
                    source=SOURCE,
                    scorings=_scorings(card),
                    notes=_notes(card),
                    layouts=tuple((each, _key("layout", each.name)) for each in layouts),
                    related=(("Your opponent plays", _names("primary mission", theirs)),),
                )
        for card in missions.secondaries:
            hit = mission_hit(_EDITION, "secondary mission", card.name)
            yield MissionPage(hit=hit, source=SOURCE, scorings=_scorings(card), notes=_notes(card))
        for twist in missions.twists:
            yield MissionPage(
                hit=mission_hit(_EDITION, "twist", twist.name),
                source=_TWISTS_SOURCE,
                notes=(twist.summary,),
                related=(("Primary missions", _names("primary mission", *twist.shared_primaries)),),
            )

    def _tables(self) -> Iterator[MissionPage]:
        primaries = self._library.missions(_EDITION).primaries
        for layout in self._layouts:
            one, other = layout.dispositions
            played = primaries[one][other].name, primaries[other][one].name
            yield MissionPage(
                hit=mission_hit(_EDITION, "layout", layout.name, layout.deployment),
                source=SOURCE,
                layouts=((layout, ""),),
                related=(
                    ("Missions", _names("primary mission", *played)),
                    ("Deployment", _names("deployment", layout.deployment)),
                ),
            )
        for name in dict.fromkeys(layout.deployment for layout in self._layouts):
            layouts = [each for each in self._layouts if each.deployment == name]
            yield MissionPage(
                hit=mission_hit(_EDITION, "deployment", name),
                source=SOURCE,
                layouts=((replace(layouts[0], name=name, areas=(), objectives=(), credit=""), ""),),
                related=(("Layouts", _names("layout", *(each.name for each in layouts))),),
            )


def _key(kind: str, name: str) -> str:
    return mission_hit(_EDITION, kind, name).key


def _names(kind: str, *names: str) -> Names:
    return {name: _key(kind, name) for name in names}


def _notes(card: Card) -> tuple[str, ...]:
    return tuple(filter(None, (card.note, card.redraw.text if card.redraw else "")))


def _scorings(card: Card) -> tuple[tuple[str, tuple[Scoring, ...]], ...]:
    groups = []
    for approach in ("fixed", "tactical") if card.can_be_fixed else ("",):
        lines = [line for line in card.lines if not approach or line.only in (None, approach)]
        scorings = (
            _scoring(
                line,
                is_alternative=bool(line.tiers)
                and any(e.tiers == line.tiers for e in lines[:place]),
            )
            for place, line in enumerate(lines)
        )
        groups.append((approach.capitalize(), tuple(scorings)))
    return tuple(groups)


def _scoring(line: Line, is_alternative: bool) -> Scoring:
    worth = "or " * is_alternative + "+" * line.bonus + f"{line.vp} VP"
    most = "" if line.most is None else f" (at most {line.most} VP)"
    first, last = line.first_round, line.last_round
    rounds = f", round {first}" if first == last else f", rounds {first} to {last}"
    is_always = (first, last) == (1, ROUNDS) or line.at == "battle"
    when = _AT[line.at] + rounds * (not is_always) + ", or of the battle" * line.or_at_the_end
    return Scoring(worth, line.text + most, when)
