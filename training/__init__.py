"""Training a policy with MaskablePPO. It needs the `train` extra.

run = train("ambush", minutes=5)
agent = voidmind.agents.make_agent(run.checkpoint)
"""

from .ppo import Progress, Run, train

__all__ = ["Progress", "Run", "train"]
