"""The baseline for research: sb3-contrib's MaskablePPO with the entity policy.

model = MaskablePPO(EntityPolicy, voidmind.envs.sb3_env("ambush"))
"""

from ...agents.extras import require_extra

require_extra("train", "PPO", "torch", "stable_baselines3", "sb3_contrib")

from .policy import EntityPolicy  # noqa: E402

__all__ = ["EntityPolicy"]
