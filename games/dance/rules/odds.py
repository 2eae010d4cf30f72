"""Exact odds, from the rules' own functions under enumerated dice."""

from collections.abc import Callable

from ....rules.core import Dice, Event, Log, clear, distribution
from ....rules.core.events import read_events
from ....rules.core.rolling import total_over_steps
from .codes import EventKind, Step
from .combat.gunnery import open_fire
from .d100 import benefits_won, contest
from .flow import apply, roll_task
from .records import Setup, State
from .rulings import Rulings


def benefit_odds(rulings: Rulings, test: int, rival_test: int) -> dict[int, float]:
    """The chance of each number of benefits, 0 being a lost test."""
    return distribution(
        lambda dice: benefits_won(dice, Step.PILOT_ROLL, test, rival_test, rulings.degrees)
    )


def lead_odds(test: int, rival_test: int) -> dict[int, float]:
    """The chance of each lead in an opposed Command test."""
    return distribution(lambda dice: contest(dice, Step.BOARDING_ROLL, test, rival_test))


def _total_odds(
    setup: Setup, start: State, amount: Callable[[Event], int], target: int
) -> dict[int, float]:
    """Of an amount, summed over the events of the pending step and those after it on that ship."""

    def step(before: bytes, dice: Dice) -> tuple[bytes, int]:
        state, log = State.from_buffer_copy(before), Log(wanted=True)
        roll_task(setup, state, dice, log)
        state.ships, state.fighting = start.ships, start.fighting
        clear(state.aftermath)
        goes_on = state.task.step != Step.NONE and state.task.target == target
        return bytes(state) if goes_on else b"", sum(map(amount, read_events(log, EventKind)))

    return total_over_steps(step, bytes(start))


def damage_through(event: Event) -> int:
    return event.values[3] if event.kind == EventKind.DAMAGED else 0


def attack_odds(setup: Setup, start: State, weapons: int, target: int) -> dict[int, float]:
    """The chance of each amount of damage past Armour, whatever its criticals then do."""
    opened = start.copy()
    open_fire(setup, opened, weapons, target, Log())
    return _total_odds(setup, opened, damage_through, target)


def order_odds(
    setup: Setup, start: State, action: int, amount: Callable[[Event], int], target: int
) -> dict[int, float]:
    """The same for any order that begins with a roll, and any amount."""
    begun = start.copy()
    apply(setup, begun, action, Log())
    return _total_odds(setup, begun, amount, target)
