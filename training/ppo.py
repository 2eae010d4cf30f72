"""MaskablePPO against a fixed opponent, through the native vector environment."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from ..agents.architectures import Mlp
from ..agents.checkpoint import Checkpoint, Metadata, rulings_in, spaces_digest
from ..envs.checks import checked_seed, real_number, whole_number
from ..envs.opponents import OpponentSource
from ..envs.pool import GENERATED, Scenarios, scenario_pool
from ..envs.sb3 import GameVecEnv
from ..rules.core import VoidmindError
from ..rules.core.records import size_of
from ..rules.core.streams import seed_for
from ..scenarios import all_games, game_entry
from . import mlp
from .outputs import claim_outputs
from .policy import SparseMaskPolicy

DEFAULT_MINUTES = 5.0
MAX_MINUTES = 60 * 24 * 30
MAX_STEPS = 10**12
SECONDS_BETWEEN_SAVES = 30.0
SCORED_GAMES = 2000  # the latest, over which the score is taken
GENERATED_SCENARIOS = 2000
POOL_BYTES = 200_000_000  # fewer scenarios are drawn where each carries large tables

GAMES = 256  # played at once
ROLLOUT = 32  # steps in each game between updates
MINIBATCHES = 8
LEARNING_RATE = 1e-3  # falls to nothing as the budget runs out
SHAPING = 1.0  # without it, a side that loses every early game has nothing to learn from
SETTINGS: dict[str, Any] = {"n_epochs": 2, "gamma": 1.0, "gae_lambda": 0.9, "ent_coef": 0.01}


@dataclass(frozen=True)
class Progress:
    done: float  # the share of the budget that is spent
    steps: int  # the learner's decisions
    games: int
    seconds: float
    score: float | None  # in the latest training games, where the policy still explores

    @property
    def seconds_left(self) -> float:
        return self.seconds * (1 - self.done) / self.done if self.done else math.inf


@dataclass(frozen=True)
class Run:
    checkpoint: Path
    logs: Path  # for TensorBoard
    game: str
    seed: int
    device: str
    interrupted: bool
    progress: Progress


def train(
    scenario: Scenarios,
    *,
    minutes: float | None = None,
    steps: int | None = None,
    opponent: OpponentSource = "scripted",
    side: int | str = "random",
    out: str | Path | None = None,
    seed: int | None = None,
    settings: Sequence[str] = (),
    report: Callable[[Progress], None] | None = None,
) -> Run:
    """Train on scenarios or, given a game's name, on its generated ones.

    The budget is `minutes` or `steps`. `out` is the checkpoint's path, or a folder for it.
    `settings` are as --set takes them. `report` is called after every step of the batch.
    Ctrl-C saves the checkpoint and returns.
    """
    if minutes is not None and steps is not None:
        raise VoidmindError("Give a budget in minutes or in steps, not both.")
    seconds = 60 * real_number(
        "minutes", DEFAULT_MINUTES if minutes is None else minutes, 0.001, MAX_MINUTES
    )
    steps = None if steps is None else whole_number("steps", steps, 1, MAX_STEPS)
    seed = checked_seed(seed)
    seed = seed_for(None) >> 10 if seed is None else seed  # JSON readers keep 53 bits

    options: dict[str, Any] = {"side": side, "opponent": opponent, "shaping": SHAPING}
    if isinstance(scenario, str) and scenario in [entry.name for entry in all_games()]:
        fitting = POOL_BYTES // size_of(game_entry(scenario).rules.setup)
        drawn = scenario_pool(scenario, GENERATED, pool_size=min(GENERATED_SCENARIOS, fitting))
    else:
        drawn = scenario_pool(None, scenario)
    env = GameVecEnv(
        [each.with_settings(settings) for each in drawn], _games_at_once(steps), **options
    )
    pool, rules = env.native.scenarios, env.native.rules
    path, logs = claim_outputs(out, pool[0].name if len(pool) == 1 else rules.name)

    watch = _Watch(seconds, steps, report)
    model = MaskablePPO(
        SparseMaskPolicy,
        env,
        learning_rate=lambda _: LEARNING_RATE * (1 - watch.rollout_began),
        n_steps=ROLLOUT,
        batch_size=env.num_envs * ROLLOUT // MINIBATCHES,
        policy_kwargs=mlp.policy_options(),
        seed=seed_for(seed, "training") % 2**32,
        **SETTINGS,
    )
    model.set_logger(Logger(str(logs), [TensorBoardOutputFormat(str(logs))]))
    metadata = Metadata(
        architecture=Mlp.NAME,
        game=rules.name,
        spaces=spaces_digest(rules),
        rulings=rulings_in(pool),
        seed=seed,
        steps=0,
    )

    def save() -> None:
        stamped = metadata.model_copy(update={"steps": model.num_timesteps})
        Checkpoint(stamped, mlp.tensors_of(model.policy)).save(path)

    watch.save, interrupted = save, False
    save()  # so that a path that can't be written fails now
    try:
        model.learn(steps or MAX_STEPS, watch)
    except KeyboardInterrupt:
        interrupted = True
    finally:
        model.logger.dump(model.num_timesteps)
        model.logger.close()
    save()  # but not after a crash, which may have spoilt the weights
    return Run(path, logs, rules.name, seed, str(model.device), interrupted, watch.progress())


def _games_at_once(steps: int | None) -> int:
    """SB3 finishes whole rollouts, so size them to fit a budget in steps."""
    if steps is None:
        return GAMES
    return math.ceil(steps / (math.ceil(steps / (GAMES * ROLLOUT)) * ROLLOUT))


class _Watch(BaseCallback):
    """Keeps the score and the budget, and saves now and then."""

    save: Callable[[], None]

    def __init__(
        self, seconds: float, steps: int | None, report: Callable[[Progress], None] | None
    ) -> None:
        super().__init__()
        self._seconds, self._steps, self._report = seconds, steps, report
        self._scores: deque[float] = deque(maxlen=SCORED_GAMES)
        self._games = 0
        self._started = self._saved = time.monotonic()
        self.rollout_began = 0.0  # as a share of the budget

    def progress(self) -> Progress:
        seconds = time.monotonic() - self._started
        done = self.num_timesteps / self._steps if self._steps else seconds / self._seconds
        score = sum(self._scores) / len(self._scores) if self._scores else None
        return Progress(min(1.0, done), self.num_timesteps, self._games, seconds, score)

    def _on_training_start(self) -> None:
        self._started = self._saved = time.monotonic()

    def _on_rollout_start(self) -> None:
        self.rollout_began = self.progress().done
        if time.monotonic() - self._saved >= SECONDS_BETWEEN_SAVES:
            self.save()
            self._saved = time.monotonic()

    def _on_step(self) -> bool:
        ended, infos = np.flatnonzero(self.locals["dones"]), self.locals["infos"]
        self._scores.extend(infos[index]["score"] for index in ended)
        self._games += len(ended)
        progress = self.progress()
        if self._report:
            self._report(progress)
        return self._steps is not None or progress.done < 1

    def _on_rollout_end(self) -> None:
        if (score := self.progress().score) is not None:
            self.logger.record("rollout/score", score)
