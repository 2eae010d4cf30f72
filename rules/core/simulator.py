"""Compiled steps that work on any game, through its `Engine` and the addresses of its records."""

import ctypes
from typing import Annotated

from ..jit import compiled, indirect
from ..jit.primitives import address_of, clear_bytes, copy_bytes, word_at
from ..jit.records import Length, Record, new_list
from .contract import CHANCE, Engine, Moves
from .dice import Dice
from .errors import IllegalMove
from .events import Log
from .hashing import hash_words, hash_words_twice
from .position import Position
from .streams import Stream


class Simulator(Record):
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
def mover(simulator: Simulator) -> int:
    return mover_of(simulator.engine, simulator.setup, simulator.state)


@compiled
def stage(simulator: Simulator) -> int:
    return _ask_number(simulator.engine.stage, simulator.setup, simulator.state)


@compiled
def list_legal(simulator: Simulator) -> None:
    simulator.moves.count = 0
    _ask_moves(simulator.engine.legal, simulator.setup, simulator.state, simulator.moves)
    if simulator.shunned[0] | simulator.shunned[1]:
        drop_shunned(simulator.moves, simulator.shunned[mover(simulator)])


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
def list_candidates(engine: Engine, setup: int, state: int, moves: Moves) -> None:
    moves.count = 0
    _ask_moves(engine.candidates, setup, state, moves)


@compiled
def narrow_to_candidates(simulator: Simulator) -> None:
    """Cut the legal actions in `simulator.moves` down to those worth searching."""
    if (
        simulator.engine.candidates != simulator.engine.legal
        and simulator.shunned[mover(simulator)] == 0
    ):
        list_candidates(simulator.engine, simulator.setup, simulator.state, simulator.moves)


@compiled
def apply(simulator: Simulator, action: int) -> None:
    _apply(simulator.engine.apply, simulator.setup, simulator.state, action, simulator.log)


@compiled
def roll(simulator: Simulator) -> None:
    simulator.dice.used = 0
    _roll(simulator.engine.roll, simulator.setup, simulator.state, simulator.dice, simulator.log)


@compiled
def roll_on(simulator: Simulator) -> None:
    """As `roll`, but the dice take it for more of the last step, so both can be enumerated."""
    _roll(simulator.engine.roll, simulator.setup, simulator.state, simulator.dice, simulator.log)


@compiled
def play_forced(simulator: Simulator) -> int:
    """Play forced moves. Returns CHANCE, OVER, or a side whose choices are now in `moves`."""
    while True:
        side = mover(simulator)
        if side >= CHANCE:
            return side
        list_legal(simulator)
        if simulator.moves.count > 1:
            return side
        apply(simulator, simulator.moves.actions[0])


@compiled
def settle(simulator: Simulator) -> int:
    """Roll and play forced moves. Returns OVER, or a side whose choices are now in `moves`."""
    while True:
        side = play_forced(simulator)
        if side != CHANCE:
            return side
        roll(simulator)


@compiled
def play_plain(simulator: Simulator) -> int:
    """As `play_forced`, where only the candidates count as moves."""
    while True:
        side = mover(simulator)
        if side >= CHANCE:
            return side
        list_candidates(simulator.engine, simulator.setup, simulator.state, simulator.moves)
        if simulator.moves.count > 1:
            return side
        apply(simulator, simulator.moves.actions[0])


@compiled
def settle_plain(simulator: Simulator) -> int:
    """As `settle`, where only the candidates count as moves. Networks learn only such positions."""
    while True:
        side = play_plain(simulator)
        if side != CHANCE:
            return side
        roll(simulator)


@compiled
def result(simulator: Simulator) -> float:
    """Side 0's score in a finished game."""
    return _ask_score(simulator.engine.result, simulator.setup, simulator.state)


@compiled
def margin_of(engine: Engine, setup: int, state: int) -> float:
    return _ask_score(engine.margin, setup, state) if engine.margin else 0.0


@compiled
def margin(simulator: Simulator) -> float:
    """Side 0's lead as things stand, from -1 to 1."""
    return margin_of(simulator.engine, simulator.setup, simulator.state)


@compiled
def observe_state(engine: Engine, setup: int, state: int, side: int, observation: int) -> None:
    """Write a side's observation at an address."""
    clear_bytes(observation, engine.observation_bytes)
    _observe(engine.observe, setup, state, side, observation)


@compiled
def observe(simulator: Simulator, side: int, observation: int) -> None:
    observe_state(simulator.engine, simulator.setup, simulator.state, side, observation)


@compiled
def resample(simulator: Simulator, side: int, stream: Stream) -> None:
    """Redraw whatever `side` can't know."""
    if simulator.engine.resample:
        _resample(simulator.engine.resample, simulator.setup, simulator.state, side, stream)


@compiled
def canonicalise(simulator: Simulator) -> None:
    if simulator.engine.canonicalise:
        _change(simulator.engine.canonicalise, simulator.setup, simulator.state)


@compiled
def load_state(simulator: Simulator, source: int) -> None:
    copy_bytes(simulator.state, source, simulator.engine.state_bytes)


@compiled
def position_key(simulator: Simulator, side: int) -> int:
    """A hash of all that `side` knows."""
    if simulator.engine.knowledge:
        return _ask_for_side(simulator.engine.knowledge, simulator.setup, simulator.state, side)
    return state_key(simulator)


@compiled
def state_key(simulator: Simulator) -> int:
    return hash_words(simulator.state, _state_words(simulator))


@compiled
def state_key_and_check(simulator: Simulator) -> tuple[int, int]:
    return hash_words_twice(simulator.state, _state_words(simulator))


@compiled
def _state_words(simulator: Simulator) -> int:
    """A board's state must be padded with zeros to whole words."""
    return (simulator.engine.state_bytes + 7) >> 3


class Workspace:
    """Owns a `Simulator` and a padded state for it to play on."""

    def __init__(self, engine: Engine) -> None:
        self._state = new_list(int, engine.state_bytes // 8 + 1)
        self.simulator = Simulator(engine=engine, state=ctypes.addressof(self._state))

    @staticmethod
    def listing(position: Position) -> "Workspace":
        """A copy of a position with its legal moves listed. The position must outlive it."""
        rules, workspace = position.rules, Workspace(position.rules.engine)
        if position.mover >= CHANCE:
            raise IllegalMove("The game is over." if position.is_over else "A roll comes first.")
        workspace.simulator.setup = address_of(position.setup)
        load_state(workspace.simulator, address_of(position.state))
        rules.library[rules.legal](position.setup, position.state, workspace.simulator.moves)
        return workspace
