"""What a game gives the agents: a script that rates moves."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ...rules.core import Moves, Record, Rules
from ...rules.core.contract import find
from ...rules.jit import Library
from ...scenarios.plugins.register import game_entry


@dataclass(frozen=True, eq=False)
class Script:
    """`rate(setup, state, weights, moves)` is compiled, and rates each of the listed moves.

    The scripted agent plays the best rated. Search tries the better rated first, and plays its
    games out with the script. Ratings may use only what the side to move knows.
    """

    game: str
    rate: Callable[[Any, Any, Any, Moves], None]
    weights: Record
    temperature: float  # a move rated this much lower is e times less likely to be the best
    compiled_in: Library | None = None

    @property
    def library(self) -> Library:
        return self.compiled_in or _library(self.game, self.rate)


@cache
def _library(game: str, rate: Callable[..., None]) -> Library:
    """Scripts that differ only in their weights share their code."""
    return Library(f"{game}-script", rate)


def read_weights(kind: type[Record], folder: Path) -> Record:
    """A script's tuned weights, which `tools/tune_script.py` writes."""
    return _record(kind, json.loads((folder / "weights.json").read_bytes()))


def _record(kind: Any, stored: Any) -> Any:
    if isinstance(stored, dict):
        return kind(**{key: _record(kind.FIELDS[key][0], each) for key, each in stored.items()})
    return tuple(stored) if isinstance(stored, list) else stored


@cache
def script_for(rules: Rules) -> Script:
    return find(game_entry(rules.name).script_source)
