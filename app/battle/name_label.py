"""A unit's name, or an attacker's and its target's, shortened so that each stays recognisable."""

import re

from app.widgets.basics import ElidedLabel
from app.widgets.short_names import Ruler, fitted_lines

AGAINST = " → "
# What joins two names, and the share of the room that the first may claim.
_JOINS = {AGAINST: 0.5, " + ": 0.7}
_LEADERS = re.compile(rf" \+ .*?(?=( \d+)?({AGAINST}|$))")


class NameLabel(ElidedLabel):
    def shown_text(self) -> str:
        ruler = self.fontMetrics().horizontalAdvance
        return shortened(self.text(), self.contentsRect().width(), ruler)


def shortened(name: str, width: int, ruler: Ruler) -> str:
    if ruler(name) <= width:
        return name
    if AGAINST in name and _LEADERS.search(name):
        return shortened(_LEADERS.sub("+", name), width, ruler)
    for join, share in _JOINS.items():
        first, found, second = name.partition(join)
        if found:
            room = width - ruler(join)
            first = shortened(first, max(int(share * room), room - ruler(second)), ruler)
            return first + join + shortened(second, room - ruler(first), ruler)
    return fitted_lines(name, 1, width, ruler)[0]
