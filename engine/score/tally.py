"""Adding awards up under the caps."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from models.base import Value
from models.battle.battle import Battle
from models.battle.moment import ROUNDS
from models.score.score import Award, AwardKind

PAINTED_VP = 10


class Caps(Value, frozen=True, kw_only=True):
    """None is no cap. `per_round` holds for the primary and for the secondaries, each."""

    primary: int | None = None
    secondary: int | None = None
    per_round: int | None = None
    per_fixed_card: int | None = None


class Counted(Value, frozen=True, kw_only=True):
    """An award, the VP that count, and the cap that cut the rest."""

    award: Award
    vp: int
    cap: str = ""


class Tally(Value, frozen=True, kw_only=True):
    # In the order of `Score.awards`.
    awards: tuple[Counted, ...]
    total: int
    by_kind: dict[AwardKind, int]
    # Rounds 1 to 5, end-of-battle VP included. A painted army belongs to no round.
    by_round: tuple[int, ...]
    cut: int


class BattleResult(Value, frozen=True, kw_only=True):
    tallies: tuple[Tally, Tally]
    # The side that has more VP, whether or not the battle is over; None if they are level.
    winner: int | None
    headline: str


def caps_of(battle: Battle) -> Caps:
    """Caps come from the mission packs, and the small games play missions of their own."""
    if battle.size == "Boarding Actions":
        return Caps()
    if battle.edition == 11:
        return Caps(primary=45, secondary=45, per_round=15, per_fixed_card=20)
    return Caps() if battle.size == "Combat Patrol" else Caps(primary=50, secondary=40)


def tally(battle: Battle, side: int) -> Tally:
    awards = battle.sides[side].score.awards
    caps = caps_of(battle)
    used: Counter[tuple[object, str]] = Counter()
    counted: dict[int, Counted] = {}
    # A late entry counts where it would have, had it been made on time.
    for index, award in sorted(enumerate(awards), key=lambda a: (a[1].end_of_battle, a[1].round)):
        vp, cut_by = award.vp, ""
        limits = list(_limits(award, caps))
        for scope, words, most in limits:
            if vp > most - used[scope, words]:
                vp, cut_by = most - used[scope, words], f"{most} {words}"
        for scope, words, _ in limits:
            used[scope, words] += vp
        counted[index] = Counted(award=award, vp=vp, cap=cut_by)
    rows = tuple(counted[index] for index in range(len(awards)))
    return Tally(
        awards=rows,
        total=max(0, sum(row.vp for row in rows)),
        by_kind={
            kind: sum(row.vp for row in rows if row.award.kind == kind)
            for kind in get_args(AwardKind)
        },
        by_round=tuple(
            sum(r.vp for r in rows if r.award.round == number and r.award.kind != "painted")
            for number in range(1, ROUNDS + 1)
        ),
        cut=sum(row.award.vp - row.vp for row in rows),
    )


def total(battle: Battle, side: int) -> int:
    return tally(battle, side).total


def result(battle: Battle) -> BattleResult:
    tallies = tally(battle, 0), tally(battle, 1)
    low, high = sorted(each.total for each in tallies)
    if low == high:
        headline = f"{'Draw' if battle.over else 'Level'}, {high}–{low}"
        return BattleResult(tallies=tallies, winner=None, headline=headline)
    winner = int(tallies[1].total == high)
    name = battle.sides[winner].name
    headline = f"Victory for {name}" if battle.over else f"{name} in the lead"
    return BattleResult(tallies=tallies, winner=winner, headline=f"{headline}, {high}–{low}")


def _limits(award: Award, caps: Caps) -> Iterator[tuple[object, str, int]]:
    """Each cap on an award: what shares it, its wording after the number, and the number."""
    if award.kind == "painted":
        yield None, "VP for a painted army", PAINTED_VP
    elif award.kind != "other":
        if award.fixed and caps.per_fixed_card is not None:
            yield award.card, "VP per Fixed card", caps.per_fixed_card
        if not award.end_of_battle and caps.per_round is not None:
            yield award.round, f"{award.kind} VP per round", caps.per_round
        if (most := caps.primary if award.kind == "primary" else caps.secondary) is not None:
            yield None, f"{award.kind} VP per battle", most
