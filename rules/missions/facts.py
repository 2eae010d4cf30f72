"""Questions about the pieces, which goals, doctrine and house rules all ask."""

import math

from ..core import compiled
from .codes import NOBODY, DoctrineKind, GoalKind, GoalState, PieceStatus, Plight
from .records import Mission, MissionState, PieceFacts, Situation, Zone

HALF = 50


@compiled
def has_bit(bits: int, number: int) -> bool:
    return number >= 0 and (bits >> number) & 1 != 0


@compiled
def side_of_piece(mission: Mission, piece: int) -> int:
    return int(has_bit(mission.sides[1], piece))


@compiled
def awaited(mission: Mission, progress: MissionState) -> int:
    """The pieces that have yet to arrive."""
    pieces = 0
    for number in range(mission.arrival_count):
        if not has_bit(progress.arrived, number):
            pieces |= mission.arrivals[number].pieces
    return pieces


@compiled
def is_awaited(mission: Mission, progress: MissionState, piece: int) -> bool:
    return has_bit(awaited(mission, progress), piece)


@compiled
def awaits_help(mission: Mission, progress: MissionState, side: int) -> bool:
    """Whether a side has pieces that are sure to come in time, given the rounds and the luck. It
    isn't beaten until they have."""
    for number in range(mission.arrival_count):
        arrival = mission.arrivals[number]
        is_coming = arrival.watched == 0 or has_bit(progress.called, number)
        if (
            is_coming
            and not has_bit(progress.arrived, number)
            and arrival.pieces & mission.sides[side]
        ):
            return True
    return False


@compiled
def awaits_loss_of(mission: Mission, progress: MissionState, side: int, piece: int) -> bool:
    """Whether a side's help will come once this piece is destroyed."""
    for number in range(mission.arrival_count):
        arrival = mission.arrivals[number]
        if (
            arrival.plight == Plight.DESTROYED
            and has_bit(arrival.watched, piece)
            and not has_bit(progress.arrived, number)
            and arrival.pieces & mission.sides[side]
        ):
            return True
    return False


@compiled
def named_by_open_goals(mission: Mission, progress: MissionState, kinds: int) -> int:
    """`kinds` has a bit for each kind of goal that counts."""
    pieces = 0
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        if progress.goals[number] == GoalState.OPEN and has_bit(kinds, goal.kind):
            pieces |= goal.pieces
    return pieces


@compiled
def is_wanted_alive(mission: Mission, progress: MissionState, piece: int) -> bool:
    return has_bit(named_by_open_goals(mission, progress, 1 << GoalKind.CAPTURE), piece)


@compiled
def must_get_away(mission: Mission, progress: MissionState, side: int) -> bool:
    """Whether a side has an open goal to escape."""
    return named_by_open_goals(mission, progress, 1 << GoalKind.ESCAPE) & mission.sides[side] != 0


@compiled
def has_doctrine(mission: Mission, kind: DoctrineKind, piece: int) -> bool:
    for number in range(mission.doctrine_count):
        doctrine = mission.doctrines[number]
        if doctrine.kind == kind and has_bit(doctrine.pieces, piece):
            return True
    return False


@compiled
def is_present(piece: PieceFacts) -> bool:
    return piece.status == PieceStatus.FIGHTING or piece.status == PieceStatus.CRIPPLED


@compiled
def is_or_carries(situation: Situation, piece: int, among: int) -> bool:
    return has_bit(among, piece) or among & situation.pieces[piece].carries != 0


@compiled
def is_lost(piece: PieceFacts) -> bool:
    return piece.status == PieceStatus.CAPTURED or piece.status == PieceStatus.DESTROYED


@compiled
def is_in_plight(piece: PieceFacts, plight: Plight) -> bool:
    is_disabled = piece.status == PieceStatus.CRIPPLED or is_lost(piece)
    match plight:
        case Plight.DAMAGED:
            return is_disabled or (is_present(piece) and piece.health < 100)
        case Plight.HALF_STRENGTH:
            return is_lost(piece) or (is_present(piece) and piece.health <= HALF)
        case Plight.CRIPPLED:
            return is_disabled
        case Plight.DESTROYED:
            return is_lost(piece)
        case Plight.ESCAPED:
            return piece.status == PieceStatus.ESCAPED
        case Plight.UNHURT:
            return piece.status == PieceStatus.FIGHTING and piece.health == 100
        case Plight.PRESENT:
            return is_present(piece)
        case _:
            return True


@compiled
def gap_to(x: int, y: int, other_x: int, other_y: int) -> float:
    return math.sqrt(float(x - other_x) ** 2 + float(y - other_y) ** 2)


@compiled
def gap_to_zone(zone: Zone, place: int, x: int, y: int) -> float:
    """0 inside it."""
    if zone.place:
        return 0.0 if place == zone.place else max(1.0, gap_to(x, y, zone.x, zone.y))
    return max(0.0, gap_to(x, y, zone.x, zone.y) - zone.radius)


@compiled
def is_in_zone(mission: Mission, number: int, piece: PieceFacts) -> bool:
    """Zone 0 is anywhere."""
    if number == 0:
        return True
    zone = mission.zones[number - 1]
    is_there = gap_to_zone(zone, piece.place, piece.x, piece.y) == 0.0
    return is_there and is_present(piece) and (piece.is_placed or zone.place != 0)


@compiled
def gap_to_nearest(situation: Situation, among: int, x: int, y: int) -> float:
    """Infinite if none of those pieces has a position."""
    least = math.inf
    for number in range(situation.count):
        other = situation.pieces[number]
        if has_bit(among, number) and is_present(other) and other.is_placed:
            least = min(least, gap_to(x, y, other.x, other.y))
    return least


@compiled
def range_of(mission: Mission, situation: Situation, piece: int, target: int) -> float:
    """To the target or, without one, to the nearest enemy."""
    own = situation.pieces[piece]
    among = mission.sides[1 - side_of_piece(mission, piece)] if target == NOBODY else 1 << target
    return gap_to_nearest(situation, among, own.x, own.y) if own.is_placed else math.inf


@compiled
def mark_the_awaited(mission: Mission, progress: MissionState, situation: Situation) -> None:
    pieces = awaited(mission, progress)
    for number in range(situation.count if pieces else 0):
        if has_bit(pieces, number):
            piece = situation.pieces[number]
            piece.status, piece.is_placed, piece.can_hold = PieceStatus.AWAITED, False, False
