"""A trial's games for an agent that answers many positions in one call, as torch does best."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...agents import Agent
from ...envs.batch.games import Batch
from ...rules.core.observations import split_tables
from ...rules.core.streams import seed_for
from ...scenarios import Scenario

MAX_BLOCK = 512  # deals


def batched_blocks(
    scenarios: Sequence[Scenario],
    agent: Agent,
    opponent: Agent,
    seats: Sequence[int],
    deals: int,
    seed: int,
) -> Iterator[list[list[float]]]:
    """The agent's scores in each deal, from each seat on the same dice, some deals at a time."""
    size = math.ceil(deals / math.ceil(deals / MAX_BLOCK))
    options: dict[str, Any] = {"opponent": opponent, "illegal": "random", "shaping": 0, "gamma": 1}
    batches = [Batch(scenarios, size, side=seat, **options) for seat in seats]
    for first in range(0, deals, size):
        seeds = [seed_for(seed, "trial", deal) for deal in range(first, first + size)]
        by_seat = [_first_scores(batch, agent, seeds) for batch in batches]
        yield np.transpose(by_seat)[: deals - first].tolist()


def _first_scores(batch: Batch, agent: Any, seeds: Sequence[int]) -> np.ndarray:
    """Games that follow each slot's first are played anyhow, and don't count."""
    batch.reset(seeds)
    scores, actions = np.full(batch.count, np.nan), np.zeros(batch.count, int)
    while (is_playing := np.isnan(scores)).any():
        tables = split_tables(batch.rules.observation, batch.observations[is_playing])
        actions[is_playing] = agent.choose_batch(tables, batch.masks[is_playing].view(bool))
        batch.step(actions)
        has_ended = is_playing & batch.slots["terminated"]
        scores[has_ended] = batch.slots["score"][has_ended]
    return scores
