"""A few concrete changes that bring a fight to a wanted score."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..agents.search import usable_cores
from ..rules.core import VoidmindError
from ..rules.core.position import Side, side_number
from ..rules.core.streams import seed_for
from ..scenarios import Scenario
from ..scenarios.levers import Change
from .audit.arena import CLUSTERS, agents_for, in_parallel, mean_score
from .audit.estimates import Estimate

SECONDS = 20.0
PROPOSALS = 3
CLOSE_ENOUGH = 0.03
WIDEST_INTERVAL = 4 * CLOSE_ENOUGH
MOST_CHANGES = 6
BEAM = 4  # fights that are changed further
BRANCHES = 10  # further changes tried on each
FINALISTS = 8
PRICE_OF_A_CHANGE = 0.006  # in score, so that of two close fights the simpler is chosen
# Shares of the games that there is time for.
SEARCHING, CHOOSING, CONFIRMING = 0.5, 0.25, 0.2
LEAST_GAMES, MOST_GAMES = 24, 4000  # for one fight, in the search


@dataclass(frozen=True)
class Proposal:
    changes: tuple[Change, ...]
    scenario: Scenario
    score: Estimate  # on dice that played no part in choosing it

    def as_data(self) -> dict[str, Any]:
        score = self.score
        return {
            "changes": [each.text for each in self.changes],
            "settings": [setting for each in self.changes for setting in each.settings],
            **{"score": score.value, "low": score.low, "high": score.high, "games": score.games},
        }


@dataclass(frozen=True)
class Balancing:
    side: str
    target: float
    agents: tuple[str, str]  # by side
    before: Estimate
    proposals: list[Proposal]  # best first, as judged before they were confirmed

    @property
    def is_rough(self) -> bool:
        """Whether the first proposal had too few games for a near miss to mean anything."""
        score = self.proposals[0].score
        return score.high - score.low > WIDEST_INTERVAL

    @property
    def reached(self) -> bool:
        is_near = abs(self.proposals[0].score.value - self.target) <= CLOSE_ENOUGH
        return is_near and not self.is_rough


@dataclass
class _Fight:
    changes: tuple[Change, ...]
    scenario: Scenario
    score: float = 0.5


def _odds(score: float) -> float:
    """Log odds, in which the effects of changes roughly add up."""
    return math.log((score + 0.01) / (1.01 - score))


class _Balancer:
    def __init__(self, side: int, target: float, agents: tuple[str, str], seed: int) -> None:
        self.side, self.target, self.agents, self.seed = side, target, agents, seed
        self.tick: Callable[[], object] = lambda: None

    def _score(self, scenario: Scenario, games: int, *purpose: str | int) -> float:
        score = mean_score(scenario, self.agents, games, seed_for(self.seed, "balance", *purpose))
        return 1 - score if self.side else score

    def rate(self, fights: Sequence[_Fight], games: int, purpose: str) -> None:
        jobs = [lambda each=each: self._score(each.scenario, games, purpose) for each in fights]
        for fight, score in zip(fights, in_parallel(jobs, self.tick), strict=True):
            fight.score = score

    def confirmed(self, scenario: Scenario, games: int, number: int) -> Estimate:
        each = max(1, games // CLUSTERS)
        jobs = [
            lambda n=n: self._score(scenario, each, "confirm", number, n) for n in range(CLUSTERS)
        ]
        agents = " against ".join(self.agents)
        return Estimate.of(in_parallel(jobs, self.tick), each * CLUSTERS, agents, within=(0.0, 1.0))

    def miss(self, fight: _Fight) -> float:
        return abs(fight.score - self.target) + PRICE_OF_A_CHANGE * len(fight.changes)

    def further(self, fight: _Fight, effects: dict[str, float]) -> Iterator[_Fight]:
        """The fight with one more change. Once effects are known, only the likeliest few."""
        levers = fight.scenario.entry.levers
        changes = [each for side in range(2) for each in levers.changes(fight.scenario, side)]
        if effects:
            wanted = _odds(self.target) - _odds(fight.score)
            known = [each for each in changes if each.text in effects]
            known.sort(key=lambda each: abs(wanted - effects[each.text]))
            new = [each for each in changes if each.text not in effects]
            changes = known[: BRANCHES - min(2, len(new))] + new[:2]
        for change in changes:
            with suppress(VoidmindError):  # such as removing a ship that a pending step names
                scenario = fight.scenario.with_settings(change.settings)
                if not scenario.start().is_over:
                    yield _Fight((*fight.changes, change), scenario)

    def search(self, start: _Fight, games: int, deadline: float) -> list[_Fight]:
        """A beam search, one more change at a time."""
        seen, beam, effects = {_identity(start): start}, [start], {}
        for _ in range(MOST_CHANGES):
            pairs = [(old, new) for old in beam for new in self.further(old, effects)]
            pairs = [
                pair for pair in pairs if seen.setdefault(_identity(pair[1]), pair[1]) is pair[1]
            ]
            self.rate([new for _, new in pairs], games, "search")
            for old, new in pairs:
                effects[new.changes[-1].text] = _odds(new.score) - _odds(old.score)
            beam = sorted((new for _, new in pairs), key=self.miss)[:BEAM]
            close = sum(abs(each.score - self.target) < CLOSE_ENOUGH / 2 for each in seen.values())
            if close >= FINALISTS // 2 or not beam or time.perf_counter() > deadline:
                break
        return sorted(seen.values(), key=self.miss)[:FINALISTS]


def _trimmed(scenario: Scenario, changes: Sequence[Change]) -> tuple[Change, ...]:
    """Without the settings that only remove what isn't there."""
    trimmed = []
    for text, settings in changes:
        wanted, kept = scenario.with_settings(settings), list(settings)
        for removal in (each for each in settings if each.endswith("=")):
            fewer = kept.copy()
            fewer.remove(removal)
            with suppress(VoidmindError):
                if scenario.with_settings(fewer).as_data() == wanted.as_data():
                    kept = fewer
        trimmed.append(Change(text, tuple(kept)))
        scenario = wanted
    return tuple(trimmed)


def _identity(fight: _Fight) -> bytes:
    position = fight.scenario.start()
    return bytes(position.setup) + bytes(position.state)


def balance(
    scenario: Scenario,
    side: Side,
    target: float,
    agents: tuple[str, str] = ("scripted", "scripted"),
    seconds: float = SECONDS,
    seed: int = 0,
    on_progress: Callable[[float], object] | None = None,
) -> Balancing:
    """Changes that bring a side's score to `target`, when `agents` play the two sides in order.

    `seconds` sets how many games each fight gets. `on_progress` is told the seconds spent.
    """
    if not 0 < target < 1 or not 0 < seconds < math.inf:
        raise VoidmindError("Balancing needs a target between 0 and 1, and a time over 0.")
    if scenario.start().is_over:
        raise VoidmindError(f"{scenario.name}: the game is over, so there is nothing to balance.")
    for agent in agents_for(agents, scenario):
        agent.check(scenario)
    run, start = (
        _Balancer(side_number(scenario.rules, side), target, agents, seed),
        _Fight((), scenario),
    )
    mean_score(scenario, agents, 1, seed)  # compiles
    started, tried = time.perf_counter(), 0
    while time.perf_counter() - started < seconds / 100:
        mean_score(scenario, agents, 1 + tried, seed)
        tried += 1 + tried
    affordable = tried * usable_cores() * seconds / (time.perf_counter() - started)
    run.tick = lambda: on_progress and on_progress(time.perf_counter() - started)
    games = int(min(MOST_GAMES, max(LEAST_GAMES, affordable * SEARCHING / (4 * BEAM * BRANCHES))))
    run.rate([start], games, "search")
    finalists = run.search(start, games, started + seconds * SEARCHING)
    run.rate(
        finalists, int(min(5 * MOST_GAMES, max(games, affordable * CHOOSING / FINALISTS))), "choose"
    )
    games = int(min(5 * MOST_GAMES, max(games, affordable * CONFIRMING / (PROPOSALS + 1))))
    chosen = sorted(finalists, key=run.miss)[:PROPOSALS]
    proposals = [
        Proposal(
            _trimmed(scenario, each.changes),
            each.scenario,
            run.confirmed(each.scenario, games, number),
        )
        for number, each in enumerate(chosen, 1)
    ]
    return Balancing(
        scenario.sides[run.side], target, agents, run.confirmed(scenario, games, 0), proposals
    )
