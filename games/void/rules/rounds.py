"""The order of a round: the players, their allies, the NPC ships, then the drift."""

from ....rules.core import Log, clear, compiled, emit
from ....rules.missions.moments import next_round, next_turn, round_must_wait, turn_must_wait
from .codes import (
    FIRST_NPC,
    PLAYER,
    Aspect,
    Critical,
    Ending,
    EventKind,
    Fate,
    HeadingChange,
    Phase,
    Range,
    Side,
    Step,
)
from .endings import (
    ending_at_limit,
    ending_now,
    finish,
    is_clear_of_the_enemy,
    is_ship_lost,
    seeks_escape,
)
from .geometry import drift_rate, is_armed, is_fighting, is_under_way, shift_range, turn_players
from .mission import attend
from .records import Setup, State
from .tasks import push
from .void_moves import grant_hard_move


@compiled
def proceed(setup: Setup, state: State, log: Log) -> None:
    """Move on to the next decision or roll, or end the fight."""
    if state.round.phase != Phase.OVER and is_ship_lost(setup, state):
        finish(state, Ending.SHIP_LOST, log)
    while state.task_count == 0 and state.round.phase != Phase.OVER:
        if state.progress.is_rolling:
            break
        if setup.mission.is_set and attend(setup, state, log):
            continue
        ending = ending_now(setup, state)
        if ending != Ending.NONE:
            finish(state, ending, log)
        elif _waits_for_orders(state):
            break
        else:
            _move_on(setup, state, log)
    _forget_spent_lock(state)


@compiled
def _waits_for_orders(state: State) -> bool:
    now = state.round
    if now.phase == Phase.PLAYERS:
        return now.moves_left > 0
    if now.phase == Phase.ALLIES:
        return is_armed(state.ships[now.actor])
    return now.phase == Phase.NPC and is_fighting(state.ships[now.actor])


@compiled
def _move_on(setup: Setup, state: State, log: Log) -> None:
    """For house rules, the players' turn ends before their allies fire."""
    mission, progress = setup.mission, state.progress
    match state.round.phase:
        case Phase.PLAYERS:
            if not turn_must_wait(mission, progress, Side.PLAYERS):
                next_turn(progress)
                _end_players_turn(setup, state, log)
        case Phase.DRIFT:
            if not turn_must_wait(mission, progress, Side.NPC):
                _end_round(setup, state, log)
        case Phase.END:
            if not round_must_wait(mission, progress):
                _start_next_round(setup, state, log)
        case _:
            pass_turn(setup, state)


@compiled
def pass_turn(setup: Setup, state: State) -> None:
    """Ships act in the order that the scenario lists them."""
    now = state.round
    state.ships[now.actor].surprised = False
    actor = now.actor + 1
    while actor < setup.npc_end and state.ships[actor].fate == Fate.ABSENT:
        actor += 1
    if actor == setup.npc_end:
        now.phase, now.actor = Phase.DRIFT, PLAYER
    else:
        now.phase, now.actor = Phase.ALLIES if actor < FIRST_NPC else Phase.NPC, actor


@compiled
def _end_players_turn(setup: Setup, state: State, log: Log) -> None:
    now = state.round
    if not now.has_rolled:
        grant_hard_move(state, True, log)
    now.has_rolled = False
    for officer in range(len(now.has_acted)):
        now.has_acted[officer] = False
    pass_turn(setup, state)


@compiled
def _end_round(setup: Setup, state: State, log: Log) -> None:
    turn, command = state.round.wide_turn, state.command
    if turn != HeadingChange.NONE and not command.criticals[Critical.ENGINARIUM]:
        turn_players(setup, state, turn)
        emit(log, EventKind.TURNED, turn, True)
    for index in range(FIRST_NPC, setup.npc_end):
        if is_fighting(state.ships[index]):
            shift_range(state, index, drift_rate(state, state.ships[index]), log)
            _count_flight(setup, state, index, log)
    clear(state.round)
    state.round.phase = Phase.END
    if command.boarders_due == 1:
        command.boarders_from = 0
        emit(log, EventKind.BOARDERS_STRIKE)
        push(state, Step.CRITICAL)
    command.boarders_due = max(0, command.boarders_due - 1)
    if seeks_escape(setup, state):
        command.rounds_clear = (
            command.rounds_clear + 1 if is_clear_of_the_enemy(setup, state) else 0
        )


@compiled
def _count_flight(setup: Setup, state: State, index: int, log: Log) -> None:
    ship = state.ships[index]
    fleeing = ship.range == Range.BEYOND and ship.aspect == Aspect.AWAY and is_under_way(ship)
    rounds = ship.rounds_fleeing + 1 if fleeing else 0
    if rounds >= setup.rulings.flee_rounds:
        ship.fate = Fate.FLED
        emit(log, EventKind.FLED, index)
    else:
        ship.rounds_fleeing = rounds


@compiled
def _start_next_round(setup: Setup, state: State, log: Log) -> None:
    if state.round_number >= setup.rulings.round_limit:
        finish(state, ending_at_limit(setup, state), log)
        return
    state.round_number += 1
    next_round(setup.mission, state.progress)
    state.round.phase, state.round.moves_left = Phase.PLAYERS, setup.rulings.moves_per_round
    emit(log, EventKind.ROUND, state.round_number)


@compiled
def _forget_spent_lock(state: State) -> None:
    """So that positions which play alike are equal."""
    command = state.command
    if command.lock == 0 or not is_fighting(state.ships[command.lock_target]):
        command.lock, command.lock_target = 0, 0
