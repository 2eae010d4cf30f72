"""The native vector environment in Stable-Baselines3's own interface."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from .pool import Scenarios
from .single import Tables
from .vector import GameVectorEnv

_EVERY_STEP = ("action_mask", "illegal", "side", "scenario")
_AT_THE_END = ("score", "side", "scenario")


class GameVecEnv(VecEnv):
    """Wraps `native`, a same-step `GameVectorEnv`. All its games share their attributes."""

    def __init__(self, scenario: Scenarios | None, num_envs: int, **options: Any) -> None:
        native = GameVectorEnv(
            scenario, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options
        )
        self.native = native
        self._actions: Any = None
        super().__init__(
            native.num_envs, native.single_observation_space, native.single_action_space
        )
        self.metadata["render_fps"] = native.metadata["render_fps"]

    def reset(self) -> Tables:
        tables, info = self.native.reset(seed=self._seeds)
        self.reset_infos = _by_game(info)
        self._reset_seeds()
        self._reset_options()
        return tables

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Tables, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        tables, rewards, ended, _, info = self.native.step(self._actions)
        infos = _by_game(info)
        for index in np.flatnonzero(ended).tolist():
            # As in SB3's own VecEnvs, a finished game's info describes the game that finished.
            self.reset_infos[index] = infos[index] | {"illegal": False}
            infos[index] |= {key: info["final_info"][key][index].item() for key in _AT_THE_END}
            infos[index] |= {
                "action_mask": np.zeros_like(infos[index]["action_mask"]),
                "terminal_observation": info["final_obs"][index],
                "TimeLimit.truncated": False,
            }
        return tables, rewards.astype(np.float32), ended, infos

    def action_masks(self) -> np.ndarray:
        return self.native.action_masks()

    def close(self) -> None:
        self.native.close()

    def get_images(self) -> Sequence[np.ndarray | None]:
        return self.native.render() if self.render_mode == "rgb_array" else [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        one_game = attr_name in ("observation_space", "action_space")
        value = getattr(self if one_game else self.native, attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise NotImplementedError("These games are one batch. Give options to sb3_env instead.")

    def env_method(
        self, method_name: str, *arguments: Any, indices: VecEnvIndices = None, **keywords: Any
    ) -> list[Any]:
        games = self._get_indices(indices)
        if method_name == "position":
            return [self.native.position(index) for index in games]
        if method_name not in ("action_masks", "render"):
            raise AttributeError(
                f"One game of a batch has action_masks, position and render, not {method_name!r}."
            )
        results = getattr(self.native, method_name)(*arguments, **keywords)
        return [None if results is None else results[index] for index in games]

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _by_game(info: dict[str, Any]) -> list[dict[str, Any]]:
    columns = [info[key] if info[key].ndim > 1 else info[key].tolist() for key in _EVERY_STEP]
    return [dict(zip(_EVERY_STEP, row, strict=True)) for row in zip(*columns, strict=True)]
