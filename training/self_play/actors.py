"""Threads that play games and work out gradients, one batch at a time."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ...agents import Agent, ask
from ...agents.baselines.policy import Policy
from ...agents.networks.network import Network, aligned
from ...agents.networks.records import CACHE_LINE
from ...agents.networks.trained import network_evaluator
from ...agents.search.tree import Node, TreeEdge
from ...rules.core import Position, VoidmindError
from ...rules.core.simulator import Workspace
from ...rules.core.streams import seed_for, stream_for
from ...rules.jit import Library
from ...rules.jit.primitives import address_of
from ...rules.jit.records import new_list, size_of
from ...scenarios import Scenario
from ..loop.trials import Start, start_of
from .acting import LONGEST_RUN, play
from .backward import Gradients
from .losses import learn
from .records import NONE, Actor, Decision, Losses, Settings

SELF_PLAY = Library("self-play", play, learn)
REPLAY_BYTES = 200 << 20  # for the decisions of all the actors
SEARCH_NODES = 256
SHARED_PIECES = 8  # of an actor's share of a batch


class _Thread:
    """An actor and its memory."""

    def __init__(self, network: Network, capacity: int, seed: int) -> None:
        rules, self.network = network.layout.rules, network
        stride = -(-size_of(rules.observation) // CACHE_LINE) * CACHE_LINE
        self.observations = aligned((capacity + 1) * stride, np.uint8).reshape(-1, stride)
        self.decisions = new_list(Decision, capacity)
        self.gradient, self._gradients = aligned(network.floats.size), Gradients()
        self._gradients.of_weights = self.gradient.ctypes.data - network.floats.ctypes.data
        self._spaces = [Workspace(rules.engine) for _ in range(3)]
        self._setup, self._tables = (
            rules.setup(),
            (new_list(Node, SEARCH_NODES), new_list(TreeEdge, 1)),
        )
        self.actor = actor = Actor(
            stream=stream_for(seed, "actor"),
            simulator=self._spaces[0].simulator,
            searcher=self._spaces[1].simulator,
            saved_state=self._spaces[2].simulator.state,
            observations=self.observations.ctypes.data,
            stride=stride,
            answer=NONE,
            scenario=NONE,
        )
        actor.simulator.setup = actor.searcher.setup = address_of(self._setup)
        actor.tree.evaluator = network_evaluator(network)
        self.rival: Agent | None = None
        self._game, self._opening = NONE, None

    def play(self, pool: "ActorPool", count: int) -> None:
        actor, net = self.actor, self.network.record
        until = actor.written + count
        while SELF_PLAY[play](net, actor, pool.starts, self.decisions, *self._tables, until):
            if pool.stop.is_set():
                return
            actor.answer = self._rivals_move(pool.scenarios)
        if actor.written < until:
            raise VoidmindError("No side ever has a choice here, so there is nothing to learn.")

    def learn(self, count: int) -> None:
        SELF_PLAY[learn](self.network.record, self.actor, self.decisions, count, self._gradients)

    def _rivals_move(self, scenarios: Sequence[Scenario]) -> int:
        actor = self.actor
        assert self.rival
        if self._game != actor.games or self._opening is None:
            self._game, self._opening = actor.games, scenarios[actor.scenario].opening
            self.rival.reset(seed_for(actor.stream.key, "rival", actor.games))
        rules = self._opening.rules
        state = rules.state.from_address(actor.simulator.state)
        return ask(self.rival, Position(rules, self._setup, state, self._opening.narrator))


class ActorPool:
    """The same seed and number of actors give the same gradients."""

    def __init__(
        self, network: Network, scenarios: Sequence[Scenario], actors: int, replay: int, seed: int
    ) -> None:
        """`replay` is the number of recent decisions that are learnt from, if there is room."""
        self.scenarios, self.starts = list(scenarios), new_list(Start, len(scenarios))
        self.starts[:] = [start_of(each) for each in scenarios]
        each_bytes = size_of(network.layout.rules.observation) + size_of(Decision)
        capacity = max(4 * LONGEST_RUN, min(replay, REPLAY_BYTES // each_bytes) // actors)
        self.threads = [_Thread(network, capacity, seed_for(seed, n)) for n in range(actors)]
        self.stop, self._helpers = threading.Event(), ThreadPoolExecutor(actors, "voidmind-actor")
        SELF_PLAY.load()

    def close(self) -> None:
        self.stop.set()
        self._helpers.shutdown()

    def seat(self, seat: int, rival: Policy, agents: Sequence[Agent] = ()) -> None:
        """Put the network in one seat, or BOTH, or by lot with NONE. The other seat is played by
        the policy or, if they are given, by an agent for each actor."""
        for number, thread in enumerate(self.threads):
            actor, thread.rival = thread.actor, agents[number] if agents else None
            actor.only_seat, actor.rival, actor.asks_python = seat, rival, bool(agents)
            actor.rival.stream = stream_for(actor.stream.key, "rival")

    def replace(self, place: int, scenario: Scenario) -> None:
        self.scenarios[place], self.starts[place] = scenario, start_of(scenario)

    def run(
        self, settings: Settings, played: int, learnt: int, is_repeatable: bool = True
    ) -> list[np.ndarray]:
        """Play so many decisions in all, and give each actor's part of a batch's gradient. Unless
        it must be repeatable, half of the learning goes to whichever actors are free."""
        share = -(-learnt // len(self.threads))
        piece = 0 if is_repeatable or len(self.threads) == 1 else share // (2 * SHARED_PIECES)
        pieces = iter(range(SHARED_PIECES * len(self.threads) if piece else 0))

        def work(thread: _Thread) -> np.ndarray:
            thread.actor.settings = settings
            thread.actor.tree.margin_weight = settings.margin_weight
            thread.play(self, -(-played // len(self.threads)))
            thread.learn(share - SHARED_PIECES * piece)
            for _ in pieces:
                thread.learn(piece)
            return thread.gradient

        helping = [self._helpers.submit(work, each) for each in self.threads[1:]]
        return [work(self.threads[0]), *(each.result() for each in helping)]

    def count(self, what: str) -> int:
        return sum(getattr(each.actor, what) for each in self.threads)

    def recent_observations(self, count: int) -> np.ndarray:
        """Of the first actor, spread over all that it remembers."""
        first = self.threads[0]
        filled = min(first.actor.written, len(first.decisions))
        return first.observations[: filled : max(1, filled // count)]

    def take_losses(self) -> dict[str, Any]:
        totals = {
            name: sum(getattr(each.actor.losses, name) for each in self.threads)
            for name in Losses.FIELDS
        }
        for each in self.threads:
            each.actor.losses = Losses()
        return totals
