"""The torpedo run's scripted captain."""

from pathlib import Path

from ....agents.baselines.script import Script, read_weights
from ....rules.core import Moves, compiled
from ..rules.codes import Step
from ..rules.records import Setup, State
from .helm import rate_helm
from .weapons import rate_choice
from .weights import Weights

POINTS = 100  # a rating of 1 is worth about this many


@compiled
def rate(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    if state.task.step == Step.HELM:
        rate_helm(setup, state, weights, moves)
    else:
        for place in range(moves.count):
            moves.ratings[place] = rate_choice(setup, state, weights, moves.actions[place])
    for place in range(moves.count):
        moves.ratings[place] /= POINTS


SCRIPT = Script("torpedo", rate, read_weights(Weights, Path(__file__).parent), temperature=0.03)
