"""A benchmark's results as one HTML page, with its plots."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from ...scenarios import game_entry
from ..reports.pages import render_page
from ..reports.plots import PlotPoint, intervals
from . import tables
from .suite import ANCHOR
from .tables import Results


def page(results: Results) -> str:
    return render_page(
        Path(__file__).parent / "templates" / "benchmark.html",
        results=results,
        anchor=ANCHOR,
        tables=tables,
        game_entry=game_entry,
        plot_ratings=_ratings,
        plot_methods=_methods,
        plot_improvements=_improvements,
        plot_scores=_scores,
    )


def _point(found: dict[str, Any], label: str = "", style: int = 0, key: str = "value") -> PlotPoint:
    return PlotPoint(found[key], found["low"], found["high"], label, style)


def _ratings(agents: dict[str, Any], measured: list[str]) -> str:
    kinds = {True: ("measured here", 1), False: ("reference agent", 0)}
    rows = {
        name: [_point(each["rating"], *kinds[name in measured])] for name, each in agents.items()
    }
    return intervals(rows, f"Rating: Elo points above {ANCHOR}", 0)


def _methods(results: Results) -> str:
    rows = {method: [_point(each["iqm"])] for method, each in results["methods"].items()}
    return intervals(rows, "Interquartile mean score", 0.5)


def _improvements(results: Results) -> str:
    rows = {
        f"{each['method']} over {each['over']}": [_point(each["probability"])]
        for each in results["improvement"]
    }
    return intervals(rows, "Probability of improvement", 0.5)


def _scores(game: dict[str, Any]) -> str:
    agents = list(dict.fromkeys(each["agent"] for each in game["pairings"]))
    is_adjusted = all(each.get("adjusted") for each in game["pairings"])
    rows: dict[str, list[PlotPoint]] = defaultdict(list)
    for each in game["pairings"]:
        score = each["adjusted"] if is_adjusted else each
        point = _point(score, each["agent"], agents.index(each["agent"]), "score")
        rows[f"against {each['opponent']}"].append(point)
    return intervals(rows, "Score, with luck taken out" if is_adjusted else "Score", 0.5)
