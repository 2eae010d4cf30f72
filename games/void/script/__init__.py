"""The void combat script, which plays either side."""

from pathlib import Path

from ....agents.baselines.missions import minding_goals
from ....agents.baselines.script import Script, read_weights
from ....rules.core import Moves, compiled
from ..game import RULES
from ..rules.codes import Phase, Side
from ..rules.flow import mover
from ..rules.records import Setup, State
from .gm import rate_orders
from .options import rate_options
from .players import rate_moves
from .weights import Weights


@compiled
def rate(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    if mover(setup, state) == Side.NPC:
        rate_orders(setup, state, weights, moves)
    elif state.task_count == 0 and state.round.phase == Phase.PLAYERS:
        rate_moves(setup, state, weights, moves)
    else:
        rate_options(setup, state, weights, moves)


SCRIPT = Script(
    "void",
    minding_goals(RULES, Weights, rate, worth=0.5),
    read_weights(Weights, Path(__file__).parent),
    temperature=0.05,
)
