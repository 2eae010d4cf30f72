"""Agents by name: the one string that every command and environment takes."""

import re
from pathlib import Path
from typing import Any

from ..rules.core import Rules, VoidmindError
from ..rules.core.errors import did_you_mean
from .action_filter import PREFIXES, ActionFilter
from .adapters.external import adopted, load_external, names_external, refuse_bare_zip
from .base import Agent
from .baselines.agents import CompiledAgent, RandomAgent, ScriptedAgent
from .character import TRAITS, Character, CharacterAgent, Difficulty, Temperament, read_traits
from .checkpoints import load_trained
from .networks.agents import CommanderAgent, PolicyAgent, ScriptSearchAgent
from .networks.trained import shipped, shipped_path
from .ppo.agents import EntityAgent, EntityCommander
from .ppo.trained import TrainedEntities
from .search.agent import SearchAgent
from .search.budget import Budget
from .solver.agent import SolverAgent

BUILT_IN = ("random", "scripted", "search", "solver", "policy", "commander")
MAX_SIMULATIONS = 100_000_000
MAX_SECONDS = 3600.0
_NETWORK = re.compile(r"\s*(policy|commander(:[^@]*)?)\s*(@|$)", re.IGNORECASE)


def make_agent(
    name: str | Path | Agent | Any,
    rules: Rules | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Agent:
    """The agent called "random", "scripted", "search", "search:5000", "search:10ms", "solver",
    "policy", "commander", a checkpoint's path, "commander:5000@PATH", "my_module:MyAgent",
    "my_module:my_function" or "sb3:model.zip". A difficulty and a temperament may follow, as in
    "search+easy+reckless", or stand alone for search.

    Given `rules`, a checkpoint for another game is refused now instead of at its first move.
    `threads` limits search, which otherwise uses two cores.
    """
    agent = _named(str(name), rules, threads) if isinstance(name, str | Path) else adopted(name)
    agent.reset(seed)
    return agent


def default_agent(rules: Rules) -> str:
    return "commander" if shipped_path(rules.name) else "search"


def strongest(rules: Rules) -> SearchAgent:
    """The default agent."""
    return CommanderAgent() if shipped_path(rules.name) else SearchAgent()


def using_tuned(agent: Agent) -> Agent:
    """Let a commander play any network that has been fine-tuned on its fight."""
    if isinstance(inner := searcher_in(agent), CommanderAgent):
        inner.uses_tuned = True
    return agent


def searcher_in(agent: Agent) -> SearchAgent | None:
    inner = agent.agent if isinstance(agent, CharacterAgent) else agent
    return inner if isinstance(inner, SearchAgent) else None


def split_name(name: str) -> tuple[str, list[str]]:
    """An agent's own name, and the traits that follow it."""
    own, *traits = name.split("+")
    if own.strip().lower() in TRAITS:
        return "search", [own, *traits]
    if own.strip().lower().partition(":")[0] in BUILT_IN and "@" not in own:
        return own, traits
    # A path may hold a plus sign.
    parts, traits = name.split("+"), []
    while len(parts) > 1 and _is_trait(parts[-1].strip().lower()):
        traits.insert(0, parts.pop())
    return "+".join(parts), traits


def _is_trait(word: str) -> bool:
    return word in TRAITS or word.startswith(PREFIXES)


def is_external(name: str) -> bool:
    """Whether making this agent runs code that isn't Voidmind's."""
    return names_external(split_name(name)[0], BUILT_IN)


def _read_traits(traits: list[str]) -> tuple[Character, list[str]]:
    """The character that they give, and those that are action filters."""
    filters = [each for each in traits if each.strip().lower().startswith(PREFIXES)]
    return read_traits([each for each in traits if each not in filters]), filters


def with_traits(name: str, difficulty: str | None, temperament: str | None) -> str:
    """An agent's name, with these in place of any of their kind that it has."""
    if not (difficulty or temperament):
        return name
    own, traits = split_name(name)
    had, filters = _read_traits(traits)
    character = Character(
        Difficulty(difficulty or had.difficulty),
        Temperament(temperament) if temperament else had.temperament,
    )
    return "+".join([own, *character.traits, *filters])


def _named(name: str, rules: Rules | None, threads: int | None) -> Agent:
    own, traits = split_name(name)
    agent, (character, filters) = _plain(own, rules, threads), _read_traits(traits)
    if action_filter := ActionFilter.read(filters):
        if not isinstance(agent, CompiledAgent | SearchAgent | EntityAgent):
            raise VoidmindError(
                f"{filters[0][:60]} goes only with random, scripted, search or a network."
            )
        agent.action_filter = action_filter
        if rules:
            action_filter.check(rules)
    return CharacterAgent(agent, character) if character.traits else agent


def _plain(name: str, rules: Rules | None, threads: int | None) -> Agent:
    kind, colon, detail = name.strip().lower().partition(":")
    if kind == "search":
        return ScriptSearchAgent(None, read_budget(kind, detail) if colon else None, threads)
    if kind == "solver":
        return SolverAgent(read_budget(kind, detail) if colon else None, threads)
    if _NETWORK.match(name):
        return _network(name.strip(), rules, threads)
    if kind in ("random", "scripted") and not colon:
        return RandomAgent() if kind == "random" else ScriptedAgent()
    if names_external(name, BUILT_IN):
        return load_external(name, rules, BUILT_IN)
    refuse_bare_zip(name)
    if name.endswith(".safetensors") or "/" in name or "\\" in name or Path(name[:200]).exists():
        return _network(f"policy@{name}", rules, threads)
    raise VoidmindError(
        f"There is no agent called {name!r}. {did_you_mean(kind, [*BUILT_IN, *TRAITS])} "
        "A checkpoint's path or my_module:MyAgent will do too."
    )


def _network(name: str, rules: Rules | None, threads: int | None) -> Agent:
    player, at, path = name.partition("@")
    kind, colon, detail = player.lower().partition(":")
    budget = read_budget(kind, detail) if colon else None
    trained = load_trained(path, rules) if at else None
    if rules and not at:
        shipped(rules)  # so that a game without one is refused now
    is_alone = kind.strip() == "policy"
    if isinstance(trained, TrainedEntities):
        return EntityAgent(trained) if is_alone else EntityCommander(trained, budget, threads)
    return PolicyAgent(trained) if is_alone else CommanderAgent(trained, None, budget, threads)


def read_budget(kind: str, text: str) -> Budget:
    """Simulations or the solver's steps, such as "5000", or a time, such as "10ms" or "2s"."""
    if found := re.fullmatch(r"(\d{1,9})|(\d{1,9}(?:\.\d+)?)(m?s)", text):
        seconds = float(found[2] or 0) / (1000 if found[3] == "ms" else 1)
        if 1 <= int(found[1] or 0) <= MAX_SIMULATIONS or 0 < seconds <= MAX_SECONDS:
            return Budget(int(found[1] or 0), seconds)
    units = "steps" if kind == "solver" else "simulations"
    raise VoidmindError(
        f"{kind}:{text} isn't a budget. Give 1 to {MAX_SIMULATIONS:,} {units}, as in "
        f"{kind}:5000, or a time of up to an hour, as in {kind}:10ms or {kind}:2s."
    )
