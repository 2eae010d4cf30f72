"""Setting the step that the turn waits for, and the one that a damaged ship waits for."""

from ....rules.core import clear, compiled
from .codes import Harm, Phase, Step
from .records import Aftermath, State, Task


@compiled
def wait_for(state: State, step: Step, target: int = 0, weapons: int = 0, count: int = 0) -> Task:
    task = state.task
    clear(task)
    task.step, task.target, task.weapons, task.count = step, target, weapons, count
    return task


@compiled
def suffer(state: State, step: Harm, ship: int, count: int = 0) -> Aftermath:
    aftermath = state.aftermath
    clear(aftermath)
    aftermath.step, aftermath.ship, aftermath.count = step, ship, count
    return aftermath


@compiled
def reset_turn(state: State, actor: int, phase: Phase) -> None:
    """Put a ship's turn at this phase, forgetting all else about it."""
    clear(state.turn)
    state.turn.actor, state.turn.shooter, state.turn.phase = actor, actor, phase
