"""A finished benchmark as plain data, with all that is needed to repeat and to cite it."""

import platform
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from itertools import permutations
from statistics import fmean
from typing import Any

from ...rules.core.streams import seed_for
from ..matches.results import Forfeits
from .entrants import Entrant
from .ratings import Sampled
from .seeds import Runs, improvement, interquartile_mean
from .tally import Tally, stored_game

FORMAT, VERSION = "voidmind-benchmark", 1
_PACKAGES = "voidmind", "numpy", "numba", "torch", "stable-baselines3", "sb3-contrib"


class Summary:
    def __init__(
        self,
        plan: dict[str, Any],
        entrants: Sequence[Entrant],
        tallies: dict[str, Tally],
        conduct: dict[str, dict[str, str]],
        forfeits: Forfeits,
    ) -> None:
        self._plan, self._entrants, self._forfeits = plan, entrants, forfeits
        self._scores: dict[str, list[Sampled]] = defaultdict(list)  # by agent, then by game
        self._adjusted: dict[str, list[Sampled]] = defaultdict(list)
        self._ratings: dict[str, list[Sampled]] = defaultdict(list)
        self._games = {game: self._game(each, conduct[game]) for game, each in tallies.items()}

    def as_data(self) -> dict[str, Any]:
        plan, names = self._plan, [each.name for each in self._entrants]
        is_changed = any(game["changed"] for game in self._games.values())
        return {
            "format": FORMAT,
            "version": VERSION,
            **{key: plan[key] for key in ("suite", "tier", "pairs", "seed", "move_seconds")},
            "standard": plan["pairs"] is None and not is_changed,
            "versions": _versions() | {"voidmind_digest": plan["voidmind_digest"]},
            "agents": names,
            "agent_digests": plan["agent_digests"],
            "overall": self._overall(),
            **self._methods(),
            "forfeits": self._forfeits.as_data(),
            "games": self._games,
        }

    def _game(self, tally: Tally, conduct: dict[str, str]) -> dict[str, Any]:
        suite = tally.suite
        changed = [name for name in conduct if conduct[name] != suite.conduct.get(name)]
        stored = stored_game(suite) if self._entrants and not changed else None
        known = {name: each["puzzles"] for name, each in stored["agents"].items()} if stored else {}
        seed, agents = seed_for(self._plan["seed"], suite.game), {}
        scores, ratings = tally.estimates(stored, seed)
        scores, adjusted = (scores, tally.adjusted_scores(seed)) if self._entrants else ({}, {})
        for name in sorted(ratings, key=lambda name: -round(ratings[name].value, 3)):
            self._ratings[name].append(ratings[name])
            if name in scores:
                self._scores[name].append(scores[name])
            if name in adjusted:
                self._adjusted[name].append(adjusted[name])
            agents[name] = {
                "rating": ratings[name].as_data(),
                "score": scores[name].as_data() if name in scores else None,
                "adjusted": adjusted[name].as_data() if name in adjusted else None,
                "puzzles": tally.puzzles(name) or known.get(name),
                "time": tally.time(name),
            }
        return {
            "digest": suite.digest,
            "references": conduct,
            "changed": changed,
            "uses_stored_games": bool(stored),
            "agents": agents,
            "pairings": tally.pairings(),
            "rulings": suite.rulings,
            "scenario_rulings": suite.own_rulings,
        }

    def _overall(self) -> dict[str, Any]:
        """Each game counts the same."""
        found = {}
        for name, ratings in self._ratings.items():
            if len(ratings) == len(self._games):
                own, scores = [e["agents"][name] for e in self._games.values()], self._scores[name]
                adjusted = self._adjusted[name] if len(self._adjusted[name]) == len(own) else None
                found[name] = {
                    "rating": Sampled.mean(ratings).as_data(),
                    "score": Sampled.mean(scores).as_data() if scores else None,
                    "adjusted": Sampled.mean(adjusted).as_data() if adjusted else None,
                    "puzzles": _all_puzzles([each["puzzles"] for each in own if each["puzzles"]]),
                    "time": _all_time([each["time"] for each in own]),
                }
        return dict(sorted(found.items(), key=lambda each: -each[1]["rating"]["value"]))

    def _methods(self) -> dict[str, Any]:
        entered: dict[str, list[Entrant]] = defaultdict(list)
        for entrant in self._entrants:
            entered[entrant.method].append(entrant)

        def runs(method: str) -> Runs:
            return [self._scores[each.name] for each in entered[method]]

        def is_by_game(*methods: str) -> bool:
            return all(each.is_by_game for method in methods for each in entered[method])

        trained = [method for method, each in entered.items() if len(each) > 1]
        return {
            "methods": {
                method: {
                    "runs": [each.name for each in entered[method]],
                    "iqm": interquartile_mean(runs(method), is_by_game(method), self._plan["seed"]),
                }
                for method in trained
            },
            "improvement": [
                {
                    "method": method,
                    "over": other,
                    "probability": improvement(
                        runs(method), runs(other), is_by_game(method, other)
                    ),
                }
                for method, other in permutations(entered, 2)
                # The reverse is one less this.
                if method in trained and other not in trained[: trained.index(method)]
            ],
        }


def _all_puzzles(games: list[dict[str, Any]]) -> dict[str, Any] | None:
    if not games:
        return None
    counts = [each["puzzles"] for each in games]
    means = {key: fmean([each[key] for each in games], counts) for key in ("regret", "best_share")}
    return {"puzzles": sum(counts)} | means


def _all_time(games: list[dict[str, Any]]) -> dict[str, Any]:
    each = [game["seconds_per_decision"] for game in games if game["decisions"]]
    decisions = sum(game["decisions"] for game in games)
    return {"decisions": decisions, "seconds_per_decision": fmean(each) if each else None}


def _versions() -> dict[str, str]:
    found = {"python": platform.python_version(), "platform": platform.platform()}
    for package in _PACKAGES:
        with suppress(PackageNotFoundError):
            found[package] = version(package)
    return found
