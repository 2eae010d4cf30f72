"""The `match` command."""

from dataclasses import replace
from typing import Annotated

import typer

from ....evaluation import Journal, Match, MatchResult, Score
from ....evaluation.matches.conduct import Conduct
from ....evaluation.matches.luck import LuckNetwork
from ....evaluation.matches.players import MOVE_SECONDS
from ....evaluation.statistics.adjusted import AdjustedScore
from ....evaluation.statistics.sprt import MARGIN, Verdict
from ....evaluation.workers.connecting import workers
from ....rules.core import VoidmindError
from ....rules.text.wording import counted
from ..inputs import Inputs
from ..output import JsonOption, SeedOption, SetOption, free_path, progress, say, say_json, table
from ..running import (
    ClusterOption,
    MoveSecondsOption,
    RestartOption,
    ResumeOption,
    WorkersOption,
    forfeit_lines,
    resumable,
)
from ..sources import scenarios_named

MAX_GAMES = 10**9
GAMES, SPRT_GAMES = 100, 100_000
_CONDUCT = {"dealt": "harm dealt a round", "taken": "harm taken a round", "ruses": "share of ruses"}

_VERDICTS = {
    Verdict.STRONGER: "the sequential test finds {0} stronger than {1}.",
    Verdict.WEAKER: "the sequential test finds {1} stronger than {0}.",
    Verdict.EVEN: "the sequential test finds that neither leads by {2:g} of score.",
    Verdict.UNDECIDED: "the sequential test is still undecided. Allow it more --games.",
}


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
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MAX_GAMES,
            help=f"How many games, in all: {GAMES}, or with --sprt at most {SPRT_GAMES:,}.",
        ),
    ] = None,
    side: Annotated[
        str | None,
        typer.Option("--side", metavar="SIDE", help="Keep the first agent on this side."),
    ] = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once the evidence settles which is stronger.")
    ] = False,
    margin: Annotated[
        float | None,
        typer.Option(metavar="M", help=f"The least lead in score that --sprt seeks: {MARGIN}."),
    ] = None,
    conduct: Annotated[
        bool, typer.Option("--conduct", help="Also measure how the first agent plays.")
    ] = False,
    adjust_with: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Measure luck with this checkpoint, not the game's own network."
        ),
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write each game here as it ends.")
    ] = None,
    resume: ResumeOption = False,
    force: RestartOption = False,
    count: WorkersOption = None,
    cluster: ClusterOption = None,
    move_seconds: MoveSecondsOption = MOVE_SECONDS,
    seed: SeedOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play two agents against each other, and score the first.

    They swap seats in pairs of games on the same dice. The score is also given with the luck of the
    dice taken out, which is usually more precise.

    An agent is random, scripted, search, search:5000, search:10ms, solver, policy, commander, a
    checkpoint's path, my_module:MyAgent, my_module:my_function or sb3:model.zip. A difficulty and a
    temperament may follow, as in search+easy+reckless.

    Example: voidmind match ambush scripted random --games 1000
    """
    if margin is not None and not sprt:
        raise VoidmindError("--margin goes with --sprt.")
    if resume and out is None:
        raise VoidmindError("--resume needs --out, to name the file that the match was writing.")
    games = games or (SPRT_GAMES if sprt else GAMES)
    inputs = Inputs(source, (first, second), (adjust_with,))
    journal = None if out is None else Journal(free_path(out, True, inputs), resume, force)
    if seed is None and journal and resume:
        stored = (journal.plan() or {}).get("seed")
        seed = stored if isinstance(stored, int) else None
    scenario = scenarios_named(source, settings)
    match = Match(
        scenario,
        (first, second),
        games,
        side,
        conduct=conduct,
        sprt=(MARGIN if margin is None else margin) if sprt else None,
        move_seconds=move_seconds,
        luck_network=None if adjust_with is None else LuckNetwork.find(scenario.rules, adjust_with),
    )
    match = match if seed is None else replace(match, seed=seed)
    label = "Playing until it is settled" if sprt else f"Playing {counted(games, 'game')}"
    with (
        resumable(journal and journal.path, journal and journal.path),
        workers(cluster, count) as pool,
        progress(label, None if sprt else games) as report,
    ):
        result = match.play(pool, report, journal)
    name = match.scenario.name
    if as_json:
        played = {"scenario": name, "agents": [first, second], "seed": match.seed}
        return say_json(played | result.as_data())
    seats = [_row(f"as {each}", score) for each, score in result.by_side.items()]
    rows = [_row("in all", result), *seats] if len(seats) > 1 else seats
    if result.adjusted:
        rows.append(["luck taken out", "", "", "", "", *_figures(result.adjusted)])
    say(f"{first} against {second} on {name}, with seed {match.seed}", "")
    headings = "", "Games", "Wins", "Draws", "Losses", "Score", "95% interval"
    say(*table([headings, *rows], right=range(1, 6)), "")
    if saving := result.saving["pairs" if side is None else "games"].as_data():
        say(
            f"To be as sure without taking luck out would need {saving['value']:.1f} times the "
            f"games ({saving['low']:.1f} to {saving['high']:.1f}).",
            "",
        )
    if result.conduct:
        say(*_conduct_lines(result.conduct), "")
    if forfeits := forfeit_lines(result.forfeits.as_data()):
        say(*forfeits, "")
    if result.sprt:
        found = _VERDICTS[result.sprt.verdict].format(first, second, result.sprt.margin)
        say(f"After {counted(result.games, 'game')}, {found}")
    else:
        say(_conclusion(first, result, side))


def _conclusion(agent: str, result: MatchResult, side: str | None) -> str:
    told, best = f"{agent} scores {result.score:.3f}", result.adjusted or result
    told += f", or {best.score:z.3f} with luck taken out" if result.adjusted else ""
    if side is not None:
        return f"{told}. The fight may favour one side, so compare it with another agent's there."
    if best.low <= 0.5 <= best.high:
        return f"{told}, which these games can't tell from an even match."
    return f"{told}, which is {'above' if best.low > 0.5 else 'below'} even."


def _conduct_lines(conduct: Conduct) -> list[str]:
    rows = [["Conduct", "Mean", "95% interval"]]
    for key, each in conduct.as_data().items():
        interval = "" if each["low"] is None else f"{each['low']:.3f} to {each['high']:.3f}"
        rows.append([_CONDUCT[key], f"{each['mean']:.3f}", interval])
    return table(rows, right=(1,))


def _row(label: str, score: Score) -> list[str]:
    counts = [f"{count:,}" for count in (score.games, score.wins, score.draws, score.losses)]
    return [label, *counts, *_figures(score)]


def _figures(score: Score | AdjustedScore) -> list[str]:
    return [f"{score.score:z.3f}", f"{score.low:z.3f} to {score.high:.3f}"]
