"""What one game comes to, and the games that were forfeited."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

logger = logging.getLogger("voidmind.evaluation")


class ForfeitReason(StrEnum):
    ERROR = "error"
    TIMEOUT = "timeout"
    ILLEGAL = "illegal"
    CRASH = "crash"
    KILLED = "killed"  # from outside


@dataclass(frozen=True)
class Forfeit:
    by: int  # 0 for the first agent, 1 for its opponent
    reason: ForfeitReason
    detail: str


@dataclass(frozen=True)
class GameResult:
    deal: int
    scenario: str
    side: str  # the first agent's
    score: float  # the first agent's
    conduct: dict[str, float] | None = None  # the same
    forfeit: Forfeit | None = None
    decisions: tuple[int, int] = (0, 0)  # by each agent
    seconds: tuple[float, float] = field(default=(0.0, 0.0), compare=False)  # spent on them
    luck: float | None = None  # the score that the dice gave the first agent, where it is measured


class Forfeits:
    """Counted by agent and reason. The first of each is kept, and is reported at once."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, ForfeitReason]] = Counter()
        self._first: dict[tuple[str, ForfeitReason], dict[str, Any]] = {}

    def add(self, game: GameResult, agents: tuple[str, str]) -> None:
        if (forfeit := game.forfeit) is None:
            return
        key = agents[forfeit.by], forfeit.reason
        self._counts[key] += 1
        if key not in self._first:
            where = {"scenario": game.scenario, "deal": game.deal, "detail": forfeit.detail}
            self._first[key] = where
            logger.warning("%s forfeits a game of %s: %s", key[0], game.scenario, forfeit.detail)

    def as_data(self) -> list[dict[str, Any]]:
        return [
            {"agent": agent, "reason": reason.value, "games": count} | self._first[agent, reason]
            for (agent, reason), count in self._counts.items()
        ]
