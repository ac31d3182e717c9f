"""What any part of the Battle view can ask to have opened."""

from PySide6.QtCore import QObject, Signal


class Requests(QObject):
    # In order: a `ClauseRef`, a `UseRule` to complete, an `Offer`, an `Item` of the agenda.
    rule = Signal(object)
    use = Signal(object)
    offer = Signal(object)
    item = Signal(object)
    # The `ClauseRef` of a rule that is not counted.
    teaching = Signal(object)
    # The key of a datasheet or a rule, for the Rules tab.
    reference = Signal(str)
    # A side.
    score = Signal(int)
    addition = Signal(int)
    # A unit's id.
    effect = Signal(str)
    correction = Signal(str)
    renaming = Signal(str)
    halves = Signal(str)
