"""Compiled games that are written down for a network to learn from.

A kept position gets the odds of the model that is being imitated, a script or a network. It may
also get the scores of the student's favourite moves, simulated on common dice.
"""

import math
from typing import Annotated

from ..agents.tactics import Tactic, best_rated, rate
from ..agents.tree import Tree, Trial, try_playouts
from ..rules.core import OVER, Length, Moves, Record, Stream, compiled
from ..rules.core.contract import MAX_MOVES
from ..rules.core.dice import seed_dice
from ..rules.core.engine import Board, apply, load_state, observe, result, settle
from ..rules.core.native import Library
from ..rules.core.observations import Byte
from ..rules.core.streams import below, fraction, next_bits

MAX_DECISIONS = 4096  # kept of one game
# Both are stored plus 1, so that 0 can mean illegal, or not simulated.
ODDS_STEPS = 254  # times the root of an action's odds
SCORE_STEPS = 30_000
BEST_SHARE = 0.5  # of a script's odds, for the moves that it would play
MOST_IDLE_GAMES = 10_000

Float = Annotated[float, "f4"]
Short = Annotated[int, "i2"]


class Note(Record):
    side: int
    guess: float  # at side 0's score


class Sitting(Record):
    """One thread's players, its settings, and the addresses of its arrays."""

    board: Board
    thinker: Board
    tree: Tree
    model: Tactic
    temperature: float  # the model's
    student: Tactic
    stream: Stream
    breadth: int  # 0 if nothing is simulated
    simulations: int
    practice: float
    keep: float
    explore: float
    horizon: float
    pool_size: int
    setups: int
    openings: int
    observations: int
    filled: int
    games: int
    merits: Annotated[list[float], Length(MAX_MOVES)]
    notes: Annotated[list[Note], Length(MAX_DECISIONS)]


@compiled
def _best_rating(moves: Moves) -> float:
    best = -math.inf
    for place in range(moves.count):
        best = max(best, moves.ratings[place])
    return best


@compiled
def _write_odds(sitting: Sitting, odds: list[Byte]) -> None:
    """From the model's ratings. A script orders its moves by differences far smaller than its
    temperature, so those that it would play get a share of their own."""
    moves, whole, tied = sitting.board.moves, 0.0, 0
    best, share = _best_rating(moves), BEST_SHARE * (not sitting.model.gives_logits)
    for place in range(moves.count):
        sitting.merits[place] = math.exp((moves.ratings[place] - best) / sitting.temperature)
        whole, tied = whole + sitting.merits[place], tied + (moves.ratings[place] == best)
    row = sitting.filled * sitting.board.engine.action_count
    for place in range(moves.count):
        chance = (1 - share) * sitting.merits[place] / whole
        chance += share * (moves.ratings[place] == best) / tied
        odds[row + moves.actions[place]] = 1 + round(ODDS_STEPS * math.sqrt(chance))


@compiled
def _shuffle(sitting: Sitting, temperature: float) -> None:
    """Merits whose order is a draw by lot (Gumbel's trick). The odds have heavy tails, so that
    even a despised move is sometimes tried."""
    moves = sitting.board.moves
    best = _best_rating(moves)
    for place in range(moves.count):
        noise = -math.log(1e-12 - math.log(1e-12 + fraction(sitting.stream)))
        shortfall = (best - moves.ratings[place]) / temperature
        sitting.merits[place] = noise - 2.0 * math.log1p(shortfall / 2.0)


@compiled
def _take_best(sitting: Sitting) -> int:
    best = 0
    for place in range(sitting.board.moves.count):
        best = place if sitting.merits[place] > sitting.merits[best] else best
    sitting.merits[best] = -math.inf
    return sitting.board.moves.actions[best]


@compiled
def _write_scores(sitting: Sitting, side: int, scores: list[Short]) -> float:
    """For the student's favourite and others drawn by lot. Gives the favourite's, for side 0."""
    tree, board, moves = sitting.tree, sitting.board, sitting.board.moves
    tree.root, tree.side, tree.key = board.state, side, next_bits(sitting.stream)
    sitting.thinker.setup = board.setup
    favourite, first = best_rated(moves, sitting.stream), 0.0
    _shuffle(sitting, 1.0)
    for place in range(moves.count):
        if moves.actions[place] == favourite:
            sitting.merits[place] = math.inf
    for number in range(min(sitting.breadth, moves.count)):
        trial = Trial()
        trial.action = _take_best(sitting)
        try_playouts(sitting.thinker, tree, trial, sitting.simulations)
        score = trial.total / trial.simulations
        place = sitting.filled * board.engine.action_count + trial.action
        scores[place], first = 1 + round(SCORE_STEPS * score), first if number else score
    return 1.0 - first if side else first


@compiled
def _choose(sitting: Sitting, is_student: bool) -> int:
    """From the ratings on the board."""
    if fraction(sitting.stream) >= sitting.explore:
        return best_rated(sitting.board.moves, sitting.stream)
    _shuffle(sitting, 1.0 if is_student else sitting.temperature)
    return _take_best(sitting)


@compiled
def _write_values(sitting: Sitting, first: int, values: list[Float]) -> None:
    """TD(λ) over the kept positions of a finished game."""
    score, horizon = result(sitting.board), sitting.horizon if sitting.breadth else 1.0
    for row in range(sitting.filled - 1, first - 1, -1):
        note = sitting.notes[row - first]
        score = horizon * score + (1 - horizon) * note.guess
        values[row] = (2 * score - 1) * (1 - 2 * note.side)


@compiled
def _deal(sitting: Sitting) -> None:
    board, scenario = sitting.board, below(sitting.stream, sitting.pool_size)
    board.setup = sitting.setups + scenario * board.engine.setup_bytes
    load_state(board, sitting.openings + scenario * board.engine.state_bytes)
    seed_dice(board.dice, next_bits(sitting.stream))
    sitting.games += 1


@compiled
def teach(
    sitting: Sitting,
    odds: list[Byte],
    scores: list[Short],
    values: list[Float],
) -> None:
    """Play until `values` is full, unless the games hold no decisions."""
    board, stream = sitting.board, sitting.stream
    while sitting.filled < len(values) and (sitting.filled or sitting.games < MOST_IDLE_GAMES):
        _deal(sitting)
        students = fraction(stream) < sitting.practice, fraction(stream) < sitting.practice
        first, side = sitting.filled, settle(board)
        while side != OVER:
            has_room = sitting.filled < min(len(values), first + MAX_DECISIONS)
            is_kept, is_student = fraction(stream) < sitting.keep and has_room, students[side]
            is_scored = is_kept and sitting.breadth > 0
            if is_kept or not is_student:
                rate(board, sitting.model)
            action = 0 if is_student else _choose(sitting, False)
            if is_kept:
                _write_odds(sitting, odds)
            if is_student or is_scored:
                rate(board, sitting.student)
            action = _choose(sitting, True) if is_student else action
            if is_kept:
                note, size = sitting.notes[sitting.filled - first], board.engine.observation_bytes
                observe(board, side, sitting.observations + sitting.filled * size)
                note.side = side
                note.guess = _write_scores(sitting, side, scores) if is_scored else 0
                sitting.filled += 1
            apply(board, action)
            side = settle(board)
        _write_values(sitting, first, values)


TEACHING = Library("teaching", teach)
