"""The squares on offer at a pending step, grouped in zones if there are many."""

from ....rules.core import Moves, Record, compiled
from .actions import SPOTS, ZONE_SIDE, ActionKind, allow
from .arrivals import can_stand_on
from .codes import INCH, MAX_SIDE, NOWHERE, DoorState, Ground, Step
from .combat.assault import CHARGE_DISTANCE, touches_foe
from .moving.movement import explore, pace_of
from .moving.paths import DOOR_COST, Reach, SquareNotes, rounded_to_squares
from .records import DeckTables, Setup, State, Task
from .tokens import is_aboard, occupant, side_of

INFANTRY_MOVE = 6
TURBO_BOOST = 24


class Spots(Record):
    reach: Reach
    count: int
    squares: SquareNotes  # in reading order
    by_zone: bool  # there are too many, so a zone is picked first


@compiled
def zone_of(deck: DeckTables, square: int) -> int:
    here = deck.squares[square]
    return here.y // ZONE_SIDE * (MAX_SIDE // ZONE_SIDE) + here.x // ZONE_SIDE


@compiled
def is_boosting(task: Task) -> bool:
    return task.step == Step.MOVE and task.flag


@compiled
def allowance(setup: Setup, state: State, task: Task) -> int:
    """Quarter inches left to move. `amount` is a rolled distance, if there is one."""
    if is_boosting(task):
        return TURBO_BOOST * INCH
    if task.step == Step.RUN:
        return rounded_to_squares(task.amount)
    pace = CHARGE_DISTANCE if task.step == Step.CHARGE else pace_of(setup, state, task.token)
    return stride(pace, task.amount) - task.spent


@compiled
def stride(pace: int, rolled: int) -> int:
    """A whole move in quarter inches. A roll for debris goes twice as far at twice the pace."""
    return rounded_to_squares(rolled * pace // INFANTRY_MOVE) if rolled else pace * INCH


@compiled
def find_spots(setup: Setup, state: State, task: Task, spots: Spots) -> None:
    """Fill an empty `spots`."""
    deck, token = setup.deck, task.token
    if task.step in (Step.MOVE, Step.RUN, Step.CHARGE):
        in_debris = task.step == Step.RUN or task.amount > 0
        explore(setup, state, token, allowance(setup, state, task), in_debris, spots.reach)
        for place in range(spots.reach.count):
            if _may_end_on(setup, state, task, spots.reach, spots.reach.found[place]):
                _add(deck, task, spots, spots.reach.found[place])
    elif task.step != Step.FIRE and task.step != Step.OPEN_DOOR:
        for square in range(deck.square_count):
            if task.step == Step.TOWER:
                is_open = state.ground[square] != Ground.DESTROYED
            else:
                is_open = can_stand_on(setup, state, token, square)
            if is_open and (task.step != Step.DEPLOY or deck.squares[square].deployable):
                _add(deck, task, spots, square)
    spots.by_zone = spots.count > SPOTS


@compiled
def _add(deck: DeckTables, task: Task, spots: Spots, square: int) -> None:
    if task.zone == 0 or zone_of(deck, square) == task.zone - 1:
        place = spots.count
        while place > 0 and spots.squares[place - 1] > square:
            spots.squares[place] = spots.squares[place - 1]
            place -= 1
        spots.squares[place] = square
        spots.count += 1


@compiled
def _may_end_on(setup: Setup, state: State, task: Task, reach: Reach, square: int) -> bool:
    """A charge may be made from where the unit stands."""
    counter, squares = state.tokens[task.token], setup.deck.squares
    if counter.anchored and squares[square].room != squares[counter.square].room:
        return False
    if task.step != Step.CHARGE:
        return occupant(state, square) == NOWHERE
    is_free = occupant(state, square) in (NOWHERE, task.token)
    return is_free and touches_foe(setup, state, side_of(task.token), square)


@compiled
def offer_spots(deck: DeckTables, spots: Spots, moves: Moves) -> None:
    if not spots.by_zone:
        for place in range(spots.count):
            allow(moves, ActionKind.SQUARE, option=place)
        return
    low = high = 0  # the zones with a square on offer, as two halves of a set
    for place in range(spots.count):
        zone = zone_of(deck, spots.squares[place])
        low, high = (low | 1 << zone, high) if zone < 32 else (low, high | 1 << zone - 32)
    for zone in range(SPOTS):
        if (low >> zone if zone < 32 else high >> zone - 32) & 1:
            allow(moves, ActionKind.ZONE, option=zone)


@compiled
def offer_doors(setup: Setup, state: State, task: Task, moves: Moves) -> None:
    """A unit may spend 2" of its move on a door beside it, without going through."""
    if is_aboard(state, task.token) and allowance(setup, state, task) >= DOOR_COST:
        for door in setup.deck.squares[state.tokens[task.token].square].doors:
            if can_open(state, door):
                allow(moves, ActionKind.OPEN, target=door)


@compiled
def can_open(state: State, door: int) -> bool:
    return (
        door != NOWHERE
        and state.doors[door].state == DoorState.CLOSED
        and not state.doors[door].locked_by
    )
