"""The agent that plays a stock Stable-Baselines3 model. Loading one runs the pickles in it."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from ...rules.core import IllegalMove, Position, Rules, VoidmindError
from ...rules.core.observations import tables_of
from ...scenarios import Scenario
from ...scenarios.files.kinds import refuse_importable_file
from ..base import Agent
from ..extras import require_extra

Tables = dict[str, np.ndarray]


class SB3Agent(Agent):
    """Plays the legal action that the model likes best, whether or not it trained with a mask."""

    def __init__(self, path: Path, rules: Rules | None = None) -> None:
        self._path, self._policy = path, _load_policy(path)
        self._fitted: set[str] = set()
        if rules is not None:
            self._require_game(rules)

    def check(self, *scenarios: Scenario) -> None:
        for scenario in scenarios:
            self._require_game(scenario.rules)

    def _require_game(self, rules: Rules) -> None:
        if rules.name in self._fitted:
            return
        shapes = {table.name: tuple(table.shape) for table in tables_of(rules.observation)}
        space = self._policy.observation_space
        if self._is_flat:
            fits = space.shape == (sum(int(np.prod(shape)) for shape in shapes.values()),)
        else:
            fits = {name: box.shape for name, box in space.spaces.items()} == shapes
        if not fits or getattr(self._policy.action_space, "n", None) != len(rules.actions):
            raise VoidmindError(
                f"{self._path}: was trained on other observations or actions than {rules.name} "
                "has. Of the wrappers that change them, only FlattenObservation is understood."
            )
        self._fitted.add(rules.name)

    @property
    def _is_flat(self) -> bool:
        return not hasattr(self._policy.observation_space, "spaces")

    def choose(self, view: Position) -> int:
        return self.rank(view)[0]

    def rank(self, view: Position) -> list[int]:
        self._require_game(view.rules)
        if not (legal := view.legal_actions()):
            raise IllegalMove("The game is over." if view.is_over else "A roll comes first.")
        tables = {name: table[None] for name, table in view.observe(view.mover).items()}
        liking = self._likings(tables, view.action_mask()[None])[0]
        return sorted(legal, key=lambda action: -liking[action])

    def choose_batch(self, observations: Tables, masks: np.ndarray) -> np.ndarray:
        return np.where(masks, self._likings(observations, masks), -np.inf).argmax(axis=1)

    def _likings(self, tables: Tables, masks: np.ndarray) -> np.ndarray:
        import torch
        from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy

        policy: Any = self._policy
        rows = (table.reshape(len(masks), -1) for table in tables.values())
        seen, _ = policy.obs_to_tensor(np.hstack([*rows]) if self._is_flat else tables)
        with torch.no_grad():
            if hasattr(policy, "q_net"):
                return policy.q_net(seen).numpy()
            if hasattr(policy, "quantile_net"):
                return policy.quantile_net(seen).mean(dim=1).numpy()
            given = (masks,) if isinstance(policy, MaskableActorCriticPolicy) else ()
            found: Any = policy.get_distribution(seen, *given)
            return found.distribution.logits.numpy()


def _load_policy(path: Path) -> Any:
    """The policy alone, which spares knowing the algorithm and making its buffers."""
    if not path.is_file() and path.name and path.with_name(f"{path.name}.zip").is_file():
        path = path.with_name(f"{path.name}.zip")  # as SB3's own save and load do
    if not path.is_file():
        raise VoidmindError(f"{path}: there is no such file. Give the zip from model.save().")
    refuse_importable_file(path)
    if not zipfile.is_zipfile(path):
        raise VoidmindError(f"{path}: isn't a zip file, so it isn't an SB3 model.")
    require_extra("train", "An SB3 model", "torch", "stable_baselines3", "sb3_contrib")
    from stable_baselines3.common.save_util import load_from_zip_file

    try:
        loaded: Any = load_from_zip_file(path, device="cpu")
        data, weights, _ = loaded
        spaces = data["observation_space"], data["action_space"]
        policy = data["policy_class"](*spaces, lambda _: 0.0, **data["policy_kwargs"])
        policy.load_state_dict(weights["policy"])
    except Exception as error:  # unpickling can raise anything
        raise VoidmindError(f"{path}: can't be loaded as an SB3 model: {error!r}") from error
    known = "get_distribution", "q_net", "quantile_net"
    if hasattr(policy, "lstm_actor") or not any(hasattr(policy, each) for each in known):
        raise VoidmindError(
            f"{path}: a {type(policy).__name__} can't be played as it is. Wrap it in a class of "
            "your own, and name that as my_module:MyAgent."
        )
    policy.set_training_mode(False)
    return policy
