"""What happens in an agent's games: how they end, which moves it picks, which rules fire."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from statistics import fmean
from typing import NamedTuple

from ...agents.action_filter import actions_matching
from ...rules.core import Event, Position
from ...rules.core.streams import seed_for
from ...scenarios import Scenario
from ..statistics.estimates import MeanEstimate
from ..workers.pool import Workers
from .arena import Arena, agents_for, in_parallel, steps_of
from .experiments import moves_of

QUIET_ROUNDS = 3  # at the end of a game, that make it a stalemate
HARM = 0.002  # the least weight of an event that breaks the quiet

SideMove = tuple[int, str]


class GameEnding(NamedTuple):
    score: float  # side 0's
    rounds: int
    is_stalemate: bool


@dataclass
class ClusterCounts:
    """Of one cluster of games."""

    endings: list[GameEnding] = field(default_factory=list)
    offered: Counter[SideMove] = field(default_factory=Counter)  # decisions with an alternative
    picked: Counter[SideMove] = field(default_factory=Counter)
    offered_in: Counter[SideMove] = field(default_factory=Counter)  # games
    events: Counter[IntEnum] = field(default_factory=Counter)

    def __add__(self, other: "ClusterCounts") -> "ClusterCounts":
        return ClusterCounts(
            **{name: each + getattr(other, name) for name, each in vars(self).items()}
        )


def ending_of(steps: Iterable[tuple[Position, list[Event]]]) -> GameEnding:
    """From each position of a game with what followed it, and then the last."""
    first = last = harmed = None
    end = None
    for end, events in steps:
        if not end.is_over:
            last = end.stage // end.rules.stages_per_round
            first, harmed = (last, last - 1) if first is None else (first, harmed)
            event_costs = (each for event in events for each in end.narrator.event_costs(event, 0))
            harmed = last if any(abs(each.weight) >= HARM for each in event_costs) else harmed
    if end is None or first is None or last is None or harmed is None:
        raise ValueError("a game needs at least one step")
    return GameEnding(end.score(0), last - max(first, 1) + 1, last - harmed >= QUIET_ROUNDS)


def tally_of(scenario: Scenario, agent: str, seeds: Iterable[int]) -> ClusterCounts:
    """Of one game for each seed, with the agent on both sides."""
    tally, agents = ClusterCounts(), agents_for((agent, agent), scenario)
    moves: dict[int, list[str]] = defaultdict(list)
    for move in moves_of(scenario):
        for action in actions_matching(scenario.rules, move):
            moves[action].append(move)
    for seed in seeds:
        steps, offered = list(steps_of(scenario, agents, seed)), set()
        for position, action, events in steps:
            tally.events.update(event.kind for event in events)
            if action is not None:
                side, legal = position.mover, position.legal_actions()
                counts = Counter(move for each in legal for move in moves[each])
                for move in (move for move, count in counts.items() if count < len(legal)):
                    offered.add((side, move))
                    tally.offered[side, move] += 1
                    tally.picked[side, move] += move in moves[action]
        tally.offered_in.update(offered)
        tally.endings.append(ending_of((position, events) for position, _, events in steps))
    return tally


@dataclass(frozen=True)
class SelfPlayStats:
    agent: str
    clusters: list[ClusterCounts]
    comparisons: int = 1  # that its intervals allow for

    @staticmethod
    def collect(
        arena: Arena, on_done: Callable[[], object], pool: Workers | None = None
    ) -> "SelfPlayStats":
        """Plays the arena's games, with its strong agent on both sides."""

        def cluster(number: int) -> Callable[[], ClusterCounts]:
            seeds = [seed_for(arena.seed(number), game) for game in range(arena.each)]
            return partial(tally_of, arena.scenarios[number], arena.strong, seeds)

        jobs = map(cluster, range(len(arena.scenarios)))
        return SelfPlayStats(arena.strong, in_parallel(jobs, on_done, pool))

    @property
    def endings(self) -> list[GameEnding]:
        return [ending for tally in self.clusters for ending in tally.endings]

    @property
    def games(self) -> int:
        return len(self.endings)

    def mean(self, of: Callable[[GameEnding], float], most: float = 1.0) -> MeanEstimate:
        clusters = [fmean(map(of, tally.endings)) for tally in self.clusters]
        return MeanEstimate.of(clusters, self.games, self.agent, self.comparisons, (0.0, most))

    def offers(self, side: int, move: str) -> int:
        return sum(tally.offered[side, move] for tally in self.clusters)

    def offered_share(self, side: int, move: str) -> float:
        """Of the games."""
        return sum(tally.offered_in[side, move] for tally in self.clusters) / self.games

    def pick_share(self, side: int, move: str) -> float | None:
        """Of the decisions in which the move was one option among others."""
        offers = self.offers(side, move)
        return sum(tally.picked[side, move] for tally in self.clusters) / offers if offers else None

    def fired(self, kind: IntEnum) -> int:
        return sum(tally.events[kind] for tally in self.clusters)
