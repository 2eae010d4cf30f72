"""The scenarios that a run trains on and is measured on, in a form that can be stored or sent."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...agents.networks.checkpoint import MAX_METADATA_BYTES
from ...envs.pool import Scenarios, scenario_pool
from ...rules.core import Rules, VoidmindError
from ...rules.jit.records import size_of
from ...scenarios import Scenario, all_games, game_entry, generate, load

MIN_SCENARIOS = 8
KINDS = 3  # of generated fight
MAX_SETUP_BYTES = 90 << 20  # of the generated scenarios in use at once
SCENARIOS_PER_TRIAL_SCENARIO = 2
MAX_GIVEN_BYTES = MAX_METADATA_BYTES // 4  # quoting them can double their size
FIRST_TRIAL_SEED = 10**15  # beyond any that training reaches


@dataclass(frozen=True)
class ScenarioPool:
    game: str
    given: tuple[str, ...] = ()  # scenarios as JSON; without any, they are generated
    count: int = 0
    settings: tuple[str, ...] = ()

    @staticmethod
    def of(source: Scenarios, settings: Sequence[str]) -> "ScenarioPool":
        """A game's name, or scenarios."""
        if isinstance(source, str) and source in [entry.name for entry in all_games()]:
            return ScenarioPool(source, settings=tuple(settings))
        pool = [each.with_settings(settings) for each in scenario_pool(None, source)]
        given = tuple(json.dumps(each.as_data()) for each in pool)
        if sum(map(len, given)) > MAX_GIVEN_BYTES:
            raise VoidmindError(
                f"These {len(given):,} scenarios come to over {MAX_GIVEN_BYTES >> 20} MB, which is "
                "more than a checkpoint holds. Train on fewer."
            )
        return ScenarioPool(pool[0].game, given)

    @property
    def rules(self) -> Rules:
        return game_entry(self.game).rules

    @property
    def name(self) -> str:
        return self.training()[0].name if len(self.given) == 1 else self.game

    def fitting(self, count: int) -> int:
        """As many of so many scenarios as there is room for."""
        return max(1, min(count, MAX_SETUP_BYTES // max(1, size_of(self.rules.setup))))

    def generated(self, number: int, is_for_trials: bool = False) -> Scenario:
        """Stock fights, homebrew ones and missions take turns."""
        splits = "validation" if is_for_trials else "train", "wide", "train-missions"
        split, seed = splits[number % KINDS], number // KINDS + FIRST_TRIAL_SEED * is_for_trials
        return generate(self.game, seed, split).with_settings(self.settings)

    def training(self) -> tuple[Scenario, ...]:
        """Those that a run begins with."""
        return _drawn(self, False)

    def validation(self) -> tuple[Scenario, ...]:
        return _drawn(self, not self.given)


@lru_cache(2)
def _drawn(pool: ScenarioPool, is_for_trials: bool) -> tuple[Scenario, ...]:
    if pool.given:
        return tuple(load(json.loads(each)) for each in pool.given)
    count = max(MIN_SCENARIOS, pool.count // SCENARIOS_PER_TRIAL_SCENARIO)
    return tuple(
        pool.generated(n, is_for_trials) for n in range(count if is_for_trials else pool.count)
    )
