"""`voidmind train`: a network for `policy` and `commander`."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ....rules.core import VoidmindError
from ....rules.text.wording import counted
from ....scenarios.files.disk import user_path
from ..inputs import Inputs
from ..output import (
    SECONDS_BETWEEN_LINES,
    JsonOption,
    SeedOption,
    SetOption,
    note,
    say,
    say_json,
    to_type,
)
from ..running import MAX_WORKERS, ClusterOption

if TYPE_CHECKING:
    from ....training import Progress, Run

INTERRUPTED = 130
_OPPONENTS = {"champion": "the best network before it"}


def _text(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text)


def command(
    target: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME|SCENARIO", help="A game, for its generated scenarios, or one scenario."
        ),
    ] = None,
    minutes: Annotated[
        float | None, _text("M", "How long to train. By default the whole recipe runs.")
    ] = None,
    steps: Annotated[int | None, _text("N", "Learn from this many decisions instead.")] = None,
    recipe: Annotated[str | None, _text("FILE", "Changes to the game's recipe, in YAML.")] = None,
    start: Annotated[
        str | None, _text("NETWORK", "Fine-tune 'commander', or a checkpoint.", "--from")
    ] = None,
    exploit: Annotated[
        str | None, _text("AGENT", "Learn to beat this one agent, in place of self-play.")
    ] = None,
    side: Annotated[str | None, _text("SIDE", "Train for this side alone.", "--side")] = None,
    out: Annotated[
        str | None, _text("PATH", "The checkpoint, or a folder for it. runs/ by default.")
    ] = None,
    resume: Annotated[str | None, _text("CHECKPOINT", "Carry on with a stopped run.")] = None,
    seed: SeedOption = None,
    settings: SetOption = None,
    cluster: ClusterOption = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_WORKERS, help="Cores to use. All by default."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Train a network that plays both sides. Ctrl-C saves it and stops.

    Example: voidmind train my-fight.yaml --from commander --minutes 5 --out mine.safetensors
    """
    options: dict[str, Any] = {"minutes": minutes, "steps": steps, "recipe": recipe, "start": start}
    options |= {"exploit": exploit, "side": side, "out": out, "seed": seed, "settings": settings}
    options = {name: value for name, value in options.items() if value is not None}
    if resume is not None and (options or target):
        raise VoidmindError(
            "A checkpoint holds its whole plan, so --resume takes only --workers and --cluster."
        )
    if resume is None and target is None:
        raise VoidmindError("Give a game or a scenario to train on, or --resume CHECKPOINT.")
    if out is not None:
        Inputs(target, (start, exploit), (start, recipe)).protect(user_path(out))
    from .... import training

    note("Getting the scenarios ready...")
    where: dict[str, Any] = {"cluster": cluster, "workers": workers, "on_progress": _reporter()}
    if resume is not None:
        run = training.resume(resume, **where)
    else:
        run = training.train(target or "", **where, **options)
    if as_json:
        say_json(_as_data(run))
    else:
        say(*_summary(run))
    if run.interrupted:
        raise typer.Exit(INTERRUPTED)


def _reporter() -> Callable[["Progress"], None]:
    # Lines, not a bar, so that the score's climb stays on the screen.
    shown = time.monotonic()

    def report(progress: "Progress") -> None:
        nonlocal shown
        if time.monotonic() - shown >= SECONDS_BETWEEN_LINES and 0 < progress.done < 1:
            shown, (name, trial) = time.monotonic(), next(iter(progress.scores.items()), ("", None))
            score = f", {trial.score:.2f} against {name}" if trial else ""
            note(
                f"{progress.done:.0%}: {counted(progress.steps, 'step')}{score}, "
                f"{_clock(progress.seconds_left)} left"
            )

    return report


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}"


def _as_data(run: "Run") -> dict[str, object]:
    return {
        "checkpoint": str(run.checkpoint),
        "logs": str(run.logs),
        "game": run.game,
        "seed": run.seed,
        "device": run.device,
        "steps": run.progress.steps,
        "games": run.progress.games,
        "seconds": round(run.progress.seconds, 2),
        "scores": {name: score.as_data() for name, score in run.progress.scores.items()},
        "promotions": run.promotions,
        "interrupted": run.interrupted,
    }


def _summary(run: "Run") -> list[str]:
    progress, path = run.progress, to_type(run.checkpoint)
    lines = [
        f"{'Stopped after' if run.interrupted else 'Trained for'} {_clock(progress.seconds)} on "
        f"{run.device}: {counted(progress.steps, 'step')}, {counted(progress.games, 'game')}, "
        f"seed {run.seed}."
    ]
    for name, score in progress.scores.items():
        lines.append(
            f"In its last trial against {_OPPONENTS.get(name, name)}: "
            f"{score.score:.2f} ({score.low:.2f} to {score.high:.2f}), "
            f"{counted(score.games, 'game')}."
        )
    if run.promotions:
        lines.append("Training helped: the saved network proved stronger than at the start.")
    elif not run.interrupted:
        lines.append("No gain was proved, so the saved network plays as it did at the start.")
    if run.interrupted:
        lines.append(f"To carry on: voidmind train --resume {path}")
    return [
        *lines,
        f"As an agent: {path}, or with search, commander@{path}",
        f"Curves: tensorboard --logdir {to_type(run.logs)}",
    ]
