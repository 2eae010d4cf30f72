"""An SB3 policy that spends its time only on legal actions."""

from typing import Any

import torch
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy

_IMPOSSIBLE = -1e8  # a logit; unlike -inf, it leaves entropy and gradients finite


class SparseMaskPolicy(MaskableMultiInputActorCriticPolicy):
    """Gives the stock policy's results, but takes its softmax over each row's legal actions.

    A handful of hundreds of actions are legal at once, and normalising them all, as the stock
    policy does three times a pass, costs more than the network.
    """

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        if action_masks is None:
            return super().forward(obs, deterministic)
        values, legal, log_probs = self._over_legal(obs, action_masks)
        if deterministic:
            places = log_probs.argmax(1, keepdim=True)
        else:
            places = torch.multinomial(log_probs.exp(), 1)
        return legal.gather(1, places)[:, 0], values, log_probs.gather(1, places)[:, 0]

    def evaluate_actions(
        self, obs: Any, actions: torch.Tensor, action_masks: Any = None
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor | None]:
        if action_masks is None:
            return super().evaluate_actions(obs, actions)
        values, legal, log_probs = self._over_legal(obs, action_masks)
        taken = (log_probs * (legal == actions[:, None])).sum(1)
        return values, taken, -(log_probs.exp() * log_probs).sum(1)

    def _over_legal(self, obs: Any, masks: Any) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Values, each row's legal actions padded with -1, and their log probabilities."""
        for_policy, for_value = self.mlp_extractor(self.extract_features(obs))
        logits = self.action_net(for_policy)
        rows, actions = torch.as_tensor(masks, device=self.device).nonzero(as_tuple=True)
        counts = torch.bincount(rows, minlength=len(logits))
        places = torch.arange(len(rows), device=self.device) - (counts.cumsum(0) - counts)[rows]
        legal = actions.new_full((len(logits), int(counts.max())), -1)
        legal[rows, places] = actions
        packed = logits.gather(1, legal.clamp(min=0)).masked_fill(legal < 0, _IMPOSSIBLE)
        return self.value_net(for_value), legal, packed.log_softmax(1)
