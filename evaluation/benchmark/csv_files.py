"""A benchmark's results as CSV: its figures, and every game."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..matches.results import GameResult
from .plan import BenchmarkTask
from .suite import kind_of
from .tables import Results

Row = Sequence[Any]
OVERALL = "all"
_STANDINGS = {"rating": "rating", "mean_score": "score", "adjusted_mean_score": "adjusted"}


def as_csv(rows: Iterable[Row]) -> Iterator[bytes]:
    """Line by line. The byte-order mark tells a spreadsheet that it is UTF-8."""
    yield "\ufeff".encode()
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_as_text, row))
        yield line.getvalue().encode()


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run a name that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def figure_rows(results: Results) -> Iterator[Row]:
    yield "game", "agent", "opponent", "measure", "value", "low", "high", "count"
    yield from _standings(OVERALL, results["overall"])
    for method, each in results["methods"].items():
        yield OVERALL, method, "", "iqm", *each["iqm"].values(), len(each["runs"])
    for each in results["improvement"]:
        found = each["probability"].values()
        yield OVERALL, each["method"], each["over"], "improvement", *found, None
    for each in results["forfeits"]:
        yield OVERALL, each["agent"], "", f"forfeits_{each['reason']}", each["games"], *[None] * 3
    for name, game in results["games"].items():
        yield from _standings(name, game["agents"])
        for each in game["pairings"]:
            kinds = {"score": each} | {f"score_{key}": each[key] for key in ("named", "generated")}
            for measure, score in kinds.items():
                if score:
                    found = (score[key] for key in ("score", "low", "high", "games"))
                    yield name, each["agent"], each["opponent"], measure, *found
                if score and (adjusted := score["adjusted"]):
                    found = *adjusted.values(), score["games"]
                    yield name, each["agent"], each["opponent"], f"adjusted_{measure}", *found


def _standings(game: str, agents: dict[str, Any]) -> Iterator[Row]:
    for name, each in agents.items():
        for measure, key in _STANDINGS.items():
            if found := each[key]:
                yield game, name, "", measure, *found.values(), None
        for measure in ("regret", "best_share") if (tried := each["puzzles"]) else ():
            yield game, name, "", measure, tried[measure], None, None, tried["puzzles"]
        if decisions := each["time"]["decisions"]:
            seconds = each["time"]["seconds_per_decision"]
            yield game, name, "", "seconds_per_decision", seconds, None, None, decisions


def game_rows(games: Iterable[tuple[BenchmarkTask, GameResult]]) -> Iterator[Row]:
    yield (
        "game", "agent", "opponent", "deal", "kind", "scenario", "side", "score", "decisions",
        "seconds", "forfeit", "detail", "luck",
    )  # fmt: skip
    for task, game in games:
        kind = kind_of(game.deal) if task.opponent else "puzzle"
        time = (game.decisions[0], round(game.seconds[0], 6)) if task.opponent else (None, None)
        forfeit = (game.forfeit.reason.value, game.forfeit.detail) if game.forfeit else ("", "")
        played = game.deal, kind, game.scenario, game.side, game.score
        yield task.game, task.agent, task.opponent, *played, *time, *forfeit, game.luck
