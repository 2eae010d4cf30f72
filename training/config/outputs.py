"""Where a run writes, chosen so that it never overwrites an earlier one."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ...rules.core import VoidmindError
from ...scenarios.files.disk import is_taken, user_path

RUNS = Path("runs")


def refuse_taken(out: str | Path | None) -> None:
    """So that the mistake is found before the scenarios are made."""
    if out is not None and not _is_folder(out):
        for path in user_path(out), logs_of(user_path(out)):
            if is_taken(path):
                raise _taken(path)


def claim_outputs(out: str | Path | None, name: str) -> Path:
    """A new checkpoint's path. In a folder, runs are numbered.

    Making the logs' folder is the claim, so two runs that start together can't both get it.
    """
    path = RUNS if out is None else user_path(out)
    try:
        if out is None or _is_folder(out):
            stem = re.sub(r"[^\w-]+", "-", name).strip("-") or "policy"
            numbered = (path / f"{stem}-{number}.safetensors" for number in count(1))
            path = next(filter(_claim, numbered))
        elif not _claim(path):
            raise _taken(path if path.exists() else logs_of(path))
    except OSError as error:
        raise VoidmindError(f"{path}: can't be written: {error.strerror}.") from None
    return path


def logs_of(checkpoint: Path) -> Path:
    return checkpoint.with_name(f"{checkpoint.stem}-logs")


@contextmanager
def held(checkpoint: Path) -> Iterator[None]:
    """So that a run that is still going can't be resumed as well."""
    lock = FileLock(logs_of(checkpoint) / "running.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise VoidmindError(f"{checkpoint}: another process is training this now.") from None
    except OSError as error:
        raise VoidmindError(f"{checkpoint}: can't be written: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def _is_folder(out: str | Path) -> bool:
    # Path's version raises on a name that is too long.
    return os.path.isdir(user_path(out)) or str(out).endswith(("/", "\\"))  # noqa: PTH112


def _taken(path: Path) -> VoidmindError:
    return VoidmindError(
        f"{path}: already exists. Give another --out, or carry on a stopped run with --resume."
    )


def _claim(checkpoint: Path) -> bool:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        return False
    try:
        logs_of(checkpoint).mkdir()
    except FileExistsError:
        return False
    return True
