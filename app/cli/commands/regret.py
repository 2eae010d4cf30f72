"""The `regret` command."""

from typing import Annotated, Any

import typer

from ....evaluation import Generated
from ....evaluation.regret.endgames import STAKES, find_endgame
from ....evaluation.regret.measure import Finder, measure_regret
from ....evaluation.regret.small_fights import ROUNDS, find_deep_position, template_of
from ....rules.core import VoidmindError
from ....rules.text.wording import counted, in_words
from ....scenarios import all_games, game_entry
from ..output import JsonOption, SeedOption, SetOption, progress, say, say_json, table

AGENTS = "random", "scripted", "search:1s"
MAX_POSITIONS = 10**6
_ENDGAMES = (
    "Endgames: of the last decisions in a generated fight, the earliest that can be solved.",
)
_DEEP = (
    f"{ROUNDS} rounds to go: a decision in the first round of a tiny fight.",
    "Each can be solved, and would score differently if the fight were a round shorter.",
)


def command(
    agents: Annotated[
        list[str] | None,
        typer.Argument(metavar="[AGENT]...", help=f"By default {', '.join(AGENTS)}."),
    ] = None,
    chosen: Annotated[
        list[str] | None,
        typer.Option("--game", metavar="GAME", help="May be repeated. Every game by default."),
    ] = None,
    positions: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_POSITIONS, help="How many, in all.")
    ] = 100,
    deep: Annotated[
        bool,
        typer.Option("--deep", help=f"Also score as many positions with {ROUNDS} rounds to go."),
    ] = False,
    split: Annotated[
        str, typer.Option(metavar="NAME", help="Whose generated fights they come from.")
    ] = "test",
    seed: SeedOption = 0,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure what agents give away against the solver.

    The positions are endgames of generated fights, and with --deep the first rounds of tiny ones.
    In each, a random move gives away at least 0.05.

    Example: voidmind regret scripted search:100ms --game void --positions 50
    """
    entries = map(game_entry, chosen) if chosen else all_games()
    games = list(dict.fromkeys(entry.name for entry in entries))
    small = [game for game in games if template_of(game)]
    if deep and small != games:
        lacking = in_words([game for game in games if game not in small])
        raise VoidmindError(f"--deep has no tiny fights for {lacking}. Pick others with --game.")
    fights = [Generated(each, split, settings=tuple(settings or ())) for each in games]
    names = list(dict.fromkeys(agents or AGENTS))

    def measured(find: Finder, kind: str) -> dict[str, Any]:
        with progress(f"Solving {counted(positions, kind)}", positions) as report:
            found = measure_regret(fights, names, positions, seed or 0, report, find)
        return {name: {key: e.as_data() for key, e in own.items()} for name, own in found.items()}

    endgames = measured(find_endgame, "endgame")
    deeper = measured(find_deep_position, "deeper position") if deep else None
    if as_json:
        more = {"deep": {"rounds": ROUNDS, "agents": deeper}} if deeper else {}
        asked = {"seed": seed, "split": split, "least_stakes": STAKES}
        return say_json(asked | {"agents": endgames} | more)
    say(*_ENDGAMES, "", *_table(endgames, games), "")
    if deeper:
        say(*_DEEP, "", *_table(deeper, games), "")
    say(f"In every position, a random move gives away at least {STAKES} on average.")


def _table(data: dict[str, Any], games: list[str]) -> list[str]:
    rows = [["Agent", "Game", "Positions", "Given away", "95% interval", "Best move"]]
    for name, own in data.items():
        for key in [*games, "all"] if len(games) > 1 else games:
            row = own[key]
            figures = f"{row['positions']:,}", f"{row['regret']:.4f}"
            interval = f"{row['low']:.4f} to {row['high']:.4f}"
            rows.append([name, key, *figures, interval, f"{row['best_share']:.0%}"])
    return table(rows, right=(2, 3, 5))
