"""Muon (Jordan and others, 2024) for a network's matrices, and Adam for the rest.

Torch's own Muon is a separate optimiser, where SB3 takes one, and works in bfloat16, which most
processors lack.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
DECAY = 0.02
STEP_SIZE = 0.3  # an update's root mean square, in learning rates; about that of Adam's
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
ITERATIONS = 5


class Muon(torch.optim.Adam):
    def __init__(self, matrices: Sequence[Tensor], others: Sequence[Tensor]) -> None:
        # Both groups are listed, so that SB3 sets their rates and saves their state.
        super().__init__([{"params": others}, {"params": matrices}], 0.0, eps=1e-6, fused=True)
        self._by_shape: dict[torch.Size, list[Tensor]] = defaultdict(list)
        for matrix in matrices:
            self._by_shape[matrix.shape].append(matrix)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        rate = self.param_groups[0]["lr"]
        for shape, matrices in self._by_shape.items():
            if moved := [each for each in matrices if each.grad is not None]:
                updates = _orthogonal(torch.stack([self._push(each) for each in moved]))
                for matrix, update in zip(moved, updates, strict=True):
                    size = rate * STEP_SIZE * max(shape) ** 0.5
                    matrix.mul_(1 - rate * DECAY).sub_(update, alpha=size)
                    matrix.grad = None  # so that Adam leaves it alone
        return super().step(closure)

    def _push(self, matrix: Tensor) -> Tensor:
        """Nesterov's momentum."""
        state, gradient = self.state[matrix], matrix.grad
        assert gradient is not None
        if not state:  # Adam wants a step in any state that it loads
            state |= {"momentum": torch.zeros_like(matrix), "step": matrix.new_zeros(())}
        return gradient.lerp(state["momentum"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM)


def _orthogonal(stack: Tensor) -> Tensor:
    """Each matrix with its singular values brought near to 1."""
    if stack.shape[1] > stack.shape[2]:
        return _orthogonal(stack.mT).mT
    first, second, third = NEWTON_SCHULZ
    stack = stack / stack.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(ITERATIONS):
        gram = stack @ stack.mT
        stack = stack.baddbmm(gram.baddbmm(gram, gram, beta=second, alpha=third), stack, beta=first)
    return stack
