"""What was found, as rows: each name, over what and whose it is."""

from app.services.reference.bookmarks import Mark
from app.services.reference.wording import kind_name
from app.widgets.name_list import Row
from db.search import Hit
from models.phrases import dotted


def found_row(hit: Hit, *, in_play: bool, with_edition: bool) -> Row:
    kind = f"{kind_name(hit.kind)} {hit.number}".strip()
    parts = (
        f"{hit.edition}th" * with_edition,
        kind,
        hit.standing,
        (hit.owner or hit.faction) + f" and {hit.copies} more" * bool(hit.copies),
        hit.mode.title() * (hit.mode != "standard"),
    )
    return Row(hit.address, hit.name, "● " * in_play + dotted(parts))


def marked_row(mark: Mark) -> Row:
    parts = ("No longer in the library" * mark.lost, "Your note" * bool(mark.note), mark.place)
    return Row(mark.key, "★ " * mark.bookmarked + mark.name, dotted(parts))
