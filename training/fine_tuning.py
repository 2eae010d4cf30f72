"""Fine-tunes the shipped network on one fight, into the cache that the commander reads."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from filelock import FileLock

from ..agents.networks.agents import CommanderAgent
from ..agents.networks.checkpoint import Checkpoint
from ..agents.networks.fitness import FitnessTrial
from ..agents.networks.trained import Trained, shipped
from ..agents.networks.tuned import (
    TuningRecord,
    fight_folder,
    fights_folder,
    read_tuned,
    tuned_path,
)
from ..agents.search.agent import SearchAgent
from ..agents.search.budget import Budget
from ..rules.core import VoidmindError
from ..rules.core.streams import seed_for
from ..scenarios import Scenario
from .config.plan import Run
from .loop.trials import Trial
from .runs import resume, train

# The steps of each run. The first is short, so that an early gain comes soon.
RUNS = 1_000_000, 2_000_000, 4_000_000, 8_000_000, 16_000_000
TEST_BUDGET = Budget(steps=2000)
TEST_GAMES = 300
KEPT_FIGHTS = 50
WORLDS = 64  # deals of what is hidden
BEST = "best.safetensors"  # the winner of the runs so far, which may not have been adopted
RUN = "run"  # the folder of the one that is under way


def fine_tune(scenario: Scenario, runs: Sequence[int] = RUNS, cores: int = 1) -> None:
    """Make whichever of the runs this fight hasn't had. Each starts from the best so far.

    If another process is learning the fight, this one waits for it.
    """
    folder = fight_folder(scenario.opening)
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    _forget_old_fights()
    with FileLock(folder / "lock"):
        record, worlds = _record_for(scenario), worlds_of(scenario)
        for steps in runs[record.runs :]:
            _improve(worlds, steps, cores)
            record.runs += 1
            record.is_finished = record.runs == len(runs)
            record.write(folder)


def worlds_of(scenario: Scenario) -> list[Scenario]:
    """Both sides' secrets are dealt afresh, or the network would learn the true ones by heart."""
    if not scenario.opening.hides_anything:
        return [scenario]
    dealt = (scenario.opening.resample(0, n).resample(1, WORLDS + n) for n in range(WORLDS))
    return [scenario.at(each) for each in {bytes(each.state): each for each in dealt}.values()]


def _record_for(scenario: Scenario) -> TuningRecord:
    """The runs begin again for another opening with the same setup, or to replace a lost file."""
    opening, folder = scenario.opening, fight_folder(scenario.opening)
    start, record = hashlib.sha256(bytes(opening.state)).hexdigest(), TuningRecord.read(folder)
    kept = (each for each in (folder / BEST, tuned_path(opening)) if each.exists())
    damaged = [each for each in kept if not read_tuned(each, opening.rules)]
    if record.start != start or damaged:
        for path in damaged:
            path.unlink()
        shutil.rmtree(folder / RUN, ignore_errors=True)
        (record := TuningRecord(start=start)).write(folder)
    return record


def _improve(worlds: list[Scenario], steps: int, cores: int) -> None:
    opening, rules = worlds[0].opening, worlds[0].rules
    folder, path = fight_folder(opening), tuned_path(opening)
    adopted = read_tuned(path, rules)
    start = next((each for each in (folder / BEST, path) if each.exists()), "commander")
    run = _resumed(folder / RUN, cores)
    run = run or train(worlds, steps=steps, start=start, out=f"{folder / RUN}/", workers=cores)
    if run.interrupted:
        raise KeyboardInterrupt
    if run.promotions:
        won = Trained.load(run.checkpoint)
        bare = won.metadata.model_copy(update={"run": None})
        Checkpoint(bare, won.network.tensors).save(folder / BEST)
    shutil.rmtree(folder / RUN)
    if (best := read_tuned(folder / BEST, rules)) is None or _is_same(best, adopted):
        return
    # It has beaten the network that it began as. But the script may be in command.
    if adopted or FitnessTrial(shipped(rules), opening).passes() or _beats_search(worlds, best):
        best.checkpoint.save(path)


def _resumed(work: Path, cores: int) -> Run | None:
    """A run that was stopped carries on, since a long one may outlast an evening's game."""
    for checkpoint in work.glob("*.safetensors"):
        with suppress(VoidmindError):
            return resume(checkpoint, workers=cores)
    shutil.rmtree(work, ignore_errors=True)
    return None


def _is_same(one: Trained, other: Trained | None) -> bool:
    return other is not None and np.array_equal(one.network.parameters, other.network.parameters)


def _beats_search(worlds: list[Scenario], trained: Trained) -> bool:
    agents = CommanderAgent(trained, 0, TEST_BUDGET, 1), SearchAgent(0, TEST_BUDGET, 1)
    return Trial(worlds, None, seed_for(None), 1).test(*agents, None, TEST_GAMES)[0]


def _forget_old_fights() -> None:
    with suppress(OSError):  # another process is doing the same
        folders = sorted(fights_folder().iterdir(), key=lambda each: each.stat().st_mtime)
        for folder in folders[:-KEPT_FIGHTS]:
            shutil.rmtree(folder, ignore_errors=True)
