"""Reserves and deep strikes."""

from ....rules.core import Dice, Log, compiled, emit, total
from .blips import reveal
from .codes import MAX_SIDE, NOWHERE, TOKENS, EventKind, Fate, Ground, Place, Step
from .combat.casualties import remove
from .combat.shooting import roll_scatter, squares_strayed
from .combat.wounding import purpose
from .moving.movement import arrive, brave_debris, close_doors
from .records import Setup, State, Task
from .sight import DX, DY
from .tasks import push
from .tokens import is_aboard, lift, occupant, side_of, unit_of, who

FIRST_RESERVE_TURN = 2


@compiled
def reserves_arrive_on(turn: int) -> int:
    """4+ in the second turn, then one easier each turn."""
    return max(1, 4 + FIRST_RESERVE_TURN - turn)


@compiled
def roll_reserve(state: State, task: Task, dice: Dice, log: Log) -> None:
    """For the side's first token in reserve, from `token` on."""
    for token in range(task.token, (side_of(task.token) + 1) * TOKENS):
        if state.tokens[token].place == Place.RESERVE:
            needed = reserves_arrive_on(state.turn)
            rolled = total(dice, purpose(task), 1, 6) if needed > 1 else 6
            shown, unnumbered = rolled * (needed > 1), state.tokens[token].unnumbered
            emit(log, EventKind.RESERVE, who(state, token), shown, rolled >= needed, unnumbered)
            state.tokens[token].place = Place.ARRIVED if rolled >= needed else Place.RESERVE
            if side_of(token + 1) == side_of(token):
                push(state, Step.RESERVE_ROLL, token + 1)
            return


@compiled
def deep_strikers(setup: Setup, side: int) -> int:
    mask = 0
    for place in range(TOKENS):
        mask |= setup.units[side * TOKENS + place].deep_strike << place
    return mask


@compiled
def aim_deep_strike(setup: Setup, state: State, token: int, square: int, log: Log) -> None:
    counter = state.tokens[token]
    lift(state, token, Place.ARRIVED)
    counter.done = counter.moved = counter.no_charge = True
    close_doors(setup, state, log)
    push(state, Step.SCATTER_ROLL, token).square = square


@compiled
def roll_deep_strike(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """It strays through walls. Negative space, the reactor and destroyed areas are death."""
    deck, token = setup.deck, task.token
    inches, direction = roll_scatter(purpose(task), 0, dice)
    x = deck.squares[task.square].x + DX[direction] * squares_strayed(inches, direction)
    y = deck.squares[task.square].y + DY[direction] * squares_strayed(inches, direction)
    square = deck.grid[y][x] if 0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE else NOWHERE
    emit(log, EventKind.SCATTERED, inches, square)
    if square == NOWHERE or state.ground[square] == Ground.DESTROYED:
        remove(setup, state, token, Fate.MISHAP, log)
    elif occupant(state, square) != NOWHERE or (
        deck.squares[square].narrow and _is_walker(setup, state, token)
    ):
        reveal(state, token, log)
        push(state, Step.MISHAP_ROLL, token)
    else:
        land(setup, state, token, square, log)


@compiled
def _is_walker(setup: Setup, state: State, token: int) -> bool:
    return unit_of(setup, state, token).armour > 0 and not state.tokens[token].undeclared


@compiled
def can_stand_on(setup: Setup, state: State, token: int, square: int) -> bool:
    is_free = state.ground[square] != Ground.DESTROYED and occupant(state, square) == NOWHERE
    return is_free and not (setup.deck.squares[square].narrow and _is_walker(setup, state, token))


@compiled
def land(setup: Setup, state: State, token: int, square: int, log: Log) -> None:
    arrive(setup, state, token, square, log)
    if is_aboard(state, token) and state.ground[square] == Ground.DAMAGED:
        brave_debris(state, token, log)


@compiled
def roll_mishap(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    if state.tokens[task.token].place == Place.GONE:
        return
    rolled = total(dice, purpose(task), 1, 6)
    emit(log, EventKind.MISHAP, who(state, task.token), rolled)
    if rolled <= 2:
        remove(setup, state, task.token, Fate.MISHAP, log)
    elif rolled <= 4:
        push(state, Step.MISPLACE, task.token)
    else:
        lift(state, task.token, Place.RESERVE)
