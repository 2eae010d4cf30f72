"""Tokens, and the units that they stand for."""

from ....rules.core import Log, compiled, emit
from .codes import KNOWN, MAX_GROUPS, MAX_POINTS, MAX_UNITS, NOWHERE, TOKENS, EventKind, Place, Room
from .records import Setup, Squad, State, Unit


@compiled
def side_of(token: int) -> int:
    return token // TOKENS


@compiled
def listing_of(state: State, token: int) -> int:
    """Its unit's place in both armies' joint list."""
    return side_of(token) * TOKENS + state.tokens[token].unit


@compiled
def unit_of(setup: Setup, state: State, token: int) -> Unit:
    return setup.units[listing_of(state, token)]


@compiled
def squad_of(state: State, token: int) -> Squad:
    return state.squads[listing_of(state, token)]


@compiled
def who(state: State, token: int) -> int:
    """How an event names a token, without giving a blip away."""
    return KNOWN + listing_of(state, token) if state.tokens[token].revealed else token


@compiled
def token_for(state: State, side: int, unit: int) -> int:
    for token in range(side * TOKENS, (side + 1) * TOKENS):
        if state.tokens[token].unit == unit and state.tokens[token].place != Place.ABSENT:
            return token
    return NOWHERE


@compiled
def is_real(state: State, token: int) -> bool:
    return state.tokens[token].unit < MAX_UNITS


@compiled
def is_aboard(state: State, token: int) -> bool:
    return state.tokens[token].place == Place.ABOARD


@compiled
def occupant(state: State, square: int) -> int:
    return state.occupants[square] - 1


@compiled
def has_enemy(state: State, square: int, side: int) -> bool:
    return state.occupants[square] != 0 and side_of(occupant(state, square)) != side


@compiled
def model_count(squad: Squad) -> int:
    count = 0
    for group in range(MAX_GROUPS):
        count += squad.models[group]
    return count


@compiled
def full_count(unit: Unit) -> int:
    count = 0
    for group in range(unit.group_count):
        count += unit.groups[group].count
    return count


@compiled
def front_group(squad: Squad) -> int:
    """The one that takes the next casualty."""
    group = 0
    while group < MAX_GROUPS - 1 and squad.models[group] == 0:
        group += 1
    return group


@compiled
def is_steady(squad: Squad) -> bool:
    """Not in assault, pinned or falling back. A blip always is."""
    return not (squad.engaged or squad.pinned or squad.falling_back)


@compiled
def room_at(setup: Setup, state: State, square: int) -> Room:
    """The special room that a square is in, if that is in use in this game."""
    room = setup.deck.squares[square].room
    return Room.NONE if state.unused[room] else room


@compiled
def lift(state: State, token: int, place: Place) -> None:
    counter = state.tokens[token]
    if counter.place == Place.ABOARD:
        state.occupants[counter.square] = 0
    counter.place, counter.square = place, 0
    counter.posted &= place == Place.ABOARD


@compiled
def put(state: State, token: int, square: int) -> None:
    lift(state, token, Place.ABOARD)
    state.tokens[token].unnumbered = False
    state.tokens[token].square, state.occupants[square] = square, token + 1


@compiled
def award(state: State, side: int, change: int, room: Room, log: Log) -> None:
    state.points[side] = max(-MAX_POINTS, min(MAX_POINTS, state.points[side] + change))
    emit(log, EventKind.POINTS, side, change, state.points[side], room)
