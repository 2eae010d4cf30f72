"""When a goal is met or failed, and who wins by the points."""

from ..core import Log, compiled, emit
from ..core.events import MissionEvent
from .codes import GoalKind, GoalState, PieceStatus, Plight
from .facts import has_bit, is_in_plight, is_in_zone, is_lost, is_present, side_of_piece
from .records import Goal, Mission, MissionState, PieceFacts, Situation


@compiled
def _for_piece(goal: Goal, piece: PieceFacts) -> GoalState:
    """A piece that has escaped is safe, and one that is captured counts as destroyed."""
    has_escaped = piece.status == PieceStatus.ESCAPED
    match goal.kind:
        case GoalKind.PROTECT:
            is_met = has_escaped
        case GoalKind.DESTROY:
            is_met = is_lost(piece)
        case GoalKind.DISABLE:
            is_met = is_in_plight(piece, Plight.CRIPPLED) or piece.left_crippled
        case GoalKind.CAPTURE:
            is_met = piece.status == PieceStatus.CAPTURED
        case _:
            is_met = has_escaped and (goal.edge == 0 or goal.edge == piece.place)
    if is_met:
        return GoalState.MET
    return GoalState.FAILED if has_escaped or is_lost(piece) else GoalState.OPEN


@compiled
def count_pieces(goal: Goal, situation: Situation) -> tuple[int, int]:
    """Those for which the goal is met, and those for which it still may be."""
    met = hopes = 0
    for number in range(situation.count):
        if has_bit(goal.pieces, number):
            found = _for_piece(goal, situation.pieces[number])
            met, hopes = met + (found == GoalState.MET), hopes + (found == GoalState.OPEN)
    return met, hopes


@compiled
def holds_zone(mission: Mission, goal: Goal, situation: Situation) -> bool:
    """With a piece in it, while the enemy has none there."""
    is_held = False
    for number in range(situation.count):
        piece = situation.pieces[number]
        if piece.can_hold and is_in_zone(mission, goal.zone, piece):
            if side_of_piece(mission, number) != goal.side:
                return False
            is_held = True
    return is_held


@compiled
def _verdict(is_met: bool) -> GoalState:
    return GoalState.MET if is_met else GoalState.FAILED


@compiled
def _by_the_pieces(goal: Goal, situation: Situation) -> GoalState:
    if goal.pieces == 0:
        return GoalState.OPEN
    met, hopes = count_pieces(goal, situation)
    if met >= goal.needed:
        return GoalState.MET
    return GoalState.FAILED if met + hopes < goal.needed else GoalState.OPEN


@compiled
def _when_time_is_up(mission: Mission, goal: Goal, situation: Situation) -> GoalState:
    if goal.kind == GoalKind.HOLD:
        return _verdict(goal.needed == 0 and holds_zone(mission, goal, situation))
    return _verdict(goal.kind == GoalKind.PROTECT or goal.kind == GoalKind.LAST_UNTIL)


@compiled
def _settle(
    progress: MissionState, number: int, found: GoalState, log: Log, is_forfeit: bool = False
) -> None:
    if progress.goals[number] == GoalState.OPEN and found != GoalState.OPEN:
        progress.goals[number] = found
        emit(log, MissionEvent.GOAL_SETTLED, number, found, is_forfeit)


@compiled
def judge_goals(mission: Mission, progress: MissionState, situation: Situation, log: Log) -> None:
    for number in range(mission.goal_count):
        _settle(progress, number, _by_the_pieces(mission.goals[number], situation), log)


@compiled
def judge_round(mission: Mission, progress: MissionState, situation: Situation, log: Log) -> None:
    """As a round ends."""
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        is_counted = goal.kind == GoalKind.HOLD and goal.needed > 0
        is_open = progress.goals[number] == GoalState.OPEN
        if is_open and is_counted and holds_zone(mission, goal, situation):
            progress.rounds_held[number] += 1
            emit(log, MissionEvent.ZONE_HELD, number, progress.rounds_held[number])
            if progress.rounds_held[number] >= goal.needed:
                _settle(progress, number, GoalState.MET, log)
        if 0 < goal.deadline <= situation.round_number:
            _settle(progress, number, _when_time_is_up(mission, goal, situation), log)


@compiled
def judge_ending(mission: Mission, progress: MissionState, situation: Situation, log: Log) -> None:
    """A side that has the field to itself can do as it likes, so all that is open goes to it."""
    judge_goals(mission, progress, situation, log)
    is_won = situation.is_beaten[0] or situation.is_beaten[1]
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        as_it_stands = _when_time_is_up(mission, goal, situation)
        found = _verdict(not situation.is_beaten[goal.side]) if is_won else as_it_stands
        is_forfeit = found != as_it_stands and goal.kind != GoalKind.LAST_UNTIL
        _settle(progress, number, found, log, is_forfeit)
    first, second = points_of(mission, progress, 0), points_of(mission, progress, 1)
    emit(log, MissionEvent.SCORED, first, second)


@compiled
def points_of(mission: Mission, progress: MissionState, side: int) -> int:
    """For its own goals that are met, and the enemy's that have failed."""
    points = 0
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        points += goal.points * (progress.goals[number] == _verdict(goal.side == side))
    return points


@compiled
def all_points(mission: Mission) -> int:
    points = 0
    for number in range(mission.goal_count):
        points += mission.goals[number].points
    return points


@compiled
def is_decided(mission: Mission, progress: MissionState) -> bool:
    """Whether there are goals, and none is still open."""
    for number in range(mission.goal_count):
        if progress.goals[number] == GoalState.OPEN:
            return False
    return mission.goal_count > 0


@compiled
def mission_result(mission: Mission, progress: MissionState) -> float:
    lead = points_of(mission, progress, 0) - points_of(mission, progress, 1)
    return 0.5 if lead == 0 else 1.0 if lead > 0 else 0.0


@compiled
def _headway(mission: Mission, goal: Goal, situation: Situation) -> float:
    """Of an open goal, from -1 to 1."""
    if goal.kind == GoalKind.HOLD:
        return 0.5 if holds_zone(mission, goal, situation) else -0.5
    kept, count = 0.0, 0
    for number in range(situation.count):
        piece = situation.pieces[number]
        if has_bit(goal.pieces, number):
            kept += piece.health / 100 if is_present(piece) else 1.0 - is_lost(piece)
            count += 1
    is_own = goal.kind == GoalKind.PROTECT or goal.kind == GoalKind.ESCAPE
    return (kept / count - 0.5) * (1 if is_own else -1) if count else 0.0


@compiled
def mission_margin(mission: Mission, progress: MissionState, situation: Situation) -> float:
    """Side 0's lead in points, from -1 to 1. An open goal counts by how it stands."""
    lead = float(points_of(mission, progress, 0) - points_of(mission, progress, 1))
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        if progress.goals[number] == GoalState.OPEN:
            lead += goal.points * (1 - 2 * goal.side) * _headway(mission, goal, situation)
    return lead / all_points(mission)
