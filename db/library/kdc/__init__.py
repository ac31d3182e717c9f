"""The one adapter for wh40kdc: 11th-edition numbers, and rules by name alone.

Its ids stop here. Its ability language and its English are never read, being too often wrong.
"""

from db.library.contents import Contents
from db.library.kdc.bundle import read_bundle
from db.library.kdc.detachments import add_detachments, add_factions
from db.library.kdc.missions import read_missions
from db.library.kdc.units import add_datasheets


def add_wh40kdc(contents: Contents) -> None:
    # It needs shapely, which a start that builds nothing must not wait for.
    from db.library.kdc.layouts import read_layouts

    bundle = read_bundle()
    add_factions(contents, bundle)
    add_datasheets(contents, bundle)
    add_detachments(contents, bundle)
    data = bundle.data
    contents.missions[11] = read_missions(
        data.mission_cards, data.mission_matchups, bundle.dispositions
    )
    contents.layouts = read_layouts(bundle)
