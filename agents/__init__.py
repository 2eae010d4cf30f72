"""Agents, and advice for the side to move.

position = voidmind.scenarios.load("ambush").start()
action = ask(make_agent("search", seed=1), position)
print(advise(position).moves[0].text)
"""

from .advice import Advice, Order, RatedMove, advise
from .base import Agent, ask
from .names import make_agent
from .script import Script
from .search import Budget

__all__ = [
    "Advice", "Agent", "Budget", "Order", "RatedMove", "Script", "advise", "ask", "make_agent",
]  # fmt: skip
