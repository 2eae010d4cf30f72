"""What the open goals make of a ship or a move. Each answer is a share of all the points."""

from ....rules.core import compiled
from ....rules.missions.codes import GoalKind, GoalState
from ....rules.missions.goals import all_points, points_of
from ..rules.endings import hull_kept
from ..rules.facts import is_in_close_quarters
from ..rules.records import Setup, State
from ..rules.sets import first, has, only, rest
from ..rules.ships import fighting_on, is_crippled, is_quarry, side_of

ANY_GOAL = (1 << len(GoalKind)) - 1


@compiled
def _share(setup: Setup, state: State, kinds: int, ships: int) -> float:
    """On goals of these kinds that name one of these ships or, given none, on all of them."""
    mission, points = setup.mission, 0
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        is_open = state.progress.goals[number] == GoalState.OPEN
        if is_open and has(kinds, goal.kind) and (ships == 0 or goal.pieces & ships != 0):
            points += goal.points
    return points / all_points(mission) if points else 0.0


@compiled
def stake_in(setup: Setup, state: State, index: int) -> float:
    """On what becomes of a ship. A quarry has it all."""
    return 1.0 if is_quarry(setup, index) else _share(setup, state, ANY_GOAL, only(index))


@compiled
def stake_in_capture(setup: Setup, state: State, index: int) -> float:
    return _share(setup, state, only(GoalKind.CAPTURE), only(index))


@compiled
def stake_in_destroying(setup: Setup, state: State, index: int) -> float:
    """Of a ship that is already crippled. A wreck can't be captured, so it may be below 0."""
    kinds = only(GoalKind.PROTECT) | only(GoalKind.DESTROY) | only(GoalKind.ESCAPE)
    return _share(setup, state, kinds, only(index)) - stake_in_capture(setup, state, index)


@compiled
def gain_by_leaving(setup: Setup, state: State, index: int) -> float:
    """It puts the other goals at risk, by its share of the Hull that its side has in the fight."""
    own = stake_in(setup, state, index)
    if own == 0.0 or is_crippled(state.ships[index]):
        return own
    risk = state.ships[index].hull / max(1, hull_kept(setup, state, side_of(index))[0])
    return own - risk * max(0.0, _share(setup, state, ANY_GOAL, 0) - own)


@compiled
def gain_by_closing(setup: Setup, state: State) -> float:
    """For the acting ship. One sound ship is enough to hold close quarters, or to contest them."""
    share, actor = _share(setup, state, only(GoalKind.HOLD), 0), state.turn.actor
    if share == 0.0 or is_crippled(state.ships[actor]):
        return 0.0
    ships = fighting_on(state, side_of(actor))
    while ships:
        ship, ships = state.ships[first(ships)], rest(ships)
        if is_in_close_quarters(ship) and not is_crippled(ship):
            return 0.0
    return share


@compiled
def leads_on_time(setup: Setup, state: State, side: int) -> bool:
    """Whether a side would have more points if nothing more were done."""
    mission, progress = setup.mission, state.progress
    lead = points_of(mission, progress, side) - points_of(mission, progress, 1 - side)
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        is_met = goal.kind == GoalKind.PROTECT or goal.kind == GoalKind.LAST_UNTIL
        if progress.goals[number] == GoalState.OPEN:
            lead += goal.points if is_met == (goal.side == side) else -goal.points
    return lead > 0
