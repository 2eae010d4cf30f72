"""Positions near the end of generated fights that the solver can settle, and where it matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean

from ..agents import ask
from ..agents.simple import ScriptedAgent
from ..agents.solving.agent import MEGABYTES, exact_scores
from ..agents.solving.prover import Prover
from ..rules.core import Position, RandomDice
from ..rules.core.streams import seed_for
from ..scenarios import Scenario, generate

STEPS = 500_000  # that the solver may take over one position
STAKES = 0.05  # what a random move must give away, on average
STRAY = 0.1  # the share of random moves on the way, so that positions aren't all the script's


@dataclass(frozen=True)
class Endgame:
    scenario: Scenario  # that it was reached from
    position: Position
    scores: dict[int, float]  # exact, of each legal move, for the side to move

    def regret(self, action: int) -> float:
        """The score that a move gives away."""
        return max(self.scores.values()) - self.scores[action]

    @property
    def stakes(self) -> float:
        return fmean(map(self.regret, self.scores))


def decisions_of(scenario: Scenario, seed: int) -> list[Position]:
    """Each choice in one game, played mostly by the script."""
    position, dice, random, seen = scenario.start(), RandomDice(seed), Random(seed), []
    script = ScriptedAgent(seed)
    position.settle(dice)
    while not position.is_over:
        seen.append(position.copy())
        is_stray = random.random() < STRAY
        action = random.choice(position.legal_actions()) if is_stray else ask(script, position)
        position.play(action, dice)
    return seen


def endgames_of(scenario: Scenario, seed: int, steps: int = STEPS) -> Iterator[Endgame]:
    """From the last choice of one game backwards, for as long as each can be solved."""
    prover = None
    for position in reversed(decisions_of(scenario, seed)):
        if position.hides_anything:
            return
        prover = prover or Prover(position, MEGABYTES)
        if (scores := exact_scores(position, steps, prover)) is None:
            return
        yield Endgame(scenario, position, scores)


def find_endgame(game: str, split: str, seed: int, number: int) -> Endgame | None:
    """The deepest one with enough at stake in the numbered fight, if it has any."""
    random = Random(seed_for(seed, "endgame", game, number))
    scenario = generate(game, random.randrange(10**9), split)
    scenario = scenario.with_rulings(scenario.entry.format.open_rulings)
    found = [
        each for each in endgames_of(scenario, random.getrandbits(60)) if each.stakes >= STAKES
    ]
    return found[-1] if found else None
