"""The `match` command."""

from dataclasses import replace
from typing import Annotated

import typer

from ..evaluation import Match, Score
from ..evaluation.conduct import Conduct
from ..rules.core.wording import counted
from .output import JsonOption, SeedOption, SetOption, progress, say, say_json, table
from .sources import scenarios_named

MAX_GAMES = 10**9
MAX_THREADS = 256
_CONDUCT = {"dealt": "harm dealt a round", "taken": "harm taken a round", "ruses": "share of ruses"}


def command(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO",
            help="A shipped name, a scenario file or a saved game. GAME or GAME:SPLIT draws a "
            "generated scenario for each pair, from the test split by default.",
        ),
    ],
    first: Annotated[str, typer.Argument(metavar="AGENT", help="The agent that is scored.")],
    second: Annotated[str, typer.Argument(metavar="OPPONENT", help="The agent that it plays.")],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="How many games, in all.")
    ] = 100,
    side: Annotated[
        str | None,
        typer.Option("--side", metavar="SIDE", help="Keep the first agent on this side."),
    ] = None,
    threads: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MAX_THREADS, help="Games at once. One a core by default."
        ),
    ] = None,
    conduct: Annotated[
        bool, typer.Option("--conduct", help="Also measure how the first agent plays.")
    ] = False,
    seed: SeedOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play two agents against each other, and score the first.

    They swap seats in pairs of games on the same dice. An agent is random, scripted, search,
    search:5000, search:10ms, solver, a checkpoint's path or my_module:MyAgent. A difficulty and a
    temperament may follow, as in search+easy+reckless.

    Example: voidmind match ambush scripted random --games 1000
    """
    match = Match(scenarios_named(source, settings), (first, second), games, side, conduct=conduct)
    match = match if seed is None else replace(match, seed=seed)
    with progress(f"Playing {counted(games, 'game')}", games) as report:
        result = match.play(threads, report)
    name = match.scenario.name
    if as_json:
        played = {"scenario": name, "agents": [first, second], "seed": match.seed}
        return say_json(played | result.as_data())
    seats = [_row(f"as {each}", score) for each, score in result.by_side.items()]
    rows = [_row("in all", result), *seats] if len(seats) > 1 else seats
    say(f"{first} against {second} on {name}, with seed {match.seed}", "")
    headings = "", "Games", "Wins", "Draws", "Losses", "Score", "95% interval"
    say(*table([headings, *rows], right=range(1, 6)), "")
    if result.conduct:
        say(*_conduct_lines(result.conduct), "")
    if result.low <= 0.5 <= result.high:
        say(f"{first} scores {result.score:.3f}, which these games can't tell from an even match.")
    else:
        say(f"{first} scores {result.score:.3f}, {'above' if result.low > 0.5 else 'below'} even.")


def _conduct_lines(conduct: Conduct) -> list[str]:
    rows = [["Conduct", "Mean", "95% interval"]]
    for key, each in conduct.as_data().items():
        interval = "" if each["low"] is None else f"{each['low']:.3f} to {each['high']:.3f}"
        rows.append([_CONDUCT[key], f"{each['mean']:.3f}", interval])
    return table(rows, right=(1,))


def _row(label: str, score: Score) -> list[str]:
    counts = [f"{count:,}" for count in (score.games, score.wins, score.draws, score.losses)]
    return [label, *counts, f"{score.score:.3f}", f"{score.low:.3f} to {score.high:.3f}"]
