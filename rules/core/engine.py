"""Compiled steps that work on any game, through its `Engine` and the addresses of its records."""

import ctypes
from typing import Annotated

from .contract import CHANCE, Engine, Moves
from .dice import Dice
from .errors import IllegalMove
from .events import Log
from .hashing import hash_words, hash_words_twice
from .native import compiled, indirect
from .native.primitives import address_of, clear_bytes, copy_bytes, word_at
from .position import Position
from .records import Length, Record, new_list
from .streams import Stream


class Board(Record):
    """A game in progress and the scratch space to step it. Each thread needs its own."""

    engine: Engine
    setup: int  # address
    state: int  # address
    # By side: 0, or the address of a word for each action, which is set if the side shuns it.
    shunned: Annotated[list[int], Length(2)]
    moves: Moves
    dice: Dice
    log: Log


@indirect
def _ask_number(function: int, setup: int, state: int) -> int: ...
@indirect
def _ask_score(function: int, setup: int, state: int) -> float: ...
@indirect
def _ask_moves(function: int, setup: int, state: int, moves: Moves) -> None: ...
@indirect
def _ask_for_side(function: int, setup: int, state: int, side: int) -> int: ...
@indirect
def _change(function: int, setup: int, state: int) -> None: ...
@indirect
def _apply(function: int, setup: int, state: int, action: int, log: Log) -> None: ...
@indirect
def _roll(function: int, setup: int, state: int, dice: Dice, log: Log) -> None: ...
@indirect
def _observe(function: int, setup: int, state: int, side: int, observation: int) -> None: ...
@indirect
def _resample(function: int, setup: int, state: int, side: int, stream: Stream) -> None: ...


@compiled
def mover_of(engine: Engine, setup: int, state: int) -> int:
    return _ask_number(engine.mover, setup, state)


@compiled
def mover(board: Board) -> int:
    return mover_of(board.engine, board.setup, board.state)


@compiled
def stage(board: Board) -> int:
    return _ask_number(board.engine.stage, board.setup, board.state)


@compiled
def list_legal(board: Board) -> None:
    board.moves.count = 0
    _ask_moves(board.engine.legal, board.setup, board.state, board.moves)
    if board.shunned[0] | board.shunned[1]:
        drop_shunned(board.moves, board.shunned[mover(board)])


@compiled
def drop_shunned(moves: Moves, flags: int) -> None:
    """Remove the moves whose word at the address `flags` is set, unless that would leave none."""
    kept = 0
    for place in range(moves.count if flags else 0):
        if word_at(flags + 8 * moves.actions[place]) == 0:
            moves.actions[kept] = moves.actions[place]
            kept += 1
    moves.count = kept if kept else moves.count


@compiled
def narrow_to_candidates(board: Board) -> None:
    """Cut the legal actions in `board.moves` down to those worth searching."""
    if board.engine.candidates != board.engine.legal and board.shunned[mover(board)] == 0:
        board.moves.count = 0
        _ask_moves(board.engine.candidates, board.setup, board.state, board.moves)


@compiled
def apply(board: Board, action: int) -> None:
    _apply(board.engine.apply, board.setup, board.state, action, board.log)


@compiled
def roll(board: Board) -> None:
    board.dice.used = 0
    _roll(board.engine.roll, board.setup, board.state, board.dice, board.log)


@compiled
def play_forced(board: Board) -> int:
    """Play forced moves. Returns CHANCE, OVER, or a side whose choices are in `board.moves`."""
    while True:
        side = mover(board)
        if side >= CHANCE:
            return side
        list_legal(board)
        if board.moves.count > 1:
            return side
        apply(board, board.moves.actions[0])


@compiled
def settle(board: Board) -> int:
    """Roll and play forced moves. Returns OVER, or a side whose choices are in `board.moves`."""
    while True:
        side = play_forced(board)
        if side != CHANCE:
            return side
        roll(board)


@compiled
def result(board: Board) -> float:
    """Side 0's score in a finished game."""
    return _ask_score(board.engine.result, board.setup, board.state)


@compiled
def value(board: Board) -> float:
    """A guess at side 0's score in an unfinished game."""
    return _ask_score(board.engine.value, board.setup, board.state)


@compiled
def observe_state(engine: Engine, setup: int, state: int, side: int, observation: int) -> None:
    """Write a side's observation at an address."""
    clear_bytes(observation, engine.observation_bytes)
    _observe(engine.observe, setup, state, side, observation)


@compiled
def observe(board: Board, side: int, observation: int) -> None:
    observe_state(board.engine, board.setup, board.state, side, observation)


@compiled
def resample(board: Board, side: int, stream: Stream) -> None:
    """Redraw whatever `side` can't know."""
    if board.engine.resample:
        _resample(board.engine.resample, board.setup, board.state, side, stream)


@compiled
def forget(board: Board) -> None:
    if board.engine.forget:
        _change(board.engine.forget, board.setup, board.state)


@compiled
def load_state(board: Board, source: int) -> None:
    copy_bytes(board.state, source, board.engine.state_bytes)


@compiled
def position_key(board: Board, side: int) -> int:
    """A hash of all that `side` knows."""
    if board.engine.knowledge:
        return _ask_for_side(board.engine.knowledge, board.setup, board.state, side)
    return state_key(board)


@compiled
def state_key(board: Board) -> int:
    return hash_words(board.state, _state_words(board))


@compiled
def state_key_and_check(board: Board) -> tuple[int, int]:
    return hash_words_twice(board.state, _state_words(board))


@compiled
def _state_words(board: Board) -> int:
    """A board's state must be padded with zeros to whole words."""
    return (board.engine.state_bytes + 7) >> 3


class Workspace:
    """Owns a `Board` and a padded state for it to play on."""

    def __init__(self, engine: Engine) -> None:
        self._state = new_list(int, engine.state_bytes // 8 + 1)
        self.board = Board(engine=engine, state=ctypes.addressof(self._state))

    @staticmethod
    def listing(position: Position) -> "Workspace":
        """A copy of a position with its legal moves listed. The position must outlive it."""
        rules, workspace = position.rules, Workspace(position.rules.engine)
        if position.mover >= CHANCE:
            raise IllegalMove("The game is over." if position.is_over else "A roll comes first.")
        workspace.board.setup = address_of(position.setup)
        load_state(workspace.board, address_of(position.state))
        rules.library[rules.legal](position.setup, position.state, workspace.board.moves)
        return workspace
