"""An untrained entity network, with its inputs fitted to the scenarios that it will meet."""

from collections.abc import Sequence

from ...agents.networks.checkpoint import ENTITIES, Checkpoint, Metadata, spaces_of
from ...agents.ppo.fresh import fresh_tensors
from ...agents.ppo.layout import EntityConfig, EntityLayout
from ...agents.ppo.trained import TrainedEntities
from ...rules.core import VoidmindError
from ...rules.core.observations import split_tables
from ...scenarios import Scenario
from ..config.recipe import Recipe
from ..self_play.sampling import sample_observations

SAMPLE = 5000  # positions


def fresh_entities(recipe: Recipe, scenarios: Sequence[Scenario], seed: int) -> TrainedEntities:
    rules = scenarios[0].rules
    shape = recipe.ppo.model_dump(include=set(EntityConfig.model_fields))
    config = EntityConfig(**recipe.network.model_dump(), **shape)
    try:
        layout = EntityLayout.of(rules, config)
    except VoidmindError as error:
        raise VoidmindError(f"The recipe's network: {error}") from None
    sample = split_tables(rules.observation, sample_observations(scenarios, SAMPLE, seed))
    metadata = Metadata(
        architecture=ENTITIES,
        network=config.as_data(short=False),
        seed=seed,
        steps=0,
        **spaces_of(rules),
    )
    checkpoint = Checkpoint(metadata, fresh_tensors(layout, sample, seed))
    return TrainedEntities(checkpoint, "The first network", rules)
