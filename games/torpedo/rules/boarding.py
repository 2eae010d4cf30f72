"""Boarding actions, which are declared on moving alongside and fought in the end phase."""

from ....rules.core import Dice, Log, Moves, compiled, emit, successes, total
from .actions import ActionKind, allow
from .blast_markers import place_cloud
from .codes import REPLY, EventKind, Step
from .courses import Course, course_alongside
from .damage import lose_hits
from .geometry import is_within
from .leadership import is_on_orders
from .records import Setup, State
from .ships import end_of, first_of, is_crippled, is_fighting, side_of, turrets_of
from .tasks import done, due_if_any

MOST_FOR_NUMBERS = 4
CRIPPLED_ENEMY = 2
# What a die needs for a critical, by the margin of the result. A 7 can't be rolled.
LOSERS_CRITICAL = (7, 5, 4, 3, 2, 1)
WINNERS_CRITICAL = (7, 5, 5, 6, 6, 7)
WIDEST_MARGIN = len(LOSERS_CRITICAL) - 1


@compiled
def is_alongside(setup: Setup, state: State, index: int, target: int) -> bool:
    contact = setup.designs[index].radius + setup.designs[target].radius
    pose, other = state.ships[index].pose, state.ships[target].pose
    return is_fighting(state, target) and is_within(pose, other, contact)


@compiled
def has_enemy_alongside(setup: Setup, state: State, index: int) -> bool:
    enemy = 1 - side_of(index)
    for target in range(first_of(enemy), end_of(setup, enemy)):
        if is_alongside(setup, state, index, target):
            return True
    return False


@compiled
def may_board(setup: Setup, state: State, index: int) -> bool:
    can_move = setup.designs[index].speed > 0
    return setup.rulings.boarding_actions and can_move and not state.ships[index].disengaging


@compiled
def offer_boarding(setup: Setup, state: State, index: int, moves: Moves) -> None:
    """The enemies that it lies against, or can reach if it has yet to move."""
    enemy, course = 1 - side_of(index), Course()
    for target in range(first_of(enemy), end_of(setup, enemy)):
        if state.ships[index].acted:
            is_open = is_alongside(setup, state, index, target)
        else:
            is_open = is_fighting(state, target)
            is_open = is_open and course_alongside(setup, state, index, target, course)
        if is_open:
            allow(moves, ActionKind.BOARD, 0, 0, target - first_of(enemy))


@compiled
def declare_boarding(setup: Setup, state: State, index: int, target: int) -> None:
    """Blast markers may have stopped it short."""
    if is_fighting(state, index) and is_alongside(setup, state, index, target):
        ship = state.ships[index]
        ship.boarding, ship.silent, ship.alongside = target + 1, True, False
    done(state)


@compiled
def is_held(setup: Setup, state: State, index: int) -> bool:
    """Whether it is grappled, by its own doing or an enemy's."""
    enemy, found = 1 - side_of(index), state.ships[index].grappled
    for other in range(first_of(enemy), end_of(setup, enemy)):
        found |= state.ships[other].grappled and state.ships[other].boarding == index + 1
    return found


@compiled
def _modifier(setup: Setup, state: State, index: int, value: int, enemy: int, theirs: int) -> int:
    ship = state.ships[enemy]
    numbers = min(MOST_FOR_NUMBERS, value // theirs) if value > theirs else 0
    weakness = CRIPPLED_ENEMY * is_crippled(setup.designs[enemy], ship)
    weakness += int(ship.blast_markers > 0) + int(is_on_orders(state, enemy))
    return numbers + weakness + setup.designs[index].special.boarding


@compiled
def boarding_modifiers(setup: Setup, state: State, index: int, target: int) -> tuple[int, int]:
    """The attacker's and the defender's. Each counts its hits left, and a defender its turrets."""
    attack = state.ships[index].hits
    defence = state.ships[target].hits + turrets_of(setup.designs[target], state.ships[target])
    return (
        _modifier(setup, state, index, attack, target, defence),
        _modifier(setup, state, target, defence, index, attack),
    )


@compiled
def roll_boarding(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """After a draw, the two fight on in every end phase until one is lost."""
    index = state.task.ship
    ship = state.ships[index]
    target = ship.boarding - 1
    attack, defence = boarding_modifiers(setup, state, index, target)
    attack += total(dice, Step.BOARDING, 1, 6)
    defence += total(dice, REPLY, 1, 6)
    emit(log, EventKind.BOARDED, index, target, attack, defence)
    ship.grappled = ship.fought = ship.grappled or attack == defence
    ship.boarding *= ship.grappled
    done(state)
    if attack != defence:
        winner, loser = (index, target) if attack > defence else (target, index)
        _settle(setup, state, winner, loser, abs(attack - defence), log)


@compiled
def _settle(setup: Setup, state: State, winner: int, loser: int, margin: int, log: Log) -> None:
    """Bracing is no help, and a capital ship that is overrun is left a hulk without a roll."""
    needed = WINNERS_CRITICAL[min(WIDEST_MARGIN, margin)]
    state.ships[winner].due.critical_roll = needed if needed <= 6 else 0
    state.ships[loser].due.critical_roll = LOSERS_CRITICAL[min(WIDEST_MARGIN, margin)]
    lose_hits(setup, state, loser, margin, log)
    if state.task.step == Step.WRECK:
        emit(log, EventKind.OVERRUN, loser)
        place_cloud(setup, state, state.ships[loser].pose, 1)
        done(state)


@compiled
def roll_boarding_critical(state: State, dice: Dice) -> None:
    target = state.task.target
    due = state.ships[target].due
    needed, due.critical_roll = due.critical_roll, 0
    due_if_any(state, Step.CRITICAL, target, successes(dice, Step.BOARDING_CRITICAL, 1, 6, needed))
