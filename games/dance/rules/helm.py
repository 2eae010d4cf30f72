"""The dance itself: picking enemies, the opposed test against each, and spending its benefits."""

from ....rules.core import Dice, Log, Moves, compiled, emit
from .actions import GROUPS, ActionKind, allow, ships_in
from .codes import ALL_ARCS, Arc, EventKind, FreeArc, Phase, Range, SeveralTests, Step
from .combat.arcs import engagement_with, usable_at, useful_arcs
from .d100 import benefits_won
from .records import Setup, State, Task
from .rulings import Rulings
from .sets import first, only, rest, size
from .ships import enemies_of, piloting, side_of, speed
from .tasks import wait_for

FASTER_BONUS = 10
USEFUL_BENEFITS = 4  # the three other arcs, and short range


@compiled
def offer_engagements(state: State, most: int, moves: Moves) -> None:
    enemies = enemies_of(state, state.turn.actor)
    start = GROUPS * (1 - side_of(state.turn.actor))
    for group in range(start, start + GROUPS):
        ships = ships_in(group)
        if ships > enemies:
            break
        if ships & ~enemies == 0 and size(ships) <= most:
            allow(moves, ActionKind.ENGAGE, 0, group)


@compiled
def engage(state: State, enemies: int) -> None:
    turn = state.turn
    if turn.phase == Phase.CORNERED:
        wait_for(state, Step.BEAR, first(enemies))  # as if the test had been lost
    else:
        turn.engaging, turn.waiting = size(enemies), enemies
    turn.phase = Phase.PILOTING


@compiled
def next_test(state: State) -> None:
    turn = state.turn
    if turn.waiting:
        wait_for(state, Step.PILOT_ROLL, first(turn.waiting))
        turn.waiting = rest(turn.waiting)
    else:
        turn.phase, turn.engaging = Phase.WEAPONS, 0


@compiled
def defence_bonus(rulings: Rulings, engaged: int, is_faster: bool) -> int:
    """For a pilot whose attacker engages this many ships."""
    gang_up = 0 if engaged < 2 else rulings.gang_up_two if engaged == 2 else rulings.gang_up_three
    return gang_up + (FASTER_BONUS if is_faster else 0)


@compiled
def defence(setup: Setup, state: State, ship: int, target: int, engaged: int) -> int:
    is_faster = speed(setup, state, target) > speed(setup, state, ship)
    return piloting(setup, state, target) + defence_bonus(setup.rulings, engaged, is_faster)


@compiled
def roll_piloting(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """The task's `count` is the fewest benefits won so far, or 0 before the first test."""
    ship, target = state.turn.actor, task.target
    own, rival = (
        piloting(setup, state, ship),
        defence(setup, state, ship, target, state.turn.engaging),
    )
    benefits = benefits_won(dice, Step.PILOT_ROLL, own, rival, setup.rulings.degrees)
    emit(log, EventKind.PILOTED, ship, target, own, rival, benefits)
    benefits = min(benefits, task.count if task.count else USEFUL_BENEFITS)
    untested = state.turn.waiting >> target << target
    if benefits and untested and setup.rulings.several_tests == SeveralTests.WORST:
        state.turn.waiting ^= only(target) | only(first(untested))
        wait_for(state, Step.PILOT_ROLL, first(untested), 0, benefits)
    else:
        wait_for(state, Step.BEAR, target, 0, benefits)


@compiled
def range_for(state: State, benefits: int, kind: int) -> Range:
    if state.turn.phase == Phase.PARTING_FIRE:
        return Range.STANDOFF
    if kind == ActionKind.BEAR_SHORT:
        return Range.SHORT
    return Range.NORMAL if benefits else Range.LONG


@compiled
def offer_bearings(setup: Setup, state: State, task: Task, moves: Moves) -> None:
    """One arc is free, and each benefit buys another or short range."""
    _offer_arcs(setup, state, task, ActionKind.BEAR, 1 + task.count, moves)
    if task.count:
        _offer_arcs(setup, state, task, ActionKind.BEAR_SHORT, task.count, moves)


@compiled
def _free_arcs(setup: Setup, state: State) -> int:
    """Those that can be had for nothing. Engaging another enemy doesn't turn the ship again."""
    bearing = 0
    for engagement in state.turn.engagements:
        bearing |= engagement.arcs
    return bearing if bearing and setup.rulings.free_arc == FreeArc.ONE_A_TURN else ALL_ARCS


@compiled
def _offer_arcs(setup: Setup, state: State, task: Task, kind: int, most: int, moves: Moves) -> None:
    ship = state.turn.shooter
    weapons = usable_at(setup, state, ship, task.target, range_for(state, task.count, kind))
    useful = useful_arcs(setup.designs[ship], weapons)
    free = _free_arcs(setup, state)
    if not useful and task.count and setup.rulings.close_actions:
        useful = only(Arc.FORE)  # it can still ram, board or raid
    if useful and not useful & free:
        useful |= only(first(free))
    wanted = min(most, size(useful))
    for arcs in range(1, ALL_ARCS + 1):
        if arcs & free and arcs & ~useful == 0 and size(arcs) == wanted:
            allow(moves, kind, 0, arcs)


@compiled
def borne_on(setup: Setup, state: State, target: int) -> int:
    """The enemies that a choice of arcs and range holds against."""
    is_shared = (
        state.turn.phase == Phase.PILOTING and setup.rulings.several_tests == SeveralTests.WORST
    )
    return only(target) | (state.turn.waiting if is_shared else 0)


@compiled
def bear(setup: Setup, state: State, task: Task, kind: int, arcs: int, log: Log) -> None:
    ship, targets = state.turn.shooter, borne_on(setup, state, task.target)
    state.turn.waiting &= ~targets
    if kind == ActionKind.BEAR_SHORT:
        state.ships[ship].took_short_range = True
    while targets:
        engagement = engagement_with(state, first(targets))
        engagement.range, engagement.arcs = range_for(state, task.count, kind), arcs
        emit(log, EventKind.BORE, ship, first(targets), arcs, engagement.range)
        targets = rest(targets)
