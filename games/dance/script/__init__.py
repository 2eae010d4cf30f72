"""The void dancing script, which plays either side."""

from pathlib import Path

from ....agents.baselines.script import Script, read_weights
from ....rules.core import Moves, compiled
from ..features.averages import chance_to_catch
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import Harm, Phase, Step
from ..rules.combat.gunnery import weapons_to_aim
from ..rules.records import Setup, State
from ..rules.ships import is_grappled, is_quarry
from .appraisal import part_worth
from .close import rate_grappled
from .goals import stake_in
from .guns import rate_aims, rate_bearings, rate_shots
from .helm import rate_helm
from .weights import Weights


@compiled
def _rate_chase(setup: Setup, state: State, moves: Moves) -> None:
    """Unless the fight is about it, a ship does its side more harm by leaving than by staying."""
    ship = state.turn.actor
    is_wanted = stake_in(setup, state, ship) > 0.0
    for place in range(moves.count):
        kind, _, _, pursuer = parts_of(moves.actions[place])
        caught = chance_to_catch(setup, state, pursuer, ship) if kind == ActionKind.CHASE else 0.0
        gain = caught + 0.01 if is_wanted and caught > 0.0 else -caught - 0.01
        moves.ratings[place] = gain if kind == ActionKind.CHASE else 0.0


@compiled
def _rate_components(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    for place in range(moves.count):
        part = parts_of(moves.actions[place])[2]
        moves.ratings[place] = 0.2 * part_worth(setup, state, weights, state.aftermath.ship, part)


@compiled
def rate(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    if state.aftermath.step == Harm.PICK_COMPONENT:
        _rate_components(setup, state, weights, moves)
    elif state.task.step == Step.GIVE_CHASE:
        _rate_chase(setup, state, moves)
    elif state.task.step == Step.BEAR:
        rate_bearings(setup, state, weights, moves)
    elif is_grappled(state.ships[state.turn.actor]):
        rate_grappled(setup, state, weights, moves)
    elif weapons_to_aim(setup, state):
        rate_aims(setup, state, weights, moves)
    elif state.turn.phase == Phase.HELM or state.turn.phase == Phase.CORNERED:
        rate_helm(setup, state, weights, moves)
    else:
        rate_shots(setup, state, weights, moves)


SCRIPT = Script("dance", rate, read_weights(Weights, Path(__file__).parent), temperature=0.03)
