"""The boarding script: a commander for either side."""

from pathlib import Path

from ....agents.baselines.missions import minding_goals
from ....agents.baselines.script import Script, read_weights
from ....rules.core import Moves, compiled
from ..game import RULES
from ..rules.blips import exposed_token
from ..rules.codes import NOWHERE
from ..rules.records import Setup, State
from ..rules.tasks import top
from .command import rate_command
from .orders import rate_orders
from .weights import Weights


@compiled
def rate(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    if state.task_count > 0 and exposed_token(state) == NOWHERE:
        rate_orders(setup, state, weights, top(state), moves)
    else:
        rate_command(setup, state, weights, moves)


SCRIPT = Script(
    "boarding",
    minding_goals(RULES, Weights, rate, worth=0.2),
    read_weights(Weights, Path(__file__).parent),
    temperature=0.15,
)
