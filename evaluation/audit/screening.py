"""Reads the script's games for what may be wrong: bias, luck, exploits, dead moves, idle rules."""

from collections.abc import Callable, Iterator, Mapping
from statistics import fmean

from ...scenarios import Scenario
from ...scenarios.schema.rulings import Origin, declaration
from ..statistics.estimates import MeanEstimate
from .arena import Arena, Matchup
from .experiments import AS_IS, Experiment, FindingKind
from .hypotheses import MATERIAL, Conclusion, Hypothesis, Status, hypothesis_of, status_of
from .self_play import GameEnding, SelfPlayStats

LARGE = 0.15
NEGLIGIBLE = 0.02
OFTEN = 0.1  # of games
HOLDS_ITS_OWN = -0.1  # the most that a fixed strategy may lose against strong play in the same seat
LOPSIDED = 0.15  # a side that scores less has too little to lose for any move to show
LUCKY = 0.7  # strong play's score against random, below which luck rules
LOST_WITHOUT = "the score lost when the move is forbidden"
Results = Mapping[Experiment, MeanEstimate]


def _score(arena: Arena, side: int) -> float:
    """Of the fight as it is."""
    score = fmean(each for each in arena.scores[AS_IS] if each is not None)
    return 1 - score if side else score


def _is_contested(score: float) -> bool:
    return LOPSIDED < score < 1 - LOPSIDED


class Screening:
    def __init__(self, scenario: Scenario, results: Results, stats: SelfPlayStats) -> None:
        self.scenario, self.results, self.stats = scenario, results, stats
        self.parameters = scenario.entry.parameters
        self.sides = [f"the {name} side" for name in scenario.sides]

    def hypotheses(self) -> list[Hypothesis]:
        """Most serious first."""
        checks = (
            self._sides,
            self._endings,
            self._moves,
            self._numbers,
            self._rulings,
            self._idle_rules,
        )
        return sorted(
            (each for check in checks for each in check()), key=lambda each: -each.severity
        )

    def _of(self, kind: FindingKind) -> list[tuple[Experiment, MeanEstimate]]:
        return [each for each in self.results.items() if each[0].kind == kind]

    def _sides(self) -> Iterator[Hypothesis]:
        for test, found in self._of(FindingKind.BALANCE):
            if found.departs(0.5, MATERIAL):
                headline = f"The fight favours {self.sides[found.value < 0.5]}"
                yield hypothesis_of(
                    test, found, "side-bias", headline, f"the score of {self.sides[0]}", 1
                )
        for test, found in self._of(FindingKind.FIRST):
            if found.departs(0, MATERIAL):
                headline = f"Going first is {'an advantage' if found.value > 0 else 'a handicap'}"
                yield hypothesis_of(
                    test,
                    found,
                    "first-move",
                    headline,
                    "what going first adds to a side's score",
                    1,
                )
        for test, found in self._of(FindingKind.SKILL):
            if found.high < LUCKY:
                yield self._luck(test, found)

    def _luck(self, test: Experiment, found: MeanEstimate) -> Hypothesis:
        def confirm(arena: Arena, _: SelfPlayStats | None) -> Conclusion:
            again = test.estimate(arena) or found
            return again, status_of(again.high < LUCKY + MATERIAL, again.low > LUCKY)

        headline, measure = "Luck matters more than skill", "the score against random play"
        return Hypothesis(
            "skill",
            "luck",
            headline,
            measure,
            found,
            1 - found.value,
            confirm,
            LUCKY + MATERIAL - found.value,
            test.arms,
            test.arms[0],
            lambda ending: ending.score < 1,
        )

    def _endings(self) -> Iterator[Hypothesis]:
        kinds: list[tuple[str, str, Callable[[GameEnding], bool], float]] = [
            ("stalemates", "Many fights end in a stalemate", lambda end: end.is_stalemate, 1.0),
            ("draws", "Many fights are drawn", lambda end: end.score == 0.5, 0.8),
        ]
        for kind, headline, holds, weight in kinds:
            found = self.stats.mean(holds)
            if found.value >= OFTEN and found.low > OFTEN / 2:

                def confirm(
                    _: Arena, stats: SelfPlayStats | None, holds: Callable = holds
                ) -> Conclusion:
                    if stats is None:
                        return None, Status.INCONCLUSIVE
                    again = stats.mean(holds)
                    return again, status_of(again.low > OFTEN / 2, again.high < OFTEN / 2)

                yield Hypothesis(
                    "endings",
                    kind,
                    headline,
                    "the share of games",
                    found,
                    weight * found.value,
                    confirm,
                    found.value,
                    is_example=holds,
                )

    def _moves(self) -> Iterator[Hypothesis]:
        by_topic = {(test.topic, test.kind): (test, found) for test, found in self.results.items()}
        is_contested = all(_is_contested(found.value) for _, found in self._of(FindingKind.BALANCE))
        at_random = {test.side: found for test, found in self._of(FindingKind.RANDOM)}
        for test, loss in self._of(FindingKind.NEVER):
            always, mindless = (
                by_topic[test.topic, FindingKind.ALWAYS],
                by_topic[test.topic, FindingKind.MINDLESS],
            )
            move, side = test.topic.split("/", 2)[2], self.sides[test.side]
            share = self.stats.pick_share(test.side, move) or 0.0
            beats_chance = mindless[1].low > at_random[test.side].high + MATERIAL
            if mindless[1].low > HOLDS_ITS_OWN / 2 and beats_chance:
                headline = f"Always choosing '{test.label}' is all that {side} needs to do"
                yield self._exploit(*mindless, headline, "if it otherwise plays at random", 0.5)
            elif always[1].low > 0 and always[1].value >= MATERIAL:
                headline = f"Always choosing '{test.label}' helps {side}"
                yield self._exploit(*always, headline, "if it otherwise plays as usual", 0.0)
            if loss.low > 0 and loss.value >= LARGE and share >= 0.5:
                picks = f"picks it {share:.0%} of the time"
                headline = f"'{test.label}' is essential to {side}, which {picks}"
                yield hypothesis_of(
                    test, loss, "dominant-move", headline, LOST_WITHOUT, 0.3 * share
                )
            is_idle = loss.high < NEGLIGIBLE and always[1].low <= 0 and is_contested
            if is_idle and self.stats.offered_share(test.side, move) >= OFTEN:
                yield self._dead_move(test, loss, move)

    def _exploit(
        self, test: Experiment, found: MeanEstimate, headline: str, how: str, floor: float
    ) -> Hypothesis:
        # The fixed strategy keeps its own agent, since it must hold up without search's help.
        (weight, filtered), usual = test.terms
        names = tuple(name.replace("strong+", "scripted+") for name in filtered.agents)
        again = Experiment(
            test.kind, test.topic, ((weight, Matchup(agents=(names[0], names[1]))), usual)
        )

        def confirm(arena: Arena, _: SelfPlayStats | None) -> Conclusion:
            result = again.estimate(arena) or found
            holds = result.low > HOLDS_ITS_OWN and _score(arena, test.side) > LOPSIDED
            return result, status_of(holds, result.high < HOLDS_ITS_OWN / 2)

        return Hypothesis(
            test.topic,
            "exploit",
            headline,
            f"what it adds to the side's score, {how}",
            found,
            floor + max(0.0, found.value),
            confirm,
            found.value - HOLDS_ITS_OWN,
            again.arms,
            filtered,
            lambda ending: ending.score == 1 - test.side,
            is_signed=True,
        )

    def _dead_move(self, test: Experiment, loss: MeanEstimate, move: str) -> Hypothesis:
        def confirm(arena: Arena, _: SelfPlayStats | None) -> Conclusion:
            again = test.estimate(arena) or loss
            holds = again.high < MATERIAL and _is_contested(_score(arena, test.side))
            return again, status_of(holds, again.low > 0)

        verdict = "only hurts" if loss.high < -NEGLIGIBLE else "is of no use to"
        headline = f"'{test.label}' {verdict} {self.sides[test.side]}"
        severity = 0.03 + 0.02 * self.stats.offered_share(test.side, move)
        return Hypothesis(
            test.topic,
            "dead-move",
            headline,
            LOST_WITHOUT,
            loss,
            severity,
            confirm,
            MATERIAL - min(0.0, loss.value),
            test.arms,
            test.arms[0],
            lambda ending: ending.score == 1 - test.side,
            is_signed=True,
        )

    def _numbers(self) -> Iterator[Hypothesis]:
        for test, found in self._of(FindingKind.STAT):
            side, measure = self.sides[test.side], "what it adds to the side's score"
            if found.departs(0, LARGE) and found.value > 0:
                yield hypothesis_of(
                    test, found, "stat", f"{test.label} greatly helps {side}", measure, 0.4
                )
            elif found.departs(0, NEGLIGIBLE) and found.value < 0:
                yield hypothesis_of(
                    test, found, "stat", f"{test.label} makes {side} worse off", measure, 1.5
                )
        basis = self.parameters.classes.basis if self.parameters.classes else ""
        for test, found in self._of(FindingKind.CLASS):
            if found.departs(0.5, 2 * LARGE):
                verdict = "beats" if found.value > 0.5 else "loses to"
                headline = f"The {test.label} {verdict} the other classes, {basis}"
                yield hypothesis_of(
                    test, found, "class", headline, "its mean score against them", 0.2
                )

    def _rulings(self) -> Iterator[Hypothesis]:
        by_size = sorted(self._of(FindingKind.RULING), key=lambda each: abs(each[1].value))
        furthest = {test.label.partition("=")[0]: (test, found) for test, found in by_size}
        for name, (test, found) in furthest.items():
            if found.departs(0, 2 * MATERIAL):
                origin = declaration(self.scenario.file.rulings, name).origin
                whose = "our ruling" if origin == Origin.OURS else f"{origin} rule"
                headline = f"The outcome rests on {whose} {name}"
                measure = f"what {test.label} adds to the score of {self.sides[0]}"
                yield hypothesis_of(
                    test, found, "ruling", headline, measure, 0.35 if origin == Origin.OURS else 0.2
                )

    def _idle_rules(self) -> Iterator[Hypothesis]:
        idle = {
            kind: rule for kind, rule in self.parameters.rules.items() if not self.stats.fired(kind)
        }
        if not idle:
            return

        def confirm(_: Arena, stats: SelfPlayStats | None) -> Conclusion:
            if stats is None:
                return None, Status.INCONCLUSIVE
            fired = [stats.fired(kind) > 0 for kind in idle]
            return (None if any(fired) else _never(stats)), status_of(not any(fired), all(fired))

        headline = f"Some rules never came into play: {'; '.join(idle.values())}"
        measure = "the share of games that use any of them"
        yield Hypothesis(
            "rules", "idle-rules", headline, measure, _never(self.stats), 0.025, confirm, LARGE
        )


def _never(stats: SelfPlayStats) -> MeanEstimate:
    """The exact upper bound for something that wasn't seen in so many games."""
    return MeanEstimate(0.0, 0.0, 1 - 0.025 ** (1 / stats.games), stats.games, stats.agent)
