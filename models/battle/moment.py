"""Time in a battle: a moment is the number of phases played so far."""

from models.rules.condition import Phase
from models.rules.effect import Until

PHASES: tuple[Phase, ...] = ("command", "movement", "shooting", "charge", "fight")
ROUNDS = 5
TURN = len(PHASES)
ROUND = 2 * TURN
LAST_MOMENT = ROUNDS * ROUND - 1
FOREVER = 9999


def moment_of(battle_round: int, second_turn: bool, phase: Phase) -> int:
    return (battle_round - 1) * ROUND + second_turn * TURN + PHASES.index(phase)


def round_of(moment: int) -> int:
    return moment // ROUND + 1


def phase_of(moment: int) -> Phase:
    return PHASES[moment % TURN]


def start_of_turn(moment: int) -> int:
    return moment - moment % TURN


def active_side(moment: int, first: int) -> int:
    return (first + moment // TURN) % 2


def last_moment(until: Until, moment: int, own_turn: bool) -> int:
    """The last moment at which something holds, if it began at `moment`."""
    end_of_turn = start_of_turn(moment) + TURN - 1
    match until:
        case "attacks resolved" | "attacker done" | "end of phase":
            return moment
        case "end of turn":
            return end_of_turn
        case "end of round":
            return moment - moment % ROUND + ROUND - 1
        case "end of battle":
            return FOREVER
        case "next command phase":
            return end_of_turn + (TURN if own_turn else 0)
        case "next movement phase" | "next shooting phase":
            place = 1 if until == "next movement phase" else 2
            if own_turn and moment % TURN < place:
                return end_of_turn - TURN + place
            return end_of_turn + (TURN if own_turn else 0) + place
        case "end of next turn":
            return end_of_turn + TURN
        case "end of own next turn":
            return end_of_turn + (ROUND if own_turn else TURN)
        case "end of opponent's next turn":
            return end_of_turn + (TURN if own_turn else ROUND)
