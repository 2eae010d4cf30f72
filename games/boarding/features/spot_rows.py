"""The observation's rows for the squares on offer, and for the unit that is choosing one."""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from ....rules.core.observations import MIDDLE, Byte, as_byte
from ....rules.missions.facts import has_bit
from ..rules.actions import SPOTS
from ..rules.codes import Ground, Room
from ..rules.leaving import to_exit, ways_out
from ..rules.records import FAR, Coordinate, Setup, State
from ..rules.ship.rooms import SCORING_ROOMS
from ..rules.spots import Spots, find_spots, zone_of
from ..rules.tasks import top
from ..rules.tokens import is_aboard, listing_of, room_at, side_of
from .objectives import named_units, to_hold
from .previews import Contacts, Exposure, expose

PRIZES = (*SCORING_ROOMS, Room.VAULT)
Distances = Annotated[list[Byte], Length(len(PRIZES))]


class SpotRow(Record):
    squares: Byte  # 1, or how many are on offer in a zone
    to_room: Distances  # the least distance of those squares to each room
    to_prize: Byte  # the least to any room that scores, which the Vault doesn't, or place to hold
    nearer: Distances  # to each room than the acting unit is now, plus 128
    x: Coordinate
    y: Coordinate
    room: Room
    cover: bool
    corridor: bool
    damaged: bool
    own_here: bool  # one of the observer's counters stands on it
    enemy_here: bool
    from_front: Byte  # straight from the front of the ship
    from_fire: Byte  # straight from the burning of orbital decay; 255 if there is none
    enemies_in_sight: Byte  # enemy counters seen from it
    to_enemy: Byte  # the distance to the nearest enemy counter; 255 with none
    blips_near: Byte  # enemy blips within 16"
    shot: Byte  # the harm of the best volley from it
    charge: Byte  # the harm of the best charge within 10", less half of the reply
    incoming: Byte  # harm from the guns of enemies that see it
    charged: Byte  # harm from the blows of enemies within 16"
    # The rest are 0 without a mission.
    zones: Byte  # a bit for each row of `zones` that it is in
    nearer_hold: Byte  # to a place to hold than the acting unit is now, plus 128
    to_exit: Byte  # 1 more than the distance to the acting unit's way off the ship, if it may leave
    nearer_exit: Byte  # to that, plus 128
    to_named_enemy: Byte  # the distance to the nearest revealed enemy that a goal names, or 255
    to_named_friend: Byte  # likewise, of the observer's other units


class _Picks(Record):
    squares: Annotated[list[int], Length(SPOTS)]


@compiled
def observe_spots(
    setup: Setup, state: State, viewer: int, contacts: Contacts, rows: list[SpotRow]
) -> None:
    spots, picks = Spots(), _Picks()
    find_spots(setup, state, top(state), spots)
    for place in range(spots.count):
        number = zone_of(setup.deck, spots.squares[place]) if spots.by_zone else place
        if add_square(setup, state, spots.squares[place], rows[number]):
            picks.squares[number] = spots.squares[place]
    for number, row in enumerate(rows):
        if row.squares:
            describe_square(setup, state, viewer, contacts, picks.squares[number], row)


@compiled
def add_square(setup: Setup, state: State, square: int, row: SpotRow) -> bool:
    """Count it in the row's distances, and say whether it is the nearest yet to a prize."""
    is_first, nearest = row.squares == 0, 255
    row.squares += 1
    for place, room in enumerate(PRIZES):
        inches = setup.deck.squares[square].to_room[room]
        row.to_room[place] = inches if is_first else min(row.to_room[place], inches)
        nearest = nearest if room == Room.VAULT else min(nearest, inches)
    nearest = to_hold(setup, state, square) if setup.mission.goal_count else nearest
    is_best = is_first or nearest < row.to_prize
    row.to_prize = nearest if is_best else row.to_prize
    return is_best


@compiled
def describe_square(
    setup: Setup, state: State, viewer: int, contacts: Contacts, index: int, row: SpotRow
) -> None:
    square, token, found = setup.deck.squares[index], top(state).token, Exposure()
    start = state.tokens[token].square if is_aboard(state, token) else index
    here = setup.deck.squares[start]
    for place, room in enumerate(PRIZES):
        row.nearer[place] = as_byte(MIDDLE + here.to_room[room] - square.to_room[room])
    row.x, row.y, row.room = square.x, square.y, room_at(setup, state, index)
    row.cover, row.corridor = square.cover, square.corridor
    row.damaged = state.ground[index] == Ground.DAMAGED
    row.enemy_here = state.occupants[index] > 0 and side_of(state.occupants[index] - 1) != viewer
    row.own_here = state.occupants[index] > 0 and not row.enemy_here
    row.from_front = as_byte(square.from_front // 4)
    row.from_fire = as_byte(square.from_front // 4 - state.burned) if state.decaying else 255
    expose(setup, state, contacts, index, found)
    row.enemies_in_sight, row.to_enemy = found.in_sight, found.nearest
    row.blips_near, row.shot = found.blips_near, as_byte(found.shot)
    row.charge, row.incoming = as_byte(found.charge), as_byte(found.incoming)
    row.charged = as_byte(found.charged)
    if setup.mission.is_set:
        _describe_for_the_mission(setup, state, viewer, start, index, row)


@compiled
def _describe_for_the_mission(
    setup: Setup, state: State, viewer: int, start: int, index: int, row: SpotRow
) -> None:
    squares, acting, named = setup.deck.squares, top(state).token, named_units(setup, state)
    for zone in range(setup.mission.zone_count):
        row.zones |= (setup.to_zone[zone][index] == 0) << zone
    row.nearer_hold = as_byte(MIDDLE + to_hold(setup, state, start) - to_hold(setup, state, index))
    edges = ways_out(setup, state, listing_of(state, acting))
    if edges:
        inches = to_exit(squares[index], edges)
        row.to_exit = as_byte(1 + inches)
        row.nearer_exit = as_byte(MIDDLE + to_exit(squares[start], edges) - inches)
    row.to_named_enemy = row.to_named_friend = FAR
    for token, counter in enumerate(state.tokens):
        if token != acting and is_aboard(state, token) and has_bit(named, listing_of(state, token)):
            walk = setup.deck.walk[index][counter.square]
            if side_of(token) == viewer:
                row.to_named_friend = min(row.to_named_friend, walk)
            elif counter.revealed:
                row.to_named_enemy = min(row.to_named_enemy, walk)
