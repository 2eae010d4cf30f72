"""The learner and the first champion of a run of PPO, from nothing or from a checkpoint."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ...agents.baselines.script import script_for
from ...agents.networks.checkpoint import Checkpoint
from ...agents.ppo.agents import EntityAgent
from ...agents.ppo.trained import TrainedEntities, rulings_in
from ...envs.batch.kernel import KERNEL
from ...rules.core import Rules, VoidmindError
from ..config.plan import TrainingPlan
from ..loop.trainer import Candidate
from ..self_play.sampling import SAMPLING
from .fresh import fresh_entities
from .learner import PpoLearner, entity_candidate


def compile_for(rules: Rules) -> None:
    for library in rules.library, script_for(rules).library, KERNEL, SAMPLING:
        library.load()


@contextmanager
def begun(
    plan: TrainingPlan, start: tuple[Checkpoint, str] | None, cluster: str | None
) -> Iterator[tuple[PpoLearner, Candidate]]:
    _refuse(cluster)
    scenarios = plan.pool.training()
    first = TrainedEntities(*start) if start else fresh_entities(plan.recipe, scenarios, plan.seed)
    EntityAgent(first).check(*scenarios)
    stamp = {
        "recipe": plan.recipe.as_data(short=False),
        "earlier": first.metadata.lineage if start else [],
        "rulings": rulings_in(scenarios),
        "measured_rulings": {},
        "results": [],
        "seed": plan.seed,
    }
    first.metadata = first.metadata.model_copy(update=stamp)
    yield PpoLearner(plan, first, []), entity_candidate(first)


@contextmanager
def resumed(
    plan: TrainingPlan, stored: tuple[Checkpoint, str], cluster: str | None
) -> Iterator[tuple[PpoLearner, Candidate]]:
    _refuse(cluster)
    (checkpoint, origin), champion = stored, TrainedEntities(*stored)
    recipe = {"recipe": plan.recipe.as_data(short=False)}
    champion.metadata = champion.metadata.model_copy(update=recipe)
    metadata, refusal = checkpoint.metadata, f"{origin}: can't be resumed"

    def network(tensors: dict[str, np.ndarray]) -> TrainedEntities:
        trained = TrainedEntities(Checkpoint(metadata, tensors), refusal)
        trained.metadata = champion.metadata
        return trained

    pool: list[TrainedEntities] = []
    while tensors := _under(f"pool.{len(pool)}.", checkpoint):
        pool.append(network(tensors))
    # A stopped run of format 1 played its latest network, not its champion.
    is_old = metadata.version == 1
    learner = PpoLearner(
        plan, champion if is_old else network(_under("learner.", checkpoint)), pool
    )
    # Moments that were kept for other losses or other inputs are soon learnt again.
    if not is_old and metadata.spaces == champion.metadata.spaces:
        try:
            learner.restore_optimiser(checkpoint.tensors)
        except VoidmindError as error:
            raise VoidmindError(f"{refusal}: {error}") from None
    yield learner, entity_candidate(champion)


def _refuse(cluster: str | None) -> None:
    if cluster is not None:
        raise VoidmindError("PPO runs on one machine. Leave out --cluster, or train by self-play.")


def _under(prefix: str, checkpoint: Checkpoint) -> dict[str, np.ndarray]:
    tensors = checkpoint.tensors.items()
    return {name.removeprefix(prefix): each for name, each in tensors if name.startswith(prefix)}
