"""Measuring agents and the engine.

result = Match(load("ambush"), ("scripted", "random"), games=200, seed=1).play()
print(result.score, result.low, result.high)
"""

from .journal import Journal
from .matches import Generated, Match
from .results import GameResult
from .scores import MatchResult, Score

# The public names. The rest are for Voidmind's own use.
__all__ = ["Generated", "Match", "MatchResult"]
