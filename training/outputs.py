"""Where a run writes, chosen so that it never overwrites an earlier one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ..rules.core import VoidmindError

RUNS = Path("runs")


def claim_outputs(out: str | Path | None, name: str) -> tuple[Path, Path]:
    """A new checkpoint's path and its folder of logs. In a folder, runs are numbered.

    Making the logs' folder is the claim, so two runs that start together can't both get it.
    """
    path = RUNS if out is None else Path(out).expanduser()
    try:
        if out is None or path.is_dir() or str(out).endswith(("/", "\\")):
            stem = re.sub(r"[^\w-]+", "-", name).strip("-") or "policy"
            numbered = (path / f"{stem}-{number}.safetensors" for number in count(1))
            path = next(filter(_claim, numbered))
        elif not _claim(path):
            taken = path if path.exists() else logs_of(path)
            raise VoidmindError(f"{taken}: already exists. Remove it, or give another --out.")
    except OSError as error:
        raise VoidmindError(f"{path}: can't be written: {error.strerror}.") from None
    return path, logs_of(path)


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


def _claim(checkpoint: Path) -> bool:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        return False
    try:
        logs_of(checkpoint).mkdir()
    except FileExistsError:
        return False
    return True
