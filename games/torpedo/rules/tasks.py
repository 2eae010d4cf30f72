"""The one step that is due. What comes after it is worked out from the position."""

from ....rules.core import clear, compiled
from .codes import Step
from .records import State, Task


@compiled
def due(state: State, step: Step, target: int = 0, amount: int = 0) -> Task:
    task = state.task
    clear(task)
    task.step, task.target, task.amount = step, target, amount
    return task


@compiled
def due_for(state: State, step: Step, ship: int) -> Task:
    task = due(state, step)
    task.ship = ship
    return task


@compiled
def done(state: State) -> None:
    clear(state.task)


@compiled
def due_if_any(state: State, step: Step, target: int, amount: int, bonus: int = 0) -> None:
    if amount:
        due(state, step, target, amount).bonus = bonus
    else:
        done(state)
