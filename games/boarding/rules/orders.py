"""What a picked unit does: deploying, moving, running, shooting and charging."""

from ....rules.core import Dice, Log, Moves, compiled, emit, highest, total
from .abilities import units_with
from .actions import ActionKind, allow
from .arrivals import aim_deep_strike, deep_strikers, land
from .blips import REAL, learn, reveal
from .codes import (
    INCH,
    NOWHERE,
    Ability,
    Aim,
    Cause,
    DoorState,
    EventKind,
    Ground,
    Phase,
    Place,
    Side,
    Step,
)
from .combat.breaching import offer_breaches, square_before
from .combat.shooting import open_fire
from .combat.targets import door_face, offer_targets, reactor_face
from .combat.wounding import purpose
from .moving.movement import arrive, set_door, travel, units_that
from .moving.paths import DOOR_COST, Reach, cost_of
from .picking import can_move, is_among
from .records import Setup, State, Task
from .sight import inches_between
from .spots import Spots, can_open, find_spots, is_boosting, offer_doors, offer_spots, stride
from .tasks import follow, pop, push
from .tokens import front_group, is_aboard, lift, side_of, squad_of, token_for, who

FLAT_OUT = 18  # inches from its start, where a turbo-boost gives cover


@compiled
def offer_orders(setup: Setup, state: State, task: Task, moves: Moves) -> None:
    token, spots = task.token, Spots()
    counter = state.tokens[token]
    if counter.place == Place.GONE:
        allow(moves, ActionKind.PASS)
        return
    if task.step == Step.CHARGE and counter.revealed and squad_of(state, token).engaged:
        allow(moves, ActionKind.PASS)
        allow(moves, ActionKind.WITHDRAW)
        return
    find_spots(setup, state, task, spots)
    offer_spots(setup.deck, spots, moves)
    if task.zone == 0 and not is_boosting(task):
        _offer_other_orders(setup, state, task, spots, moves)
    must_pick = task.zone > 0 or task.step in (
        Step.DEPLOY,
        Step.DEEP_STRIKE,
        Step.MISPLACE,
        Step.TOWER,
    )
    if moves.count == 0 or not must_pick:
        allow(moves, ActionKind.PASS)


@compiled
def _offer_other_orders(setup: Setup, state: State, task: Task, spots: Spots, moves: Moves) -> None:
    token = task.token
    counter = state.tokens[token]
    is_first_turn_attacker = (
        state.turn == 1 and state.phase == Phase.MOVE and state.side == Side.ATTACKER
    )
    if task.step == Step.DEPLOY or (
        task.step == Step.MOVE
        and counter.place == Place.WAITING
        and is_first_turn_attacker
        and task.amount == 0
    ):
        allow(moves, ActionKind.RESERVE)
    if task.step == Step.MOVE or task.step == Step.OPEN_DOOR:
        offer_doors(setup, state, task, moves)
    if task.step == Step.CHARGE:
        offer_breaches(setup, state, token, spots.reach, moves)
    if task.step in (Step.MOVE, Step.CHARGE) and spots.reach.met_debris and task.spent == 0:
        allow(moves, ActionKind.DEBRIS)
    may_strike = (
        task.step == Step.MOVE
        and counter.place == Place.ARRIVED
        and state.shields_down
        and task.amount == 0
    )
    if may_strike and is_among(state, token, deep_strikers(setup, side_of(token))):
        allow(moves, ActionKind.DEEP_STRIKE)
    if task.step == Step.MOVE and _may_boost(setup, state, task):
        allow(moves, ActionKind.BOOST)
    if task.step == Step.FIRE:
        offer_targets(setup, state, token, moves)
        if can_move(state, token):
            allow(moves, ActionKind.RUN)


@compiled
def _may_boost(setup: Setup, state: State, task: Task) -> bool:
    """It takes the whole of a turn's move, and never crosses debris."""
    token, counter = task.token, state.tokens[task.token]
    is_fresh = state.phase == Phase.MOVE and task.amount == 0 and task.spent == 0
    in_debris = is_aboard(state, token) and state.ground[counter.square] == Ground.DAMAGED
    if not is_fresh or in_debris or counter.anchored:
        return False
    bikes = units_with(setup, state, side_of(token), Ability.TURBO_BOOST)
    return bikes != 0 and is_among(state, token, bikes)


@compiled
def give_order(
    setup: Setup, state: State, task: Task, kind: int, option: int, target: int, log: Log
) -> None:
    token = task.token
    match kind:
        case ActionKind.ZONE:
            follow(state, task, task.step, task.amount).zone = option + 1
        case ActionKind.SQUARE:
            _go_to(setup, state, task, option, log)
        case ActionKind.RESERVE:
            lift(state, token, Place.RESERVE)
            emit(log, EventKind.RESERVED, who(state, token))
        case ActionKind.OPEN if task.step == Step.CHARGE:
            _charge_door(setup, state, task, target, log)
        case ActionKind.OPEN:
            state.tokens[token].moved = True
            follow(state, task, task.step, task.amount).spent = task.spent + DOOR_COST
            _show_pace(setup, state, task, DOOR_COST)
            set_door(setup, state, target, DoorState.OPEN, log)
        case ActionKind.DEBRIS:
            push(state, Step.DEBRIS_ROLL, token).flag = task.step == Step.CHARGE
        case ActionKind.DEEP_STRIKE:
            learn(state, token, deep_strikers(setup, side_of(token)))
            push(state, Step.DEEP_STRIKE, token)
        case ActionKind.BOOST:
            learn(state, token, units_with(setup, state, side_of(token), Ability.TURBO_BOOST))
            state.tokens[token].boosted = state.tokens[token].no_charge = True
            push(state, Step.MOVE, token).flag = True
        case ActionKind.RUN:
            _run(setup, state, token)
        case ActionKind.SHOOT | ActionKind.SHOOT_ALTERNATIVE:
            enemy = token_for(state, 1 - side_of(token), target)
            volley = open_fire(
                setup, state, token, Aim.UNIT, enemy, state.tokens[enemy].square, log
            )
            volley.flag = kind == ActionKind.SHOOT_ALTERNATIVE
        case ActionKind.SHOOT_DOOR | ActionKind.SHOOT_REACTOR if state.tokens[token].undeclared:
            learn(state, token, REAL)
            reveal(state, token, log)
            follow(state, task, task.step, task.amount)  # it aims again once it is declared
        case ActionKind.SHOOT_DOOR:
            open_fire(
                setup, state, token, Aim.DOOR, target, door_face(setup, state, token, target), log
            )
        case ActionKind.SHOOT_REACTOR:
            open_fire(setup, state, token, Aim.REACTOR, 0, reactor_face(setup, state, token), log)
        case ActionKind.WITHDRAW:
            push(state, Step.SWEEP_ROLL, token)
        case _:
            _stand_down(state, task, log)


@compiled
def _run(setup: Setup, state: State, token: int) -> None:
    """The marks that a run leaves on a blip don't show whether it is fleet."""
    counter = state.tokens[token]
    if counter.may_be & units_with(setup, state, side_of(token), Ability.FLEET):
        counter.ran = True
    else:
        counter.no_charge = True
    push(state, Step.RUN_ROLL, token)


@compiled
def _stand_down(state: State, task: Task, log: Log) -> None:
    """A unit with no square to land on goes back to reserve."""
    if task.step == Step.MISPLACE and state.tokens[task.token].place != Place.GONE:
        lift(state, task.token, Place.RESERVE)
        emit(log, EventKind.RESERVED, who(state, task.token))


@compiled
def _show_pace(setup: Setup, state: State, task: Task, cost: int) -> None:
    """A blip that moved 12" is not infantry."""
    is_walking = task.step in (Step.MOVE, Step.OPEN_DOOR) and not is_boosting(task)
    if is_walking and not state.tokens[task.token].revealed:
        pace = 0
        while stride(pace, task.amount) < task.spent + cost:
            pace += 1
        learn(state, task.token, units_that(setup, side_of(task.token), pace * INCH, False))


@compiled
def _go_to(setup: Setup, state: State, task: Task, place: int, log: Log) -> None:
    token, spots = task.token, Spots()
    find_spots(setup, state, task, spots)
    square = spots.squares[place]
    match task.step:
        case Step.DEPLOY:
            arrive(setup, state, token, square, log)
        case Step.DEEP_STRIKE:
            aim_deep_strike(setup, state, token, square, log)
        case Step.MISPLACE:
            land(setup, state, token, square, log)
        case Step.TOWER:
            emit(log, EventKind.TOWER, square)
            strike = push(state, Step.BLAST_ROLL, token, amount=1)
            strike.cause, strike.square, strike.group = (
                Cause.TOWER,
                square,
                front_group(squad_of(state, token)),
            )
        case Step.CHARGE:
            _charge(setup, state, task, spots.reach, square, NOWHERE, log)
        case _:
            _walk_to(setup, state, task, spots.reach, square, log)


@compiled
def _charge_door(setup: Setup, state: State, task: Task, door: int, log: Log) -> None:
    spots = Spots()
    find_spots(setup, state, task, spots)
    square = square_before(setup, state, task.token, spots.reach, door)
    _charge(setup, state, task, spots.reach, square, door, log)


@compiled
def _charge(
    setup: Setup, state: State, task: Task, reach: Reach, square: int, door: int, log: Log
) -> None:
    """At a door if one is given, and otherwise at the enemies next to the square."""
    reveal(state, task.token, log)
    if state.tokens[task.token].exposed:
        follow(state, task, task.step, task.amount)
        return
    contact = push(state, Step.CONTACT, task.token)
    if door != NOWHERE:
        contact.aim, contact.target = Aim.DOOR, door
    else:
        contact.flag = task.amount > 0 and setup.rulings.cover_slows_charges
    travel(setup, state, task.token, reach, square, False, log)


@compiled
def _walk_to(setup: Setup, state: State, task: Task, reach: Reach, square: int, log: Log) -> None:
    """A blip with no identity that is seen on the way is declared, and then makes its move."""
    cost, pending = cost_of(reach, square), state.task_count
    _show_pace(setup, state, task, cost)
    if task.step == Step.MOVE and not is_boosting(task) and _has_door_to_open(setup, state, square):
        opening = follow(state, task, Step.OPEN_DOOR, task.amount)
        opening.spent, opening.zone = task.spent + cost, 0
    travel(setup, state, task.token, reach, square, False, log)
    counter = state.tokens[task.token]
    if counter.exposed and not (is_aboard(state, task.token) and counter.square == square):
        if state.task_count > pending:
            pop(state, Task())
        follow(state, task, task.step, task.amount)
    elif is_boosting(task) and is_aboard(state, task.token):
        start = square
        while reach.previous[start] != NOWHERE:
            start = reach.previous[start]
        counter.flat_out = inches_between(setup.deck, start, square) >= FLAT_OUT
        emit(log, EventKind.BOOSTED, who(state, task.token), counter.flat_out)


@compiled
def _has_door_to_open(setup: Setup, state: State, square: int) -> bool:
    for door in setup.deck.squares[square].doors:
        if can_open(state, door):
            return True
    return False


@compiled
def roll_debris(state: State, task: Task, dice: Dice, log: Log) -> None:
    """Difficult ground: the higher of two dice, for a move or (`flag`) a charge."""
    inches = highest(dice, purpose(task), 2, 6)
    emit(log, EventKind.ROLLED, who(state, task.token), Step.DEBRIS_ROLL, inches)
    push(state, Step.CHARGE if task.flag else Step.MOVE, task.token, amount=inches)


@compiled
def roll_run(state: State, task: Task, dice: Dice, log: Log) -> None:
    inches = total(dice, purpose(task), 1, 6)
    emit(log, EventKind.ROLLED, who(state, task.token), Step.RUN_ROLL, inches)
    push(state, Step.RUN, task.token, amount=inches)
