"""A few concrete changes that bring a fight to a wanted score."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, takewhile
from statistics import fmean
from typing import Any

from ...agents.baselines.agents import CompiledAgent
from ...agents.search.budget import usable_cores
from ...rules.core import VoidmindError
from ...rules.core.position import Side, side_number
from ...rules.core.streams import seed_for
from ...scenarios import Scenario
from ...scenarios.plugins.parameters import Change
from ..audit.arena import CLUSTERS, agents_for, in_parallel, mean_score, pace
from ..statistics.estimates import MeanEstimate
from ..workers.threads import share_out
from .changes import can_follow, count_of, tidied

SECONDS = 20.0
PROPOSALS = 3
CLOSE_ENOUGH = 0.03
WIDEST_INTERVAL = 4 * CLOSE_ENOUGH
MAX_CHANGES = 6
BEAM = 4  # fights that are changed further
BRANCHES = 10  # further changes tried on each
FINALISTS = 8
PRICE_OF_A_CHANGE = 0.006  # in score, so that of two close fights the simpler is chosen
# Shares of the games that there is time for.
SEARCHING, CHOOSING, CONFIRMING = 0.5, 0.25, 0.2
MIN_GAMES, MAX_GAMES = 24, 4000  # for one fight, in the search
FIGHTS_TRIED = 4 * BEAM * BRANCHES  # about
ENOUGH_GAMES = 100  # for each of those. For slower agents, the script stands in
STAND_IN = "scripted", "scripted"
CALIBRATIONS, CALIBRATING, STANDING_IN = 3, 0.12, 0.07  # the last two are shares of the time


@dataclass(frozen=True)
class Proposal:
    changes: tuple[Change, ...]
    scenario: Scenario
    score: MeanEstimate  # on dice that played no part in choosing it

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
    before: MeanEstimate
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


def _score_at(odds: float) -> float:
    return min(1.0, max(0.0, 1.02 / (1 + math.exp(-odds)) - 0.01))


@dataclass(frozen=True)
class _Balancer:
    side: int
    target: float
    agents: tuple[str, str]
    seed: int
    tick: Callable[[], object]

    def _score(self, scenario: Scenario, games: int, *purpose: str | int) -> float:
        score = mean_score(scenario, self.agents, games, seed_for(self.seed, "balance", *purpose))
        return 1 - score if self.side else score

    def rate(self, fights: Sequence[_Fight], games: int, purpose: str) -> None:
        jobs = [lambda each=each: self._score(each.scenario, games, purpose) for each in fights]
        for fight, score in zip(fights, in_parallel(jobs, self.tick), strict=True):
            fight.score = score

    def confirmed(self, scenario: Scenario, games: int, number: int) -> MeanEstimate:
        each = max(1, games // CLUSTERS)
        jobs = [
            lambda n=n: self._score(scenario, each, "confirm", number, n) for n in range(CLUSTERS)
        ]
        return self._estimate(in_parallel(jobs, self.tick), each * CLUSTERS)

    def timed(self, scenario: Scenario, seconds: float, *purpose: str | int) -> MeanEstimate:
        """From as many games as start in the time, and at least two."""
        deadline, scores = time.perf_counter() + seconds, []
        numbers = takewhile(lambda n: n < 2 or time.perf_counter() < deadline, count())
        game = partial(self._score, scenario, 1, *purpose)
        for score in share_out(numbers, lambda stop: game, usable_cores()):
            scores.append(score)
            self.tick()
        return self._estimate(scores, len(scores))

    def _estimate(self, clusters: Sequence[float], games: int) -> MeanEstimate:
        return MeanEstimate.of(clusters, games, " against ".join(self.agents), within=(0.0, 1.0))

    def miss(self, fight: _Fight) -> float:
        return abs(fight.score - self.target) + PRICE_OF_A_CHANGE * count_of(fight.changes)

    def further(self, fight: _Fight, effects: dict[str, float]) -> Iterator[_Fight]:
        """The fight with one more change. Once effects are known, only the likeliest few."""
        parameters = fight.scenario.entry.parameters
        changes = [each for side in range(2) for each in parameters.changes(fight.scenario, side)]
        changes = [each for each in changes if can_follow(each, fight.changes)]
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
        for _ in range(MAX_CHANGES):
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


Measured = tuple[
    MeanEstimate, list[tuple[_Fight, MeanEstimate]]
]  # the fight as it is, and the proposals


def _games(affordable: float, fights: int, most: int = 5 * MAX_GAMES) -> int:
    return int(min(most, max(MIN_GAMES, affordable / fights)))


def _directly(run: _Balancer, start: _Fight, rate: float, seconds: float) -> Measured:
    affordable, deadline = rate * seconds, time.perf_counter() + seconds * SEARCHING
    games = _games(affordable * SEARCHING, FIGHTS_TRIED, MAX_GAMES)
    run.rate([start], games, "search")
    finalists = run.search(start, games, deadline)
    run.rate(finalists, _games(affordable * CHOOSING, FINALISTS), "choose")
    games = _games(affordable * CONFIRMING, PROPOSALS + 1)
    chosen = enumerate(sorted(finalists, key=run.miss)[:PROPOSALS], 1)
    proposals = [(each, run.confirmed(each.scenario, games, number)) for number, each in chosen]
    return run.confirmed(start.scenario, games, 0), proposals


def _by_stand_in(run: _Balancer, start: _Fight, seconds: float) -> Measured:
    """Tries changes with the fast script, and corrects for how the real agents' scores differ."""
    deadline, script = time.perf_counter() + seconds, replace(run, agents=STAND_IN)
    affordable = pace([start.scenario], STAND_IN, seconds / 100, run.seed) * seconds * STANDING_IN
    games = _games(affordable, FIGHTS_TRIED, MAX_GAMES)
    script.rate([start], games, "search")
    tried, gaps, weights, measured = [start], [], [], []
    for number in range(CALIBRATIONS):
        seen = run.timed(tried[0].scenario, seconds * CALIBRATING, "sight", number)
        measured.append(seen)
        score = (seen.value * seen.games + 0.5) / (seen.games + 1)
        gaps.append(_odds(score) - _odds(tried[0].score))
        weights.append(seen.games * score * (1 - score))  # a rout says little about the gap
        script = replace(script, target=_score_at(_odds(run.target) - fmean(gaps, weights)))
        tried = script.search(start, games, time.perf_counter() + seconds * STANDING_IN)
        if time.perf_counter() > deadline - seconds * CONFIRMING:
            break
    share = (deadline - time.perf_counter()) / PROPOSALS
    chosen = enumerate(tried[:PROPOSALS], 1)
    return measured[0], [
        (each, run.timed(each.scenario, share, "confirm", n)) for n, each in chosen
    ]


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
    made = agents_for(agents, scenario)
    for agent in made:
        agent.check(scenario)
    is_compiled = all(isinstance(agent, CompiledAgent) for agent in made)  # as quick as a stand-in
    mean_score(scenario, STAND_IN, 1, seed)  # compiles
    started, start = time.perf_counter(), _Fight((), scenario)

    def tick() -> object:
        return on_progress and on_progress(time.perf_counter() - started)

    run = _Balancer(side_number(scenario.rules, side), target, agents, seed, tick)
    rate = pace([scenario], agents, seconds / 100, seed)
    left = max(0.0, started + seconds - time.perf_counter())
    if is_compiled or rate * seconds * SEARCHING >= ENOUGH_GAMES * FIGHTS_TRIED:
        before, found = _directly(run, start, rate, left)
    else:
        before, found = _by_stand_in(run, start, left)
    proposals = [
        Proposal(tidied(scenario, each.changes), each.scenario, score) for each, score in found
    ]
    return Balancing(scenario.sides[run.side], target, agents, before, proposals)
