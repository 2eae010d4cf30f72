"""Paired matches that measure a network, and the sequential test that promotes one."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeGuard

from ...agents import Agent
from ...agents.baselines.agents import CompiledAgent
from ...agents.baselines.policy import Policy, pick
from ...agents.search.tree import NONE, CommonDice, settle_on
from ...evaluation.matches.match import Match
from ...evaluation.statistics.scores import Score
from ...evaluation.statistics.sprt import Sprt, Verdict
from ...rules.core import OVER, Record, Rules, compiled
from ...rules.core.simulator import Simulator, Workspace, apply, load_state, result
from ...rules.core.streams import branch, seed_for
from ...rules.jit import Library
from ...rules.jit.primitives import address_of, random_bits
from ...rules.jit.records import new_list
from ...scenarios import Scenario
from .batched_games import batched_blocks

BLOCK = 64  # deals, between looks at the sequential test
USUAL_VARIANCE = 0.06  # of a pair's score
DECISIVE = 15  # a lead's square, over the variance of its estimate, that the test seldom misses
MARGINS = 0.002, 0.2


class Start(Record):
    """The addresses of a scenario's records."""

    setup: int
    state: int


@compiled
def play_deals(
    simulator: Simulator,
    starts: list[Start],
    first: Policy,
    second: Policy,
    key: int,
    first_deal: int,
    scores: list[float],
) -> None:
    """Side 0's score in each deal, with `first` playing that side."""
    dice = CommonDice()
    for place in range(len(scores)):
        deal = first_deal + place
        simulator.setup = starts[deal % len(starts)].setup
        load_state(simulator, starts[deal % len(starts)].state)
        dice.key, dice.stage = random_bits(key, 3 * deal), NONE
        branch(first.stream, key, 3 * deal + 1)
        branch(second.stream, key, 3 * deal + 2)
        side = settle_on(simulator, dice)
        while side != OVER:
            apply(simulator, pick(simulator, second if side else first))
            side = settle_on(simulator, dice)
        scores[place] = result(simulator)


TRIALS = Library("trials", play_deals)


def start_of(scenario: Scenario) -> Start:
    """The scenario must outlive it."""
    return Start(setup=address_of(scenario.opening.setup), state=address_of(scenario.opening.state))


def plays_in_kernel(agent: object) -> TypeGuard[CompiledAgent]:
    is_plain = isinstance(agent, CompiledAgent) and type(agent).choose is CompiledAgent.choose
    return is_plain and not agent.action_filter  # pyright: ignore[reportAttributeAccessIssue]


def plays_in_batches(agent: Agent, *others: Agent) -> bool:
    """Whether it answers many positions in one call, and the others can keep up."""
    keep_up = all(hasattr(each, "choose_batch") or plays_in_kernel(each) for each in others)
    return hasattr(agent, "choose_batch") and keep_up


@dataclass(frozen=True)
class _InTurn:
    scenarios: Sequence[Scenario]
    name: str = "trial"

    @property
    def rules(self) -> Rules:
        return self.scenarios[0].rules

    def draw(self, seed: int, deal: int) -> Scenario:
        return self.scenarios[deal % len(self.scenarios)]


@dataclass(frozen=True)
class Trial:
    scenarios: Sequence[Scenario]
    side: int | None  # that the agent takes; both by default
    seed: int
    threads: int

    def score(self, agent: Agent, opponent: Agent, games: int) -> Score:
        score = Score()
        for block in self._blocks(agent, opponent, games):
            for deal in block:
                score.add(deal)
        return score

    def test(
        self, agent: Agent, champion: Agent, rival: Agent | None, games: int
    ) -> tuple[bool, Score]:
        """Whether an agent is shown to be the stronger, and its score. Where there is a rival, or
        only one side counts, that score is above 0.5 if it does better than the champion there."""
        margin = math.sqrt(DECISIVE * USUAL_VARIANCE / max(1, games // 2))
        test, score = Sprt(max(MARGINS[0], min(MARGINS[1], margin))), Score()
        with closing(self._compared(agent, champion, rival, games)) as blocks:
            for block in blocks:
                for deal in block:
                    score.add(deal)
                test.extend(block)
                if test.verdict != Verdict.UNDECIDED:
                    break
        return test.verdict == Verdict.STRONGER, score

    def _compared(self, agent: Agent, champion: Agent, rival: Agent | None, games: int) -> Any:
        if rival is None and self.side is None:
            yield from self._blocks(agent, champion, games)
            return
        both = (self._blocks(each, rival or champion, games // 2) for each in (agent, champion))
        for ours, theirs in zip(*both, strict=True):
            yield [[*a, *(1 - each for each in b)] for a, b in zip(ours, theirs, strict=True)]

    def _blocks(self, agent: Agent, opponent: Agent, games: int) -> Iterator[list[list[float]]]:
        """The agent's scores in each deal, some deals at a time."""
        seats = (0, 1) if self.side is None else (self.side,)
        deals, rules = max(1, games // len(seats)), self.scenarios[0].rules
        if plays_in_batches(agent, opponent):
            yield from batched_blocks(self.scenarios, agent, opponent, seats, deals, self.seed)
            return
        if not (plays_in_kernel(agent) and plays_in_kernel(opponent)):
            match = Match(
                _InTurn(self.scenarios), (agent, opponent), deals * len(seats), self.side, self.seed
            )
            yield from ([[game.score for game in deal]] for deal in match.play_deals())
            return
        starts, key = new_list(Start, len(self.scenarios)), seed_for(self.seed, "trial")
        starts[:] = [start_of(each) for each in self.scenarios]

        def play(first: int) -> list[list[float]]:
            workspace, by_seat = Workspace(rules.engine), []
            for seat in seats:
                one, other = (each.policy(rules) for each in (agent, opponent)[:: 1 - 2 * seat])
                scores = new_list(float, min(BLOCK, deals - first))
                TRIALS[play_deals](workspace.simulator, starts, one, other, key, first, scores)
                by_seat.append([1 - each if seat else each for each in scores])
            return [list(deal) for deal in zip(*by_seat, strict=True)]

        threads = ThreadPoolExecutor(self.threads, "voidmind-trials")
        try:
            yield from threads.map(play, range(0, deals, BLOCK))
        finally:
            threads.shutdown(cancel_futures=True)
