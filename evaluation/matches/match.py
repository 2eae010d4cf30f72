"""Paired matches: two agents play each fight twice on the same dice, swapping seats."""

import operator
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from ...agents.names import split_name
from ...rules.core import RandomDice, Rules, VoidmindError
from ...rules.core.position import Side, side_number
from ...rules.core.streams import checked_seed, seed_for
from ...scenarios import Scenario, game_entry, generate
from ...scenarios.loading import check_split
from ..digests import code_digest, digest_of
from ..statistics.adjusted import AdjustedScore
from ..statistics.scores import Score
from ..statistics.sprt import Sprt, Verdict
from ..workers.connecting import on_workers
from ..workers.pool import Workers
from .conduct import Conduct, ConductRecorder
from .journal import Journal
from .luck import LuckNetwork, LuckRecorder
from .outcome import MatchResult
from .player_cache import PlayerCache
from .players import MOVE_SECONDS, AgentSource, ForfeitError, Player
from .results import Forfeit, GameResult
from .running import play_series

SCENARIO_NUMBERS = 10**9  # few enough to type, and enough that a match hardly ever repeats one
HEAD_START = 1.0  # seconds that quick agents play here, before other processes are started
LONG_MATCH = 2000  # games, which take even the quickest agents some seconds


class Scenarios(Protocol):
    """Many scenarios of one game, of which each deal draws one."""

    @property
    def name(self) -> str: ...

    @property
    def rules(self) -> Rules: ...

    def draw(self, seed: int, deal: int) -> Scenario: ...


@dataclass(frozen=True)
class Generated:
    """A game's generated scenarios, of which a match draws a new one for each pair."""

    game: str
    split: str = "test"
    settings: tuple[str, ...] = field(default=(), kw_only=True)  # made in each, as --set makes them

    def __post_init__(self) -> None:
        game_entry(self.game)
        check_split(self.split)

    @property
    def name(self) -> str:
        return f"{self.game}:{self.split}"

    @property
    def rules(self) -> Rules:
        return game_entry(self.game).rules

    def draw(self, seed: int, deal: int) -> Scenario:
        number = seed_for(seed, "scenario", deal) % SCENARIO_NUMBERS
        return generate(self.game, number, self.split).with_settings(self.settings)


@dataclass(frozen=True)
class Match:
    """`games` games in all between two agents, scored for the first.

    A deal is one scenario with one run of dice. It is played once from each seat, or only once if
    `side` fixes the first agent's seat. A deal depends on nothing but the seed and its number, so
    the result is the same on any workers, unless an agent plays against the clock.
    """

    scenario: Scenario | Scenarios
    agents: tuple[AgentSource, AgentSource]
    games: int = 100
    side: Side | None = None
    seed: int = field(default_factory=lambda: seed_for(None) % 2**32)
    conduct: bool = False  # also note how the first agent plays
    sprt: float | None = None  # a margin: stop once the sequential test has a verdict
    move_seconds: float = MOVE_SECONDS  # after which an external agent forfeits
    # It measures each game's luck. Without one `play` takes the game's own, but `play_deals` none.
    luck_network: LuckNetwork | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", checked_seed(self.seed))
        object.__setattr__(self, "games", operator.index(self.games))
        if self.games < 1:
            raise VoidmindError(f"A match needs at least 1 game, not {self.games}.")
        if self.side is not None:
            side_number(self.scenario.rules, self.side)
        if self.side is not None and self.sprt is not None:
            raise VoidmindError(
                "With a fixed side, a lead may be the side's and not the agent's, so the "
                "sequential test needs seats to swap."
            )
        if isinstance(self.scenario, Scenario) and self.scenario.start().is_over:
            raise VoidmindError(f"{self.scenario.name}: the game is over, so there is no match.")

    @property
    def deals(self) -> range:
        return range(self.games if self.side is not None else (self.games + 1) // 2)

    @property
    def names(self) -> tuple[str, str]:
        first, second = (
            str(each) if _is_named(each) else getattr(each, "__name__", type(each).__name__)
            for each in self.agents
        )
        return first, second

    def play(
        self,
        workers: int | Workers | None = None,
        on_progress: Callable[[int], object] | None = None,
        journal: Journal | None = None,
    ) -> MatchResult:
        """Play on these workers, or on this many: by default one a core.

        `on_progress` is told how many games have finished.
        """
        result, sides, names = MatchResult(), self.scenario.rules.sides, self.names
        result.by_side = {sides[seat]: Score() for seat in self._seats(0)}
        result.sprt = None if self.sprt is None else Sprt(self.sprt)
        result.conduct = Conduct() if self.conduct else None
        network = self.luck_network or LuckNetwork.find(self.scenario.rules)
        result.adjusted = AdjustedScore() if network else None
        with closing(replace(self, luck_network=network).play_deals(workers, journal)) as deals:
            for games in deals:
                result.add_deal(games, names)
                if on_progress:
                    on_progress(result.games)
                if result.sprt and result.sprt.verdict != Verdict.UNDECIDED:
                    break
        return result

    def play_deals(
        self, workers: int | Workers | None = None, journal: Journal | None = None
    ) -> Generator[list[GameResult], None, None]:
        """The games of each deal, in order."""
        with ExitStack() as held:
            cache = held.enter_context(closing(PlayerCache(self.move_seconds)))
            for agent in self.agents:
                cache.check(agent, self._scenario(0))
            if not all(map(_is_named, self.agents)):
                if isinstance(workers, Workers) and workers.is_remote:
                    raise VoidmindError("On a cluster, name each agent, as in my_module:MyAgent.")
                workers = 1  # a ready-made agent plays one game at a time, here
            pool = held.enter_context(on_workers(workers))
            held.enter_context(journal.held(self._plan(cache)) if journal else nullcontext())
            played = play_series([self], cache, pool, journal, self._head_start())
            for _, games in held.enter_context(closing(played)):
                yield games

    def _head_start(self) -> float:
        """One deal of a searching agent can take longer than starting the other processes."""
        kinds = {split_name(name)[0].strip().lower().partition(":")[0] for name in self.names}
        is_slow = kinds & {"search", "commander", "solver"} and self.games > 2
        is_long = self.games >= LONG_MATCH and self.sprt is None
        return 0.0 if is_slow or is_long else HEAD_START

    def _plan(self, cache: PlayerCache) -> dict[str, Any]:
        """All that a resumed match must share with the one that was begun."""
        return {
            "command": "match",
            "scenario": self.scenario.name,
            "agents": self.names,
            "games": self.games,
            "side": self.side,
            "seed": self.seed,
            "conduct": self.conduct,
            "sprt": self.sprt,
            "move_seconds": self.move_seconds,
            "scenario_digest": digest_of(self._scenario(0).as_data(resolved=True)),
            "agent_digests": cache.digests,
            "voidmind_digest": code_digest(),
            "luck_network_digest": self.luck_network and self.luck_network.digest,
        }

    def _seats(self, deal: int) -> range:
        if self.side is None:
            return range(min(2, self.games - 2 * deal))
        seat = side_number(self.scenario.rules, self.side)
        return range(seat, seat + 1)

    def _scenario(self, deal: int) -> Scenario:
        if isinstance(self.scenario, Scenario):
            return self.scenario
        return self.scenario.draw(self.seed, deal)

    def games_in(self, deal: int) -> int:
        return len(self._seats(deal))

    def play_deal(self, deal: int, cache: PlayerCache) -> list[GameResult]:
        scenario = self._scenario(deal)
        with ExitStack() as held:
            rules = scenario.rules
            players = [held.enter_context(cache.borrow(each, rules)) for each in self.agents]
            return [self._play_game(players, scenario, deal, seat) for seat in self._seats(deal)]

    def _play_game(
        self, players: Sequence[Player], scenario: Scenario, deal: int, seat: int
    ) -> GameResult:
        position, dice = scenario.start(), RandomDice(seed_for(self.seed, "dice", deal))
        recorder, number = ConductRecorder(seat) if self.conduct else None, 0
        decisions, seconds = [0, 0], [0.0, 0.0]
        key = seed_for(self.seed, "luck", deal)
        luck = self.luck_network and LuckRecorder(self.luck_network, position, key)
        settle = partial((luck or position).settle, dice)
        try:
            # An agent's luck goes with its seat too, which takes more of the noise out of a pair.
            for number in seat, 1 - seat:
                players[number].begin(seed_for(self.seed, "agent", deal, number ^ seat))
            settle()
            while not position.is_over:
                number = position.mover ^ seat
                action, spent = players[number].move(position)
                decisions[number] += 1
                seconds[number] += spent
                if recorder:
                    recorder.note_choice(position, action)
                events = position.apply(action).events + settle()
                if recorder:
                    recorder.note_events(position, events)
            score, forfeit = position.score(seat), None
        except ForfeitError as error:
            score, forfeit = float(number), Forfeit(number, error.reason, error.detail)
        return GameResult(
            deal,
            scenario.name,
            scenario.sides[seat],
            score,
            recorder.figures() if recorder else None,
            forfeit,
            (decisions[0], decisions[1]),
            (seconds[0], seconds[1]),
            (1 - 2 * seat) * luck.luck if luck else None,
        )


def _is_named(agent: AgentSource) -> bool:
    return isinstance(agent, str | Path)
