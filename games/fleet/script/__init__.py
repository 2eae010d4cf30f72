"""The fleet action script: an admiral for either side."""

from pathlib import Path

from ....agents.baselines.missions import minding_goals
from ....agents.baselines.script import Script, read_weights
from ....rules.core import Moves, compiled
from ..game import RULES
from ..rules.codes import Phase, Step
from ..rules.records import Setup, State
from .orders import rate_orders
from .picks import rate_picks
from .plans import rate_plans
from .weights import Weights


@compiled
def rate(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    if state.task.step != Step.NONE:
        rate_picks(setup, state, weights, moves)
    elif state.phase == Phase.PLANNING:
        rate_plans(setup, state, weights, moves)
    else:
        rate_orders(setup, state, weights, moves)


# Most of what goals are worth is in the script's own sums.
SCRIPT = Script(
    "fleet",
    minding_goals(RULES, Weights, rate, worth=0.15),
    read_weights(Weights, Path(__file__).parent),
    temperature=0.1,
)
