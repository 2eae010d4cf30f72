"""What a side sees, as entity tables: its own rows, then the enemy's. An enemy unit's row gives its
place only once it is revealed. Until then it is one of `blips`.

Distances are inches on foot, and numbers stop at 255. *Harm* is an average loss in points, which
never counts what a blip is. *The acting unit* is the one that the pending choice is about.
"""

from typing import Annotated

from ....rules.core import Length, Record, compiled, overwrite
from ....rules.core.observations import Byte, as_byte
from ..rules.actions import SPOTS
from ..rules.blips import exposed_token
from ..rules.codes import (
    FIRST_ROLL,
    MAX_ARMY_GROUPS,
    MAX_DOORS,
    MAX_SQUARES,
    MAX_STAT,
    MAX_TASKS,
    MAX_UNITS,
    MAX_WEAPONS,
    NOWHERE,
    ROOMS,
    SQUARE,
    TOKENS,
    DeckSide,
    DoorState,
    Phase,
    Place,
    Room,
    Side,
)
from ..rules.combat.blows import cover_from
from ..rules.moving.movement import own_edge
from ..rules.records import (
    PLAN_RUN,
    Coordinate,
    Doors,
    Models,
    PlanRow,
    Save,
    Setup,
    Stat,
    State,
    Weapon,
)
from ..rules.ship.rooms import holder_of
from ..rules.sight import inches_between, sees
from ..rules.spots import is_boosting
from ..rules.tasks import top
from ..rules.tokens import (
    is_aboard,
    listing_of,
    side_of,
)
from .details import (
    CounterRow,
    GroupRow,
    TaskRow,
    observe_counters,
    observe_deck,
    observe_groups,
    observe_tasks,
)
from .previews import Contacts, find_contacts, shot_harm
from .spot_rows import SpotRow, add_square, describe_square, observe_spots
from .unit_rows import MOST, BlipRow, UnitRow, observe_blip, observe_place, observe_unit

NEAR_A_DOOR = 9


class GameRow(Record):
    is_defender: bool  # the observer is the defender
    own_turn: bool
    turn: Byte  # 0 until the attacker's first
    turns: Byte  # those that are sure to be played
    phase: Annotated[list[bool], Length(len(Phase))]  # one-hot
    step: Annotated[list[bool], Length(FIRST_ROLL)]  # one-hot, the pending choice
    declaring: bool  # a blip with no identity must be declared
    rolled: Byte  # the inches rolled for this move
    own_points: Byte  # victory points, plus 20
    enemy_points: Byte  # likewise
    own_edge: DeckSide  # the observer's long side, once the attacker has chosen
    shields_down: bool
    decaying: bool  # the orbit is decaying
    burned: Byte  # the inches that decay has taken from the front
    reactor_blown: bool
    engine_disturbed: bool  # a radiation roll is owed
    boosting: bool  # the pending move is a turbo-boost
    initiative: Byte  # that is now striking
    front: Coordinate  # the column at the front of the ship
    doors_worked: Doors  # from the Security Center, in this turn
    doors_to_work: Doors  # the most that may be


class RulingsRow(Record):
    blips: bool
    rooms_reveal: bool
    decay_step: bool
    security_locks: bool
    security_doors: Stat  # stops at 10
    corridor_damage: bool
    frontage: Models
    room_cover: Save
    unit_cover: Save
    blast_models: Models
    large_blast_models: Models
    scoring_from_turn: Byte
    extra_turns: bool
    melee_on_doors: bool
    reactor_kills_score: bool
    blips_keep_numbers: bool
    fists_strike_last: bool
    cover_slows_charges: bool
    double_one_passes: bool


class RoomRow(Record):
    in_use: bool  # it is in this game
    uses: Stat  # in this turn, up to 10; for the Control Room, 1 is shields, 2 decay and 3 both
    own_inside: Byte  # the counters in it
    enemy_inside: Byte
    own_distance: Byte  # of the nearest counter; 255 with none
    enemy_distance: Byte


class DoorRow(Record):
    x: Coordinate  # of the square above it or to its left
    y: Coordinate
    closed: bool  # neither this nor `open` is set for a destroyed door
    open: bool
    locked: bool
    own_near: Byte  # counters within 9", while the observer may use the Security Center
    enemy_near: Byte  # likewise
    leads_down: bool  # rather than to the right
    own_lock: bool  # the observer locked it


class Observation(Record):
    game: GameRow
    rulings: RulingsRow
    #: For each army: its 16 units, then its 3 false blips.
    units: Annotated[list[UnitRow], Length(2 * TOKENS)]
    blips: Annotated[list[BlipRow], Length(TOKENS)]  # the enemy's unrevealed blips, by number
    #: Row `room - 1`, with the codes of `room` in `units`. Blips count, since any may be real.
    rooms: Annotated[list[RoomRow], Length(ROOMS - 1)]
    standing: SpotRow  # the acting unit's own square
    #: A row for each `square` or `zone` action on offer. From `nearer_0` on, a zone's row describes
    #: its square that is nearest to a scoring room.
    spots: Annotated[list[SpotRow], Length(SPOTS)]
    doors: Annotated[list[DoorRow], Length(MAX_DOORS)]  # in map order
    #: For each army, from rows 0 and 64: its units' groups, in the order that they take casualties.
    groups: Annotated[list[GroupRow], Length(2 * MAX_ARMY_GROUPS)]
    weapons: Annotated[list[Weapon], Length(MAX_WEAPONS)]  # each that any group carries
    counters: Annotated[list[CounterRow], Length(2 * TOKENS)]  # for each army, by blip number
    pending: Annotated[list[TaskRow], Length(MAX_TASKS)]  # in the order that they are settled
    deck: Annotated[list[PlanRow], Length(MAX_SQUARES // PLAN_RUN)]


class _Whereabouts(Record):
    """Of a side's tokens that are aboard. Every one counts, since a blip may be real."""

    count: int
    squares: Annotated[list[int], Length(TOKENS)]


@compiled
def _locate(state: State, side: int, found: _Whereabouts) -> None:
    for token in range(side * TOKENS, (side + 1) * TOKENS):
        if is_aboard(state, token):
            found.squares[found.count] = state.tokens[token].square
            found.count += 1


@compiled
def observe(setup: Setup, state: State, viewer: int, seen: Observation) -> None:
    _observe_game(setup, state, viewer, seen.game)
    _observe_rulings(setup, seen.rulings)
    acting = exposed_token(state)
    if acting == NOWHERE and state.task_count > 0 and top(state).step < FIRST_ROLL:
        acting = top(state).token
        if side_of(acting) == viewer or state.tokens[acting].revealed:
            _observe_options(setup, state, viewer, acting, seen)
    for token, counter in enumerate(state.tokens):
        if counter.place == Place.ABSENT:
            continue
        is_enemy = side_of(token) != viewer
        row = seen.units[is_enemy * TOKENS + counter.unit]
        row.listed, row.is_enemy, row.is_false = True, is_enemy, counter.unit >= MAX_UNITS
        observe_unit(setup, state, listing_of(state, token), row)
        if is_enemy and not counter.revealed:
            seen.blips[token % TOKENS].acting = token == acting
            observe_blip(setup, state, counter, seen.blips[token % TOKENS])
        else:
            row.acting = token == acting
            observe_place(setup, state, counter, row)
    _observe_rooms(setup, state, viewer, seen.rooms)
    _observe_doors(setup, state, viewer, seen)
    observe_groups(setup, state, viewer, seen.groups)
    for number in range(setup.weapon_count):
        overwrite(seen.weapons[number], setup.weapons[number])
    observe_counters(state, viewer, seen.counters)
    observe_tasks(setup, state, seen.pending)
    observe_deck(setup, state, seen.deck)


@compiled
def _observe_options(
    setup: Setup, state: State, viewer: int, acting: int, seen: Observation
) -> None:
    deck, contacts, counter = setup.deck, Contacts(), state.tokens[acting]
    find_contacts(setup, state, viewer, acting, contacts)
    observe_spots(setup, state, viewer, contacts, seen.spots)
    if not is_aboard(state, acting):
        return
    add_square(setup, counter.square, seen.standing)
    describe_square(setup, state, viewer, contacts, counter.square, seen.standing)
    for place in range(contacts.count):
        contact, here = contacts.each[place], counter.square
        if not contact.is_known:
            continue
        row = seen.units[TOKENS + state.tokens[contact.token].unit]
        row.walk = deck.walk[here][contact.square]
        row.blows, row.their_blows = as_byte(contact.blows), as_byte(contact.their_blows)
        if contact.blows + contact.near_shot > 0 and sees(deck, state, here, contact.square):
            inches = inches_between(deck, here, contact.square)
            cover = cover_from(setup, state, here, contact.square)
            row.shot = as_byte(
                shot_harm(setup, state, acting, contact.token, inches, counter.moved, cover)
            )


@compiled
def _observe_doors(setup: Setup, state: State, viewer: int, seen: Observation) -> None:
    own, enemies = _Whereabouts(), _Whereabouts()
    is_using_rooms = state.phase == Phase.ROOMS and state.side == viewer
    if is_using_rooms and holder_of(setup, state, Room.SECURITY) != NOWHERE:
        _locate(state, viewer, own)
        _locate(state, 1 - viewer, enemies)
    for door in range(setup.deck.door_count):
        square, row_of_door = setup.deck.squares[setup.deck.door_squares[door][0]], seen.doors[door]
        row_of_door.x, row_of_door.y, row_of_door.locked = (
            square.x,
            square.y,
            state.doors[door].locked_by > 0,
        )
        row_of_door.closed = state.doors[door].state == DoorState.CLOSED
        row_of_door.open = state.doors[door].state == DoorState.OPEN
        row_of_door.leads_down = square.doors[4] == door
        row_of_door.own_lock = state.doors[door].locked_by == viewer + 1
        row_of_door.own_near = _near_door(setup, own, door)
        row_of_door.enemy_near = _near_door(setup, enemies, door)


@compiled
def _near_door(setup: Setup, tokens: _Whereabouts, door: int) -> int:
    near, square = 0, setup.deck.door_squares[door][0]
    for place in range(tokens.count):
        near += setup.deck.walk[square][tokens.squares[place]] <= NEAR_A_DOOR
    return near


@compiled
def _observe_game(setup: Setup, state: State, viewer: int, row: GameRow) -> None:
    row.is_defender, row.own_turn = viewer == Side.DEFENDER, state.side == viewer
    row.turn, row.turns, row.phase[state.phase] = state.turn, setup.rulings.turns, True
    row.declaring = exposed_token(state) != NOWHERE
    if state.task_count > 0 and top(state).step < FIRST_ROLL:
        row.step[top(state).step], row.rolled = True, min(MOST, top(state).amount)
        row.boosting = is_boosting(top(state))
    row.own_points = max(0, min(MOST, state.points[viewer] + 20))
    row.enemy_points = max(0, min(MOST, state.points[1 - viewer] + 20))
    row.own_edge = own_edge(state, viewer) if state.attack_edge != DeckSide.NONE else DeckSide.NONE
    row.shields_down, row.decaying, row.burned = (
        state.shields_down,
        state.decaying,
        min(MOST, state.burned),
    )
    row.reactor_blown, row.engine_disturbed = state.reactor_blown, state.engine_disturbed
    first = setup.deck.squares[0]
    row.front = 0 if first.from_front // SQUARE == first.x else setup.deck.width - 1
    row.initiative, row.doors_worked = state.initiative, state.uses[Room.SECURITY]
    row.doors_to_work = setup.rulings.security_doors


@compiled
def _observe_rulings(setup: Setup, row: RulingsRow) -> None:
    rulings = setup.rulings
    row.blips, row.rooms_reveal, row.decay_step = (
        rulings.blips,
        rulings.rooms_reveal,
        rulings.decay_step > 0,
    )
    row.security_locks = rulings.security_locks
    row.security_doors = min(rulings.security_doors, MAX_STAT)
    row.corridor_damage, row.frontage = rulings.corridor_damage, rulings.frontage
    row.room_cover, row.unit_cover = rulings.room_cover, rulings.unit_cover
    row.blast_models, row.large_blast_models = rulings.blast_models, rulings.large_blast_models
    row.scoring_from_turn, row.extra_turns = rulings.scoring_from_turn, rulings.extra_turns
    row.melee_on_doors = rulings.melee_on_doors
    row.reactor_kills_score = rulings.reactor_kills_score
    row.blips_keep_numbers = rulings.blips_keep_numbers
    row.fists_strike_last = rulings.fists_strike_last
    row.cover_slows_charges = rulings.cover_slows_charges
    row.double_one_passes = rulings.double_one_passes


@compiled
def _observe_rooms(setup: Setup, state: State, viewer: int, rows: list[RoomRow]) -> None:
    own, enemies = _Whereabouts(), _Whereabouts()
    _locate(state, viewer, own)
    _locate(state, 1 - viewer, enemies)
    for room in range(1, ROOMS):
        row = rows[room - 1]
        row.in_use = setup.deck.has_room[room] and not state.unused[room]
        row.uses, row.own_distance, row.enemy_distance = min(state.uses[room], MAX_STAT), MOST, MOST
        if row.in_use:
            row.own_inside, row.own_distance = _presence(setup, own, room)
            row.enemy_inside, row.enemy_distance = _presence(setup, enemies, room)


@compiled
def _presence(setup: Setup, tokens: _Whereabouts, room: int) -> tuple[int, int]:
    """How many are in a room, and the inches that the nearest has to walk to it."""
    inside, nearest = 0, MOST
    for place in range(tokens.count):
        square = setup.deck.squares[tokens.squares[place]]
        inside, nearest = inside + (square.room == room), min(nearest, square.to_room[room])
    return inside, nearest
