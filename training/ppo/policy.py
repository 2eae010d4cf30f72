"""The entity network as a Stable-Baselines3 policy, for MaskablePPO."""

from collections.abc import Mapping
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ...agents.ppo.network import Choices, EntityNetwork
from ...agents.ppo.trained import TrainedEntities
from ...envs.spaces import action_space, observation_space
from ...rules.core import VoidmindError
from ...scenarios import all_games
from ..config.recipe import RecipeSource, load_recipe
from ..config.scenario_pool import ScenarioPool
from .fresh import fresh_entities
from .optimiser import Muon

SAMPLED_SCENARIOS = 32


class EntityPolicy(MaskableMultiInputActorCriticPolicy):
    """For any of Voidmind's environments, whose game it finds from the spaces.

    Its `policy_kwargs` may hold a `recipe`, of which it reads the network's shape.
    """

    def __init__(
        self,
        observation_space: spaces.Dict,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        *,
        recipe: RecipeSource = None,
        start: TrainedEntities | None = None,
    ) -> None:
        if start is None:
            game = _game_with(observation_space, action_space)
            scenarios = ScenarioPool(game, count=SAMPLED_SCENARIOS).training()
            seed = int(torch.randint(2**31, ()))  # so that SB3's own seed decides
            start = fresh_entities(load_recipe(recipe, game, "ppo"), scenarios, seed)
        self._start = start
        super().__init__(observation_space, action_space, lr_schedule)

    def _build(self, lr_schedule: Schedule) -> None:
        start = self._start
        self.network = EntityNetwork(start.rules, start.layout, start.tensors, is_learning=True)
        self.optimizer = Muon(*self.network.matrices_and_others())

    def _get_constructor_parameters(self) -> dict[str, Any]:
        both = {"observation_space": self.observation_space, "action_space": self.action_space}
        return both | {"lr_schedule": self._dummy_schedule, "start": self._start}

    def load_state_dict(self, state_dict: Mapping[str, Any], *rest: Any, **options: Any) -> Any:
        """A saved policy was fitted to another sample, which may have given it other inputs."""
        if self.network.fit_shapes(state_dict, "network."):
            self.optimizer = Muon(*self.network.matrices_and_others())
        return super().load_state_dict(state_dict, *rest, **options)

    def choices(self, obs: Any, masks: Any) -> Choices:
        if masks is None:
            masks = torch.ones(len(next(iter(obs.values()))), len(self.network.layout.actions))
        masks = torch.as_tensor(masks, device=self.device)
        return self.network(obs, masks.reshape(-1, masks.shape[-1]))

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        choices = self.choices(obs, action_masks)
        merits = log_odds = choices.log_odds()
        if not deterministic:  # Gumbel's trick
            merits = merits - torch.empty_like(merits).exponential_().clamp(min=1e-20).log()
        actions = choices.spread(merits).argmax(1)
        return actions, choices.values[:, None], _taken(choices, log_odds, actions)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        choices = self.choices(obs, action_masks)
        log_odds = choices.log_odds()
        return (
            choices.values[:, None],
            _taken(choices, log_odds, actions),
            choices.entropy(log_odds),
        )

    def get_distribution(self, obs: Any, action_masks: Any = None) -> Any:
        choices = self.choices(obs, action_masks)
        logits = choices.spread(choices.log_odds()).clamp(min=-1e8)
        return self.action_dist.proba_distribution(logits)

    def predict_values(self, obs: Any) -> Tensor:
        return self.network(obs).values[:, None]


def _taken(choices: Choices, log_odds: Tensor, actions: Tensor) -> Tensor:
    return choices.summed(log_odds * (choices.actions == actions[choices.positions]))


def _game_with(observations: spaces.Space, actions: spaces.Space) -> str:
    for entry in all_games():
        if (observations, actions) == (observation_space(entry.rules), action_space(entry.rules)):
            return entry.name
    raise VoidmindError(
        "EntityPolicy needs a game's own observations and actions, and these match none. Give it "
        "the environment without wrappers that change them."
    )
