"""A benchmark: which games it plays, and playing them."""

import logging
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...rules.core import VoidmindError
from ...rules.core.streams import checked_seed, seed_for
from ...rules.text.wording import in_words
from ..digests import code_digest
from ..matches.journal import Journal
from ..matches.luck import LuckNetwork
from ..matches.match import HEAD_START, Match
from ..matches.player_cache import PlayerCache
from ..matches.players import MOVE_SECONDS
from ..matches.results import Forfeits, GameResult
from ..matches.running import play_series
from ..workers.connecting import on_workers
from ..workers.pool import Workers
from .entrants import Entrant, read_entrants
from .freezing import conduct_of, walked
from .puzzles import Puzzles
from .suite import ANCHOR, VERSION, GameSuite, simulations_of, suite_digest, suite_games
from .summary import Summary
from .tally import Tally

SEED = 2026
_INSTANT = 3  # what a game without search costs, in simulations a decision, for the progress bar
logger = logging.getLogger("voidmind.benchmark")


class BenchmarkTask(NamedTuple):
    """A match against one opponent, or with none the puzzles."""

    game: str
    agent: str
    opponent: str | None
    series: Match | Puzzles

    @property
    def cost(self) -> int:
        """Of one deal, roughly."""
        return _INSTANT + simulations_of(self.opponent) if self.opponent else 0


@dataclass(frozen=True)
class Benchmark:
    """Each of `agents` is AGENT or METHOD=AGENT. With none, the reference agents play each other.

    `games` are by default all that the agents can play. `pairs` cuts every match short at that
    many, for a trial.
    """

    agents: Sequence[str]
    games: Sequence[str] = ()
    tier: str = "quick"
    seed: int = SEED
    pairs: int | None = None
    move_seconds: float = MOVE_SECONDS
    _tasks: list[BenchmarkTask] = field(default_factory=list, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", checked_seed(self.seed))
        object.__setattr__(self, "pairs", self.pairs and operator.index(self.pairs))
        if isinstance(self.agents, str) or isinstance(self.games, str):
            raise VoidmindError("A benchmark takes a list of agents and a list of games.")
        if self.pairs is not None and self.pairs < 1:
            raise VoidmindError(f"A match needs at least 1 pair of games, not {self.pairs}.")
        for game in self.games or suite_games():
            GameSuite(game).pairs(self.tier)

    @cached_property
    def entrants(self) -> list[Entrant]:
        return read_entrants(self.agents)

    def run(
        self,
        workers: int | Workers | None = None,
        on_progress: Callable[[float], object] | None = None,
        journal: Journal | None = None,
    ) -> dict[str, Any]:
        """The results, as `benchmark --json` gives them. `on_progress` is told the share done."""
        with ExitStack() as held:
            cache = held.enter_context(closing(PlayerCache(self.move_seconds)))
            suites, pool = self._suites(cache), held.enter_context(on_workers(workers))
            tasks, networks = self._tasks, {s.game: LuckNetwork.find(s.rules) for s in suites}
            tasks[:] = [task for s in suites for task in self._tasks_of(s, networks[s.game])]
            plan = self._plan(networks, cache)
            if journal:
                held.enter_context(journal.held(plan))
            conduct = {suite.game: self._conduct(suite) for suite in suites}
            tallies, forfeits = {suite.game: Tally(suite) for suite in suites}, Forfeits()
            done, total = 0, sum(each.cost * len(each.series.deals) for each in tasks)
            played = play_series([e.series for e in tasks], cache, pool, journal, HEAD_START)
            for number, games in held.enter_context(closing(played)):
                _count(tasks[number], games, tallies[tasks[number].game], forfeits)
                done += tasks[number].cost
                if on_progress:
                    on_progress(done / total)
        return Summary(plan, self.entrants, tallies, conduct, forfeits).as_data()

    def games_in(self, journal: Journal) -> Iterator[tuple[BenchmarkTask, GameResult]]:
        """Every game and try of the run that has just finished."""
        for line in journal.lines():
            yield from ((self._tasks[line.series], game) for game in line.games)

    def _suites(self, cache: PlayerCache) -> list[GameSuite]:
        suites, refusals = [], {}
        for suite in (GameSuite(game) for game in suite_games() if game in (self.games or [game])):
            try:
                for entrant in self.entrants:
                    cache.check(entrant.agent(suite.game), suite.draw(self.seed, 0))
                suites.append(suite)
            except VoidmindError as refusal:
                refusals[suite.game] = refusal
        if refusals and (self.games or not suites):
            raise next(iter(refusals.values()))
        for game, refusal in refusals.items():
            logger.warning("Leaving out %s. %s", game, refusal)
        return suites

    def _tasks_of(self, suite: GameSuite, network: LuckNetwork | None) -> Iterator[BenchmarkTask]:
        game, sizes = suite.game, suite.pairs(self.tier)
        # The stored games of the reference agents must not share their luck with anyone's.
        seed = seed_for(self.seed, "entrants" if self.entrants else "references", game)
        references = list(sizes)
        for place, each in enumerate(self.entrants or [Entrant(n, n) for n in references]):
            agent = each.agent(game)
            for opponent in references if self.entrants else _opponents_of(references, place):
                pairs = sizes[opponent] if self.entrants else min(sizes[agent], sizes[opponent])
                games = 2 * min(pairs, self.pairs or pairs)
                match = Match(suite, (agent, opponent), games, seed=seed, luck_network=network)
                yield BenchmarkTask(game, each.name, opponent, match)
            yield BenchmarkTask(game, each.name, None, Puzzles(suite, agent, seed))

    def _conduct(self, suite: GameSuite) -> dict[str, str]:
        found = conduct_of(walked(suite), suite.pairs(self.tier))
        if changed := [name for name in found if found[name] != suite.conduct.get(name)]:
            logger.warning(
                "In %s, the play of %s has changed since the suite was frozen, so these results "
                "can't be compared with others'.",
                suite.game,
                in_words(changed),
            )
        return found

    def _plan(self, networks: dict[str, LuckNetwork | None], cache: PlayerCache) -> dict[str, Any]:
        """All that a resumed run must share with the one that was begun."""
        return {
            "command": "benchmark",
            "agents": [each.name for each in self.entrants],
            "games": list(networks),
            "tier": self.tier,
            "pairs": self.pairs,
            "seed": self.seed,
            "move_seconds": self.move_seconds,
            "suite": {"version": VERSION, "digest": suite_digest()},
            "agent_digests": cache.digests,
            "voidmind_digest": code_digest(),
            "luck_network_digests": {game: each and each.digest for game, each in networks.items()},
        }


def _opponents_of(references: list[str], place: int) -> list[str]:
    """Of those before it, the last and the anchor. The anchor itself meets them all."""
    before = references[:place]
    is_anchor = references[place] == ANCHOR
    return [each for each in before if is_anchor or each in (ANCHOR, before[-1])]


def _count(task: BenchmarkTask, games: list[GameResult], tally: Tally, forfeits: Forfeits) -> None:
    for game in games:
        forfeits.add(game, (task.agent, task.opponent or ""))
    if task.opponent is None:
        tally.add_try(task.agent, games[0])
    else:
        tally.add_pair((task.agent, task.opponent), games)
