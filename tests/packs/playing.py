"""An army of one detachment through a round of random play, with its odds, plan and sheet."""

import random
from contextlib import suppress

from msgspec.structs import replace

from app.armies.printing import inked_tables
from app.services.armies.cheat_sheet import cheat_sheet
from engine.army.entries import entry_of
from engine.plan.grid import NO_ODDS, grid
from engine.plan.planner import Planner
from engine.plan.search import suggest
from models.army import Army
from models.base import InputError
from models.battle.moment import moment_of
from models.battle.plan import Plan
from models.rules.terms import holds, keyword_tag, keywords_only
from tests.random_play import random_action
from tests.table import Game

ATTACKS = ("ranged", "melee")


def armies(library, faction, size=4):
    """One for each of its own detachments. Each has the next few of the faction's datasheets."""
    for mode in ("standard", "combat patrol", "boarding actions"):
        own = [each for each in library.detachments(11, faction, mode) if each.faction == faction]
        sheets = list(library.datasheets(11, faction, mode))
        sheets = [each for each in sheets if each.mode == mode] or sheets
        random.Random(faction).shuffle(sheets)
        for place, detachment in enumerate(own):
            picked = {sheets[(place * size + n) % len(sheets)].key: None for n in range(size)}
            units = [entry_of(library.datasheet(key)) for key in picked]
            for rule in library.enhancements(detachment):
                able = [each for each in sheets if _may_take(each, rule)]
                units += [replace(entry_of(each), enhancement=rule.key) for each in able[:1]]
            yield Army(
                name=detachment.name,
                edition=11,
                mode=mode,
                faction=faction,
                detachments=(detachment.name,),
                units=tuple(units),
            )


def _may_take(sheet, rule):
    tags = set(map(keyword_tag, (sheet.name, *sheet.keywords, *sheet.faction_keywords)))
    return ("CHARACTER" in tags or rule.is_upgrade) and holds(keywords_only(rule.applies_to), tags)


def play(library, army, planned=True):
    """Returns how many actions were taken. An InputError is a refusal, and no fault."""
    game, rng = Game(library), random.Random(army.name)
    enemy = replace(game.army("Death Guard", "Plague Marines", "Chaos Rhino"), mode=army.mode)
    table, taken = game.table(army, enemy, cp=6), 0
    if planned:
        planner, plan = Planner(table.battle, 0), Plan(side=0)
        cells = grid(planner, plan, ATTACKS).cells.values()
        assert not [cell.reason for cell in cells if cell.reason.startswith(NO_ODDS)]
        suggest(planner, plan, ATTACKS[:1])
    while table.battle.moment < moment_of(2, False, "command"):
        with suppress(InputError):
            table.do(random_action(table.rules, rng))
            taken += 1
    assert len(cheat_sheet(library, army, inked_tables, {}).cards) >= 1
    return taken
