"""Runs an audit: screen everything with the script, then confirm the gravest with search."""

import math
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ...agents.script import script_for
from ...agents.search import usable_cores
from ...agents.tree import SEARCH
from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...scenarios import Game, Scenario
from ...scenarios.levers import Origin
from ...scenarios.spelling import plain_key
from ..cluster import Workers
from ..matches import Generated
from . import experiments
from .arena import CLUSTERS, Arena, mean_score, pace
from .census import Census
from .estimates import Estimate
from .examples import example_of
from .experiments import AS_IS, Experiment, Kind, moves_of
from .hearing import LEAST_GAMES as LEAST_SEARCH_GAMES
from .hearing import Case, Hearing
from .report import Finding, Measurement, MoveUse, Report
from .suspicions import MATERIAL, Screening, Status, Suspicion, no_difference, suspect

SEARCH_SHARE = 0.2  # of a game's usual simulations, so that there is time for enough games
SCREENING_SHARE = 0.25  # of the time
RESERVE_SHARE = 0.03  # for writing the report
LEAST_GAMES, MOST_GAMES = 4 * CLUSTERS, 2000 * CLUSTERS  # of an arm, in screening
CENSUS_GAMES = 10 * CLUSTERS
MOST_CONFIRMED = 12  # where the games are fixed, and so no clock ends the search
DEPTH_WEIGHT, DEPTH_MARGIN = 0.1, 0.2  # of search against the script, beside the findings'
DESCRIPTIVE = 4  # figures of the census that are judged too
_YARDSTICKS = Kind.BALANCE, Kind.RANDOM  # that other experiments are judged by
TOPICS = "balance", "first-move", "skill", "endings", "rules"


@dataclass
class _Audit:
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


def audit(
    subject: Scenario | Generated,
    minutes: float | None = None,
    seed: int = 0,
    *,
    only: str | None = None,
    games: int | None = None,
    search_games: int | None = None,
    on_progress: Callable[[float], object] | None = None,
    pool: Workers | None = None,
) -> Report:
    """Audit one scenario, or a game's generated ones, in about `minutes`.

    `games` and `search_games` fix the games of each arm instead, so that a seed repeats a run.
    `only` is one finding's topic. `on_progress` is told the share of the time that is spent.
    The games are played on `pool`, or else on this machine's cores.
    """
    run = _Audit(subject, minutes, seed, games, search_games, on_progress, pool)
    scenario, levers = run.scenario, run.levers
    census = Census.take(Arena(run.scenarios, "scripted", CENSUS_GAMES, seed), run.tick, pool)
    own_rulings = scenario.as_data().get("rulings", {}) if len(run.scenarios) == 1 else {}
    tests = [
        *experiments.about_sides(levers),
        *experiments.about_moves(scenario, lambda side, move: census.offers(side, move) > 0),
        *experiments.about_stats(run.scenarios, levers),
        *experiments.about_classes(levers.classes, own_rulings | _set_rulings(subject, scenario)),
        *experiments.about_rulings(scenario, levers),
    ]
    report = run.report(len(tests) + DESCRIPTIVE)
    tests = _on_topic(tests, only)
    arena = run.screen(tests, SCREENING_SHARE, report.comparisons)
    census = replace(census, comparisons=report.comparisons)
    results = {test: found for test in tests if (found := test.estimate(arena))}
    suspicions = Screening(scenario, results, census).suspicions()
    suspicions = [each for each in suspicions if only in (None, each.topic)]
    depth = [experiments.against(Kind.DEPTH, "scripted")] if only in (None, "skill") else []
    others = [Case([AS_IS], math.inf, 1.0, lambda *_: True)]  # for search's census
    others += [Case(each.arms, DEPTH_WEIGHT, DEPTH_MARGIN, lambda *_: True) for each in depth]
    found = run.findings(suspicions, lambda each: ["--only", each.topic], others)
    report.findings = sorted(found, key=lambda each: each.status == Status.REFUTED)
    report.measurements = run.measured([*tests, *depth], arena)
    searched = run.hearing.census(run.hearing.games([AS_IS]))
    _describe(report, scenario, [census, *filter(None, [searched])])
    report.seconds = run.spent
    return report


def compare(
    subject: Scenario | Generated,
    name: str,
    values: tuple[str, str],
    minutes: float | None = None,
    seed: int = 0,
    *,
    games: int | None = None,
    search_games: int | None = None,
    on_progress: Callable[[float], object] | None = None,
    pool: Workers | None = None,
) -> Report:
    """One paired experiment on a ruling or stat: what its second value changes from its first."""
    test = experiments.comparison(name, *values)
    run = _Audit(
        subject, 0.5 if minutes is None else minutes, seed, games, search_games, on_progress, pool
    )
    scores = [
        Experiment(Kind.BALANCE, "compare", ((1.0, arm),), arm.key) for arm in test.arms[::-1]
    ]
    for arm in test.arms:
        arm.change(run.scenario)  # refuses a bad value before any game is played
    arena, report = run.screen([test], SCREENING_SHARE / 2, 1), run.report(1)
    effect = test.estimate(arena)
    if effect is None:
        raise VoidmindError(f"{name} can't be changed in {subject.name}.")
    side, change = f"the {report.sides[0]} side", f"{name}={values[1]}, in place of {values[0]},"
    verdict = f"helps the {report.sides[effect.value < 0]} side"
    headline = f"{change} {verdict if effect.departs(0) else 'makes no clear difference'}"
    suspicion = suspect(
        test, effect, "comparison", headline, f"what it adds to the score of {side}", 1
    )
    options = ["--compare", f"{name}={','.join(values)}"]
    if not effect.departs(0):
        suspicion = replace(
            suspicion, confirm=lambda arena, _: no_difference(test.estimate(arena)), margin=MATERIAL
        )
    report.findings = run.findings([suspicion], lambda _: options)
    report.measurements = run.measured([*scores, test], arena)
    report.seconds = run.spent
    return report


def _set_rulings(subject: Scenario | Generated, scenario: Scenario) -> dict[str, str]:
    """The rulings that settings change in every generated scenario."""
    settings = subject.settings if isinstance(subject, Generated) else ()
    named = {plain_key(each.partition("=")[0]) for each in settings}
    return {name: value for name, value in scenario.rulings.items() if name in named}


def _on_topic(tests: list[Experiment], only: str | None) -> list[Experiment]:
    topics = dict.fromkeys([*TOPICS, *(test.topic for test in tests)])
    if only is not None and only not in topics:
        raise VoidmindError(f"This audit has no topic {only[:80]!r}. {did_you_mean(only, topics)}")
    return [test for test in tests if only in (None, test.topic) or test.kind in _YARDSTICKS]


def _describe(report: Report, scenario: Scenario, censuses: list[Census]) -> None:
    script = censuses[0]
    for census in censuses:
        lengths = Counter(ending.rounds for ending in census.endings)
        report.lengths[census.agent] = dict(sorted(lengths.items()))
        rules = scenario.entry.levers.rules.items()
        report.rules[census.agent] = {
            rule: census.fired(kind) / census.games for kind, rule in rules
        }
        figures = {
            "rounds": census.mean(lambda ending: ending.rounds, math.inf),
            "draws": census.mean(lambda ending: ending.score == 0.5),
            "stalemates": census.mean(lambda ending: ending.is_stalemate),
        }
        report.measurements += [
            Measurement(key, "endings", "", "", each) for key, each in figures.items()
        ]
    for side, name in enumerate(scenario.sides):
        for move, label in moves_of(scenario).items():
            shares = {census.agent: census.pick_share(side, move) for census in censuses}
            if any(share is not None for share in shares.values()):
                report.moves.append(
                    MoveUse(name, move, label, script.offered_share(side, move), shares)
                )
