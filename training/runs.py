"""Starting a run of training, resuming one, and taking it to its end."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from ..agents import make_agent
from ..agents.networks.checkpoint import COMPILED, ENTITIES, Checkpoint
from ..agents.networks.trained import require_game, shipped
from ..agents.search.budget import usable_cores
from ..envs.checks import checked_seed, real_number, whole_number
from ..envs.pool import Scenarios
from ..rules.core import Rules, VoidmindError
from ..rules.core.position import Side, side_number
from ..rules.core.streams import seed_for
from ..scenarios.files.disk import is_taken, user_path
from .config.migrations import migrated_run
from .config.outputs import claim_outputs, held, logs_of, refuse_taken
from .config.plan import Run, TrainingPlan, TrainingState
from .config.recipe import MAX_STEPS, RecipeSource, load_recipe
from .config.scenario_pool import MIN_SCENARIOS, ScenarioPool
from .loop.trainer import Report, Trainer
from .self_play import method as self_play

MAX_CORES = 16  # among which a batch is worth sharing
MAX_MINUTES = 60 * 24 * 30
STEPS_PER_SCENARIO = 20_000  # generated at the start, which takes a few hundredths of a run
SHIPPED_NAMES = "commander", "policy"
METHODS = {COMPILED: "self-play", ENTITIES: "ppo"}  # that train each architecture


def train(
    scenario: Scenarios,
    *,
    minutes: float | None = None,
    steps: int | None = None,
    recipe: RecipeSource = None,
    start: str | Path | None = None,
    exploit: str | Path | None = None,
    side: Side | None = None,
    out: str | Path | None = None,
    seed: int | None = None,
    settings: Sequence[str] = (),
    cluster: str | None = None,
    workers: int | None = None,
    on_progress: Report | None = None,
) -> Run:
    """Train on scenarios or, given a game's name, on its generated ones.

    The arguments are those of `voidmind train`, with `start` for --from. `recipe` may also be a
    dict, and `on_progress` is given the progress. Ctrl-C saves the checkpoint and returns.
    """
    if minutes is not None and steps is not None:
        raise VoidmindError("Give a budget in minutes or in steps, not both.")
    refuse_taken(out)
    cores = _cores(workers, cluster)
    seed, pool = checked_seed(seed), ScenarioPool.of(scenario, settings)
    starting = None if start is None else _starting_point(start, pool.rules)
    if exploit is not None:
        make_agent(exploit, pool.rules)
    needed = starting and METHODS.get(starting[0].metadata.architecture)
    plan = TrainingPlan(
        pool=pool,
        recipe=load_recipe(recipe, pool.game, needed, exploit is not None),
        seed=seed_for(None) >> 10 if seed is None else seed,  # JSON readers keep 53 bits
        seconds=None
        if minutes is None
        else 60 * real_number("minutes", minutes, 0.001, MAX_MINUTES),
        steps=None if steps is None else whole_number("steps", steps, 1, MAX_STEPS),
        side=None if side is None else side_number(pool.rules, side),
        exploit=None if exploit is None else str(exploit),
    )
    count = max(MIN_SCENARIOS, plan.effort // STEPS_PER_SCENARIO)
    count = pool.fitting(min(plan.recipe.scenarios, count))
    plan = plan.model_copy(update={"pool": replace(pool, count=count)})
    method = _prepared_method(plan)
    began = time.monotonic()
    with method.begun(plan, starting, cluster) as (learner, champion):
        plan.pool.validation()
        path = claim_outputs(out, plan.pool.name)
        spent = time.monotonic() - began
        with held(path):
            standing = TrainingState(seconds=spent, began=spent)
            return _carry_out(Trainer(plan, standing, learner, champion, path, cores, on_progress))


def resume(
    checkpoint: str | Path,
    *,
    cluster: str | None = None,
    workers: int | None = None,
    on_progress: Report | None = None,
) -> Run:
    """Carry on with the run that wrote a checkpoint, in the same file."""
    path, cores = user_path(checkpoint), _cores(workers, cluster)
    stored = Checkpoint.load(path)
    if (run := stored.metadata.run) is None:
        raise VoidmindError(f"{path}: holds a network but no run. Train it further with --from.")
    try:
        run = migrated_run(run, str(path)) if stored.metadata.version == 1 else run
        plan, standing = (
            TrainingPlan.model_validate(run["plan"]),
            TrainingState.model_validate(run["standing"]),
        )
    except (KeyError, TypeError, ValueError, VoidmindError):
        raise VoidmindError(f"{path}: can't be resumed: its plan is damaged.") from None
    if plan.pool.game != stored.metadata.game:
        raise VoidmindError(f"{path}: can't be resumed: its plan is for another game.")
    if standing.is_finished:
        raise VoidmindError(f"{path}: this run is finished. Train it further with --from.")
    method = _prepared_method(plan)
    with held(path), method.resumed(plan, (stored, str(path)), cluster) as (learner, champion):
        plan.pool.training(), plan.pool.validation()  # pyright: ignore[reportUnusedExpression]
        return _carry_out(Trainer(plan, standing, learner, champion, path, cores, on_progress))


def _prepared_method(plan: TrainingPlan) -> ModuleType:
    """Its module, with the code that it needs compiled before the clock starts."""
    if plan.recipe.method == "ppo":
        from .ppo import method  # which imports torch
    else:
        method = self_play
    method.compile_for(plan.pool.rules)
    return method


def _cores(workers: int | None, cluster: str | None) -> int:
    if workers is None:
        return min(MAX_CORES, usable_cores())
    if cluster is not None:
        raise VoidmindError("A cluster has its own workers, so give a cluster or a number of them.")
    return min(MAX_CORES, whole_number("workers", workers, 1, MAX_STEPS))


def _starting_point(start: str | Path, rules: Rules) -> tuple[Checkpoint, str]:
    """A checkpoint, and what to call it."""
    if str(start).strip().lower() in SHIPPED_NAMES:
        return shipped(rules).checkpoint, shipped(rules).origin
    if not is_taken(path := user_path(start)):
        raise VoidmindError(
            f"{start}: there is no such file. Fine-tune a checkpoint, or 'commander' for the "
            "shipped network."
        )
    checkpoint = Checkpoint.load(path)
    require_game(checkpoint.metadata, str(path), rules)
    return checkpoint, str(path)


def _carry_out(trainer: Trainer) -> Run:
    plan, interrupted = trainer.plan, False
    try:
        trainer.save()  # so that a path that can't be written fails now
        trainer.tell()
        trainer.learner.run(trainer)
        trainer.finish()
    except KeyboardInterrupt:
        interrupted = not trainer.standing.is_finished
        trainer.save()  # but not after a crash, which may have spoilt the weights
    finally:
        trainer.close()
    return Run(
        trainer.path,
        logs_of(trainer.path),
        plan.pool.game,
        plan.seed,
        trainer.learner.device,
        interrupted,
        trainer.progress(),
        trainer.standing.promotions,
    )
