"""The learner and the first champion of a run of self-play, from nothing or from a checkpoint."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...agents.baselines.script import script_for
from ...agents.networks.checkpoint import COMPILED, Checkpoint, Metadata, spaces_of
from ...agents.networks.forward import FORWARD
from ...agents.networks.fresh import fresh_network
from ...agents.networks.layout import Layout
from ...agents.networks.network import SUMS
from ...agents.networks.trained import Trained
from ...evaluation.workers.connecting import workers
from ...rules.core import Rules, VoidmindError
from ..config.plan import TrainingPlan
from ..loop.trainer import Candidate
from ..loop.trials import TRIALS
from .actors import SELF_PLAY
from .cluster import ClusterLearner
from .learner import SelfPlayLearner, candidate_of
from .optimiser import OPTIMISER
from .sampling import SAMPLING, sample_observations

SAMPLE = 1000, 20_000  # the least and the most positions from which inputs are chosen
LIBRARIES = SELF_PLAY, OPTIMISER, SAMPLING, TRIALS
Start = tuple[Checkpoint, str]  # and what to call it


def compile_for(rules: Rules) -> None:
    for library in rules.library, script_for(rules).library, FORWARD, SUMS, *LIBRARIES:
        library.load()


@contextmanager
def begun(
    plan: TrainingPlan, start: Start | None, cluster: str | None
) -> Iterator[tuple[SelfPlayLearner, Candidate]]:
    trained = first_network(plan, start)
    with _learner(plan, trained, cluster) as learner:
        yield learner, candidate_of(trained)


@contextmanager
def resumed(
    plan: TrainingPlan, stored: Start, cluster: str | None
) -> Iterator[tuple[SelfPlayLearner, Candidate]]:
    champion = Trained(*stored)
    with _learner(plan, champion, cluster) as learner:
        try:
            # If the game's columns or actions have changed, only the champion is carried over.
            if stored[0].metadata.spaces == champion.metadata.spaces:
                learner.adam.restore(stored[0].tensors)
        except VoidmindError as error:
            raise VoidmindError(f"{stored[1]}: can't be resumed: {error}") from None
        yield learner, candidate_of(champion)


@contextmanager
def _learner(plan: TrainingPlan, start: Trained, cluster: str | None) -> Iterator[SelfPlayLearner]:
    if cluster is None:
        yield SelfPlayLearner(plan, start)
    else:
        with workers(cluster) as pool:
            yield ClusterLearner(plan, start, pool)


def first_network(plan: TrainingPlan, start: Start | None) -> Trained:
    rules, earlier = plan.pool.rules, start and Trained(*start)
    if earlier:
        network = earlier.network
    else:
        try:
            layout = Layout(rules, plan.recipe.network)
            size = max(SAMPLE[0], min(SAMPLE[1], plan.expected_steps // 100))
            sample = sample_observations(plan.pool.training(), size, plan.seed)
            network = fresh_network(layout, sample, plan.seed)
        except VoidmindError as error:
            raise VoidmindError(f"The recipe's network: {error}") from None
    metadata = Metadata(
        architecture=COMPILED,
        network=network.layout.config.as_data(short=False),
        recipe=plan.recipe.as_data(short=False),
        earlier=earlier.metadata.lineage if earlier else [],
        has_value=bool(earlier and earlier.metadata.has_value),
        seed=plan.seed,
        steps=0,
        **spaces_of(rules),
    )
    return Trained(Checkpoint(metadata, network.tensors), "The first network")
