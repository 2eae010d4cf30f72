"""One game's results as they come in, and its figures."""

import json
from collections import Counter, defaultdict
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np

from ..matches.results import GameResult
from ..regret.measure import BEST
from ..statistics.adjusted import AdjustedScore
from ..statistics.scores import Score
from .ratings import POINTS, Bootstrap, Pairing, Sampled
from .suite import ANCHOR, FOLDER, GameSuite, kind_of

REFERENCE_RESULTS = FOLDER / "references.json"


@cache
def reference_results() -> dict[str, Any]:
    """Those of `benchmark --references`, as stored with the suite."""
    is_stored = REFERENCE_RESULTS.is_file()
    return json.loads(REFERENCE_RESULTS.read_text("utf-8")) if is_stored else {"games": {}}


def stored_game(suite: GameSuite) -> dict[str, Any] | None:
    """The reference agents' results in one game, unless the suite has changed since."""
    stored = reference_results()["games"].get(suite.game)
    is_current = stored and stored["digest"] == suite.digest and not stored["changed"]
    return stored if is_current else None


def _pairing(agent: str, opponent: str, digits: str) -> Pairing:
    return Pairing(agent, opponent, np.frombuffer(digits.encode(), np.uint8) - ord("0"))


def _mean_scores(played: list[Pairing], bootstrap: Bootstrap) -> dict[str, Sampled]:
    scores = defaultdict(list)
    for place, pairing in enumerate(played):
        scores[pairing.agent].append(bootstrap.score(place))
    return {name: Sampled.mean(each) for name, each in scores.items()}


class _PairingResults:
    def __init__(self) -> None:
        self.scores = {"all": Score(), "named": Score(), "generated": Score()}
        self.adjusted: dict[str, AdjustedScore] = defaultdict(AdjustedScore)
        self.points = bytearray()  # a digit for each deal
        self.adjusted_points: list[float] = []

    def add(self, games: list[GameResult]) -> None:
        scores, kind = [game.score for game in games], kind_of(games[0].deal)
        self.scores["all"].add(scores)
        self.scores[kind].add(scores)
        self.points += b"%d" % round(fmean(scores) * POINTS)
        if games[0].luck is not None:
            luck = [game.luck or 0.0 for game in games]
            self.adjusted[kind].add(scores, luck)
            self.adjusted_points.append(fmean(self.adjusted["all"].add(scores, luck)) * POINTS)

    def _kind(self, kind: str) -> dict[str, Any]:
        adjusted = self.adjusted.get(kind)
        return self.scores[kind].as_data() | {"adjusted": adjusted and adjusted.as_data()}

    def as_data(self) -> dict[str, Any]:
        kinds = {kind: self._kind(kind) if e.games else None for kind, e in self.scores.items()}
        return (kinds.pop("all") or {}) | kinds | {"pairs": self.points.decode()}


class Tally:
    def __init__(self, suite: GameSuite) -> None:
        self.suite = suite
        self._results: dict[tuple[str, str], _PairingResults] = defaultdict(_PairingResults)
        self._regrets: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self._decisions: Counter[str] = Counter()
        self._seconds: dict[str, float] = defaultdict(float)

    def add_pair(self, agents: tuple[str, str], games: list[GameResult]) -> None:
        self._results[agents].add(games)
        for game in games:
            for name, decisions, seconds in zip(agents, game.decisions, game.seconds, strict=True):
                self._decisions[name] += decisions
                self._seconds[name] += seconds

    def add_try(self, agent: str, tried: GameResult) -> None:
        best = max(self.suite.answers.get(tried.scenario, {"": 1.0}).values())
        self._regrets[agent][tried.scenario].append(best - tried.score)

    def estimates(
        self, stored: dict[str, Any] | None, seed: int
    ) -> tuple[dict[str, Sampled], dict[str, Sampled]]:
        """Each agent's mean score over the opponents that it met, and everyone's rating."""
        played = [_pairing(*key, each.points.decode()) for key, each in self._results.items()]
        earlier = [
            _pairing(each["agent"], each["opponent"], each["pairs"])
            for each in (stored["pairings"] if stored else ())
        ]
        bootstrap = Bootstrap(played, earlier, seed)
        return _mean_scores(played, bootstrap), bootstrap.ratings(ANCHOR)

    def adjusted_scores(self, seed: int) -> dict[str, Sampled]:
        """The mean scores with luck taken out. There are none if it wasn't measured."""
        played = [
            Pairing(*key, np.array(each.adjusted_points))
            for key, each in self._results.items()
            if each.adjusted_points
        ]
        return _mean_scores(played, Bootstrap(played, seed=seed)) if played else {}

    def pairings(self) -> list[dict[str, Any]]:
        return [
            {"agent": agent, "opponent": opponent} | each.as_data()
            for (agent, opponent), each in self._results.items()
        ]

    def puzzles(self, name: str) -> dict[str, Any] | None:
        if not (tries := self._regrets.get(name)):
            return None
        regrets = [one for each in tries.values() for one in each]
        return {
            "puzzles": len(tries),
            "regret": fmean(regrets),
            "best_share": fmean(one <= BEST for one in regrets),
            "each": {puzzle: fmean(each) for puzzle, each in tries.items()},
        }

    def time(self, name: str) -> dict[str, Any]:
        decisions = self._decisions[name]
        each = self._seconds[name] / decisions if decisions else None
        return {"decisions": decisions, "seconds_per_decision": each}
