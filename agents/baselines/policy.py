"""Random and scripted play in compiled code, for any game."""

from ...rules.core import OVER, Moves, Record, compiled
from ...rules.core.dice import seed_dice
from ...rules.core.simulator import Simulator, apply, load_state, result, settle
from ...rules.core.streams import Stream, below, branch
from ...rules.jit import Library, indirect
from ...rules.jit.primitives import address_of, random_bits
from .script import Script


class Policy(Record):
    """A way of playing that compiled code can follow: a script, or at random if all zero."""

    rate: int  # address
    weights: int  # address
    stream: Stream


def policy_for(script: Script | None) -> Policy:
    """The caller must keep the script alive."""
    if script is None:
        return Policy()
    return Policy(rate=script.library.address(script.rate), weights=address_of(script.weights))


@indirect
def _rate(function: int, setup: int, state: int, weights: int, moves: Moves) -> None: ...


@compiled
def rate_state(policy: Policy, setup: int, state: int, moves: Moves) -> None:
    _rate(policy.rate, setup, state, policy.weights, moves)


@compiled
def rate(simulator: Simulator, policy: Policy) -> None:
    """Have a script rate the moves that are listed."""
    rate_state(policy, simulator.setup, simulator.state, simulator.moves)


@compiled
def pick(simulator: Simulator, policy: Policy) -> int:
    """One of the moves that are listed. A script breaks ties at random."""
    moves = simulator.moves
    if policy.rate == 0:
        return moves.actions[below(policy.stream, moves.count)]
    rate(simulator, policy)
    return best_rated(moves, policy.stream)


@compiled
def best_rated(moves: Moves, stream: Stream) -> int:
    best, tied = 0, 1
    for place in range(1, moves.count):
        if moves.ratings[place] > moves.ratings[best]:
            best, tied = place, 1
        elif moves.ratings[place] == moves.ratings[best]:
            tied += 1
            best = place if below(stream, tied) == 0 else best
    return moves.actions[best]


class PlayoutTotals(Record):
    games: int
    decisions: int  # forced moves aren't counted
    score: float  # side 0's, summed


@compiled
def play_games(
    simulator: Simulator,
    start: int,
    first: Policy,
    second: Policy,
    key: int,
    games: int,
    tally: PlayoutTotals,
) -> None:
    """Play whole games from the state at `start`, with `first` as side 0."""
    for game in range(games):
        load_state(simulator, start)
        seed_dice(simulator.dice, random_bits(key, 3 * game))
        branch(first.stream, key, 3 * game + 1)
        branch(second.stream, key, 3 * game + 2)
        side = settle(simulator)
        while side != OVER:
            apply(simulator, pick(simulator, second if side else first))
            tally.decisions += 1
            side = settle(simulator)
        tally.games += 1
        tally.score += result(simulator)


PLAYOUTS = Library("playouts", rate, pick, play_games)
