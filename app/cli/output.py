"""What the commands share: common options, plain text, tables, JSON and progress bars.

Results go to stdout through `say` or `say_json`. Everything else goes to stderr, so that with
--json stdout is JSON alone.
"""

import codecs
import io
import json
import logging
import os
import re
import shlex
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from ...rules.core import VoidmindError
from ...scenarios.files.disk import is_taken, user_path
from .inputs import Inputs

ScenarioArgument = Annotated[
    str,
    typer.Argument(metavar="SCENARIO", help="A shipped name, a scenario file or a saved game."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
SeedOption = Annotated[
    int | None,
    typer.Option(
        "--seed",
        metavar="N",
        min=0,
        max=2**53 - 1,  # the most that every JSON reader keeps whole
        help="The same seed rolls the same dice.",
    ),
]
ViewerOption = Annotated[
    str | None,
    typer.Option("--as", metavar="SIDE", help="Leave out what this side can't see."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change a ruling or a stat, as in round_limit=5 or Razor.armour=3. May be repeated.",
    ),
]
LearnOption = Annotated[
    bool,
    typer.Option(
        envvar="VOIDMIND_LEARN",
        help="Let the commander learn each fight in the background, and use what it has learned.",
    ),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")]

SECONDS_BETWEEN_LINES = 10  # of progress, where stderr is a file or a pipe

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_IN_ASCII = str.maketrans("─━═│┃║█▓■▒░□·•●○←→↑↓◀▶▲▼–—−‘’“”×", "--=|||###:...**o<>^v<>^v---''\"\"x")


def plain(text: str) -> str:
    """Text with its control characters spelt out, so that a name can't steer the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(*lines: str) -> None:
    """Print lines of the result."""
    print(plain("\n".join(lines)), flush=True)


def note(*lines: str) -> None:
    """Print lines on stderr."""
    print(plain("\n".join(lines)), file=sys.stderr, flush=True)


def say_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False), flush=True)


def to_type(*words: object) -> str:
    """Words of a command, quoted for this system's shell."""
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    # cmd knows no single quotes, and PowerShell splits a bare word at a comma.
    escaped = (str(each).replace('"', '""') for each in words)
    return " ".join(
        each if re.fullmatch(r"[\w.:=+/\\-]+", each) else f'"{each}"' for each in escaped
    )


def refuse_to_overwrite(path: Path, force: bool) -> None:
    if is_taken(path) and not force:
        raise VoidmindError(f"{path}: already exists. Choose another name, or add --force.")


def free_path(name: str, force: bool, inputs: Inputs) -> Path:
    """A file that may be written, checked before any long work is done for it."""
    inputs.protect(path := user_path(name))
    refuse_to_overwrite(path, force)
    if path.is_dir() or not path.parent.is_dir():
        problem = "is a folder" if path.is_dir() else "its folder doesn't exist"
        raise VoidmindError(f"{path}: {problem}.")
    if not os.access(path.parent, os.W_OK):
        raise VoidmindError(f"{path}: its folder is read-only. Give --out a file in another.")
    return path


def table(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Rows as aligned lines. `right` numbers the columns to align on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if column in right else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """A bar on stderr, or an occasional line off a terminal.

    Call what it gives with the amount done so far. `total` is None where it can't be known.
    """
    if not sys.stderr.isatty():
        yield _progress_lines(label, total)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
    )
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(plain(label), total=total)
        yield lambda done: bar.update(task, completed=done)


def _progress_lines(label: str, total: float | None) -> Callable[[float], None]:
    shown = time.monotonic()

    def report(done: float) -> None:
        nonlocal shown
        if time.monotonic() - shown >= SECONDS_BETWEEN_LINES:
            shown = time.monotonic()
            note(f"{label}: {min(1, done / total):.0%}" if total else f"{label}...")

    return report


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


_NOTES = _Notes()


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    # One character for one, so that pictures keep their shape.
    nearest = unicodedata.normalize("NFKD", error.object[error.start].translate(_IN_ASCII))[0]
    return nearest if nearest.isascii() else "?", error.start + 1


def prepare_terminal() -> None:
    """Make do with whatever encoding the terminal has, and say when code is being compiled."""
    codecs.register_error("voidmind-ascii", _nearest_ascii)
    streams = (sys.stdin, "replace"), (sys.stdout, "voidmind-ascii"), (sys.stderr, "voidmind-ascii")
    for stream, errors in streams:
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)
    logger = logging.getLogger("voidmind")
    logger.setLevel(logging.INFO)
    logger.addHandler(_NOTES)
