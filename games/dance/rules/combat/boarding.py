"""Boarding actions: two ships grapple, and their crews fight once a round until one gives in."""

from .....rules.core import Dice, Log, Moves, compiled, emit
from .....rules.missions.codes import NOBODY
from ..actions import ActionKind, allow
from ..codes import EventKind, Grapple, Harm, Range, RollKind, Skill, Step, Why
from ..d100 import contest
from ..facts import modifier
from ..house_rules import modifier_at, passes_test, tries_again
from ..records import Setup, State, Task
from ..sets import first, rest
from ..ships import is_grappled, skill, turrets_of
from ..tasks import suffer, wait_for
from ..thresholds import labour_penalty, will_board
from .damage import cast_off, surrender, take_damage
from .raids import repelling_bonus
from .ramming import roll_close_test, within_reach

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
    test, holds = roll_close_test(setup, state, RollKind.GRAPPLE, task.target, task.step, dice, log)
    emit(log, EventKind.GRAPPLED, state.turn.actor, task.target, test, holds)
    if holds:
        grapple(state, state.turn.actor, task.target)


@compiled
def roll_break(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """A ship that breaks free has the rest of its turn."""
    actor, kind = state.turn.actor, RollKind.BREAK_FREE
    other = state.ships[actor].grappled_with
    test, is_free = roll_close_test(setup, state, kind, other, Step.BREAK_ROLL, dice, log)
    emit(log, EventKind.BROKE_FREE, actor, other, test, is_free)
    if is_free:
        cast_off(state, actor)
    else:
        state.ships[actor].faltered = True


@compiled
def boarding_test(setup: Setup, state: State, index: int, rival: int, defends: bool) -> int:
    design, ship, other = setup.designs[index], state.ships[index], state.ships[rival]
    edges = max(0, ship.population - other.population) // 10 + max(0, ship.hull - other.hull) // 10
    bonus = EDGE * (edges + turrets_of(setup, state, index)) + design.fittings.boarding
    bonus += repelling_bonus(setup, state, index) if defends else 0
    penalty = FALTERING * ship.faltered + labour_penalty(setup.rulings, ship)
    test = skill(setup, state, index, Skill.COMMAND) + min(bonus, MAX_EDGE) - penalty
    return test + modifier_at(setup, state, RollKind.BOARDING, index, rival, Range.SHORT)


@compiled
def roll_boarding(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """The winner's degrees go on the Hull if they would cripple the ship, or else on its crew."""
    ship, target = state.turn.actor, task.target
    test = boarding_test(setup, state, ship, target, False)
    rival = boarding_test(setup, state, target, ship, True)
    lead = contest(dice, Step.BOARDING_ROLL, test, rival)
    if lead <= 0 and tries_again(setup, state, RollKind.BOARDING, ship, target, test, log):
        lead = contest(dice, Why.REROLL, test, rival)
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
    index, ship, kind = task.target, state.ships[task.target], RollKind.SURRENDER
    rival = ship.grappled_with if is_grappled(ship) else NOBODY
    bonus = modifier(setup, state, kind, index, rival)
    holds = passes_test(setup, state, kind, index, rival, dice, task.step, ship.morale + bonus, log)
    emit(log, EventKind.MORALE_TEST, index, ship.morale, holds, bonus)
    if not holds:
        surrender(setup, state, index, log)
