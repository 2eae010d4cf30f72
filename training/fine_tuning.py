"""Fine-tunes the shipped network on one fight, into the cache that the commander reads.

As a program, it reads the scenario as one line of JSON, and runs until its input is closed.
"""

import json
import os
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock

from ..agents.networks.agents import CommanderAgent
from ..agents.networks.checkpoint import Checkpoint
from ..agents.networks.trained import Trained, shipped
from ..agents.networks.tuned import read_tuned, tuned_folder, tuned_path
from ..agents.search.agent import SearchAgent
from ..agents.search.budget import Budget, usable_cores
from ..rules.core.streams import seed_for
from ..scenarios import Scenario, load
from .loop.trials import Trial
from .runs import train

# The steps of each run. The first is short, so that an early gain comes soon.
RUNS = 1_000_000, 2_000_000, 4_000_000, 8_000_000, 16_000_000
TEST_BUDGET = Budget(steps=2000)
TEST_GAMES = 300
KEPT_FIGHTS = 50


def fine_tune(scenario: Scenario, runs: Sequence[int] = RUNS, cores: int = 1) -> None:
    """Make whichever of the runs this fight hasn't had. Each starts from the best so far."""
    path = tuned_path(scenario.opening)
    folder = path.with_suffix("")
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    with FileLock(folder / "lock"):
        _forget_old_fights()
        for number, steps in enumerate(runs):
            if not (mark := folder / f"{number}.done").exists():
                _improve(scenario, path, folder, steps, cores)
                mark.touch()


def _improve(scenario: Scenario, path: Path, folder: Path, steps: int, cores: int) -> None:
    best, work = folder / "best.safetensors", folder / "run"
    shutil.rmtree(work, ignore_errors=True)
    start = best if read_tuned(best, scenario.rules) else "commander"
    run = train(scenario, steps=steps, start=start, out=f"{work}/", workers=cores)
    if run.interrupted:
        raise KeyboardInterrupt
    if run.promotions:
        trained = Trained.load(run.checkpoint)
        bare = Checkpoint(
            trained.metadata.model_copy(update={"run": None}), trained.network.tensors
        )
        bare.save(best)
        if not _is_left_to_the_script(scenario, path) or _beats_search(scenario, trained):
            bare.save(path)
    shutil.rmtree(work)


def _is_left_to_the_script(scenario: Scenario, path: Path) -> bool:
    is_novel = shipped(scenario.rules).novelties(scenario.opening)
    return bool(is_novel) and read_tuned(path, scenario.rules) is None


def _beats_search(scenario: Scenario, trained: Trained) -> bool:
    agents = CommanderAgent(trained, 0, TEST_BUDGET, 1), SearchAgent(0, TEST_BUDGET, 1)
    return Trial([scenario], None, seed_for(None), 1).test(*agents, None, TEST_GAMES)[0]


def _forget_old_fights() -> None:
    folders = (each for each in tuned_folder().iterdir() if each.is_dir())
    for folder in sorted(folders, key=lambda each: each.stat().st_mtime)[:-KEPT_FIGHTS]:
        folder.with_suffix(".safetensors").unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    scenario = load(json.loads(sys.stdin.buffer.readline()))
    threading.Thread(target=_end_with_input, daemon=True).start()
    with suppress(KeyboardInterrupt):
        fine_tune(scenario, cores=max(1, usable_cores() // 2))


if __name__ == "__main__":
    main()
