"""Positions near the end of generated fights that the solver can settle, and where it matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean

from ...agents import ask
from ...agents.baselines.agents import RandomAgent, ScriptedAgent, play_out
from ...agents.solver.agent import MEGABYTES, exact_scores
from ...agents.solver.expectiminimax import Expectiminimax
from ...rules.core import Position, RandomDice
from ...rules.core.streams import seed_for
from ...scenarios import Scenario, generate
from ..matches.match import Generated

STEPS = 500_000  # that the solver may take over one position
STAKES = 0.05  # what a random move must give away, on average
LOOK_BACK = 16  # choices from a game's end
TRIAL_GAMES = 8
LAST_ROUNDS = 2, 3, 4, 6
STRAY = 0.1  # the share of random moves on the way, so that positions aren't all the script's


@dataclass(frozen=True)
class SolvedPosition:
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


def looks_open(position: Position, seed: int) -> bool:
    """Whether a few games from here don't all end one way. It saves solving lost causes."""
    scores = {
        play_out(position, (agent, agent), TRIAL_GAMES, seed).score / TRIAL_GAMES
        for agent in (ScriptedAgent(0), RandomAgent(0))
    }
    return scores not in ({0.0}, {1.0})


def endgames_of(scenario: Scenario, seed: int, steps: int = STEPS) -> Iterator[SolvedPosition]:
    """From the last open choice of one game backwards, for as long as each can be solved."""
    solver = None
    for position in decisions_of(scenario, seed)[: -LOOK_BACK - 1 : -1]:
        if position.hides_anything:
            return
        if not looks_open(position, seed):
            continue
        solver = solver or Expectiminimax(position, MEGABYTES)
        if (scores := exact_scores(position, steps, solver)) is None:
            return
        yield SolvedPosition(scenario, position, scores)


def find_endgame(fights: Generated, seed: int, number: int) -> SolvedPosition | None:
    """The deepest one with enough at stake in the numbered fight, if it has any.

    It is given an early last round, so that it may end while it is still close.
    """
    random = Random(seed_for(seed, "endgame", fights.game, number))
    scenario = generate(fights.game, random.randrange(10**9), fights.split)
    rulings = scenario.entry.format.short_and_open(random.choice(LAST_ROUNDS))
    scenario = scenario.with_rulings(rulings).with_settings(fights.settings)
    found = [
        each for each in endgames_of(scenario, random.getrandbits(60)) if each.stakes >= STAKES
    ]
    return found[-1] if found else None
