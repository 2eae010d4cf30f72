"""Paths as people type them, and writing files safely."""

import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

from ..rules.core import VoidmindError


def user_path(name: str | Path) -> Path:
    """A path as a person types it, with ~ for their home folder."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's version raises on "~typo")


def is_taken(path: Path) -> bool:
    """Whether writing here would replace something."""
    return os.path.lexists(path)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anything has either file open, as a virus scanner briefly does."""
    for pause in (0.01, 0.05, 0.2, 0.5) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Afterwards the file is whole, old or new, even if the power fails."""
    try:
        if path.exists() and not path.is_file():
            what = "a folder" if path.is_dir() else "not an ordinary file"
            raise VoidmindError(f"{path}: is {what}. Give a file's name.")
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise VoidmindError(f"{path}: can't be written: {error.strerror}.") from None
