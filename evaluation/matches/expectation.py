"""The mean of a network's value over the ways that a run of rolls can fall, without bias."""

from typing import Annotated

from ...agents.networks.odds import settled_score
from ...agents.search.evaluator import Evaluator
from ...rules.core import CHANCE, Dice, Length, Record, compiled
from ...rules.core.dice import PURPOSES, Mode, next_outcome, start_enumerating
from ...rules.core.simulator import (
    Simulator,
    load_state,
    play_forced,
    play_plain,
    roll,
    roll_on,
    state_key,
)
from ...rules.jit import Library
from ...rules.jit.primitives import random_bits

MAX_OUTCOMES = 32  # of a run that is worked out exactly
THROWS = 32  # that stand in for the outcomes of a larger one; more of either save no more games
MAX_DRAWS = 16  # after which a run counts as large, well before the dice have no room for more
CACHED = 256
TOO_MANY = -1.0


class ValueCache(Record):
    """For one setup. Most of a roll's outcomes lead to the same few positions."""

    keys: Annotated[list[int], Length(CACHED)]
    values: Annotated[list[float], Length(CACHED)]


@compiled
def _value(simulator: Simulator, evaluator: Evaluator, cache: ValueCache) -> float:
    key = state_key(simulator)
    place = key % CACHED
    if cache.keys[place] != key:
        cache.keys[place], cache.values[place] = key, settled_score(simulator, evaluator)
    return cache.values[place]


@compiled
def _enumerated(simulator: Simulator, evaluator: Evaluator, cache: ValueCache, state: int) -> float:
    """The whole run is enumerated as if it were one chance step."""
    dice, total = simulator.dice, 0.0
    start_enumerating(dice)
    for _ in range(MAX_OUTCOMES):
        load_state(simulator, state)
        while dice.probability > 0 and play_plain(simulator) == CHANCE:
            if dice.used >= MAX_DRAWS:
                return TOO_MANY
            roll_on(simulator)
        if dice.probability > 0:
            total += dice.probability * _value(simulator, evaluator, cache)
        if not next_outcome(dice):
            return total
    return TOO_MANY


@compiled
def expected_value(
    simulator: Simulator, evaluator: Evaluator, cache: ValueCache, state: int, real: Dice, key: int
) -> float:
    """Side 0's, at the next real choice. Any throws have dice of their own, made from `key`.

    Those keep step with the `real` dice, so that where the two games of a pair share a roll they
    also share the error in its mean.
    """
    exact = _enumerated(simulator, evaluator, cache, state)
    if exact != TOO_MANY:
        return exact
    dice, total = simulator.dice, 0.0
    dice.mode = Mode.RANDOM
    for throw in range(THROWS):
        dice.key = random_bits(key, throw)
        for purpose in range(PURPOSES):
            dice.drawn[purpose] = real.drawn[purpose]
        load_state(simulator, state)
        while play_plain(simulator) == CHANCE:
            roll(simulator)
        total += _value(simulator, evaluator, cache)
    return total / THROWS


@compiled
def roll_comes_next(simulator: Simulator, state: int) -> bool:
    load_state(simulator, state)
    return play_forced(simulator) == CHANCE


EXPECTATION = Library("expectation", expected_value, roll_comes_next)
