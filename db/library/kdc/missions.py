"""11th-edition mission cards, from wh40kdc's numbers and timings in our own words."""

from collections.abc import Iterable, Mapping
from typing import Any

from db.library.kdc import mission_words as words
from models.battle.moment import ROUNDS
from models.score.mission import Card, Line, Missions, Redraw, ScoredAt

_Row = Mapping[str, Any]
_TURNS: dict[str, ScoredAt] = {
    "your-turn": "own turn",
    "opponent-turn": "opponent's turn",
    "either": "either turn",
}


def read_missions(
    cards: Iterable[_Row], matchups: Iterable[_Row], dispositions: Mapping[str, str]
) -> Missions:
    """From the bundle's `mission_cards` and `mission_matchups`, and disposition names by id."""
    rows = {row["id"]: row for row in cards}
    primaries: dict[str, dict[str, Card]] = {name: {} for name in dispositions.values()}
    for matchup in matchups:
        own, other = (dispositions[matchup[key]] for key in ("disposition", "opponent_disposition"))
        primaries[own][other] = _card(rows[matchup["mission_id"]], rows)
    secondaries = (_card(row, rows) for row in rows.values() if row["card_type"] == "secondary")
    return Missions(
        primaries=primaries,
        secondaries=tuple(sorted(secondaries, key=lambda card: card.name)),
        twists=words.TWISTS,
    )


def _card(row: _Row, rows: Mapping[str, _Row]) -> Card:
    name = row["name"]
    return Card(
        name=name,
        lines=tuple(
            _line(name, award, words.LINES.get((name, place)) or _wording(award))
            for place, award in enumerate(row["awards"])
        ),
        note=words.NOTES.get(name, ""),
        redraw=_redraw(name, row["when_drawn"], rows) if "when_drawn" in row else None,
        names=words.NAMINGS.get(name),
    )


def _line(card: str, award: _Row, text: str) -> Line:
    trigger = award["trigger"]
    rounds = trigger.get("battle_round", {})
    at = _TURNS[trigger["player_turn"]]
    if trigger["timing"] != "end-of-turn":
        at = "battle" if trigger["timing"] == "end-of-battle" else "Command phase"
    counts, at_least = words.COUNTS.get(text, (None, 1))
    return Line(
        text=text,
        vp=award.get("vp") or award["vp_per"],
        at=at,
        first_round=rounds.get("min", 1),
        last_round=rounds.get("max", ROUNDS),
        or_at_the_end=card in words.OR_AT_THE_END,
        each="vp_per" in award and text.startswith("Each"),
        most=award.get("vp_max"),
        tiers=award.get("exclusive_group", ""),
        bonus=award.get("cumulative", False),
        only=award.get("mode"),
        counts=counts,
        at_least=at_least,
    )


def _wording(award: _Row) -> str:
    if "per" in award:
        return words.COUNTED[award["per"]]
    values = (value for _, value in sorted(award["when"]["parameters"].items()))
    plain = (str(value) for value in values if not isinstance(value, dict))
    return words.CONDITIONS[" ".join((award["when"]["type"], *plain))]


def _redraw(name: str, terms: _Row, rows: Mapping[str, _Row]) -> Redraw:
    if "card_ids" in terms:
        other = rows[terms["card_ids"][0]]["name"]
        text = f"You may redraw it while you hold {other}."
        return Redraw(text=text, while_holding=other, back_to_deck=True)
    if "battle_round" in terms:
        last, must = terms["battle_round"]["max"], name in words.COMPULSORY_REDRAWS
        text = f"You {'must' if must else 'may'} redraw it in round {last}."
        return Redraw(text=text, last_round=last, back_to_deck=True, compulsory=must)
    lacking = terms["condition"]["unit_filter"]
    what = (
        f"model with W {lacking['wounds_min']}+"
        if "wounds_min" in lacking
        else f"unit of {lacking['model_count_min']}+ starting models"
    )
    return Redraw(text=f"You may redraw it if the enemy has no {what} on the table.")
