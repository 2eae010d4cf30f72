"""Adam, with weight decay, over a network's parameters."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ...agents.networks.network import Network, Term, aligned
from ...agents.networks.vectors import NARROW, add_scaled, add_to
from ...rules.core import Record, VoidmindError, compiled
from ...rules.jit import Library
from ...rules.jit.simd import (
    add,
    lanes_at,
    multiply,
    multiply_add,
    over_root,
    spread,
    store_lanes,
)

MEAN_MEMORY = 0.9
SQUARE_MEMORY = 0.99
TINY = 1e-6  # it keeps the moments clear of 0, near which floats are slow


class Update(Record):
    parameters: int  # addresses, as are the next three
    gradients: int
    means: int
    squares: int
    size: int  # in bytes
    scale: float  # of the gradients
    rate: float
    kept: float  # of each parameter, after decay


@compiled
def gather(total: int, part: int, size: int) -> None:
    """Move one actor's gradients into another's."""
    for at in range(0, size, NARROW):
        add_to(total + at, lanes_at(part + at))
        store_lanes(part + at, spread(0.0))


@compiled
def spread_terms(weights: int, parameters: int, terms: list[Term]) -> None:
    """`add_terms` in reverse, for gradients."""
    for term in terms:
        lanes = lanes_at(weights + term.weight * NARROW)
        add_scaled(parameters + term.parameter * NARROW, lanes, term.factor)


@compiled
def adam(update: Update) -> None:
    for at in range(0, update.size, NARROW):
        gradient = multiply(spread(update.scale), lanes_at(update.gradients + at))
        mean = multiply_add(spread(1.0 - MEAN_MEMORY), gradient, spread(TINY**3))
        mean = multiply_add(spread(MEAN_MEMORY), lanes_at(update.means + at), mean)
        square = multiply_add(gradient, gradient, spread(TINY**2))
        square = add(
            multiply(spread(1.0 - SQUARE_MEMORY), square),
            multiply(spread(SQUARE_MEMORY), lanes_at(update.squares + at)),
        )
        kept = multiply(spread(update.kept), lanes_at(update.parameters + at))
        moved = multiply_add(spread(update.rate), over_root(mean, square), kept)
        store_lanes(update.means + at, mean)
        store_lanes(update.squares + at, square)
        store_lanes(update.parameters + at, moved)


OPTIMISER = Library("optimiser", gather, spread_terms, adam)


class Adam:
    def __init__(self, network: Network) -> None:
        self.network, self.steps = network, 0
        self.means, self.squares = (aligned(network.parameters.size) for _ in range(2))

    def state(self) -> dict[str, np.ndarray]:
        return {
            "learner.parameters": self.network.parameters,
            "optimiser.means": self.means,
            "optimiser.squares": self.squares,
            "optimiser.steps": np.array([self.steps]),
        }

    def restore(self, tensors: Mapping[str, np.ndarray]) -> None:
        """The inverse of `state`."""
        state = self.state()
        for name, own in state.items():
            stored = tensors.get(name)
            if stored is None or stored.shape != own.shape or not np.isfinite(stored).all():
                raise VoidmindError(f"its tensor {name!r} is missing or damaged.")
            own[...] = stored
        self.steps = max(0, int(state["optimiser.steps"][0]))
        self.network.refresh()

    def step(self, gradients: Sequence[np.ndarray], count: int, rate: float, decay: float) -> None:
        """Each of `gradients` is laid out as the network's floats, and is left as zeros."""
        network, total = self.network, gradients[0].ctypes.data
        for part in gradients[1:]:
            OPTIMISER[gather](total, part.ctypes.data, part.nbytes)
        distance = total - network.floats.ctypes.data
        OPTIMISER[spread_terms](total, network.embeddings + distance, network.terms)
        self.steps += 1
        unbiased = math.sqrt(1 - SQUARE_MEMORY**self.steps) / (1 - MEAN_MEMORY**self.steps)
        update = Update(
            parameters=network.parameters.ctypes.data,
            gradients=network.parameters.ctypes.data + distance,
            means=self.means.ctypes.data,
            squares=self.squares.ctypes.data,
            size=network.parameters.nbytes,
            scale=1 / count,
            rate=rate * unbiased,
            kept=1 - rate * decay,
        )
        OPTIMISER[adam](update)
        gradients[0][:] = 0
        network.refresh()
