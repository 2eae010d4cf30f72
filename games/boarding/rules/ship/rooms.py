"""The special rooms: which are in use, who controls them and what they score."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..blips import FALSE, REAL, could_be, learn, reveal
from ..codes import NOWHERE, ROOMS, TOKENS, EventKind, Room, Step
from ..combat.wounding import purpose
from ..records import Setup, State, Task
from ..tasks import push
from ..tokens import award, is_aboard, is_real, is_steady, room_at, side_of, squad_of

SCORING_ROOMS = (Room.CONTROL, Room.ENGINE, Room.SHRINE)
ROOM_IS_USED_ON = 4


@compiled
def room_of(setup: Setup, state: State, token: int) -> Room:
    return (
        room_at(setup, state, state.tokens[token].square) if is_aboard(state, token) else Room.NONE
    )


@compiled
def rooms_entered(setup: Setup, state: State, side: int, real_only: bool) -> int:
    """One bit for each special room that a side has a token in."""
    found = 0
    for token in range(side * TOKENS, (side + 1) * TOKENS):
        if is_real(state, token) or not real_only:
            found |= 1 << room_of(setup, state, token)
    return found & ~1


@compiled
def is_scoring(setup: Setup, state: State, room: Room) -> bool:
    is_time = state.turn >= setup.rulings.scoring_from_turn and setup.mission.goal_count == 0
    return room in SCORING_ROOMS and is_time


@compiled
def show_claims(setup: Setup, state: State, log: Log) -> None:
    """At the start of a turn, blips are revealed by scoring a room or contesting one."""
    ours, theirs = (
        rooms_entered(setup, state, state.side, False),
        rooms_entered(setup, state, 1 - state.side, False),
    )
    for token in range(2 * TOKENS):
        room = room_of(setup, state, token)
        is_contested = (ours & theirs) >> room & 1 == 1
        scores = side_of(token) == state.side and is_scoring(setup, state, room)
        # With no identity, a blip has to be declared before anything can be settled.
        if (is_contested or scores) and (
            setup.rulings.rooms_reveal or state.tokens[token].undeclared
        ):
            reveal(state, token, log)


@compiled
def holder_of(setup: Setup, state: State, room: Room) -> int:
    """A unit through which the side to move controls a room. False blips never do."""
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        if holds(setup, state, token, room):
            return token
    return NOWHERE


@compiled
def holds(setup: Setup, state: State, token: int, room: Room) -> bool:
    counter = state.tokens[token]
    if not (counter.posted and room_of(setup, state, token) == room):
        return False
    return could_be(state, token, REAL) if counter.undeclared else is_real(state, token)


@compiled
def post_units(setup: Setup, state: State) -> None:
    """A room is controlled with a steady unit in it, and no enemy unit."""
    contested = rooms_entered(setup, state, 1 - state.side, True)
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        room, counter = room_of(setup, state, token), state.tokens[token]
        is_able = not counter.revealed or is_steady(squad_of(state, token))
        counter.posted = room != Room.NONE and is_able and not contested >> room & 1


@compiled
def take_control(setup: Setup, state: State, log: Log) -> None:
    post_units(setup, state)
    for room in SCORING_ROOMS:
        if is_scoring(setup, state, room):
            holder = holder_of(setup, state, room)
            _give_away(setup, state, room, holder != NOWHERE)
            if holder != NOWHERE:
                award(setup, state, state.side, 1, room, log)


@compiled
def _give_away(setup: Setup, state: State, room: Room, is_held: bool) -> None:
    """Even without being revealed, a lone blip shows whether it is real by what its room does."""
    count = last = 0
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        if state.tokens[token].posted and room_of(setup, state, token) == room:
            count, last = count + 1, token
            if not is_held:
                learn(state, token, FALSE)
    if is_held and count == 1:
        learn(state, last, REAL)


@compiled
def roll_for_room(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """With `rooms: random`, each room in turn from `amount` on is in use on a 4+."""
    room = max(task.amount, Room.CONTROL)
    if room + 1 < ROOMS:
        push(state, Step.ROOM_ROLL, amount=room + 1)
    if setup.deck.has_room[room]:
        state.unused[room] = total(dice, purpose(task), 1, 6) < ROOM_IS_USED_ON
        emit(log, EventKind.ROOM_USED, room, not state.unused[room])
