"""The order of a game: deployment, then each side's turn, and how it ends."""

from ....rules.core import Dice, Log, clear, compiled, emit, total
from .arrivals import FIRST_RESERVE_TURN
from .blips import exposed_token
from .codes import (
    MAX_UNITS,
    NOWHERE,
    ROOMS,
    TOKENS,
    DecayStep,
    DeckSide,
    Ending,
    EventKind,
    Phase,
    Place,
    RoomChoice,
    Side,
    Step,
)
from .combat.assault import (
    judge_combats,
    next_blows,
    next_loser,
    release_the_unopposed,
    start_combats,
)
from .combat.wounding import purpose
from .moving.movement import close_doors
from .records import Setup, State, Task
from .ship.rooms import show_claims, take_control
from .tasks import push
from .tokens import is_aboard, model_count, squad_of

EXTRA_TURNS_ON = (3, 4)


@compiled
def proceed(setup: Setup, state: State, log: Log) -> None:
    """Move on to the next decision or roll. No secret may change where this stops."""
    while state.task_count == 0 and state.phase != Phase.OVER and exposed_token(state) == NOWHERE:
        # A side's last unit still strikes the blows that it had ready when it fell.
        if state.phase != Phase.FIGHT and (
            is_wiped_out(setup, state, Side.ATTACKER) or is_wiped_out(setup, state, Side.DEFENDER)
        ):
            _finish(setup, state, Ending.WIPED_OUT, log)
            return
        match state.phase:
            case Phase.CHOOSE_ROOMS:
                state.phase, state.side = Phase.DEPLOY, Side.DEFENDER
                if setup.rulings.rooms == RoomChoice.RANDOM:
                    push(state, Step.ROOM_ROLL)
            case Phase.START:
                state.phase = Phase.SCORE
                show_claims(setup, state, log)
            case Phase.SCORE:
                _score(setup, state, log)
            case Phase.FIGHT:
                if not next_blows(setup, state):
                    judge_combats(state, log)
                    state.phase = Phase.MORALE
            case Phase.MORALE:
                if not next_loser(setup, state):
                    state.phase = Phase.END
                    _end_phase(setup, state, log)
            case Phase.END:
                _end_turn(setup, state, log)
            case _:
                release_the_unopposed(setup, state)
                return


@compiled
def is_wiped_out(setup: Setup, state: State, side: int) -> bool:
    for place in range(side * TOKENS, side * TOKENS + setup.unit_counts[side]):
        if model_count(state.squads[place]):
            return False
    return True


@compiled
def _score(setup: Setup, state: State, log: Log) -> None:
    state.phase = Phase.ROOMS
    for door in range(setup.deck.door_count):
        if state.doors[door].locked_by == state.side + 1:
            state.doors[door].locked_by = 0
    close_doors(setup, state, log)
    take_control(setup, state, log)
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        if state.tokens[token].place == Place.RESERVE and state.turn >= FIRST_RESERVE_TURN:
            push(state, Step.RESERVE_ROLL, token)
            return


@compiled
def _end_phase(setup: Setup, state: State, log: Log) -> None:
    """A radiation leak comes first, so that its dead count towards morale."""
    for counter in state.tokens:
        counter.done = False
    if state.phase > Phase.SHOOT:  # whoever held a door open may have died
        close_doors(setup, state, log)
    for squad in state.squads:
        if squad.losses or state.engine_disturbed:
            push(state, Step.NERVE)
            break
    if state.engine_disturbed:
        state.engine_disturbed = False
        push(state, Step.LEAK_ROLL)


@compiled
def choose_edge(state: State, edge: DeckSide, log: Log) -> None:
    state.attack_edge, state.phase, state.side = edge, Phase.SCOUT, Side.DEFENDER
    emit(log, EventKind.EDGE, edge)


@compiled
def pass_phase(setup: Setup, state: State, log: Log) -> None:
    """The side to move has done all that it wants to in this phase."""
    match state.phase:
        case Phase.DEPLOY:
            has_edge = state.attack_edge != DeckSide.NONE
            state.phase, state.side = (
                Phase.SCOUT if has_edge else Phase.CHOOSE_EDGE,
                Side.DEFENDER if has_edge else Side.ATTACKER,
            )
        case Phase.SCOUT:
            for counter in state.tokens:
                counter.moved = False
            if state.side == Side.ATTACKER:
                _start_turn(setup, state, Side.ATTACKER, log)
            state.side = Side.ATTACKER
        case Phase.ROOMS:
            state.phase = Phase.MOVE
            push(state, Step.RALLY, state.side * TOKENS)
        case Phase.CHARGE:
            state.phase = Phase.FIGHT
            _recover(state)
            start_combats(setup, state)
            return
        case _:
            state.phase = Phase(state.phase + 1)
    _end_phase(setup, state, log)


@compiled
def _recover(state: State) -> None:
    """Before the fighting, so that a walker stunned in it loses its next turn."""
    for place in range(state.side * TOKENS, state.side * TOKENS + MAX_UNITS):
        squad = state.squads[place]
        squad.pinned = squad.shaken = squad.stunned = False


@compiled
def rally_next(state: State, task: Task) -> None:
    """Each unit that is falling back regroups or falls back again, from `token` on."""
    for token in range(task.token, (state.side + 1) * TOKENS):
        if (
            is_aboard(state, token)
            and state.tokens[token].revealed
            and squad_of(state, token).falling_back
        ):
            if token + 1 < (state.side + 1) * TOKENS:
                push(state, Step.RALLY, token + 1)
            push(state, Step.REGROUP_ROLL, token)
            return


@compiled
def _end_turn(setup: Setup, state: State, log: Log) -> None:
    for counter in state.tokens:
        counter.moved = counter.no_charge = counter.posted = counter.anchored = False
        counter.ran = counter.boosted = False
    for room in range(ROOMS):
        state.uses[room] = 0
    close_doors(setup, state, log)
    extra = state.turn - setup.rulings.turns
    if state.side == Side.ATTACKER:
        _start_turn(setup, state, Side.DEFENDER, log)
    elif extra < 0:
        _start_turn(setup, state, Side.ATTACKER, log)
    elif setup.rulings.extra_turns and extra < len(EXTRA_TURNS_ON):
        push(state, Step.LENGTH_ROLL, amount=EXTRA_TURNS_ON[extra])
    else:
        _finish(setup, state, Ending.POINTS, log)


@compiled
def roll_length(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    rolled = total(dice, purpose(task), 1, 6)
    emit(log, EventKind.LENGTH, rolled, rolled >= task.amount)
    if rolled >= task.amount:
        _start_turn(setup, state, Side.ATTACKER, log)
    else:
        _finish(setup, state, Ending.POINTS, log)


@compiled
def _start_turn(setup: Setup, state: State, side: Side, log: Log) -> None:
    state.turn += side == Side.ATTACKER
    state.side, state.phase = side, Phase.START
    for token in range(side * TOKENS, (side + 1) * TOKENS):
        state.tokens[token].flat_out = False
    emit(log, EventKind.TURN, state.turn, side)
    if state.decaying and (
        side == Side.ATTACKER or setup.rulings.decay_step == DecayStep.EACH_SIDE
    ):
        push(state, Step.DECAY_ROLL)


@compiled
def result(setup: Setup, state: State) -> float:
    """A side with no unit left loses. If neither or both have one, more victory points wins."""
    lead = is_wiped_out(setup, state, Side.DEFENDER) - is_wiped_out(setup, state, Side.ATTACKER)
    if lead == 0:
        lead = state.points[Side.ATTACKER] - state.points[Side.DEFENDER]
    return 0.5 if lead == 0 else 1.0 if lead > 0 else 0.0


@compiled
def _finish(setup: Setup, state: State, ending: Ending, log: Log) -> None:
    for task in state.tasks:
        clear(task)
    state.task_count, state.phase, state.ending = 0, Phase.OVER, ending
    score = result(setup, state)
    emit(log, EventKind.ENDED, ending, -1 if score == 0.5 else int(score == 0.0))
