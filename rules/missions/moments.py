"""The start and end of rounds and turns, when forces arrive and house rules strike.

A game calls `next_round` and `next_turn` as it moves on. Before a turn or a round ends it asks
`turn_must_wait` or `round_must_wait`. If the answer is yes, it changes nothing, lets the referee
attend, and asks again.
"""

from ..core import compiled
from .codes import MAX_ARRIVALS, NOBODY, Moment
from .conditions import applies
from .facts import has_bit, is_in_plight, is_in_zone, is_present
from .records import Mission, MissionState, Situation

FIRST_RULE = 1 + MAX_ARRIVALS  # as a `MissionState.item`
ONE_PIECE = 2  # added to a piece, where it takes a turn by itself


@compiled
def begin_moment(progress: MissionState, moment: Moment, whose: int) -> None:
    progress.moment, progress.whose, progress.item, progress.piece = moment, whose, 1, 0


@compiled
def end_moment(progress: MissionState) -> None:
    progress.item = progress.piece = progress.whose = 0


@compiled
def turn_must_wait(mission: Mission, progress: MissionState, whose: int) -> bool:
    """`whose` is a side, or ONE_PIECE more than a piece."""
    if not mission.is_set or progress.moment >= Moment.TURN_END:
        return False
    begin_moment(progress, Moment.TURN_END, whose)
    return True


@compiled
def round_must_wait(mission: Mission, progress: MissionState) -> bool:
    if not mission.is_set or progress.moment == Moment.ROUND_END:
        return False
    begin_moment(progress, Moment.ROUND_END, 0)
    return True


@compiled
def next_turn(progress: MissionState) -> None:
    if progress.moment == Moment.TURN_END:
        progress.moment = Moment.ROUND_START


@compiled
def next_round(mission: Mission, progress: MissionState) -> None:
    progress.moment = Moment.NONE
    for number in range(mission.rule_count):
        if mission.rules[number].is_each_round:
            progress.uses[number] = 0


@compiled
def call_for_help(mission: Mission, progress: MissionState, situation: Situation) -> None:
    """Once what an arrival waits for has happened, it stays called."""
    for number in range(mission.arrival_count):
        arrival = mission.arrivals[number]
        for index in range(situation.count if arrival.watched else 0):
            piece = situation.pieces[index]
            if has_bit(arrival.watched, index) and is_in_plight(piece, arrival.plight):
                progress.called |= is_in_zone(mission, arrival.zone, piece) << number


@compiled
def _is_due(mission: Mission, progress: MissionState, situation: Situation, number: int) -> bool:
    if number >= mission.arrival_count or has_bit(progress.arrived, number):
        return False
    arrival = mission.arrivals[number]
    is_called = arrival.watched == 0 or has_bit(progress.called, number)
    return is_called and situation.round_number >= arrival.first_round


@compiled
def _takes_part(mission: Mission, progress: MissionState, piece: int) -> bool:
    if progress.moment != Moment.TURN_END:
        return True
    if progress.whose >= ONE_PIECE:
        return piece == progress.whose - ONE_PIECE
    return has_bit(mission.sides[progress.whose], piece)


@compiled
def find_item(mission: Mission, progress: MissionState, situation: Situation) -> bool:
    """Move on to the next arrival that is due, or rule and piece that it strikes, if any is."""
    while progress.item < FIRST_RULE:
        is_start = progress.moment == Moment.ROUND_START
        if is_start and _is_due(mission, progress, situation, progress.item - 1):
            return True
        progress.item += 1
    while progress.item - FIRST_RULE < mission.rule_count:
        number = progress.item - FIRST_RULE
        while mission.rules[number].moment == progress.moment and progress.piece < situation.count:
            piece = progress.piece
            if (
                is_present(situation.pieces[piece])
                and not situation.pieces[piece].is_sheltered
                and _takes_part(mission, progress, piece)
                and applies(mission, progress, situation, number, piece, NOBODY)
            ):
                return True
            progress.piece += 1
        progress.item, progress.piece = progress.item + 1, 0
    return False


@compiled
def needs_a_roll(mission: Mission, progress: MissionState) -> bool:
    if progress.item < FIRST_RULE:
        return mission.arrivals[progress.item - 1].needed > 0
    rule = mission.rules[progress.item - FIRST_RULE]
    return rule.needed > 0 or rule.dice > 0
