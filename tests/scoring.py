"""Battles with no armies, for tests of the score."""

from engine.battle.reducer import begin
from engine.battle.setup import deploy
from engine.score.due import due
from engine.score.missions import pairing, secondaries_for
from models.army import Army, Muster
from tests.table import Table


def deployed(edition=11, size="Strike Force", first=0, names=("Red", "Blue")):
    return deploy(tuple(Muster(army=Army(name=n, edition=edition)) for n in names), size, first)


def bare_table(**options):
    return Table(begin(deployed(**options)))


def due_now(table):
    """Without what earlier phases left unscored."""
    return [item for item in due(table.battle) if item.kind != "overdue"]


def mission_table(library, dispositions=None, tactical=(), fixed=(), first=0):
    """`tactical` are sides; `fixed` are the names of side 0's cards."""
    table, missions = bare_table(first=first), library.missions(11)
    if dispositions:
        table.do(pairing(missions, *dispositions))
    for side in tactical:
        table.do(secondaries_for(missions, side, "tactical"))
    if fixed:
        table.do(secondaries_for(missions, 0, "fixed", fixed))
    return table
