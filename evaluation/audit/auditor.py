"""Runs an audit: screen everything with the script, then confirm the gravest with search."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from ...agents.script import script_for
from ...agents.search import usable_cores
from ...agents.tree import SEARCH
from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...scenarios import Scenario
from ...scenarios.documents import plain_key
from ...scenarios.levers import Origin
from ..matches import Generated
from . import experiments
from .arena import CLUSTERS, Arena, Arm, mean_score
from .census import Census
from .examples import example_of
from .experiments import AS_IS, Experiment, Kind, moves_of
from .report import Finding, Measurement, MoveUse, Report
from .suspicions import Screening, Status, Suspicion, no_difference, suspect

SEARCH_SHARE = 0.2  # of a game's usual simulations, so that there is time for enough games
SCREENING_SHARE = 0.35  # of the time
RESERVE_SHARE = 0.08  # for the games to replay
LEAST_GAMES, MOST_GAMES = 4 * CLUSTERS, 2000 * CLUSTERS  # of an arm, in screening
CENSUS_GAMES = 10  # a cluster
WANTED_SEARCH_GAMES = 3 * CLUSTERS  # of an arm; findings go unconfirmed sooner than have fewer
MOST_CONFIRMED = 12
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
    search_census: Census | None = None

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
        self.searcher = f"search:{simulations}"
        mean_score(self.scenario, ("scripted", "random"), 1, self.seed)
        SEARCH.load()
        self.started = time.perf_counter()  # now that all is compiled

    @property
    def spent(self) -> float:
        return time.perf_counter() - self.started

    def tick(self, _: float = 0.0) -> None:
        if self.on_progress:
            self.on_progress(min(0.99, self.spent / self.seconds))

    def seconds_a_game(self, agent: str, games: int) -> float:
        """With every core at work."""
        sample, started = self.scenarios[:4], time.perf_counter()
        for scenario in sample:
            mean_score(scenario, (agent, agent), games, self.seed)
        return (time.perf_counter() - started) / (games * len(sample) * usable_cores())

    def screen(self, tests: Sequence[Experiment], share: float) -> Arena:
        arms = list(dict.fromkeys(arm for test in tests for arm in test.arms))
        if self.games is None:
            fits = self.seconds * share / len(arms) / self.seconds_a_game("scripted", 20)
            self.games = CLUSTERS * (int(min(MOST_GAMES, max(LEAST_GAMES, fits))) // CLUSTERS)
        arena = Arena(self.scenarios, "scripted", self.games, self.seed)
        arena.play(arms, self.tick)
        return arena

    def confirming(self, wanted: Sequence[Sequence[Arm]], with_census: bool = True) -> Arena | None:
        """Plays the first few of these groups of arms, as many as there is time for."""
        groups = [[AS_IS] * with_census, *wanted]
        counts = [max(1, len(set(chain(*groups[: n + 1])))) for n in range(len(groups))]
        taken = len(wanted)
        if self.search_games is None:
            left = self.seconds * (1 - RESERVE_SHARE) - self.spent
            cost = self.seconds_a_game(self.searcher, 1) if left > 0 else math.inf
            fits = (self.seconds * (1 - RESERVE_SHARE) - self.spent) / cost
            while taken > 1 and fits / counts[taken] < WANTED_SEARCH_GAMES:
                taken -= 1
            taken -= with_census and taken > 0 and fits / counts[taken] < CLUSTERS
            games = max(0, int(min(MOST_GAMES, fits / counts[taken])))
            self.search_games = (
                games - games % CLUSTERS if games >= CLUSTERS else games * (games >= 8)
            )
        if not self.search_games:
            return None
        arena = Arena(self.scenarios, self.searcher, self.search_games, self.seed)
        if with_census:
            self.search_census = Census(arena, arena.each, self.tick)
            self.search_census.lend_scores(arena)
        arena.play(chain(*wanted[:taken]), self.tick)
        return arena

    def finding(self, suspicion: Suspicion, arena: Arena | None, options: list[str]) -> Finding:
        confirmation, status, search_games = None, Status.INCONCLUSIVE, 0
        is_played = arena is not None and all(arm in arena.scores for arm in suspicion.arms)
        if arena and is_played:
            confirmation, status = suspicion.confirm(arena, self.search_census)
            search_games = self.search_games
        sizes = ["--games", self.games, "--search-games", search_games, "--seed", self.seed]
        self.tick()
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
            example_of(suspicion, self.scenarios, self.seed),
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

    def measured(
        self, tests: Iterable[Experiment], arena: Arena, comparisons: int
    ) -> list[Measurement]:
        found = []
        for test in tests:
            is_played = all(arm in arena.scores for arm in test.arms)
            if is_played and (estimate := test.estimate(arena, comparisons)):
                origin = self.levers.origins.get(test.label.partition("=")[0], Origin.OURS).value
                side, origin = (
                    self.scenario.sides[test.side],
                    origin if test.kind == Kind.RULING else None,
                )
                found.append(
                    Measurement(test.kind.value, test.topic, side, test.label, estimate, origin)
                )
        return found


def audit(
    subject: Scenario | Generated,
    minutes: float | None = None,
    seed: int = 0,
    *,
    only: str | None = None,
    games: int | None = None,
    search_games: int | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Report:
    """Audit one scenario, or a game's generated ones, in about `minutes`.

    `games` and `search_games` fix the games of each arm instead, so that a seed repeats a run.
    `only` is one finding's topic. `on_progress` is told the share of the time that is spent.
    """
    run = _Audit(subject, minutes, seed, games, search_games, on_progress)
    scenario, levers = run.scenario, run.levers
    census = Census(Arena(run.scenarios, "scripted", CLUSTERS, seed), CENSUS_GAMES, run.tick)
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
    arena = run.screen(tests, SCREENING_SHARE)
    results = {test: found for test in tests if (found := test.estimate(arena, report.comparisons))}
    suspicions = Screening(scenario, results, census, report.comparisons).suspicions()
    suspicions = [each for each in suspicions if only in (None, each.topic)]
    depth = [experiments.against(Kind.DEPTH, "scripted")] if only in (None, "skill") else []
    # A class is judged on many duels, which search has no time for unless it is asked.
    wanted = [each.arms for each in suspicions if only or each.kind != "class"][:MOST_CONFIRMED]
    searched = run.confirming([*wanted[:2], *(each.arms for each in depth), *wanted[2:]])
    found = [run.finding(each, searched, ["--only", each.topic]) for each in suspicions]
    report.findings = sorted(found, key=lambda each: each.status == Status.REFUTED)
    report.measurements = run.measured(tests, arena, report.comparisons)
    if searched:
        report.measurements += run.measured([*tests, *depth], searched, 1)
    _describe(report, scenario, [census, *filter(None, [run.search_census])])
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
) -> Report:
    """One paired experiment on a ruling or stat: what its second value changes from its first."""
    test = experiments.comparison(name, *values)
    run = _Audit(
        subject, 0.5 if minutes is None else minutes, seed, games, search_games, on_progress
    )
    scores = [
        Experiment(Kind.BALANCE, "compare", ((1.0, arm),), arm.key) for arm in test.arms[::-1]
    ]
    for arm in test.arms:
        arm.change(run.scenario)  # refuses a bad value before any game is played
    arena, report = run.screen([test], SCREENING_SHARE / 2), run.report(1)
    effect = test.estimate(arena)
    if effect is None:
        raise VoidmindError(f"{name} can't be changed in {subject.name}.")
    side, change = f"the {report.sides[0]} side", f"{name}={values[1]}, in place of {values[0]},"
    verdict = f"helps the {report.sides[effect.value < 0]} side"
    headline = f"{change} {verdict if effect.departs(0) else 'makes no clear difference'}"
    suspicion = suspect(
        test, effect, "comparison", headline, f"what it adds to the score of {side}", 1
    )
    searched = run.confirming([test.arms], with_census=False)
    options = ["--compare", f"{name}={','.join(values)}"]
    if not effect.departs(0):
        suspicion = replace(suspicion, confirm=lambda arena, _: no_difference(test.estimate(arena)))
    report.findings = [run.finding(suspicion, searched, options)]
    for played in filter(None, (arena, searched)):
        report.measurements += run.measured([*scores, test], played, 1)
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
        comparisons = report.comparisons if census is script else 1
        lengths = Counter(ending.rounds for ending in census.endings)
        report.lengths[census.agent] = dict(sorted(lengths.items()))
        rules = scenario.entry.levers.rules.items()
        report.rules[census.agent] = {
            rule: census.fired(kind) / census.games for kind, rule in rules
        }
        figures = {
            "rounds": census.mean(lambda ending: ending.rounds, comparisons, math.inf),
            "draws": census.mean(lambda ending: ending.score == 0.5, comparisons),
            "stalemates": census.mean(lambda ending: ending.is_stalemate, comparisons),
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
