"""Bracing for impact: the target's choice before an attack is rolled."""

from ....rules.core import Dice, Log, compiled, emit, total
from .codes import EventKind, Fate, Source, Step
from .leadership import command_of
from .records import Setup, State
from .ships import side_of
from .squadrons import first_among, formation_of, size_of


@compiled
def _may_brace(state: State) -> bool:
    ship = state.ships[state.task.target]
    return ship.fate == Fate.FIGHTING and not ship.braced and not ship.failed_brace


@compiled
def offer_brace(state: State, source: Source, can_harm: bool) -> None:
    """The attack in `state.task` is declared. A target that it can't harm isn't asked."""
    state.task.source = source
    if can_harm and _may_brace(state):
        state.task.step = Step.BRACE
    else:
        let_fly(state)


@compiled
def let_fly(state: State) -> None:
    task = state.task
    if task.source == Source.RAM:  # the rammer may brace too
        task.source, task.ship, task.target = Source.RECOIL, task.target, task.ship
        if _may_brace(state):
            task.step = Step.BRACE
            return
    match task.source:
        case Source.GUN:
            task.step = Step.GUNNERY
        case Source.SALVO:
            task.step = Step.TURRETS
        case Source.BLAST:
            task.step = Step.BLAST
        case Source.WAVE:
            task.step = Step.FLAK
        case _:
            task.step, task.ship, task.target = Step.RAMMING, task.target, task.ship
    task.source = Source.GUN  # no longer needed, so cleared


@compiled
def roll_brace(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """A squadron braces, or fails to, as one."""
    rulings, index = setup.rulings, state.task.target
    rolled, leadership = total(dice, Step.BRACE_TEST, 2, 6), command_of(setup, state, index)
    ships = formation_of(setup, state, index)
    emit(log, EventKind.BRACE_TESTED, index, rolled, leadership, size_of(ships))
    must_wait = rulings.brace_once_per_attacker and state.task.source == Source.GUN
    while ships:
        ship, ships = state.ships[first_among(ships)], ships & (ships - 1)
        if rolled <= leadership:
            # It lasts to the end of the ship's next turn.
            ship.braced = 2 if side_of(index) == state.side else 1
        else:
            ship.failed_brace = must_wait or not rulings.brace_retry
    let_fly(state)
