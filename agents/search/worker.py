"""One tree of a search, with the memory that it keeps from one decision to the next."""

import time
from collections.abc import Callable
from hashlib import blake2b
from typing import Any

from ...rules.core import Position
from ...rules.core.simulator import Workspace
from ...rules.jit.primitives import address_of
from ...rules.jit.records import new_list
from .evaluator import MARGIN_WEIGHT, Evaluator
from .race import FIRST_NOISE, SEARCH, Race, run_race, weigh_moves
from .tree import ENDLESS, Node, Tree, TreeEdge

FIRST_SLICE = 200  # steps between looks at the clock
LONGEST_SLICE = 0.02  # in seconds, so that a search can be stopped


class SearchWorker:
    def __init__(self, view: Position, evaluator: Evaluator, nodes: int) -> None:
        self._workspace = Workspace(view.rules.engine)
        self.simulator, self._setup = self._workspace.simulator, b""
        self.tree = Tree(evaluator=evaluator, margin_weight=MARGIN_WEIGHT)
        self.nodes, self._edges = new_list(Node, nodes), new_list(TreeEdge, nodes)
        self.race = Race()

    def forget(self) -> None:
        """Drop what simulations have found. What the network said stays true."""
        self.tree.generation += 1
        self.tree.edge_count = 0

    def begin(self, view: Position, key: int) -> None:
        """The view must outlive the search."""
        tree = self.tree
        if (setup := bytes(view.setup)) != self._setup:
            self.forget()
            self._setup, tree.salt = setup, int.from_bytes(blake2b(setup, digest_size=7).digest())
        if 2 * tree.edge_count > len(self._edges):
            self.forget()
        self.simulator.setup = address_of(view.setup)
        tree.root, tree.side, tree.key = address_of(view.state), view.mover, key
        tree.first_stage, tree.steps, tree.noise = view.stage, 0, FIRST_NOISE
        tree.stages_per_round = view.rules.stages_per_round

    def logits(self) -> dict[int, float]:
        SEARCH[weigh_moves](self.simulator, self.tree, self.nodes, self._edges)
        moves = self.simulator.moves
        return dict(zip(moves.actions[: moves.count], moves.ratings, strict=False))

    def run(self, arms: Any, simulations: int, steps: int) -> None:
        """Up to these totals for the search."""
        memory = self.simulator, self.tree, self.nodes, self._edges
        SEARCH[run_race](*memory, self.race, arms, simulations or ENDLESS, steps or ENDLESS)

    def run_until(self, arms: Any, deadline: float, is_stopped: Callable[[], bool]) -> None:
        steps = FIRST_SLICE
        while not self.race.is_settled and not is_stopped():
            started, before = time.perf_counter(), self.tree.steps
            self.run(arms, 0, before + steps)
            now = time.perf_counter()
            pace = (self.tree.steps - before) / max(now - started, 1e-6)
            if now >= deadline:
                return
            # Half of what seems to fit, so that a slow slice can't overrun by much.
            steps = int(min(pace * min(LONGEST_SLICE, (deadline - now) / 2), 8 * steps))
            steps = max(FIRST_SLICE // 4, steps)
