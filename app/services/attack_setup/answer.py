"""The whole calculation behind the Attack view, for a worker's thread."""

from functools import lru_cache, partial

from app.services.armies.muster import muster_army
from db.library import Library
from db.library.store import Store
from engine.attack import best_play, resolve
from engine.matchup.question import Question, ask
from engine.matchup.setup import Setup
from models.army import Army, Muster
from models.attack.odds import Play
from models.attack.scenario_limits import check_scenario
from models.base import InputError, Value
from models.battle.battle import Battle

_AS_WRITTEN = "The order and the choices are those of the scenario file."


class Answer(Value, frozen=True):
    """With no `play`, `problem` says why. The question may still be there, to be mended."""

    question: Question | None = None
    play: Play | None = None
    problem: str = ""


def answer(library: Library, live: Battle | None, setup: Setup) -> Answer:
    question = None
    try:
        question = ask(partial(_mustered, library, library.store), live, setup)
        scenario = question.proposal.scenario
        check_scenario(scenario)
        if setup.as_written is None:
            return Answer(question, best_play(question.proposal, setup.fixed))
        return Answer(question, Play(scenario=scenario, odds=resolve(scenario), goal=_AS_WRITTEN))
    except InputError as error:
        return Answer(question, problem=str(error))


@lru_cache(maxsize=4)
def _mustered(library: Library, _store: Store, army: Army) -> Muster:
    """Each click asks again about the same two units. The store changes with the library."""
    return muster_army(library, army)
