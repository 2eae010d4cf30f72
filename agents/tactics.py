"""Random and scripted play in compiled code, for any game."""

from ..rules.core import OVER, Moves, Record, compiled
from ..rules.core.dice import seed_dice
from ..rules.core.engine import Board, apply, load_state, result, settle, value
from ..rules.core.native import Library, indirect
from ..rules.core.native.primitives import address_of, random_bits
from ..rules.core.streams import Stream, below, branch
from .script import Script


class Tactic(Record):
    """A way of playing that compiled code can follow: a script, or at random if all zero."""

    rate: int  # address
    weights: int  # address
    gives_logits: bool  # its ratings are a network's
    judge: int  # address; 0 where the game's own `value` serves
    judge_weights: int  # address
    stream: Stream


def tactic_for(script: Script | None) -> Tactic:
    """The caller must keep the script alive."""
    if script is None:
        return Tactic()
    tactic = Tactic(rate=script.library.address(script.rate), weights=address_of(script.weights))
    tactic.gives_logits = script.gives_logits
    if judge := script.judge:
        tactic.judge = judge.library.address(judge.function)
        tactic.judge_weights = address_of(judge.weights)
    return tactic


@indirect
def _rate(function: int, setup: int, state: int, weights: int, moves: Moves) -> None: ...
@indirect
def _judge(function: int, setup: int, state: int, weights: int) -> float: ...


@compiled
def judge(board: Board, tactic: Tactic) -> float:
    """A guess at side 0's score, in a position where a side has to decide."""
    if tactic.judge == 0:
        return value(board)
    return _judge(tactic.judge, board.setup, board.state, tactic.judge_weights)


@compiled
def rate(board: Board, tactic: Tactic) -> None:
    """Have a script rate the moves listed on the board."""
    _rate(tactic.rate, board.setup, board.state, tactic.weights, board.moves)


@compiled
def pick(board: Board, tactic: Tactic) -> int:
    """One of the moves listed on the board. A script breaks ties at random."""
    moves = board.moves
    if tactic.rate == 0:
        return moves.actions[below(tactic.stream, moves.count)]
    rate(board, tactic)
    return best_rated(moves, tactic.stream)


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


class Tally(Record):
    games: int
    decisions: int  # forced moves aren't counted
    score: float  # side 0's, summed


@compiled
def play_games(
    board: Board, start: int, first: Tactic, second: Tactic, key: int, games: int, tally: Tally
) -> None:
    """Play whole games from the state at `start`, with `first` as side 0."""
    for game in range(games):
        load_state(board, start)
        seed_dice(board.dice, random_bits(key, 3 * game))
        branch(first.stream, key, 3 * game + 1)
        branch(second.stream, key, 3 * game + 2)
        side = settle(board)
        while side != OVER:
            apply(board, pick(board, second if side else first))
            tally.decisions += 1
            side = settle(board)
        tally.games += 1
        tally.score += result(board)


TACTICS = Library("playouts", rate, pick, play_games)
