"""What the side to move is offered: all that is legal, or only what is worth searching."""

from ....rules.core import Moves, compiled
from .acting import neediest, offer_others
from .actions import STEERS, ActionKind, allow, parts_of
from .bays import offer_waves
from .boarding import may_board, offer_boarding
from .codes import FLEET, Aspect, GunKind, ShipType, Step
from .courses import offer_courses
from .disengaging import may_disengage
from .endings import lead_of
from .flights import offer_flights
from .gunnery import most_hits, offer_targets
from .orders import offer_orders
from .ramming import offer_rams
from .records import Setup, State
from .repairs import offer_repairs
from .ships import first_of, is_fighting, side_of
from .tubes import offer_launches

_STEER_COUNT = len(STEERS)


@compiled
def legal(setup: Setup, state: State, moves: Moves) -> None:
    _offer(setup, state, True, moves)


@compiled
def candidates(setup: Setup, state: State, moves: Moves) -> None:
    _offer(setup, state, False, moves)


@compiled
def _offer(setup: Setup, state: State, is_whole_menu: bool, moves: Moves) -> None:
    task, may_pass = state.task, True
    match task.step:
        case Step.HELM:
            _offer_helm(setup, state, is_whole_menu, moves)
            may_pass = False
        case Step.FIRE:
            offer_targets(setup, state, task.ship, task.gun, moves)
            may_pass = is_whole_menu or not _has_a_free_shot(setup, state, moves)
        case Step.LAUNCH:
            offer_launches(setup, state, task.ship, moves)
        case Step.SCRAMBLE:
            offer_waves(setup, state, is_whole_menu, moves)
        case Step.FLY:
            offer_flights(setup, state, moves)
        case Step.RAM:
            offer_rams(setup, state, task.ship, moves)
        case Step.BOARD:
            offer_boarding(setup, state, task.ship, moves)
        case Step.BRACE:
            allow(moves, ActionKind.BRACE)
        case _:
            _offer_picks(state, moves)
            may_pass = False
    if may_pass:
        allow(moves, ActionKind.PASS)
    is_opening = task.step == Step.HELM or task.step == Step.FIRE or task.step == Step.LAUNCH
    if is_whole_menu and is_opening:
        offer_others(setup, state, moves)


@compiled
def _offer_picks(state: State, moves: Moves) -> None:
    task = state.task
    if task.step == Step.REPAIR:
        offer_repairs(state.ships[task.ship], moves)
    for way in range(_STEER_COUNT if task.step == Step.STEER else 0):
        allow(moves, ActionKind.STEER, 0, way)
    for aspect in range(Aspect.AWAY + 1):
        if task.aspects >> aspect & 1:
            allow(moves, ActionKind.ASPECT, 0, aspect)


@compiled
def _offer_helm(setup: Setup, state: State, is_whole_menu: bool, moves: Moves) -> None:
    """Disengaging is worth a look for a ship that is hurt, or a side that is ahead."""
    index = state.task.ship
    design, ship = setup.designs[index], state.ships[index]
    offer_orders(setup, state, index, moves)
    offer_courses(setup.rulings, design, ship, ship.order, moves)
    if may_board(setup, state, index):
        offer_boarding(setup, state, index, moves)
    is_wanted = is_whole_menu or ship.hits < design.hits
    if may_disengage(setup, state, index) and (is_wanted or lead_of(setup, state, state.side) > 0):
        allow(moves, ActionKind.DISENGAGE)
    other = -1 if is_whole_menu or moves.count == 1 else neediest(setup, state)
    if other >= 0:
        allow(moves, ActionKind.NEXT, 0, 0, other % FLEET)


@compiled
def _has_a_free_shot(setup: Setup, state: State, moves: Moves) -> bool:
    """Whether there is a ship to shoot with no fear of its exploding, bar a lucky critical, or of
    a shell's going astray."""
    index = state.task.ship
    if setup.designs[index].guns[state.task.gun].kind == GunKind.NOVA_CANNON:
        return False
    for place in range(moves.count):
        kind, _, _, enemy = parts_of(moves.actions[place])
        target = first_of(1 - side_of(index)) + enemy
        if kind == ActionKind.FIRE and is_fighting(state, target):
            is_small = setup.designs[target].type != ShipType.CAPITAL
            if is_small or most_hits(setup, state, target) < state.ships[target].hits:
                return True
    return False
