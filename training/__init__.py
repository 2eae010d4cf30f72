"""Training networks by self-play.

run = train("ambush", minutes=5, start="commander")
agent = voidmind.agents.make_agent(run.checkpoint)
"""

from .config.plan import Progress, Run
from .runs import resume, train

__all__ = ["Progress", "Run", "resume", "train"]
