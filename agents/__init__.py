"""Agents, and advice for the side to move.

position = voidmind.scenarios.load("ambush").start()
action = ask(make_agent("search", seed=1), position)
print(advise(position).moves[0].text)
"""

from .advice import Advice, RatedMove, advise
from .base import Agent, ask
from .character import Character, Difficulty, Temperament
from .hindsight import Mistake, review
from .names import make_agent
from .plans import Order
from .script import Script
from .search import Budget
from .solving import Solution, SolvedMove, solve

# The public names. The rest are for Voidmind's own use.
__all__ = [
    "Advice", "Agent", "Budget", "Character", "Mistake", "Script", "Solution", "advise", "ask",
    "make_agent", "review", "solve",
]  # fmt: skip
