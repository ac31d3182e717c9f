"""When stratagems are used, where wh40kdc is wrong or cannot say.

It gives one turn for all of a stratagem's phases, so "your Shooting phase or the Fight phase"
would come up in the opponent's Shooting phase too. These are not errata, which would also be laid
over a player's own pack for the stratagem.
"""

from db.library.converting import convert
from db.library.naming import bare
from db.library.sources import TIMINGS
from db.library.toml import read_toml
from models.base import Value
from models.rules.rule import Timing

# By faction and bare name.
Timings = dict[tuple[str, str], tuple[Timing, ...]]


class _Group(Value, frozen=True, kw_only=True):
    when: tuple[Timing, ...]
    stratagems: dict[str, tuple[str, ...]]


def read_timings() -> Timings:
    return {
        (faction, bare(name)): group.when
        for group in convert(read_toml(TIMINGS)["timing"], list[_Group])
        for faction, names in group.stratagems.items()
        for name in names
    }
