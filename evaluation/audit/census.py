"""What happens in an agent's games: how they end, which moves it picks, which rules fire."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from ...agents.habits import actions_matching
from ...rules.core import Event, Position
from ...rules.core.streams import seed_for
from ...scenarios import Scenario
from .arena import Arena, agents_for, in_parallel, steps_of
from .estimates import Estimate
from .experiments import AS_IS, moves_of

QUIET_ROUNDS = 3  # at the end of a game, that make it a stalemate
HARM = 0.002  # the least weight of an upshot that breaks the quiet

SideMove = tuple[int, str]


class Ending(NamedTuple):
    score: float  # side 0's
    rounds: int
    is_stalemate: bool


@dataclass
class Tally:
    """Of one cluster of games."""

    endings: list[Ending] = field(default_factory=list)
    offered: Counter[SideMove] = field(default_factory=Counter)  # decisions with an alternative
    picked: Counter[SideMove] = field(default_factory=Counter)
    offered_in: Counter[SideMove] = field(default_factory=Counter)  # games
    events: Counter[IntEnum] = field(default_factory=Counter)


def ending_of(steps: Iterable[tuple[Position, list[Event]]]) -> Ending:
    """From each position of a game with what followed it, and then the last."""
    first = last = harmed = None
    end = None
    for end, events in steps:
        if not end.is_over:
            last = end.stage // end.rules.stages_per_round
            first, harmed = (last, last - 1) if first is None else (first, harmed)
            upshots = (each for event in events for each in end.narrator.upshots(event, 0))
            harmed = last if any(abs(each.weight) >= HARM for each in upshots) else harmed
    if end is None or first is None or last is None or harmed is None:
        raise ValueError("a game needs at least one step")
    return Ending(end.score(0), last - max(first, 1) + 1, last - harmed >= QUIET_ROUNDS)


def _tally(scenario: Scenario, agent: str, games: int, seed: int) -> Tally:
    tally, agents = Tally(), agents_for((agent, agent), scenario)
    moves: dict[int, list[str]] = defaultdict(list)
    for move in moves_of(scenario):
        for action in actions_matching(scenario.rules, move):
            moves[action].append(move)
    for number in range(games):
        steps, offered = list(steps_of(scenario, agents, seed_for(seed, number))), set()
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


class Census:
    def __init__(self, arena: Arena, each: int, on_done: Callable[[float], object]) -> None:
        """Plays `each` games in every cluster of the arena, with its strong agent on both sides."""
        self.agent, count = arena.strong, len(arena.scenarios)
        jobs = [
            lambda n=n: _tally(arena.scenarios[n], self.agent, each, arena.seed(n))
            for n in range(count)
        ]
        self.clusters = in_parallel(jobs, lambda: on_done(1 / count))
        self.endings = [ending for tally in self.clusters for ending in tally.endings]
        self.games = len(self.endings)

    def lend_scores(self, arena: Arena) -> None:
        """Where the arena would play these very games, it needn't."""
        arena.scores[AS_IS] = [
            fmean(each.score for each in tally.endings) for tally in self.clusters
        ]

    def mean(
        self, of: Callable[[Ending], float], comparisons: int = 1, most: float = 1.0
    ) -> Estimate:
        clusters = [fmean(map(of, tally.endings)) for tally in self.clusters]
        return Estimate.of(clusters, self.games, self.agent, comparisons, (0.0, most))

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
