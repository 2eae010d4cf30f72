"""One audit's games and clock: screen with the script, then confirm the gravest with search."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...agents.script import script_for
from ...agents.search import usable_cores
from ...agents.tree import SEARCH
from ...rules.core import VoidmindError
from ...scenarios import Game, Scenario
from ...scenarios.levers import Origin
from ..cluster import Workers
from ..matches import Generated
from .arena import CLUSTERS, Arena, mean_score, pace
from .census import Census
from .estimates import Estimate
from .examples import example_of
from .experiments import Experiment, Kind
from .hearing import LEAST_GAMES as LEAST_SEARCH_GAMES
from .hearing import Case, Hearing
from .report import Finding, Measurement, Report
from .suspicions import Status, Suspicion

SEARCH_SHARE = 0.2  # of a game's usual simulations, so that there is time for enough games
RESERVE_SHARE = 0.03  # for writing the report
LEAST_GAMES, MOST_GAMES = 4 * CLUSTERS, 2000 * CLUSTERS  # of an arm, in screening
MOST_CONFIRMED = 12  # where the games are fixed, and so no clock ends the search


@dataclass
class Run:
    subject: Scenario | Generated
    minutes: float | None
    seed: int
    games: int | None
    search_games: int | None
    on_progress: Callable[[float], object] | None
    pool: Workers | None

    def __post_init__(self) -> None:
        subject = self.subject
        if isinstance(subject, Generated):
            self.scenarios = [subject.draw(self.seed, deal) for deal in range(CLUSTERS)]
        else:
            self.scenarios = [subject]
        self.scenario, self.levers = self.scenarios[0], self.scenarios[0].entry.levers
        if self.scenario.start().is_over:
            raise VoidmindError(f"{subject.name}: the game is over, so there is nothing to audit.")
        self.seconds = 60 * (self.levers.minutes if self.minutes is None else self.minutes)
        if not 0 < self.seconds < math.inf:
            raise VoidmindError("An audit needs a time over 0.")
        if self.games is not None and self.games < 2:
            raise VoidmindError("An interval needs at least 2 games.")
        if self.search_games is not None and self.search_games < 2 and self.search_games != 0:
            raise VoidmindError("An interval needs at least 2 search games. Give 0 for no search.")
        simulations = math.ceil(script_for(self.scenario.rules).simulations * SEARCH_SHARE)
        searcher = f"search:{simulations}"
        self.hearing = Hearing(self.scenarios, searcher, self.seed, self.tick, self.pool)
        mean_score(self.scenario, ("scripted", "random"), 1, self.seed)
        SEARCH.load()
        self.started = time.perf_counter()  # now that all is compiled

    @property
    def spent(self) -> float:
        return time.perf_counter() - self.started

    def tick(self) -> None:
        if self.on_progress:
            self.on_progress(min(0.99, self.spent / self.seconds))

    def screen(self, tests: Sequence[Experiment], share: float, comparisons: int) -> Arena:
        arms = list(dict.fromkeys(arm for test in tests for arm in test.arms))
        if self.games is None:
            rate = pace(self.scenarios, ("scripted", "scripted"), self.seconds / 200, self.seed)
            rate *= self.pool.count / usable_cores() if self.pool else 1
            fits = rate * self.seconds * share / len(arms)
            self.games = CLUSTERS * (int(min(MOST_GAMES, max(LEAST_GAMES, fits))) // CLUSTERS)
        arena = Arena(self.scenarios, "scripted", self.games, self.seed, comparisons)
        arena.play(arms, self.tick, self.pool)
        return arena

    def findings(
        self,
        suspicions: Sequence[Suspicion],
        options: Callable[[Suspicion], list[str]],
        others: Sequence[Case] = (),
    ) -> list[Finding]:
        """Puts the suspicions to search, with any other cases."""
        examples = [example_of(each, self.scenarios, self.seed) for each in suspicions]
        cases = [_case(each) for each in suspicions]
        if self.search_games is None:
            deadline = self.started + self.seconds * (1 - RESERVE_SHARE)
            self.hearing.settle([*others, *cases], deadline)
        elif self.search_games:
            # A class is judged on many duels, which search plays only if there is little else.
            few = [each for each in cases if len(each.arms) <= 2 or len(cases) <= MOST_CONFIRMED]
            games = self.search_games
            games -= games % CLUSTERS if games > CLUSTERS else 0
            for case in [*others, *few[:MOST_CONFIRMED]]:
                self.hearing.play(case.arms, games)
                case.games = games
        return [
            self._finding(each, case.games, options(each), example)
            for each, case, example in zip(suspicions, cases, examples, strict=True)
        ]

    def _finding(
        self, suspicion: Suspicion, search_games: int, options: list[str], example: Game | None
    ) -> Finding:
        confirmation, status = None, Status.INCONCLUSIVE
        if search_games:
            evidence = self.hearing.arena(search_games), self.hearing.census(search_games)
            confirmation, status = suspicion.confirm(*evidence)
        sizes = ["--games", self.games, "--search-games", search_games, "--seed", self.seed]
        return Finding(
            suspicion.topic,
            suspicion.kind,
            suspicion.headline,
            suspicion.measure,
            suspicion.effect,
            suspicion.is_signed,
            status,
            confirmation,
            [*options, *map(str, sizes)],
            example,
        )

    def report(self, comparisons: int) -> Report:
        scenario, names = self.scenario, [each.name for each in self.scenarios]
        return Report(
            self.subject.name,
            scenario.game,
            scenario.sides,
            scenario.rulings,
            names,
            self.seed,
            comparisons,
            self.levers.classes.basis if self.levers.classes else "",
        )

    def measured(self, tests: Sequence[Experiment], screened: Arena) -> list[Measurement]:
        """By the script, and by search wherever it has played all of an experiment's arms."""
        least = min(LEAST_SEARCH_GAMES, self.search_games or math.inf)
        sizes = {test: self.hearing.games(test.arms) for test in tests}
        played = [(test, screened) for test in tests if set(test.arms) <= screened.scores.keys()]
        played += [(test, self.hearing.arena(n)) for test, n in sizes.items() if n >= least]
        return [
            self._measurement(test, estimate)
            for test, arena in played
            if (estimate := test.estimate(arena))
        ]

    def _measurement(self, test: Experiment, estimate: Estimate) -> Measurement:
        origin = self.levers.origins.get(test.label.partition("=")[0], Origin.OURS)
        whose = origin.value if test.kind == Kind.RULING else None
        side = self.scenario.sides[test.side]
        return Measurement(test.kind.value, test.topic, side, test.label, estimate, whose)


def _case(suspicion: Suspicion) -> Case:
    def is_settled(arena: Arena, census: Census | None) -> bool:
        return suspicion.confirm(arena, census)[1] != Status.INCONCLUSIVE

    return Case(suspicion.arms, max(suspicion.severity, 0.001), suspicion.margin, is_settled)
