"""Moves that an agent is forbidden, or made to take whenever it can."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..rules.core import Moves, Position, Rules, VoidmindError
from ..rules.core.errors import did_you_mean
from ..rules.core.simulator import Simulator, Workspace, drop_shunned
from ..rules.jit.primitives import address_of
from ..rules.jit.records import new_list

PREFIXES = "never:", "always:"


@cache
def actions_matching(rules: Rules, move: str) -> frozenset[int]:
    """A move is an action's kind, then any other words of its name, joined by "/"."""
    kind, *words = move.split("/")
    found = frozenset(
        number
        for number, action in enumerate(rules.actions)
        if action.kind == kind and set(words) <= set(action.name.split()[1:])
    )
    if not found:
        hint = did_you_mean(kind, dict.fromkeys(each.kind for each in rules.actions), 50)
        raise VoidmindError(f"{rules.name} has no move {move[:60]!r}. {hint}")
    return found


@dataclass(frozen=True)
class ActionFilter:
    """It gives way wherever it would leave no legal move."""

    never: tuple[str, ...] = ()
    always: tuple[str, ...] = ()

    @staticmethod
    def read(traits: list[str]) -> "ActionFilter | None":
        """From words such as "never:fire"."""
        named = [each.strip().lower().partition(":") for each in traits]
        never, always = (
            tuple(move for kind, _, move in named if kind == wanted)
            for wanted in ("never", "always")
        )
        if never and always:
            raise VoidmindError(
                "Give an agent moves that it never makes or always makes, not both."
            )
        return ActionFilter(never, always) if traits else None

    def check(self, rules: Rules) -> None:
        _shunned(self, rules)

    def narrow(self, moves: Moves, rules: Rules) -> None:
        drop_shunned(moves, address_of(_shunned(self, rules)))

    def allowed(self, view: Position, actions: list[int]) -> list[int]:
        """Those of these that it may take, or failing that, any legal ones that it may."""
        moves = Workspace.listing(view).simulator.moves
        self.narrow(moves, view.rules)
        kept = moves.actions[: moves.count]
        return [action for action in actions if action in kept] or kept

    def narrowed(self, masks: np.ndarray, rules: Rules) -> np.ndarray:
        """The same for a batch of masks of the legal actions."""
        kept = masks & (np.array(_shunned(self, rules)) == 0)
        return np.where(kept.any(1, keepdims=True), kept, masks)

    def impose(self, simulator: Simulator, rules: Rules, side: int) -> None:
        """Make a side keep to it in the games that compiled code plays on this board."""
        simulator.shunned[side] = address_of(_shunned(self, rules))


@cache
def _shunned(action_filter: ActionFilter, rules: Rules) -> Any:
    """A word for each action. The cache keeps it alive for the boards that point at it."""
    named = frozenset().union(
        *(actions_matching(rules, each) for each in action_filter.never + action_filter.always)
    )
    flags = new_list(int, len(rules.actions))
    flags[:] = [(action in named) != bool(action_filter.always) for action in range(len(flags))]
    return flags
