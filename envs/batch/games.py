"""Many games against one opponent: owns the kernel's memory and runs it on threads."""

import ctypes
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from ...agents.search.budget import usable_cores
from ...rules.core import Position, VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.core.streams import seed_for, stream_for
from ...rules.jit.records import dtype_of, size_of
from ...scenarios import Scenario
from ..checks import ILLEGAL, one_of, real_number, whole_number
from ..pool import packed
from . import kernel
from .kernel import EITHER_SIDE, KERNEL, BatchJob, Slot, Waiting
from .opponents import Opponent, OpponentSource

MAX_GAMES = 1 << 20
MAX_THREADS = 1024
GAMES_PER_THREAD = 512  # with fewer, waking a thread costs about what it saves
MIN_PIECE = 128  # games


@cache
def _workers(process: int, count: int) -> ThreadPoolExecutor:
    """Keyed by process, since threads don't survive a fork."""
    return ThreadPoolExecutor(count, "voidmind-env")


def _as_list(element: Any, array: np.ndarray) -> Any:
    return (element * array.size).from_buffer(array)


class Batch:
    """After `reset` or `step`, `observations` and `masks` are new arrays with a row for each game,
    which are never written to again. `slots` holds the rest, and changes in place.
    """

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        count: int,
        *,
        side: int | str,
        opponent: OpponentSource,
        illegal: str,
        shaping: float,
        gamma: float,
        same_step: bool = False,
        threads: int | None = None,
    ) -> None:
        self.scenarios, self.rules = scenarios, scenarios[0].rules
        self.count = count = whole_number("num_envs", count, 1, MAX_GAMES)
        if threads is not None:
            threads = whole_number("threads", threads, 1, MAX_THREADS)
        self._threads = min(count, threads or min(usable_cores(), count // GAMES_PER_THREAD) or 1)
        self._raises = one_of("illegal", illegal, ILLEGAL) == "raise"
        self._settings = {
            "side": self._seat(side),
            "shaping": real_number("shaping", shaping, 0, 100),
            "gamma": real_number("gamma", gamma, 0, 1),
            "same_step": same_step,
        }
        self._opponent = Opponent(opponent, scenarios, count, threads)
        self._ready = False

        (self._setups, self._openings), engine = packed(scenarios), self.rules.engine
        # Padded to whole words, as a Board's state must be.
        self._states = np.zeros((count, engine.state_bytes // 8 + 1), np.int64)
        self._legal = np.zeros((count, engine.action_count // 8 + 1), np.uint8)
        self.slots = np.zeros(count, dtype_of(Slot))
        self.slots["key"] = [seed_for(None) for _ in range(count)]
        self.observations = np.zeros((count, engine.observation_bytes), np.uint8)
        self.masks = np.zeros((count, engine.action_count), np.int8)
        self._bind()

    def _seat(self, side: Any) -> int:
        seats = {self.rules.sides[0]: 0, self.rules.sides[1]: 1, "random": EITHER_SIDE}
        if isinstance(side, str) and side.lower() in seats:
            return seats[side.lower()]
        if isinstance(side, int | np.integer) and side in (0, 1):
            return int(side)
        raise VoidmindError(f"{self.rules.name} has no side {side!r}. {did_you_mean(side, seats)}")

    # What `_bind` makes: it holds addresses, or is scratch.
    _UNPICKLED = ("_finals", "_views", "_lists", "_jobs")

    def _bind(self) -> None:
        self._finals = np.empty_like(self.observations)
        self._views = np.zeros_like(self._states[: self._threads])
        self._lists = _as_list(Slot, self.slots), _as_list(ctypes.c_uint8, self._legal)
        self._jobs = [self._job(thread) for thread in range(self._threads)]
        self._seat_opponents()
        self._pieces = _pieces(self.count, self._threads)
        KERNEL.load()

    def _job(self, thread: int) -> BatchJob:
        job = BatchJob(
            end=self.count,
            view_key=stream_for(0, "world").key,
            scratch=self._views[thread].ctypes.data,
            state_stride=self._states[0].nbytes,
            legal_stride=self._legal[0].nbytes,
            pool_size=len(self.scenarios),
            setups=self._setups.ctypes.data,
            openings=self._openings.ctypes.data,
            states=self._states.ctypes.data,
            finals=self._finals.ctypes.data,
            **self._settings,
        )
        job.simulator.engine = self.rules.engine
        if not self.rules.margin and callable(self.rules.value):
            job.value = self.rules.library.address(self.rules.value)
        return job

    def _seat_opponents(self) -> None:
        policy = self._opponent.policy()
        for job in self._jobs:
            job.has_policy = policy is not None
            if policy is not None:
                job.policy = policy

    def face(self, opponent: OpponentSource) -> None:
        """Change the opponent, in games under way too."""
        self._opponent = Opponent(opponent, self.scenarios[:1], self.count, None)
        self._seat_opponents()

    def __getstate__(self) -> dict[str, Any]:
        return {name: each for name, each in vars(self).items() if name not in self._UNPICKLED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Unpickled arrays can be read-only, or shared with the original.
        self.slots, self._states = self.slots.copy(), self._states.copy()
        self._legal = self._legal.copy()
        self._bind()

    @property
    def decisions(self) -> int:
        return int(self.slots["decisions"].sum())

    def require_reset(self) -> None:
        if not self._ready:
            raise ResetNeeded("Call reset() first, and again after a step that was interrupted.")

    def position(self, index: int) -> Position:
        """A copy of one game's true position."""
        position = self.scenarios[self.slots["scenario"][index]].start()
        state = self._states[index].tobytes()[: size_of(self.rules.state)]
        position.state = self.rules.state.from_buffer_copy(state)
        return position

    def final_observations(self, indices: np.ndarray) -> np.ndarray:
        """With `same_step`, the last observations of games that this step ended."""
        return self._finals[indices]

    def reset(self, seeds: Sequence[int | None]) -> None:
        """Start each game's next episode or, given a seed, the first of that seed."""
        for slot, seed in zip(self._lists[0], seeds, strict=True):
            if seed is not None:
                slot.key, slot.episodes = seed_for(seed, "episodes"), 0
        self._opponent.forget()
        self._advance(kernel.reset)

    def step(self, actions: np.ndarray | int) -> None:
        """The actions must be within the action space."""
        self.require_reset()
        self.slots["action"] = actions
        if self._raises:
            index = KERNEL[kernel.first_illegal](self._jobs[0], *self._lists)
            if index >= 0:
                self._refuse(index)
        self._advance(kernel.step)

    def _refuse(self, index: int) -> None:
        try:
            self.position(index).legal_action(int(self.slots["action"][index]))
        except VoidmindError as error:
            raise type(error)(f"Environment {index}: " * (self.count > 1) + str(error)) from None

    def _advance(self, function: Callable[..., None]) -> None:
        self._ready = False
        self.observations, self.masks = np.empty_like(self.observations), np.empty_like(self.masks)
        address = ctypes.addressof(_as_list(ctypes.c_uint8, self.observations))
        for job in self._jobs:
            job.observations = address
        lists = *self._lists, _as_list(ctypes.c_uint8, self.masks)
        self._run(KERNEL[function], lists)
        while not self._jobs[0].has_policy:
            asked = np.flatnonzero(self.slots["waiting"] == Waiting.OPPONENT)
            if not asked.size:
                break
            self.slots["action"][asked] = self._opponent.answer(self, asked)
            self._run(KERNEL[kernel.answer], lists)
        self._ready = True

    def _run(self, native: Callable[..., None], lists: tuple[Any, ...]) -> None:
        own, *others = self._jobs
        if not others:
            return native(own, *lists)
        # Each thread takes the next piece when it is free, since cores are seldom equally quick.
        workers, pieces = _workers(os.getpid(), len(others)), iter(self._pieces)
        shares = [
            workers.submit(_run_pieces, native, job, lists, pieces, self.observations)
            for job in others
        ]
        try:
            _run_pieces(native, own, lists, pieces, None)
        finally:
            wait(shares)
        for share in shares:
            share.result()


def _pieces(count: int, threads: int) -> list[tuple[int, int]]:
    """Ranges of games that shrink towards the end, so that the threads finish together."""
    found, first = [], 0
    while first < count:
        size = max(min(MIN_PIECE, count // threads), (count - first) // (2 * threads))
        found.append((first, min(count, first + size)))
        first += size
    return found


def _run_pieces(
    native: Callable[..., None],
    job: BatchJob,
    lists: Any,
    pieces: Iterator[tuple[int, int]],
    held: Any,
) -> None:
    """Its arguments keep the arrays alive, even if Ctrl-C makes the caller drop them."""
    for job.first, job.end in pieces:
        native(job, *lists)
