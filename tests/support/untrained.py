"""Networks with random weights, all of which count. Making one needs no torch."""

import numpy as np

from voidmind.agents.networks.checkpoint import COMPILED, ENTITIES, Checkpoint, Metadata, spaces_of
from voidmind.agents.networks.fresh import fresh_network
from voidmind.agents.networks.layout import Layout
from voidmind.agents.networks.trained import Trained
from voidmind.agents.ppo.fresh import fresh_tensors
from voidmind.agents.ppo.layout import EntityConfig, EntityLayout
from voidmind.agents.ppo.trained import TrainedEntities
from voidmind.rules.core.observations import split_tables
from voidmind.scenarios import game_entry, load
from voidmind.training.config.recipe import load_recipe
from voidmind.training.self_play.sampling import sample_observations

NOISE = 0.05


def observations(rules):
    return sample_observations([load(game_entry(rules.name).default_scenario)], 200, seed=0)


def disturbed(tensors):
    """An entity network's."""
    random = np.random.default_rng(0)
    return {
        name: each
        + random.normal(0, NOISE * (not name.endswith(".inputs")), each.shape).astype("f4")
        for name, each in tensors.items()
    }


def _checkpoint(rules, architecture, config, tensors, metadata):
    made = {"architecture": architecture, "network": config.as_data(), "seed": 0, "steps": 0}
    return Checkpoint(Metadata(**made | spaces_of(rules) | metadata), tensors)


def untrained(rules, **metadata):
    config = load_recipe(None, rules.name).network
    network = fresh_network(Layout(rules, config), observations(rules), seed=0)
    network.parameters += np.random.default_rng(0).normal(0, NOISE, len(network.parameters))
    checkpoint = _checkpoint(rules, COMPILED, config, network.tensors, metadata)
    return Trained(checkpoint, "An untrained network", rules)


def untrained_entities(rules, **metadata):
    shape = load_recipe(None, rules.name).network.as_data()
    config = EntityConfig(**shape, entity_width=16, summary_width=32)
    tables = split_tables(rules.observation, observations(rules))
    tensors = disturbed(fresh_tensors(EntityLayout.of(rules, config), tables, seed=0))
    checkpoint = _checkpoint(rules, ENTITIES, config, tensors, metadata)
    return TrainedEntities(checkpoint, "An untrained entity network", rules)
