"""What a whole match comes to."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from ..statistics.adjusted import AdjustedScore
from ..statistics.scores import Score
from ..statistics.sprt import Sprt
from ..statistics.variance_ratio import VarianceRatio
from .conduct import Conduct
from .results import Forfeits, GameResult


class MatchResult(Score):
    """The first agent's score in a match, in each seat that it took, and with luck taken out."""

    def __init__(self) -> None:
        super().__init__()
        self.by_side: dict[str, Score] = {}
        self.adjusted: AdjustedScore | None = None  # None if the game has no network
        self.saving = {"pairs": VarianceRatio(), "games": VarianceRatio()}
        self.conduct: Conduct | None = None
        self.forfeits = Forfeits()
        self.sprt: Sprt | None = None

    def add_deal(self, games: Sequence[GameResult], agents: tuple[str, str]) -> None:
        self.add(scores := [game.score for game in games])
        for game in games:
            self.by_side.setdefault(game.side, Score()).add([game.score])
            self.forfeits.add(game, agents)
        if self.conduct:
            self.conduct.add([game.conduct or {} for game in games])
        if self.adjusted:
            plain, scores = scores, self.adjusted.add(scores, [game.luck or 0.0 for game in games])
            self.saving["games"].add(plain, scores)
            if len(games) == 2:
                self.saving["pairs"].add([fmean(plain)], [fmean(scores)])
        if self.sprt and len(games) == 2:
            self.sprt.add(scores)

    def as_data(self) -> dict[str, Any]:
        by_side = {side: score.as_data() for side, score in self.by_side.items()}
        saving = {key: each.as_data() for key, each in self.saving.items()}
        luck = {
            "adjusted": self.adjusted and self.adjusted.as_data(),
            "saving": self.adjusted and saving,
        }
        conduct = {"conduct": self.conduct.as_data()} if self.conduct else {}
        sprt = {"sprt": self.sprt.as_data()} if self.sprt else {}
        always = {"by_side": by_side, "forfeits": self.forfeits.as_data()}
        return super().as_data() | luck | always | conduct | sprt
