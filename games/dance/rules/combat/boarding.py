"""Boarding actions: two ships grapple, and their crews fight once a round until one gives in."""

from .....rules.core import Dice, Log, Moves, compiled, emit
from ..actions import ActionKind, allow
from ..codes import EventKind, Grapple, Harm, Skill, Step
from ..d100 import contest, passes
from ..records import Setup, State, Task
from ..sets import first, rest
from ..ships import is_grappled, skill
from ..tasks import suffer, wait_for
from ..thresholds import labour_penalty, will_board
from .damage import cast_off, surrender, take_damage
from .raids import repelling_bonus
from .ramming import close_test, within_reach

EDGE = 10  # for each turret, and each full 10 more of Population or Hull
FALTERING = 20  # the penalty after failing to break free
MAX_EDGE = 60  # all bonuses together


@compiled
def can_board(setup: Setup, state: State, target: int) -> bool:
    ship = state.ships[state.turn.actor]
    return will_board(setup.rulings, ship) and not is_grappled(state.ships[target])


@compiled
def offer_close_actions(setup: Setup, state: State, moves: Moves) -> None:
    targets = within_reach(setup, state)
    while targets:
        target, targets = first(targets), rest(targets)
        allow(moves, ActionKind.RAM, 0, 0, target)
        if can_board(setup, state, target):
            allow(moves, ActionKind.BOARD, 0, 0, target)


@compiled
def grapple(state: State, boarder: int, target: int) -> None:
    state.ships[boarder].grapple, state.ships[boarder].grappled_with = Grapple.BOARDING, target
    state.ships[target].grapple, state.ships[target].grappled_with = Grapple.BOARDED, boarder


@compiled
def roll_grapple(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test = close_test(setup, state)
    holds = passes(dice, Step.GRAPPLE_ROLL, test)
    emit(log, EventKind.GRAPPLED, state.turn.actor, task.target, test, holds)
    if holds:
        grapple(state, state.turn.actor, task.target)


@compiled
def roll_break(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """A ship that breaks free has the rest of its turn."""
    actor, test = state.turn.actor, close_test(setup, state)
    is_free = passes(dice, Step.BREAK_ROLL, test)
    emit(log, EventKind.BROKE_FREE, actor, state.ships[actor].grappled_with, test, is_free)
    if is_free:
        cast_off(state, actor)
    else:
        state.ships[actor].faltered = True


@compiled
def boarding_test(setup: Setup, state: State, index: int, rival: int, defends: bool) -> int:
    design, ship, other = setup.designs[index], state.ships[index], state.ships[rival]
    edges = max(0, ship.population - other.population) // 10 + max(0, ship.hull - other.hull) // 10
    bonus = EDGE * (edges + design.turrets) + design.fittings.boarding
    bonus += repelling_bonus(setup, state, index) if defends else 0
    penalty = FALTERING * ship.faltered + labour_penalty(setup.rulings, ship)
    return skill(setup, state, index, Skill.COMMAND) + min(bonus, MAX_EDGE) - penalty


@compiled
def roll_boarding(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """The winner's degrees go on the Hull if they would cripple the ship, or else on its crew."""
    ship, target = state.turn.actor, task.target
    test = boarding_test(setup, state, ship, target, False)
    rival = boarding_test(setup, state, target, ship, True)
    lead = contest(dice, Step.BOARDING_ROLL, test, rival)
    emit(log, EventKind.BOARDING, ship, target, test, rival, lead)
    state.ships[ship].faltered = state.ships[target].faltered = False
    if lead == 0:
        return
    loser, degrees = target if lead > 0 else ship, abs(lead) - 1
    wait_for(state, Step.SURRENDER_ROLL, loser)
    if 0 < state.ships[loser].hull <= degrees:
        take_damage(setup, state, loser, state.ships[loser].hull, 0, False, log)
    elif degrees:
        suffer(state, Harm.CASUALTY_ROLL, loser, degrees)


@compiled
def roll_surrender(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    morale = state.ships[task.target].morale
    holds = passes(dice, Step.SURRENDER_ROLL, morale)
    emit(log, EventKind.MORALE_TEST, task.target, morale, holds)
    if not holds:
        surrender(setup, state, task.target, log)
