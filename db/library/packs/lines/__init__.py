"""A datasheet's stat lines, weapons and sizes, each written as one line and read back from one.

Letter case, spacing and the kind of dash or inch mark make no difference. A line that could mean
two things, or that leaves a number out, is an InputError.
"""

from db.library.converting import convert
from db.library.packs.lines.profiles import stat_lines, weapons, written_stat_line, written_weapon
from db.library.packs.lines.sizes import price, sizes, written_size
from db.library.toml import Table
from models.base import located

__all__ = ["expanded", "price", "sizes", "written_size", "written_stat_line", "written_weapon"]


def expanded(sheet: Table) -> Table:
    """A datasheet's table with each of its lines as the table that it stands for."""
    sheet = dict(sheet)
    if "weapons" in sheet:
        sheet["weapons"] = weapons(_listed(sheet, "weapons"))
    if "profiles" in sheet:
        sheet["profiles"] = stat_lines(_listed(sheet, "profiles"), str(sheet["name"]))
    if "sizes" in sheet:
        sheet["sizes"] = sizes(_listed(sheet, "sizes"), sheet)
    return sheet


def _listed(sheet: Table, field: str) -> list[str | Table]:
    with located(field):
        return convert(sheet[field], list[str | Table])
