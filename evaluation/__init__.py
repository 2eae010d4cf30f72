"""Measuring agents and the engine.

result = Match(load("ambush"), ("scripted", "random"), games=200, seed=1).play()
print(result.score, result.low, result.high)
"""

from .matches import GameResult, Generated, Match
from .scores import MatchResult, Score

__all__ = ["GameResult", "Generated", "Match", "MatchResult", "Score"]
