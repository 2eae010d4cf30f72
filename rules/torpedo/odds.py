"""Exact odds, from the rules' own steps under enumerated dice."""

from collections import defaultdict

from ..core import Dice, Log, distribution
from ..core.events import read_events
from .codes import Happened, Step
from .flow import roll_step
from .gunnery import throw
from .records import Setup, State

_SALVO_STEPS = Step.TURRETS, Step.TO_HIT, Step.PENETRATION


def salvo_odds(setup: Setup, state: State) -> dict[int, float]:
    """The chance of each number of torpedoes that get through the armour, from a position in
    which the target's turrets are about to fire."""

    def step(start: bytes, dice: Dice) -> bytes | int:
        after, log = State.from_buffer_copy(start), Log(wanted=True)
        roll_step(setup, after, dice, log)
        if after.task.step in _SALVO_STEPS:
            return bytes(after)
        events = read_events(log, Happened)
        return sum(event.values[3] for event in events if event.kind == Happened.PENETRATED)

    reached: dict[bytes | int, float] = {bytes(state): 1.0}
    for _ in _SALVO_STEPS:
        before, reached = reached, defaultdict(float)
        for start, chance in before.items():
            ends = {start: 1.0}
            if isinstance(start, bytes):
                ends = distribution(lambda dice, start=start: step(start, dice))
            for end, share in ends.items():
                reached[end] += chance * share
    return dict(sorted((end, chance) for end, chance in reached.items() if isinstance(end, int)))


def hit_odds(count: int, needed: int, rerolls: bool = False) -> dict[int, float]:
    return distribution(lambda dice: throw(dice, Step.GUNNERY, count, needed, rerolls))
