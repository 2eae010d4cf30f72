"""How search and the vector environment scale, with a second core and with ten times the work.

Both sides of a ratio are timed in turn, round after round, and the figure is the median.
"""

import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

import gymnasium
import numpy as np

from ...agents.search.agent import SearchAgent
from ...agents.search.budget import USUAL
from ...envs import register_envs
from ...rules.core import RandomDice
from ...scenarios import GameEntry, load
from .speed import any_legal

SEARCH_EFFORT = 2  # times the game's usual simulations, before it is multiplied by ten
VECTOR_ENVS = 1024  # the same
VECTOR_STEPS = 10
WARM_UP_STEPS = 10  # so that the games are no longer all at their first move

Timed = Callable[[], float]  # does a fixed piece of work, and gives its seconds


def measure_scaling(
    games: Sequence[GameEntry],
    rounds: int = 7,
    seed: int = 0,
    on_progress: Callable[[float], object] | None = None,
) -> dict[str, dict[str, dict[str, float]]]:
    """By game, then "search" and "vector": `second_core`, the gain from it on the larger piece of
    work, and `tenfold`, the time of that piece over the smaller on one core."""
    register_envs()
    found: dict[str, dict[str, dict[str, float]]] = {game.name: {} for game in games}
    kinds = {"search": _search, "vector": _vector}
    for done, (game, kind) in enumerate(((g, k) for g in games for k in kinds), 1):
        small, large, shared = (
            kinds[kind](game, *each, seed) for each in ((1, 1), (10, 1), (10, 2))
        )
        for work in small, large, shared:
            work()  # compiles, and fills the processor's caches
        times = [(small(), large(), shared()) for _ in range(rounds)]
        found[game.name][kind] = {
            "second_core": median(one / two for _, one, two in times),
            "tenfold": median(ten / one for one, ten, _ in times),
        }
        if on_progress:
            on_progress(done / (len(games) * len(kinds)))
    return found


def _search(game: GameEntry, size: int, threads: int, seed: int) -> Timed:
    position = load(game.default_scenario).start()
    position.settle(RandomDice(seed))
    view, budget = position.view(position.mover), USUAL.scaled(size * SEARCH_EFFORT)
    agent = SearchAgent(seed, budget, threads)

    def work() -> float:
        agent.reset(seed)
        started = time.perf_counter()
        agent.estimate(view)
        return time.perf_counter() - started

    return work


def _vector(game: GameEntry, size: int, threads: int, seed: int) -> Timed:
    count = size * VECTOR_ENVS
    env = gymnasium.make_vec(game.env_id, num_envs=count, opponent="random", threads=threads)
    native: Any = env.unwrapped
    random = np.random.default_rng(seed)
    env.reset(seed=seed)

    def step() -> float:
        actions = any_legal(native.action_masks(), random)
        started = time.perf_counter()
        env.step(actions)
        return time.perf_counter() - started

    for _ in range(WARM_UP_STEPS):
        step()
    return lambda: sum(step() for _ in range(VECTOR_STEPS))
