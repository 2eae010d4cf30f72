"""One audit's games and clock: screen with the script, then check the findings with search."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...agents.search.agent import usual_simulations
from ...agents.search.budget import usable_cores
from ...agents.search.race import SEARCH
from ...rules.core import VoidmindError
from ...scenarios import Game, Scenario
from ...scenarios.schema.rulings import declaration
from ..matches.match import Generated
from ..statistics.estimates import MeanEstimate
from ..workers.pool import Workers
from .arena import CLUSTERS, Arena, mean_score, pace
from .confirmation import MIN_GAMES as MIN_SEARCH_GAMES
from .confirmation import Check, Confirmation
from .examples import example_of
from .experiments import Experiment, FindingKind
from .hypotheses import Hypothesis, Status
from .report import Finding, Measurement, Report
from .self_play import SelfPlayStats

SEARCH_SHARE = 0.2  # of a game's usual simulations, so that there is time for enough games
RESERVE_SHARE = 0.03  # for writing the report
MIN_GAMES, MAX_GAMES = 4 * CLUSTERS, 2000 * CLUSTERS  # of an arm, in screening
MAX_CONFIRMED = 12  # where the games are fixed, and so no clock ends the search


@dataclass
class AuditRun:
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
        self.scenario, self.parameters = self.scenarios[0], self.scenarios[0].entry.parameters
        if self.scenario.start().is_over:
            raise VoidmindError(f"{subject.name}: the game is over, so there is nothing to audit.")
        self.seconds = 60 * (self.parameters.minutes if self.minutes is None else self.minutes)
        if not 0 < self.seconds < math.inf:
            raise VoidmindError("An audit needs a time over 0.")
        if self.games is not None and self.games < 2:
            raise VoidmindError("An interval needs at least 2 games.")
        if self.search_games is not None and self.search_games < 2 and self.search_games != 0:
            raise VoidmindError("An interval needs at least 2 search games. Give 0 for no search.")
        simulations = math.ceil(usual_simulations(self.scenario.start()) * SEARCH_SHARE)
        searcher = f"search:{simulations}"
        self.confirmation = Confirmation(self.scenarios, searcher, self.seed, self.tick, self.pool)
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
            self.games = CLUSTERS * (int(min(MAX_GAMES, max(MIN_GAMES, fits))) // CLUSTERS)
        arena = Arena(self.scenarios, "scripted", self.games, self.seed, comparisons)
        arena.play(arms, self.tick, self.pool)
        return arena

    def findings(
        self,
        hypotheses: Sequence[Hypothesis],
        options: Callable[[Hypothesis], list[str]],
        others: Sequence[Check] = (),
    ) -> list[Finding]:
        """Search plays the games of the hypotheses, and of any other checks."""
        examples = [example_of(each, self.scenarios, self.seed) for each in hypotheses]
        checks = [_check(each) for each in hypotheses]
        if self.search_games is None:
            deadline = self.started + self.seconds * (1 - RESERVE_SHARE)
            self.confirmation.settle([*others, *checks], deadline)
        elif self.search_games:
            # A class is judged on many duels, which search plays only if there is little else.
            few = [each for each in checks if len(each.arms) <= 2 or len(checks) <= MAX_CONFIRMED]
            games = self.search_games
            games -= games % CLUSTERS if games > CLUSTERS else 0
            for check in [*others, *few[:MAX_CONFIRMED]]:
                self.confirmation.play(check.arms, games)
                check.games = games
        return [
            self._finding(each, check.games, options(each), example)
            for each, check, example in zip(hypotheses, checks, examples, strict=True)
        ]

    def _finding(
        self, hypothesis: Hypothesis, search_games: int, options: list[str], example: Game | None
    ) -> Finding:
        confirmation, status = None, Status.INCONCLUSIVE
        if search_games:
            evidence = self.confirmation.arena(search_games), self.confirmation.stats(search_games)
            confirmation, status = hypothesis.confirm(*evidence)
        sizes = ["--games", self.games, "--search-games", search_games, "--seed", self.seed]
        return Finding(
            hypothesis.topic,
            hypothesis.kind,
            hypothesis.headline,
            hypothesis.measure,
            hypothesis.effect,
            hypothesis.is_signed,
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
            self.parameters.classes.basis if self.parameters.classes else "",
        )

    def measured(self, tests: Sequence[Experiment], screened: Arena) -> list[Measurement]:
        """By the script, and by search wherever it has played all of an experiment's arms."""
        least = min(MIN_SEARCH_GAMES, self.search_games or math.inf)
        sizes = {test: self.confirmation.games(test.arms) for test in tests}
        played = [(test, screened) for test in tests if set(test.arms) <= screened.scores.keys()]
        played += [(test, self.confirmation.arena(n)) for test, n in sizes.items() if n >= least]
        return [
            self._measurement(test, estimate)
            for test, arena in played
            if (estimate := test.estimate(arena))
        ]

    def _measurement(self, test: Experiment, estimate: MeanEstimate) -> Measurement:
        rulings, name = self.scenario.file.rulings, test.label.partition("=")[0]
        is_ruling = test.kind == FindingKind.RULING and name in type(rulings).model_fields
        whose = declaration(rulings, name).origin.value if is_ruling else None
        side = self.scenario.sides[test.side]
        return Measurement(test.kind.value, test.topic, side, test.label, estimate, whose)


def _check(hypothesis: Hypothesis) -> Check:
    def is_settled(arena: Arena, stats: SelfPlayStats | None) -> bool:
        return hypothesis.confirm(arena, stats)[1] != Status.INCONCLUSIVE

    return Check(hypothesis.arms, max(hypothesis.severity, 0.001), hypothesis.margin, is_settled)
