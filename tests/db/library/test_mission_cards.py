import json
from collections import Counter

import pytest

from engine.score.missions import AFTER_THE_BATTLE, scores_at
from engine.score.tally import PAINTED_VP, Caps, caps_of
from models.battle.moment import moment_of
from models.names import fold
from tests.scoring import deployed

ROUNDS = ["first", "second", "third", "fourth", "fifth"]


@pytest.fixture(scope="module")
def official(shared_data):
    folder = shared_data / "game-datacards-912/11th/gdc/missions"
    text = (folder / "chapter_approved_2026_2027.json").read_text(encoding="utf-8")
    return json.loads(text, object_hook=lambda value: value.get("en", value))


def test_the_deck(library):
    missions = library.missions(11)
    primaries = {card.name for row in missions.primaries.values() for card in row.values()}
    assert (len(missions.dispositions), len(primaries), len(missions.secondaries)) == (5, 25, 18)
    fixed = ["A Grievous Blow", "Assassination", "Bring It Down", "Engage on All Fronts"]
    assert [card.name for card in missions.fixed] == fixed
    assert not library.missions(10).primaries


def test_pairings_and_caps_agree_with_the_official_apps_data(library, official):
    expected = {
        (pair["friendly"], pair["opposition"]): fold(card["name"])
        for card in official["primaryMissions"]
        for pair in card["forceDispositions"]
    }
    primaries = library.missions(11).primaries
    assert {(a, b): fold(c.name) for a in primaries for b, c in primaries[a].items()} == expected
    assert caps_of(deployed()) == Caps(
        primary=official["primaryMissionScoreGameLimit"],
        secondary=official["secondaryMissionScoreGameLimit"],
        per_round=official["primaryMissionScoreBattleRoundLimit"],
        per_fixed_card=official["fixedSecondaryMissionCapLimit"],
    )
    assert official["battleReadyArmyPointModifier"] == PAINTED_VP


def test_every_line_agrees_with_the_official_apps_data(library, official):
    missions = library.missions(11)
    ours = [
        *(c for row in missions.primaries.values() for c in row.values()),
        *missions.secondaries,
    ]
    theirs = {
        fold(c["name"]): c for c in official["primaryMissions"] + official["secondaryMissions"]
    }
    assert len(ours) == len(theirs) == 43
    for card in ours:
        expected = Counter(_official_lines(theirs[fold(card.name)]))
        assert Counter(_our_lines(card)) == expected, card.name


def _our_lines(card):
    """For the player who goes second."""
    for index, line in enumerate(card.lines):
        moments = (m for m in range(AFTER_THE_BATTLE + 1) if scores_at(line, m, m // 5 % 2 == 1))
        excludes = bool(line.tiers) and line.tiers in [each.tiers for each in card.lines[:index]]
        yield line.vp, line.most, line.each, line.bonus, excludes, line.only, frozenset(moments)


def _official_lines(card):
    for block in card["objectives"]:
        moments = frozenset(_official_moments(block))
        for line in block["scoring"]:
            mode = line.get("scoringType")
            yield (
                line["victoryPoints"],
                line.get("victoryPointsCap"),
                line["scoringCriteria"].startswith("For each"),
                line["isCumulative"],
                line["isMutuallyExclusive"],
                mode if mode in ("fixed", "tactical") else None,
                moments,
            )


def _official_moments(block):
    when = block.get("whenText")
    if not when:
        yield AFTER_THE_BATTLE
        return
    first = 2 if block["name"].startswith("SECOND") else 1
    periods = block.get("scorablePeriods")
    rounds = [ROUNDS.index(p.removesuffix("BattleRound")) + 1 for p in periods or ()]
    for number in rounds or range(first, 6):
        last = number == 5 and "fifth" in when
        if "Command" in when:
            yield moment_of(number, True, "fight" if last else "command")
            continue
        if "opponent" in when or "a turn" in when:
            yield moment_of(number, False, "fight")
        if "opponent" not in when or last:
            yield moment_of(number, True, "fight")
