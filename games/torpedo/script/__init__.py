"""The torpedo run's scripted captain."""

from pathlib import Path

from ....agents.baselines.missions import minding_goals
from ....agents.baselines.script import Script, read_weights
from ....rules.core import Moves, compiled
from ..game import RULES
from ..rules.codes import Step
from ..rules.records import Setup, State
from .goals import spoils_a_prize
from .helm import rate_helm
from .weapons import rate_choice
from .weights import Weights

POINTS = 100  # a rating of 1 is worth about this many
WANTED = 0.4  # added for attacking what the goals are about
SPOILING = -1.0  # the rating of an attack that may destroy a prize


@compiled
def _rate_choices(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    for place in range(moves.count):
        action = moves.actions[place]
        moves.ratings[place] = rate_choice(setup, state, weights, action)
        moves.ratings[place] /= POINTS
        if setup.mission.goal_count and spoils_a_prize(setup, state, action):
            moves.ratings[place] = SPOILING


_rate_for_goals = minding_goals(RULES, Weights, _rate_choices, WANTED)


@compiled
def rate(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    """The helm minds the goals itself, since it rates each order by the courses that it opens."""
    if state.task.step != Step.HELM:
        _rate_for_goals(setup, state, weights, moves)
        return
    rate_helm(setup, state, weights, moves)
    for place in range(moves.count):
        moves.ratings[place] /= POINTS


SCRIPT = Script("torpedo", rate, read_weights(Weights, Path(__file__).parent), temperature=0.03)
