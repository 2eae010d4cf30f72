"""`voidmind train`: a policy from MaskablePPO."""

import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from ..rules.core import VoidmindError
from ..rules.core.wording import counted
from .output import SECONDS_BETWEEN_LINES, JsonOption, SeedOption, SetOption, note, say, say_json

if TYPE_CHECKING:
    from ..training import Progress, Run

INTERRUPTED = 130
_EXTRA = "torch", "stable_baselines3", "sb3_contrib", "tensorboard"


def command(
    target: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO|GAME",
            help="A scenario, or a game's name for its generated scenarios.",
        ),
    ],
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="How long to train. 5 by default.")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(metavar="N", help="Train for this many decisions instead.")
    ] = None,
    vs: Annotated[str, typer.Option(metavar="AGENT", help="The opponent.")] = "scripted",
    side: Annotated[
        str | None,
        typer.Option("--side", metavar="SIDE", help="Learn only this side. Both by default."),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="The checkpoint, or a folder for it. runs/ by default."),
    ] = None,
    seed: SeedOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train a policy against a fixed opponent. Ctrl-C saves it and stops.

    Example: voidmind train ambush --minutes 5 --out ambush.safetensors
    """
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise VoidmindError(
            f"Training needs {missing[0]}, from the train extra: pip install '.[train]'"
        )
    from ..training import train

    run = train(
        target,
        minutes=minutes,
        steps=steps,
        opponent=vs,
        side="random" if side is None else side,
        out=out,
        seed=seed,
        settings=settings or (),
        report=_reporter(vs),
    )
    if as_json:
        say_json(_as_data(run, vs))
    else:
        say(*_summary(run, vs))
    if run.interrupted:
        raise typer.Exit(INTERRUPTED)


def _reporter(opponent: str) -> Callable[["Progress"], None]:
    # Lines, not a bar, so that the score's climb stays on the screen.
    shown = time.monotonic()

    def report(progress: "Progress") -> None:
        nonlocal shown
        if time.monotonic() - shown >= SECONDS_BETWEEN_LINES:
            shown = time.monotonic()
            score = "" if progress.score is None else f", score {progress.score:.2f}"
            note(
                f"Training against {opponent}: {progress.done:.0%}, "
                f"{counted(progress.steps, 'step')}{score}, {_clock(progress.seconds_left)} left"
            )

    return report


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}"


def _as_data(run: "Run", opponent: str) -> dict[str, object]:
    return {
        "checkpoint": str(run.checkpoint),
        "logs": str(run.logs),
        "game": run.game,
        "opponent": opponent,
        "seed": run.seed,
        "device": run.device,
        "steps": run.progress.steps,
        "games": run.progress.games,
        "seconds": round(run.progress.seconds, 2),
        "score": run.progress.score,
        "interrupted": run.interrupted,
    }


def _summary(run: "Run", opponent: str) -> list[str]:
    progress = run.progress
    lines = [
        f"{'Stopped after' if run.interrupted else 'Trained for'} {_clock(progress.seconds)} on "
        f"{run.device}: {counted(progress.steps, 'step')}, {counted(progress.games, 'game')}, "
        f"seed {run.seed}."
    ]
    if progress.score is not None:
        lines.append(f"It scored {progress.score:.2f} against {opponent} in its last games.")
    return [
        *lines,
        f"Checkpoint: {run.checkpoint} (give it wherever a command takes an agent)",
        f"Curves: tensorboard --logdir {run.logs}",
    ]
