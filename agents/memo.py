"""The ratings and values of the positions that one search has lately met.

Simulations from one root keep passing through the same positions, and a script rates a position
the same way every time.
"""

from typing import Annotated

from ..rules.core import Length, Record, compiled
from ..rules.core.engine import Board, position_key, state_key
from .tactics import Tactic, judge, rate

MOST_RATINGS = 30  # a position with more moves is rated afresh
PLACES = 4096


class Rated(Record):
    key: int
    ratings: Annotated[list[Annotated[float, "f4"]], Length(MOST_RATINGS)]


class Valued(Record):
    key: int
    value: float


class Memo(Record):
    in_use: bool
    places: Annotated[list[Rated], Length(PLACES)]
    values: Annotated[list[Valued], Length(PLACES)]


@compiled
def rate_or_recall(board: Board, tactic: Tactic, side: int, memo: Memo) -> None:
    """As `rate`, where the board lists all the legal moves of `side`."""
    moves = board.moves
    if not memo.in_use or moves.count > MOST_RATINGS:
        rate(board, tactic)
        return
    key = position_key(board, side)
    rated = memo.places[key % PLACES]
    if rated.key == key:
        for place in range(moves.count):
            moves.ratings[place] = rated.ratings[place]
    else:
        rate(board, tactic)
        rated.key = key
        for place in range(moves.count):
            rated.ratings[place] = moves.ratings[place]


@compiled
def value_or_recall(board: Board, tactic: Tactic, memo: Memo) -> float:
    if not memo.in_use:
        return judge(board, tactic)
    key = state_key(board)
    valued = memo.values[key % PLACES]
    if valued.key != key:
        valued.key, valued.value = key, judge(board, tactic)
    return valued.value
