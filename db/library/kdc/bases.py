"""The base sizes of a wh40kdc unit's models."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from db.library.kdc import bundle as kdc
from models.library.datasheet import Datasheet
from models.names import fold

# The source gives the large one an aircraft's oval, and marks that as a draft.
_FLYING_BASES = {"small": "32mm", "large": "60mm"}


def with_bases(sheet: Datasheet, unit: kdc.Unit, composition: kdc.Composition) -> Datasheet:
    """Each stat line has the base of most of its models, and the others are named."""
    usual = _written(unit.base_size_mm)
    given = {fold(row.name): _written(row.base_size_mm) for row in composition.models}
    rows = [row for size in sheet.sizes for row in size.models]
    bases = {row.name: given.get(fold(row.name)) or usual for row in rows}
    profiles = []
    for line in sheet.profiles:
        counts: Counter[str] = Counter()
        for row in rows:
            if sheet.profile(row.profile) is line:
                counts[bases[row.name]] += row.count
        profiles.append(replace(line, base=counts.most_common(1)[0][0] if counts else usual))
    sheet = replace(sheet, profiles=tuple(profiles))
    odd = (row.name for row in rows if bases[row.name] != sheet.profile(row.profile).base)
    return replace(sheet, model_bases={name: bases[name] for name in odd})


def _written(size: dict[str, Any] | None) -> str:
    match size:
        case {"shape": "round", "diameter": across}:
            return f"{across:g}mm"
        case {"shape": "oval", "width": long, "length": short}:
            return f"{long:g}x{short:g}mm"
        case {"shape": "flying-base", "size": name}:
            return _FLYING_BASES[name]
    return ""
