"""Pinning the suite: its scenarios, and digests of how the rules and reference agents play."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from ...agents import Agent, ask, make_agent
from ...agents.baselines.script import script_for
from ...agents.networks.agents import CommanderAgent, PolicyAgent, ScriptSearchAgent
from ...agents.networks.trained import shipped as shipped_network
from ...agents.solver.agent import STEPS, exact_scores
from ...rules.core import Position, RandomDice, Rules, VoidmindError
from ...scenarios import Scenario, generate, shipped
from ..digests import digest_of
from .suite import REFERENCES, GameSuite, simulations_of

GENERATED = 96
RULES = "rules"  # its digest goes beside the agents'
WALKS = 8  # deals, each played once at random
POSITIONS, SEARCHED_POSITIONS = 120, 8
DIGITS = 3  # that are kept of a score, so that no processor's rounding changes a digest


def conduct_of(
    scenarios: Sequence[Scenario], references: Iterable[str] = REFERENCES
) -> dict[str, str]:
    """Digests of random games of these, and of each agent's play in their positions."""
    story, positions = [], []
    for seed, scenario in enumerate(scenarios):
        position, dice, random = scenario.start(), RandomDice(seed), Random(seed)
        position.settle(dice)
        while legal := position.legal_actions():
            story.append([position.action_name(action) for action in legal])
            if len(position.candidate_actions()) > 1:
                positions.append(position.copy())
            position.play(legal[int(random.random() * len(legal))], dice)
        story.append(position.score(0))
    return {RULES: digest_of(story)} | {name: _play_of(name, positions) for name in references}


def _play_of(name: str, positions: list[Position]) -> str:
    rules = positions[0].rules
    agent = make_agent(name, rules)
    # A weight may matter only in positions that these few don't include.
    seen: list[Any] = [] if name == "random" else [bytes(script_for(rules).weights).hex()]
    seen += _network_of(agent, rules)
    count = SEARCHED_POSITIONS if simulations_of(name) else POSITIONS
    for seed in range(count):
        position = positions[seed * len(positions) // count]
        agent.reset(seed)
        seen.append(position.action_name(ask(agent, position)))
        for action, score in agent.scores(position.view(position.mover)).items():
            seen.append([position.action_name(action), round(score, DIGITS)])
    return digest_of(seen)


def _network_of(agent: Agent, rules: Rules) -> list[Any]:
    """Its weights, without the notes that a checkpoint also holds."""
    if not isinstance(agent, PolicyAgent | CommanderAgent | ScriptSearchAgent):
        return []
    tensors = shipped_network(rules).network.tensors.items()
    weights = {name: hashlib.sha256(each.tobytes()).hexdigest() for name, each in tensors}
    return [weights]


def walked(suite: GameSuite) -> list[Scenario]:
    return [suite.draw(0, deal) for deal in range(WALKS)]


def scenarios_of(game: str) -> dict[str, Any]:
    """A game's scenarios as they are shipped and generated today."""
    generated = [generate(game, seed, "test") for seed in range(GENERATED)]
    usual = type(generated[0].file.rulings)().as_data(short=False)
    return {
        "rulings": usual,
        "named": [_bare(each) for each in shipped(game) if not each.puzzle],
        "generated": [_bare(each) for each in generated],
        "puzzles": [_bare(each) for each in shipped(game) if each.puzzle],
    }


def _bare(scenario: Scenario) -> dict[str, Any]:
    return {key: value for key, value in scenario.as_data().items() if key != "story"}


def answers_to(puzzle: Scenario) -> dict[str, float]:
    position = puzzle.start()
    if (scores := exact_scores(position, STEPS)) is None:
        raise VoidmindError(f"{puzzle.name}: is too large to solve.")
    return {position.action_name(action): round(score, 9) for action, score in scores.items()}


def as_file(stored: dict[str, Any]) -> str:
    """JSON with a scenario to a line, so that a change is easy to read."""

    def spelt(value: Any) -> str:
        if isinstance(value, list):
            return "[\n" + ",\n".join(json.dumps(each) for each in value) + "\n]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'"{key}": {spelt(each)}' for key, each in stored.items()) + "\n}\n"
