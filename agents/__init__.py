"""Agents, and advice for the side to move.

position = voidmind.scenarios.load("ambush").start()
action = ask(make_agent("search", seed=1), position)
print(advise(position).moves[0].text)
"""

from .advice.advise import Advice, RatedMove, advise
from .advice.plans import Order
from .advice.review import Mistake, review
from .base import Agent, ask
from .baselines.script import Script
from .character import Character, Difficulty, Temperament
from .names import make_agent
from .search.budget import Budget
from .solver import Solution, SolvedMove, solve

# The public names. The rest are for Voidmind's own use.
__all__ = [
    "Advice", "Agent", "Budget", "Character", "Mistake", "Script", "Solution", "advise", "ask",
    "make_agent", "review", "solve",
]  # fmt: skip
