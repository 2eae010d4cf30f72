"""Moving a token along a path: doors, what it sees on the way, and dangerous ground."""

from .....rules.core import Log, Record, compiled, emit
from ..blips import learn, look_around, look_from, reveal
from ..codes import (
    INCH,
    MAX_MOVE,
    NOWHERE,
    TOKENS,
    DeckSide,
    DoorState,
    EventKind,
    Ground,
    Place,
    Side,
    Step,
)
from ..house_rules import pace_change
from ..records import Setup, State
from ..tasks import push
from ..tokens import is_aboard, put, side_of, squad_of, unit_of, who
from .paths import Reach, SquareNotes, door_between, spread, start_at, start_at_entrances

HAULED_ABOARD = 3  # inches, which take an immobilised walker from reserve to an entrance


class Path(Record):
    squares: SquareNotes  # from its end backwards


@compiled
def own_edge(state: State, side: int) -> DeckSide:
    """The attacker's long side, or for the defender the opposite one."""
    return (
        state.attack_edge
        if side == Side.ATTACKER
        else DeckSide(DeckSide.TOP + DeckSide.BOTTOM - state.attack_edge)
    )


@compiled
def pace_of(setup: Setup, state: State, token: int) -> int:
    """Inches a turn. A blip with no identity moves like the fastest unit that it could be."""
    counter, pace = state.tokens[token], unit_of(setup, state, token).move
    if counter.revealed and squad_of(state, token).immobilised:
        return HAULED_ABOARD
    for unit in range(TOKENS if counter.undeclared else 0):
        if counter.may_be >> unit & 1:
            pace = max(pace, setup.units[side_of(token) * TOKENS + unit].move)
    return max(0, min(MAX_MOVE, pace + pace_change(setup, state, token)))


@compiled
def explore(
    setup: Setup, state: State, token: int, budget: int, crosses_debris: bool, reach: Reach
) -> None:
    """Fill an empty `reach`, from where a token stands or from its side's entrances."""
    counter = state.tokens[token]
    reach.side, reach.budget, reach.crosses_debris = side_of(token), budget, crosses_debris
    reach.is_walker = unit_of(setup, state, token).armour > 0 and not counter.undeclared
    if not is_aboard(state, token):
        start_at_entrances(setup.deck, state, reach, own_edge(state, reach.side))
    elif state.ground[counter.square] == Ground.DAMAGED and not crosses_debris:
        reach.met_debris = True
    else:
        start_at(reach, counter.square)
    spread(setup.deck, state, reach)


@compiled
def units_that(setup: Setup, side: int, least_move: int, on_foot: bool) -> int:
    """The mask of an army's units that move at least so far and, if asked, aren't walkers."""
    mask = 0
    for place in range(TOKENS):
        unit = setup.units[side * TOKENS + place]
        if unit.move * INCH >= least_move and not (on_foot and unit.armour):
            mask |= 1 << place
    return mask


@compiled
def travel(
    setup: Setup, state: State, token: int, reach: Reach, end: int, falling: bool, log: Log
) -> None:
    """Follow the shortest path to a square, looking about at each step."""
    path, length, square = Path(), 0, end
    while square != NOWHERE:
        path.squares[length], length, square = square, length + 1, reach.previous[square]
    counter, is_rough = state.tokens[token], False
    is_still = is_aboard(state, token) and counter.square == end
    counter.moved = True
    for place in range(-1 if is_still else length - 1, -1, -1):
        square = path.squares[place]
        if place < length - 1:
            _open_in_passing(setup, state, token, path.squares[place + 1], square, log)
        is_rough |= state.ground[square] == Ground.DAMAGED
        counter.posted &= setup.deck.squares[square].room == setup.deck.squares[counter.square].room
        if setup.deck.squares[square].narrow and not counter.revealed:
            learn(state, token, units_that(setup, side_of(token), 0, True))
        is_stopped = counter.place == Place.GONE or counter.exposed
        if is_stopped or _is_unmasked(setup, state, token, square, log):
            close_doors(setup, state, log)
            return
    if not is_still:
        put(state, token, end)
        emit(log, EventKind.MOVED, who(state, token), end, falling)
    close_doors(setup, state, log)
    if is_rough:
        brave_debris(state, token, log)


@compiled
def _is_unmasked(setup: Setup, state: State, token: int, square: int, log: Log) -> bool:
    """Look about from a square. Returns whether the token was false, or must now be declared."""
    if setup.rulings.blips and look_from(setup, state, token, square, log):
        reveal(state, token, log, square)
    return state.tokens[token].place == Place.GONE or state.tokens[token].exposed


@compiled
def _open_in_passing(
    setup: Setup, state: State, token: int, square: int, beyond: int, log: Log
) -> None:
    door = door_between(setup.deck, square, beyond)
    if door != NOWHERE and state.doors[door].state == DoorState.CLOSED:
        set_door(setup, state, door, DoorState.OPEN, log)
        _is_unmasked(setup, state, token, square, log)


@compiled
def arrive(setup: Setup, state: State, token: int, square: int, log: Log) -> None:
    """Appear on a square without walking there."""
    put(state, token, square)
    emit(log, EventKind.PLACED, who(state, token), square)
    if setup.deck.squares[square].narrow and not state.tokens[token].revealed:
        learn(state, token, units_that(setup, side_of(token), 0, True))
    _is_unmasked(setup, state, token, square, log)
    close_doors(setup, state, log)


@compiled
def brave_debris(state: State, token: int, log: Log) -> None:
    reveal(state, token, log)
    push(state, Step.DANGER_ROLL, token)


@compiled
def set_door(setup: Setup, state: State, door: int, now: DoorState, log: Log) -> None:
    state.doors[door].state = now
    emit(log, EventKind.DOOR, door, now, state.doors[door].locked_by > 0)
    if now != DoorState.CLOSED:
        look_around(setup, state, log)


@compiled
def close_doors(setup: Setup, state: State, log: Log) -> None:
    """A door stays open only while it is locked so, or someone is next to it."""
    for door in range(setup.deck.door_count):
        if state.doors[door].state == DoorState.OPEN and not state.doors[door].locked_by:
            sides = setup.deck.door_squares[door]
            if not (state.occupants[sides[0]] or state.occupants[sides[1]]):
                set_door(setup, state, door, DoorState.CLOSED, log)
