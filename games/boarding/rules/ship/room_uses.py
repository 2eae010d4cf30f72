"""What each special room can do, and the rolls that follow."""

from .....rules.core import Dice, Log, Moves, compiled, emit, total
from ..actions import ActionKind, allow
from ..blips import REAL, could_be, declare, learn, reveal
from ..codes import (
    INCH,
    MAX_AMOUNT,
    NOWHERE,
    TOKENS,
    Cause,
    DoorState,
    EventKind,
    Fate,
    Room,
    RoomJob,
    Step,
)
from ..combat.casualties import destroy_square
from ..combat.wounding import expose_to_hazard, purpose
from ..moving.movement import set_door
from ..records import Setup, State, Task
from ..tasks import push
from ..tokens import award, is_aboard, listing_of, side_of, squad_of, token_for, who
from .rooms import holder_of, holds, room_of

ENGINE_SUCCEEDS_ON = 4
REACTOR_PENALTY = 5
VAULT_POINTS = (0, 0, 0, 1, 1, 5)  # by the die, whose 1 is the booby trap


@compiled
def can_use(setup: Setup, state: State, room: Room, times: int = 1) -> bool:
    """Once the reactor has gone, only the Vault needs no power."""
    has_power = room == Room.VAULT or not state.reactor_blown
    return has_power and state.uses[room] < times and holder_of(setup, state, room) != NOWHERE


@compiled
def use(setup: Setup, state: State, room: Room, token: int, log: Log) -> None:
    """The unit that uses a room stays in it for the turn, but for the Teleporter."""
    state.uses[room] += 1
    learn(state, token, REAL)
    if setup.rulings.rooms_reveal or room == Room.MEDICAL:
        reveal(state, token, log)
    state.tokens[token].anchored = room != Room.TELEPORTER


@compiled
def offer_rooms(setup: Setup, state: State, moves: Moves) -> None:
    allow(moves, ActionKind.PASS)
    if can_use(setup, state, Room.CONTROL, 3):
        for job in (RoomJob.SHIELDS, RoomJob.DECAY):
            if not state.uses[Room.CONTROL] >> job & 1:
                allow(moves, ActionKind.CONTROL, option=job)
    if can_use(setup, state, Room.ENGINE):
        has_reactor = setup.deck.has_room[Room.REACTOR] and not state.unused[Room.REACTOR]
        for job in range(RoomJob.DETONATE + has_reactor):
            allow(moves, ActionKind.ENGINE, option=job)
    if can_use(setup, state, Room.VAULT):
        allow(moves, ActionKind.SEARCH)
    if can_use(setup, state, Room.SECURITY, setup.rulings.security_doors):
        for door in range(setup.deck.door_count):
            _offer_door(setup, state, door, moves)
    if can_use(setup, state, Room.TELEPORTER):
        for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
            if holds(setup, state, token, Room.TELEPORTER):
                allow(moves, ActionKind.TELEPORT, state.tokens[token].unit)
    if can_use(setup, state, Room.MEDICAL):
        for unit in range(setup.unit_counts[state.side]):
            if patient(setup, state, unit) != NOWHERE:
                _offer_care(setup, state, unit, moves)


@compiled
def _offer_door(setup: Setup, state: State, door: int, moves: Moves) -> None:
    now, locks = state.doors[door], setup.rulings.security_locks
    if now.state != DoorState.DESTROYED and now.locked_by != state.side + 1:
        if now.state == DoorState.CLOSED or locks:
            allow(moves, ActionKind.LOCK_OPEN, target=door)
        if now.state == DoorState.OPEN or locks:
            allow(moves, ActionKind.LOCK_SHUT, target=door)


@compiled
def patient(setup: Setup, state: State, unit: int) -> int:
    """The token in the Medical Bay that is this unit or, having no identity, could be."""
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        if holds(setup, state, token, Room.MEDICAL):
            counter = state.tokens[token]
            if could_be(state, token, 1 << unit) if counter.undeclared else counter.unit == unit:
                return token
    return NOWHERE


@compiled
def fallen_group(setup: Setup, state: State, listing: int) -> int:
    """The last group that has lost a model, since those are the unit's best."""
    unit, squad = setup.units[listing], state.squads[listing]
    for group in range(unit.group_count - 1, -1, -1):
        if squad.models[group] < unit.groups[group].count:
            return group
    return NOWHERE


@compiled
def _offer_care(setup: Setup, state: State, unit: int, moves: Moves) -> None:
    hurt, listing = 0, state.side * TOKENS + unit
    for taken in state.squads[listing].wounds_taken:
        hurt += taken
    if hurt:
        allow(moves, ActionKind.HEAL, unit)
    if fallen_group(setup, state, listing) != NOWHERE:
        allow(moves, ActionKind.REVIVE, unit)


@compiled
def use_room(
    setup: Setup, state: State, kind: int, unit: int, job: int, door: int, log: Log
) -> None:
    match kind:
        case ActionKind.CONTROL:
            use(setup, state, Room.CONTROL, holder_of(setup, state, Room.CONTROL), log)
            state.uses[Room.CONTROL] += job
            _do_job(state, job, log)
        case ActionKind.ENGINE:
            token = holder_of(setup, state, Room.ENGINE)
            use(setup, state, Room.ENGINE, token, log)
            push(state, Step.ENGINE_ROLL, token, amount=job)
        case ActionKind.SEARCH:
            token = holder_of(setup, state, Room.VAULT)
            use(setup, state, Room.VAULT, token, log)
            push(state, Step.VAULT_ROLL, token)
        case ActionKind.LOCK_OPEN | ActionKind.LOCK_SHUT:
            use(setup, state, Room.SECURITY, holder_of(setup, state, Room.SECURITY), log)
            state.doors[door].locked_by = state.side + 1 if setup.rulings.security_locks else 0
            set_door(
                setup,
                state,
                door,
                DoorState.OPEN if kind == ActionKind.LOCK_OPEN else DoorState.CLOSED,
                log,
            )
        case ActionKind.TELEPORT:
            token = token_for(state, state.side, unit)
            use(setup, state, Room.TELEPORTER, token, log)
            push(state, Step.DEEP_STRIKE, token)
        case _:
            _treat(setup, state, unit, kind == ActionKind.REVIVE, log)


@compiled
def _treat(setup: Setup, state: State, unit: int, revives: bool, log: Log) -> None:
    token = patient(setup, state, unit)
    if state.tokens[token].undeclared:
        declare(state, token, unit, log)
    use(setup, state, Room.MEDICAL, token, log)
    squad = squad_of(state, token)
    if revives:
        squad.models[fallen_group(setup, state, listing_of(state, token))] += 1
    else:
        for group in range(len(squad.wounds_taken)):
            squad.wounds_taken[group] = 0
    emit(log, EventKind.HEALED, who(state, token), revives)


@compiled
def _do_job(state: State, job: int, log: Log) -> None:
    if job == RoomJob.SHIELDS:
        state.shields_down = not state.shields_down
        emit(log, EventKind.SHIELDS, not state.shields_down)
    else:
        state.decaying = not state.decaying
        emit(log, EventKind.DECAY, state.decaying)


@compiled
def roll_engine(state: State, task: Task, dice: Dice, log: Log) -> None:
    rolled = total(dice, purpose(task), 1, 6)
    emit(log, EventKind.ENGINE, task.amount, rolled, rolled >= ENGINE_SUCCEEDS_ON)
    if rolled >= ENGINE_SUCCEEDS_ON and task.amount == RoomJob.DETONATE:
        push(state, Step.REACTOR_ROLL, task.token)
    elif rolled >= ENGINE_SUCCEEDS_ON:
        _do_job(state, task.amount, log)


@compiled
def roll_reactor(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    inches = total(dice, purpose(task), 3, 6)
    state.reactor_blown = state.shields_down = state.decaying = True
    emit(log, EventKind.REACTOR, inches)
    for door in state.doors:
        door.locked_by = 0
    for square in range(setup.deck.square_count):
        if setup.deck.squares[square].from_reactor <= inches * INCH:
            destroy_square(setup, state, square, Fate.REACTOR, log)
    award(setup, state, side_of(task.token), -REACTOR_PENALTY, Room.REACTOR, log)


@compiled
def roll_decay(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    inches = total(dice, purpose(task), 2, 6)
    state.burned = min(MAX_AMOUNT, state.burned + inches)
    emit(log, EventKind.BURNED, inches, state.burned)
    for square in range(setup.deck.square_count):
        if setup.deck.squares[square].from_front <= state.burned * INCH:
            destroy_square(setup, state, square, Fate.BURNT_UP, log)


@compiled
def roll_vault(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    if not is_aboard(state, task.token):
        return
    rolled = total(dice, purpose(task), 1, 6)
    emit(log, EventKind.VAULT, rolled)
    if VAULT_POINTS[rolled - 1]:
        award(setup, state, side_of(task.token), VAULT_POINTS[rolled - 1], Room.VAULT, log)
    for square in range(setup.deck.square_count if rolled == 1 else 0):
        if setup.deck.squares[square].room == Room.VAULT:
            destroy_square(setup, state, square, Fate.BOOBY_TRAP, log)


@compiled
def roll_leak(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """After a phase with shooting into the Engine Room, or a fight in it."""
    rolled = total(dice, purpose(task), 1, 6)
    emit(log, EventKind.LEAK, rolled)
    if rolled == 1:
        for token in range(2 * TOKENS):
            if room_of(setup, state, token) == Room.ENGINE:
                expose_to_hazard(state, token, log)
        push(state, Step.HAZARD).cause = Cause.RADIATION
