"""A quick guess at the players' chances."""

from ..core import compiled
from .records import Setup, State


@compiled
def value(setup: Setup, state: State) -> float:
    return 0.5
