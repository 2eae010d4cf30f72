"""Leaving the ship on purpose, which a unit may do for a goal to escape or by its doctrine."""

from ....rules.core import Log, Moves, compiled, emit
from ....rules.missions.codes import DoctrineKind, GoalKind, GoalState
from ....rules.missions.facts import has_bit, is_in_plight
from ....rules.missions.records import PieceFacts
from .actions import ActionKind, allow
from .blips import learn, reveal
from .codes import NOWHERE, SQUARE, TOKENS, DeckSide, EventKind, Fate, Place, Step
from .facts import describe
from .moving.movement import close_doors, travel
from .moving.paths import Reach, cost_of
from .picking import is_among
from .records import Setup, Square, State, Task
from .spots import Spots, find_spots
from .tasks import follow, push
from .tokens import is_aboard, lift, occupant, side_of, squad_of, who

EITHER_EDGE = 3  # in a set of edges, where each `DeckSide` is its own bit


@compiled
def is_withdrawing(setup: Setup, state: State, listing: int) -> bool:
    for number in range(setup.mission.doctrine_count):
        doctrine = setup.mission.doctrines[number]
        if doctrine.kind == DoctrineKind.WITHDRAW and has_bit(doctrine.pieces, listing):
            piece = PieceFacts()
            describe(setup.units[listing], state.squads[listing], piece)
            if is_in_plight(piece, doctrine.plight):
                return True
    return False


@compiled
def ways_out(setup: Setup, state: State, listing: int) -> int:
    """The set of edges that a unit may leave by. Its goals come before its doctrine."""
    edges = 0
    for number in range(setup.mission.goal_count):
        goal = setup.mission.goals[number]
        is_open = goal.kind == GoalKind.ESCAPE and state.progress.goals[number] == GoalState.OPEN
        if is_open and has_bit(goal.pieces, listing):
            edges |= goal.edge if goal.edge else EITHER_EDGE
    return EITHER_EDGE if edges == 0 and is_withdrawing(setup, state, listing) else edges


@compiled
def to_exit(square: Square, edges: int) -> int:
    """The walk in inches to the nearest entrance on any of these edges."""
    return square.to_entrance[0 if edges == EITHER_EDGE else edges]


@compiled
def _leavers(setup: Setup, state: State, side: int, edge: int) -> int:
    mask = 0
    for unit in range(setup.unit_counts[side]):
        if ways_out(setup, state, side * TOKENS + unit) & edge:
            mask |= 1 << unit
    return mask


@compiled
def exit_within(setup: Setup, state: State, token: int, reach: Reach, edge: int) -> int:
    """The nearest free entrance that leaves a square's move for stepping off the ship."""
    for place in range(reach.count):
        square = reach.found[place]
        if (
            setup.deck.squares[square].entrance == edge
            and cost_of(reach, square) + SQUARE <= reach.budget
            and occupant(state, square) in (NOWHERE, token)
        ):
            return square
    return NOWHERE


@compiled
def offer_exits(setup: Setup, state: State, task: Task, reach: Reach, moves: Moves) -> None:
    token = task.token
    is_free = is_aboard(state, token) and not state.tokens[token].anchored
    if not (is_free and task.step in (Step.MOVE, Step.RUN) and state.turn > 0):
        return
    for edge in range(DeckSide.TOP, DeckSide.BOTTOM + 1):
        if exit_within(setup, state, token, reach, edge) != NOWHERE and is_among(
            state, token, _leavers(setup, state, side_of(token), edge)
        ):
            allow(moves, ActionKind.LEAVE, option=edge)


@compiled
def make_for_the_exit(setup: Setup, state: State, task: Task, edge: int, log: Log) -> None:
    """A blip is revealed first. One with no identity is declared, and then chooses again."""
    token, spots = task.token, Spots()
    learn(state, token, _leavers(setup, state, side_of(token), edge))
    reveal(state, token, log)
    if state.tokens[token].exposed:
        follow(state, task, task.step, task.amount)
        return
    find_spots(setup, state, task, spots)
    push(state, Step.DEPART, token)
    square = exit_within(setup, state, token, spots.reach, edge)
    travel(setup, state, token, spots.reach, square, False, log)


@compiled
def depart(setup: Setup, state: State, task: Task, log: Log) -> None:
    """Unless the debris on its way has stopped it. The enemy scores nothing."""
    token, squad = task.token, squad_of(state, task.token)
    edge = setup.deck.squares[state.tokens[token].square].entrance
    if is_aboard(state, token) and edge != DeckSide.NONE and not squad.immobilised:
        squad.escaped_by = edge
        lift(state, token, Place.GONE)
        emit(log, EventKind.REMOVED, who(state, token), Fate.ESCAPED)
        close_doors(setup, state, log)
