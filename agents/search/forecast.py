"""What comes of a move over the next round, in games that the script plays on from it."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Annotated

from ...rules.core import CHANCE, OVER, EventCost, Length, Position, Record, compiled
from ...rules.core.dice import seed_dice
from ...rules.core.events import EVENT_VALUES, event_of
from ...rules.core.simulator import (
    Simulator,
    Workspace,
    apply,
    list_legal,
    load_state,
    mover,
    resample,
    roll,
    stage,
)
from ...rules.core.streams import branch
from ...rules.jit import Library
from ...rules.jit.primitives import address_of, random_bits
from ..baselines.policy import Policy, pick, policy_for
from ..baselines.script import script_for

BATCH = 50  # games, each a bit of one word
MAX_BATCHES = 10
PLACES = 2048  # for distinct events in one batch; any more go uncounted


class Sighting(Record):
    """One event, and the games of a batch in which it happened."""

    key: int
    games: int  # a bit for each
    times: int
    code: Annotated[int, "i2"]
    values: Annotated[list[Annotated[int, "i2"]], Length(EVENT_VALUES)]


class ForecastBatch(Record):
    policy: Policy
    root: int  # address
    side: int
    action: int
    stages: int
    key: int
    count: int
    used: Annotated[list[Annotated[int, "i2"]], Length(PLACES)]
    sightings: Annotated[list[Sighting], Length(2 * PLACES)]


@compiled
def _take_note(simulator: Simulator, batch: ForecastBatch, game: int) -> None:
    for number in range(simulator.log.count):
        event = simulator.log.entries[number]
        key = random_bits(1, event.code)
        for value in event.values:
            key = random_bits(key, value) | 1
        place = (key >> 1) % len(batch.sightings)
        while batch.sightings[place].key and batch.sightings[place].key != key:
            place = (place + 1) % len(batch.sightings)
        seen = batch.sightings[place]
        if seen.key == 0 and batch.count < PLACES:
            seen.key, seen.code, batch.used[batch.count] = key, event.code, place
            batch.count += 1
            for column in range(EVENT_VALUES):
                seen.values[column] = event.values[column]
        if seen.key:
            seen.games, seen.times = seen.games | 1 << game, seen.times + 1
    simulator.log.count = 0


@compiled
def play_batch(simulator: Simulator, batch: ForecastBatch) -> None:
    simulator.log.wanted = True
    for game in range(BATCH):
        load_state(simulator, batch.root)
        seed_dice(simulator.dice, random_bits(batch.key, 2 * game))
        branch(batch.policy.stream, batch.key, 2 * game + 1)
        resample(simulator, batch.side, batch.policy.stream)
        last = stage(simulator) + batch.stages
        apply(simulator, batch.action)
        _take_note(simulator, batch, game)
        while mover(simulator) != OVER and stage(simulator) < last:
            if mover(simulator) == CHANCE:
                roll(simulator)
            else:
                list_legal(simulator)
                apply(simulator, pick(simulator, batch.policy))
            _take_note(simulator, batch, game)


FORECAST = Library("forecast", play_batch)


@dataclass
class Forecast:
    games: int = 0
    counts: dict[str, int] = field(default_factory=lambda: defaultdict(int))  # of games, by text
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # summed

    def share(self, text: str) -> float:
        return self.counts.get(text, 0) / self.games

    def weight(self, text: str) -> float:
        """In the average game."""
        return self.weights.get(text, 0.0) / self.games

    @property
    def gain(self) -> float:
        """The harm done to the enemy in the average game."""
        return sum(each for each in self.weights.values() if each > 0) / self.games

    @property
    def risk(self) -> float:
        return -sum(each for each in self.weights.values() if each < 0) / self.games


def forecast(
    view: Position, actions: list[int], key: int, batches: int = MAX_BATCHES, seconds: float = 0.0
) -> dict[int, Forecast]:
    """Every move meets the same dice. Given `seconds`, it stops after the batch that uses them."""
    workspace, side = Workspace(view.rules.engine), view.mover
    workspace.simulator.setup, policy = address_of(view.setup), policy_for(script_for(view.rules))
    FORECAST.load()
    found, started = {action: Forecast() for action in actions}, time.perf_counter()
    event_costs: dict[int, list[EventCost]] = {}
    for number in range(batches):
        for action, told in found.items():
            batch = ForecastBatch(
                policy=policy, root=address_of(view.state), side=side, action=action
            )
            batch.stages, batch.key = view.rules.stages_per_round, random_bits(key, number)
            FORECAST[play_batch](workspace.simulator, batch)
            _add_batch(view, batch, event_costs, told)
        if seconds and time.perf_counter() - started > seconds * (number + 1) / (number + 2):
            break
    return found


def _add_batch(
    view: Position, batch: ForecastBatch, event_costs: dict[int, list[EventCost]], told: Forecast
) -> None:
    games: dict[str, int] = defaultdict(int)
    for place in batch.used[: batch.count]:
        seen = batch.sightings[place]
        if seen.key not in event_costs:
            event = event_of(seen.code, seen.values, view.rules.events)
            event_costs[seen.key] = list(view.narrator.event_costs(event, batch.side))
        for text, weight in event_costs[seen.key]:
            games[text] |= seen.games
            told.weights[text] += weight * seen.times
    told.games += BATCH
    for text, bits in games.items():
        told.counts[text] += bits.bit_count()
