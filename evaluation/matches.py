"""Paired matches: two agents play each fight twice on the same dice, swapping seats."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event

from ..agents import Agent, ask, make_agent
from ..agents.search import usable_cores
from ..agents.simple import TacticAgent
from ..rules.core import IllegalMove, RandomDice, Rules, VoidmindError
from ..rules.core.position import Side, side_number
from ..rules.core.streams import seed_for
from ..scenarios import Scenario, game_entry, generate
from ..scenarios.loading import check_split
from .conduct import Conduct, Diary
from .scores import MatchResult, Score
from .workers import share_out

SCENARIO_NUMBERS = 10**9  # few enough to type, and enough that a match hardly ever repeats one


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
class GameResult:
    deal: int
    scenario: str
    side: str  # the first agent's
    score: float  # the first agent's
    conduct: dict[str, float] | None = None  # the same


@dataclass(frozen=True)
class Match:
    """`games` games in all between two agents, scored for the first.

    A deal is one scenario with one run of dice. It is played once from each seat, or only once if
    `side` fixes the first agent's seat. A deal depends on nothing but the seed and its number, so
    the result is the same on any number of cores, unless an agent plays against the clock.
    """

    scenario: Scenario | Generated
    agents: tuple[str | Path | Agent, str | Path | Agent]
    games: int = 100
    side: Side | None = None
    seed: int = field(default_factory=lambda: seed_for(None) % 2**32)
    conduct: bool = False  # also note how the first agent plays

    def __post_init__(self) -> None:
        if self.games < 1:
            raise VoidmindError(f"A match needs at least 1 game, not {self.games}.")
        if self.side is not None:
            side_number(self.scenario.rules, self.side)
        if isinstance(self.scenario, Scenario) and self.scenario.start().is_over:
            raise VoidmindError(f"{self.scenario.name}: the game is over, so there is no match.")

    @property
    def deals(self) -> range:
        return range(self.games if self.side is not None else (self.games + 1) // 2)

    def play(
        self, threads: int | None = None, on_progress: Callable[[int], object] | None = None
    ) -> MatchResult:
        """Play every game. `on_progress` is told how many have finished."""
        result, sides = MatchResult(), self.scenario.rules.sides
        result.by_side = {sides[seat]: Score() for seat in self._seats(0)}
        with closing(self.play_deals(self.deals, threads)) as deals:
            for games in deals:
                result.add([game.score for game in games])
                if self.conduct:
                    result.conduct = result.conduct or Conduct()
                    result.conduct.add([game.conduct or {} for game in games])
                for game in games:
                    result.by_side[game.side].add([game.score])
                if on_progress:
                    on_progress(result.games)
        return result

    def play_deals(
        self, deals: Iterable[int], threads: int | None = None
    ) -> Generator[list[GameResult], None, None]:
        """The games of each of these deals, in the order in which they finish."""
        if threads is not None and threads < 1:
            raise VoidmindError(f"A match needs at least 1 thread, not {threads}.")
        spare = [self._make_agents()]
        for agent in spare[0]:
            agent.check(self._scenario(0))
        if not all(isinstance(agent, str | Path) for agent in self.agents):
            threads = 1  # a ready-made agent plays one game at a time
        elif all(isinstance(agent, TacticAgent) for agent in spare[0]):
            threads = threads or 1  # these answer so fast that threads only fight over the GIL

        def hire(stop: Event) -> Callable[[int], list[GameResult]]:
            return partial(self._play_deal, spare.pop() if spare else self._make_agents(), stop)

        return share_out(deals, hire, min(threads or usable_cores(), len(self.deals)))

    def _make_agents(self) -> list[Agent]:
        return [make_agent(agent, self.scenario.rules, threads=1) for agent in self.agents]

    def _seats(self, deal: int) -> range:
        if self.side is None:
            return range(min(2, self.games - 2 * deal))
        seat = side_number(self.scenario.rules, self.side)
        return range(seat, seat + 1)

    def _scenario(self, deal: int) -> Scenario:
        if isinstance(self.scenario, Scenario):
            return self.scenario
        return self.scenario.draw(self.seed, deal)

    def _play_deal(self, agents: Sequence[Agent], stop: Event, deal: int) -> list[GameResult]:
        scenario, games = self._scenario(deal), []
        for seat in self._seats(deal):
            position, dice = scenario.start(), RandomDice(seed_for(self.seed, "dice", deal))
            # An agent's luck goes with its seat too, which takes more of the noise out of a pair.
            for number, agent in enumerate(agents):
                agent.reset(seed_for(self.seed, "agent", deal, number ^ seat))
            position.settle(dice)
            diary = Diary(seat) if self.conduct else None
            while not position.is_over:
                if stop.is_set():
                    return []
                number = position.mover ^ seat
                try:
                    action = ask(agents[number], position)
                except IllegalMove as error:
                    raise IllegalMove(f"{self.agents[number]}: {error}") from None
                if diary:
                    diary.note_choice(position, action)
                events = position.play(action, dice)
                if diary:
                    diary.note_events(position, events)
            played = deal, scenario.name, scenario.sides[seat], position.score(seat)
            games.append(GameResult(*played, diary.figures() if diary else None))
        return games
