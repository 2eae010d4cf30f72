"""Morale, pinning, falling back and regrouping."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..abilities import any_has
from ..codes import NOWHERE, TOKENS, Ability, DeckSide, EventKind, Fate, Step
from ..moving.movement import close_doors, explore, travel
from ..moving.paths import ANY_DISTANCE, Reach, cost_of, rounded_to_squares
from ..records import Setup, State, Task
from ..sight import is_within, sees
from ..tasks import follow, push
from ..tokens import full_count, is_aboard, model_count, occupant, side_of, squad_of, unit_of, who
from .casualties import remove
from .wounding import purpose

REGROUP_DISTANCE = 6


@compiled
def is_fearless(setup: Setup, state: State, token: int) -> bool:
    return unit_of(setup, state, token).fearless or unit_of(setup, state, token).armour > 0


@compiled
def is_steadfast(setup: Setup, state: State, token: int) -> bool:
    return any_has(unit_of(setup, state, token), squad_of(state, token), Ability.STEADFAST)


@compiled
def leadership_of(setup: Setup, state: State, token: int) -> int:
    unit, squad, best = unit_of(setup, state, token), squad_of(state, token), 0
    for group in range(unit.group_count):
        best = max(best, unit.groups[group].leadership if squad.models[group] else 0)
    return best


@compiled
def passes_test(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> bool:
    """2D6 at or under Leadership, less `amount` unless the unit is stubborn."""
    token, name = task.token, who(state, task.token)
    rolled, needed = total(dice, purpose(task), 2, 6), leadership_of(setup, state, token)
    if not any_has(unit_of(setup, state, token), squad_of(state, token), Ability.STUBBORN):
        needed -= task.amount
    elif task.amount:
        emit(log, EventKind.ABILITY, name, Ability.STUBBORN, task.step)
    is_heroic = rolled == 2 and task.step == Step.MORALE_ROLL and setup.rulings.double_one_passes
    emit(log, EventKind.TESTED, name, task.step, rolled, needed, rolled <= needed or is_heroic)
    return rolled <= needed or is_heroic


@compiled
def pass_tests_on(setup: Setup, state: State, task: Task) -> None:
    """Take up the next test owed: pinning after a volley (`flag`), or for a phase's losses."""
    for token, counter in enumerate(state.tokens):
        if not counter.revealed:
            continue
        squad = squad_of(state, token)
        if task.flag:
            is_owed, counter.rattled = counter.rattled and not squad.pinned, False
        else:
            is_owed, squad.losses = squad.losses > 0 and 3 * squad.losses >= model_count(squad), 0
        can_waver = is_aboard(state, token) and not (squad.engaged or squad.falling_back)
        if is_owed and can_waver and not is_fearless(setup, state, token):
            follow(state, task, Step.NERVE, 0)
            push(state, Step.PINNING_ROLL if task.flag else Step.MORALE_ROLL, token)
            return


@compiled
def roll_pinning(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    squad_of(state, task.token).pinned = not passes_test(setup, state, task, dice, log)


@compiled
def roll_morale(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """A unit that breaks in a combat may be run down before it gets away."""
    if passes_test(setup, state, task, dice, log):
        return
    if squad_of(state, task.token).engaged:
        deficit = task.amount * is_steadfast(setup, state, task.token)
        push(state, Step.SWEEP_ROLL, task.token, amount=deficit)
    else:
        push(state, Step.FALL_BACK_ROLL, task.token)


@compiled
def can_regroup(setup: Setup, state: State, token: int) -> bool:
    """It needs half its models unless it is steadfast, and no enemy or blip within 6"."""
    enemy, square = 1 - side_of(token), state.tokens[token].square
    for other in range(enemy * TOKENS, (enemy + 1) * TOKENS):
        if is_aboard(state, other) and is_within(
            setup.deck, square, state.tokens[other].square, REGROUP_DISTANCE
        ):
            return False
    has_half = 2 * model_count(squad_of(state, token)) >= full_count(unit_of(setup, state, token))
    return has_half or is_steadfast(setup, state, token)


@compiled
def roll_regroup(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    if not is_aboard(state, task.token):
        return
    may_try = can_regroup(setup, state, task.token)
    if may_try and is_steadfast(setup, state, task.token):
        emit(log, EventKind.ABILITY, who(state, task.token), Ability.STEADFAST, task.step)
        squad_of(state, task.token).falling_back = False
    elif may_try and passes_test(setup, state, task, dice, log):
        squad_of(state, task.token).falling_back = False
    else:
        push(state, Step.FALL_BACK_ROLL, task.token)


@compiled
def _is_watched(setup: Setup, state: State, side: int, square: int) -> bool:
    for other in range((1 - side) * TOKENS, (2 - side) * TOKENS):
        if is_aboard(state, other) and sees(setup.deck, state, square, state.tokens[other].square):
            return True
    return False


@compiled
def _refuge(setup: Setup, state: State, token: int, reach: Reach) -> int:
    """The nearest entrance that it can get to; failing that, the nearest corridor out of sight."""
    for place in range(reach.count):
        if setup.deck.squares[reach.found[place]].entrance != DeckSide.NONE:
            return reach.found[place]
    for place in range(1, reach.count):
        square = reach.found[place]
        is_free = setup.deck.squares[square].corridor and occupant(state, square) == NOWHERE
        if is_free and not _is_watched(setup, state, side_of(token), square):
            return square
    return NOWHERE


@compiled
def roll_fall_back(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    token, reach = task.token, Reach()
    squad = squad_of(state, token)
    squad.falling_back, squad.engaged, squad.pinned = True, False, False
    explore(setup, state, token, ANY_DISTANCE - 1, True, reach)
    square = _refuge(setup, state, token, reach)
    if square == NOWHERE:
        push(state, Step.TRAPPED_ROLL, token)
        return
    inches = total(dice, purpose(task), 2, 6)
    emit(log, EventKind.ROLLED, who(state, token), Step.FALL_BACK_ROLL, inches)
    budget, is_exit = (
        rounded_to_squares(inches),
        setup.deck.squares[square].entrance != DeckSide.NONE,
    )
    flees = is_exit and cost_of(reach, square) <= budget
    while cost_of(reach, square) > budget or occupant(state, square) not in (NOWHERE, token):
        square = reach.previous[square]
    travel(setup, state, token, reach, square, True, log)
    if flees:
        remove(setup, state, token, Fate.FLED, log)
        close_doors(setup, state, log)


@compiled
def roll_trapped(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    if passes_test(setup, state, task, dice, log):
        squad_of(state, task.token).falling_back = False
    else:
        remove(setup, state, task.token, Fate.TRAPPED, log)
