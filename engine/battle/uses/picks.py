"""The units that a clause can pick."""

from engine.effects.distance import units_in_words
from engine.effects.in_force import InForce
from models.battle.battle import Battle, ClauseRef
from models.rules.condition import Inches
from models.rules.rule import Pick
from models.rules.states import DISEMBARKED
from models.rules.terms import atoms, holds, keywords_only, listed

# A pick that names none of these means a living unit on the battlefield.
_ELSEWHERE = {
    "in reserves",
    "embarked",
    "destroyed",
    "lost a character",
    "test due",
    "step test due",
}


def open_picks(
    rules: InForce, ref: ClauseRef, picks: tuple[Pick, ...], bearer: str = ""
) -> list[Pick]:
    """The picks whose own `if` holds now. A partner's `if.bearer` asks about the target."""
    return [pick for pick in picks if rules.holds(pick.condition, ref, bearer=bearer)]


def fits(rules: InForce, pick: Pick, unit_id: str) -> bool:
    return holds(_terms_of(pick), rules.tags(unit_id))


def _terms_of(pick: Pick) -> tuple[str, ...]:
    anywhere = pick.own or not _ELSEWHERE.isdisjoint(atoms(pick.terms))
    return listed(pick.terms) if anywhere else (*listed(pick.terms), "on the battlefield")


def fits_keywords(rules: InForce, pick: Pick, unit_id: str) -> bool:
    return holds(keywords_only(pick.terms), rules.tags(unit_id))


def candidates(
    rules: InForce, ref: ClauseRef, picks: tuple[Pick, ...], side: int, bearer: str = ""
) -> list[str]:
    """The units of `side` that may be picked. `bearer` is the target, once that is chosen.

    A unit whose distance is unknown may be: picking it says that it is in reach.
    """
    picks_now = open_picks(rules, ref, picks, bearer)
    fitting = {
        unit_id
        for pick in picks_now
        for unit_id in rules.matching(_terms_of(pick), side)
        if _within_bounds(rules, ref, pick, unit_id, bearer)
    }
    return [
        u
        for u in rules.ids(side)
        if u in fitting and not _no_partner(rules.battle, picks, u, bearer)
    ]


def pick_objections(
    rules: InForce,
    ref: ClauseRef,
    picks: tuple[Pick, ...],
    chosen: tuple[str, ...],
    bearer: str = "",
) -> list[str]:
    """Why these units, or so many, are not what the picks allow; empty if they are."""
    picks_now = open_picks(rules, ref, picks, bearer)
    if not picks or not chosen:
        return []
    unfit = [
        u
        for u in chosen
        if not any(
            fits(rules, p, u) and _within_bounds(rules, ref, p, u, bearer) for p in picks_now
        )
        or _no_partner(rules.battle, picks, u, bearer)
    ]
    if unfit:
        return [f"{rules.battle.units[u].name} is not a unit that it can pick" for u in unfit]
    allowed = any(
        len(chosen) <= pick.count and all(fits(rules, pick, u) for u in chosen)
        for pick in picks_now
    )
    return [] if allowed else ["That is more units than it can pick"]


def _within_bounds(rules: InForce, ref: ClauseRef, pick: Pick, unit_id: str, bearer: str) -> bool:
    battle, unit = rules.battle, rules.battle.units[unit_id]
    if pick.measures:
        source = ref.unit or bearer
        # A rule that answers its own unit's death is measured from where that stood.
        gone = not pick.of and source and battle.units[source].destroyed
        if not (gone or rules.stands_at(pick, unit_id, ref.side, source, rules.tags, True)):
            return False
    if pick.own and unit_id != ref.unit:
        return False
    if pick.carrier and ref.unit and battle.units[ref.unit].transport != unit_id:
        return False
    ride = unit.transport or unit.left
    if pick.transport and ride and not holds(pick.transport, rules.tags(ride)):
        return False
    lost = (battle.profile(unit, model).W for model in unit.models if not model.wounds)
    if pick.lost_model_of and not any(wounds <= pick.lost_model_of for wounds in lost):
        return False
    # A unit marked as disembarked by hand may have left any Transport.
    has_left = DISEMBARKED in atoms(pick.terms) and unit.left in ("", ref.unit)
    if pick.aboard and unit.transport != ref.unit and not has_left:
        return False
    return pick.models_at_most is None or len(unit.living) <= pick.models_at_most


def _no_partner(battle: Battle, picks: tuple[Pick, ...], unit_id: str, bearer: str) -> bool:
    """Whether the unit cannot be the target's partner: it is that, or rides elsewhere."""
    if bearer and battle.units[bearer].side != battle.units[unit_id].side:
        return False
    if unit_id == bearer:
        return not any(pick.itself for pick in picks)
    carries = bool(bearer) and battle.datasheet(battle.units[bearer], 0).transport > 0
    return carries and battle.units[unit_id].transport not in ("", bearer)


def reach_in_words(picks: tuple[Pick, ...]) -> str:
    """Such as 'within 12" and visible', for the player to check on the table."""
    said = []
    for pick in picks:
        words = []
        if pick.within:
            words.append(f"{'wholly within' if pick.wholly else 'within'} {_inches(pick.within)}")
        if pick.beyond:
            words.append(f"not within {_inches(pick.beyond)}")
        if pick.visible:
            words.append("visible")
        if words:
            said.append(
                " and ".join(words) + (f", from {units_in_words(pick.of)}" if pick.of else "")
            )
    return " or ".join(dict.fromkeys(said))


def _inches(distance: Inches) -> str:
    return f'{distance}"' if isinstance(distance, int) else distance
