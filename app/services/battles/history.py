"""A battle in one line, for the window's list and the command line's."""

from datetime import datetime

from db.player import BattleRow
from engine.score.tally import result

HEADINGS = ("Date", "Edition", "Armies", "Score", "Result")


def columns(row: BattleRow) -> tuple[str, str, str, str, str]:
    """Under `HEADINGS`."""
    battle, outcome = row.glance, result(row.glance)
    if not battle.over:
        standing = f"In progress, round {battle.round}"
    else:
        standing = "Draw" if outcome.winner is None else f"{battle.sides[outcome.winner].name} won"
    return (
        datetime.fromisoformat(row.started).astimezone().strftime("%Y-%m-%d %H:%M"),
        f"{battle.edition}th",
        " v ".join(side.name for side in battle.sides),
        "–".join(str(tally.total) for tally in outcome.tallies),
        standing,
    )
