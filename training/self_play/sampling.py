"""A sample of the positions that a run will meet, from which a new network's inputs are chosen."""

from collections.abc import Sequence

import numpy as np

from ...agents.baselines.policy import Policy, pick, policy_for
from ...agents.baselines.script import script_for
from ...rules.core import OVER, VoidmindError, compiled
from ...rules.core.dice import seed_dice
from ...rules.core.simulator import Simulator, Workspace, apply, load_state, observe, settle
from ...rules.core.streams import below, next_bits, stream_for
from ...rules.jit import Library
from ...rules.jit.records import new_list, size_of
from ...scenarios import Scenario
from ..loop.trials import Start, start_of
from .acting import MAX_IDLE_GAMES

KEPT = 8  # one decision in so many, and as many are made at random


@compiled
def sample(
    simulator: Simulator, starts: list[Start], script: Policy, first: int, count: int
) -> int:
    """Write observations from the address `first` on, and give how many."""
    written, stream, games = 0, script.stream, 0
    while written < count and (written or games < MAX_IDLE_GAMES):
        simulator.setup = starts[games % len(starts)].setup
        load_state(simulator, starts[games % len(starts)].state)
        seed_dice(simulator.dice, next_bits(stream))
        side, games = settle(simulator), games + 1
        while side != OVER and written < count:
            if below(stream, KEPT) == 0:
                observe(simulator, side, first + written * simulator.engine.observation_bytes)
                written += 1
            any_move = simulator.moves.actions[below(stream, simulator.moves.count)]
            apply(simulator, pick(simulator, script) if below(stream, KEPT) else any_move)
            side = settle(simulator)
    return written


SAMPLING = Library("sampling", sample)


def sample_observations(scenarios: Sequence[Scenario], count: int, seed: int) -> np.ndarray:
    rules, starts = scenarios[0].rules, new_list(Start, len(scenarios))
    starts[:] = [start_of(each) for each in scenarios]
    script, workspace = policy_for(script_for(rules)), Workspace(rules.engine)
    script.stream = stream_for(seed, "sample")
    observations = np.zeros((count, size_of(rules.observation)), np.uint8)
    if not SAMPLING[sample](workspace.simulator, starts, script, observations.ctypes.data, count):
        raise VoidmindError("No side ever has a choice here, so there is nothing to learn.")
    return observations
