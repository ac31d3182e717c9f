"""What the text in a field of the rule language names. A field says so in its type.

`bars: Annotated[tuple[str, ...], Names.STRATAGEM]` is all that the checker of packs needs. In a
mapping, the keys are meant.
"""

from enum import Enum
from typing import Annotated


class Names(Enum):
    """Each value is the word for it in an error."""

    # Something that must exist.
    TERM = "keyword or state"
    MEASURED_TO = "keyword, state, enemy or other"
    SITUATION = "situation"
    COUNTER = "counter"
    VALUE = "value"
    RANGE = "range"
    WEAPON = "weapon"
    WEAPON_TERM = "weapon or weapon ability"
    WARGEAR = "weapon or wargear"
    MODEL = "model"
    MODEL_TERM = "model or keyword"
    STAT_LINE = "stat line"
    DATASHEET = "datasheet"
    ABILITY = "ability"
    ABILITY_OR_ENHANCEMENT = "ability or enhancement"
    CORE_ABILITY = "core ability"
    STRATAGEM = "stratagem"
    RULE = "rule"
    CLAUSE = "clause"
    USED = "clause or option"
    OPTION = "option"
    OPTION_LIST = "clause with options"

    # Something that the rule brings into play, for other rules to name.
    NEW_STATE = "new state"
    NEW_KEYWORD = "new keyword"
    NEW_COUNTER = "new counter"
    NEW_VALUE = "new value"
    NEW_MODEL = "new model"
    NEW_MARK = "new mark"


NewStates = Annotated[tuple[str, ...], Names.NEW_STATE]
Counts = Annotated[dict[str, int], Names.COUNTER]
