"""Starting a run of training, resuming one, and taking it through its stages."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from pydantic import ValidationError

from ..agents import make_agent
from ..agents.networks.agents import Trained, shipped
from ..agents.networks.checkpoint import (
    ARCHITECTURE,
    Checkpoint,
    Metadata,
    rulings_in,
    spaces_digest,
)
from ..agents.ppo.layout import Layout
from ..envs.checks import checked_seed, real_number, whole_number
from ..envs.pool import Scenarios
from ..rules.core import Rules, VoidmindError
from ..rules.core.position import Side, side_number
from ..rules.core.streams import seed_for
from ..scenarios.files.disk import is_taken, user_path
from .config.outputs import claim_outputs, held, logs_of, refuse_taken
from .config.plan import Run, TrainingPlan, TrainingState
from .config.recipe import MAX_STEPS, Distillation, RecipeSource, load_recipe
from .config.scenario_pool import MIN_SCENARIOS, ScenarioPool, packed_training
from .distillation.batches import BatchRequest, School, make_lesson, school
from .distillation.stage import run_distillation
from .loop.learner import Learner
from .loop.trainer import Report, Trainer
from .model.encoding import fit_ramps
from .model.entities import fresh_tensors
from .ppo.stage import run_ppo

MAX_MINUTES = 60 * 24 * 30
SAMPLE = 20_000  # positions from which the inputs are chosen
MIN_SAMPLE = 1000
GPU_PACE = 2.0  # the games, which a GPU doesn't speed up, take half of the time
SHIPPED_NAMES = "commander", "policy"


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
    on_progress: Report | None = None,
) -> Run:
    """Train on scenarios or, given a game's name, on its generated ones.

    The arguments are those of `voidmind train`, with `start` for --from. `recipe` may also be a
    dict, and `on_progress` is given the progress. Ctrl-C saves the checkpoint and returns.
    """
    began = time.monotonic()
    if minutes is not None and steps is not None:
        raise VoidmindError("Give a budget in minutes or in steps, not both.")
    refuse_taken(out)
    seed, ground = checked_seed(seed), ScenarioPool.of(scenario, settings)
    rules, starting = ground.rules, None if start is None else _starting_point(start, ground.rules)
    if exploit is not None:
        make_agent(exploit, rules)
    cooked = load_recipe(recipe, ground.game).adapted(start is not None, exploit is not None)
    plan = TrainingPlan(
        ground=ground,
        recipe=cooked.model_copy(update={"network": starting.metadata.network})
        if starting
        else cooked,
        seed=seed_for(None) >> 10 if seed is None else seed,  # JSON readers keep 53 bits
        seconds=None
        if minutes is None
        else 60 * real_number("minutes", minutes, 0.001, MAX_MINUTES),
        steps=None if steps is None else whole_number("steps", steps, 1, MAX_STEPS),
        side=None if side is None else side_number(rules, side),
        exploit=None if exploit is None else str(exploit),
        pace=GPU_PACE if torch.cuda.is_available() else 1.0,
    )
    count = max(MIN_SCENARIOS, math.ceil(plan.recipe.scenarios * min(1.0, plan.scale)))
    plan = plan.model_copy(update={"ground": replace(ground, count=count)})
    with school(cluster) as lessons:
        learner = _first_learner(plan, starting)
        path = claim_outputs(out, plan.ground.name)
        spent = time.monotonic() - began
        with held(path):
            standing = TrainingState(seconds=spent, first_began=spent, stage_began=spent)
            return _carry_out(Trainer(plan, standing, learner, path, on_progress), lessons)


def resume(
    checkpoint: str | Path, *, cluster: str | None = None, on_progress: Report | None = None
) -> Run:
    """Carry on with the run that wrote a checkpoint, in the same file."""
    path = user_path(checkpoint)
    stored = Checkpoint.load(path)
    learner, run = Learner(Trained(stored, str(path))), stored.metadata.run
    if run is None:
        raise VoidmindError(f"{path}: holds a network but no run. Train it further with --from.")
    try:
        plan, standing = (
            TrainingPlan.model_validate(run["plan"]),
            TrainingState.model_validate(run["standing"]),
        )
        learner.restore(stored.tensors)
    except (KeyError, ValidationError, VoidmindError) as error:
        problem = error if isinstance(error, VoidmindError) else "its plan is damaged."
        raise VoidmindError(f"{path}: can't be resumed: {problem}") from None
    if plan.ground.game != stored.metadata.game:
        raise VoidmindError(f"{path}: can't be resumed: its plan is for another game.")
    if not 0 <= standing.stage < len(plan.recipe.stages):
        raise VoidmindError(f"{path}: this run is finished. Train it further with --from.")
    with held(path), school(cluster) as lessons:
        packed_training(plan.ground)
        return _carry_out(Trainer(plan, standing, learner, path, on_progress), lessons)


def _starting_point(start: str | Path, rules: Rules) -> Trained:
    if str(start).strip().lower() in SHIPPED_NAMES:
        return shipped(rules)
    if not is_taken(user_path(start)):
        raise VoidmindError(
            f"{start}: there is no such file. Fine-tune a checkpoint, or 'commander' for the "
            "shipped network."
        )
    return Trained.load(start, rules)


def _first_learner(plan: TrainingPlan, starting: Trained | None) -> Learner:
    rules, rulings = plan.ground.rules, rulings_in(plan.ground.training())
    packed_training(plan.ground)  # before threads race to make it
    metadata = Metadata(
        architecture=ARCHITECTURE,
        game=rules.name,
        spaces=spaces_digest(rules),
        rulings=rulings,
        network=plan.recipe.network,
        search=plan.recipe.search,
        recipe=plan.recipe.as_data(short=False),
        earlier=starting.metadata.lineage if starting else [],
        seed=plan.seed,
        steps=0,
    )
    if starting:
        starting.warn_of_rulings(*plan.ground.training())
        learner = Learner(Trained(Checkpoint(metadata, starting.network.tensors), starting.origin))
        learner.champions.append(starting)
        return learner
    try:
        layout = Layout(rules, plan.recipe.network)
    except VoidmindError as error:
        raise VoidmindError(f"The recipe's network: {error}") from None
    size = max(MIN_SAMPLE, min(SAMPLE, plan.steps_of(0)))
    sample = make_lesson(
        BatchRequest(plan.ground, Distillation(explore=0.3), None, None, size, plan.seed)
    )
    tensors = fresh_tensors(layout, fit_ramps(layout, sample.observations), plan.seed)
    return Learner(Trained(Checkpoint(metadata, tensors), "The recipe's network"))


def _carry_out(trainer: Trainer, lessons: School) -> Run:
    plan, interrupted = trainer.plan, False
    try:
        trainer.save()  # so that a path that can't be written fails now
        trainer.tell()
        while not trainer.is_finished:
            stage = plan.recipe.stages[trainer.standing.stage]
            torch.manual_seed(trainer.seed("torch"))
            if trainer.standing.stage_steps == 0:
                trainer.learner.begin(stage)
            if stage.study:
                run_distillation(trainer, stage.study, lessons)
            if stage.ppo:
                run_ppo(trainer, stage.ppo)
            trainer.end_stage()
    except KeyboardInterrupt:
        interrupted = not trainer.is_finished
        trainer.save()  # but not after a crash, which may have spoilt the weights
    finally:
        trainer.logger.close()
    device, progress = trainer.learner.policy.device.type, trainer.progress()
    return Run(
        trainer.path,
        logs_of(trainer.path),
        plan.ground.game,
        plan.seed,
        device,
        interrupted,
        progress,
    )
