"""Paths as people type them, and writing files safely."""

import os
import secrets
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...rules.core import VoidmindError


def user_path(name: str | Path) -> Path:
    """A path as a person types it, with ~ for their home folder."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's version raises on "~typo")


def real_path(path: Path) -> Path:
    """Where a write to this path lands. Unlike `resolve`, it doesn't raise on a loop of links."""
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    """As it is written, so that nothing elsewhere is touched, and then through any links."""
    try:
        steps = os.path.abspath, os.path.realpath
        return all(Path(each(path)).is_relative_to(each(folder)) for each in steps)
    except (OSError, ValueError):
        return False


def is_taken(path: Path) -> bool:
    """Whether writing here would replace something."""
    return os.path.lexists(path) or os.path.lexists(real_path(path))


def is_same_file(path: Path, other: Path) -> bool:
    """Whether both lead to one file that exists, through any links."""
    try:
        return real_path(path).samefile(real_path(other))
    except (OSError, ValueError):
        return False


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anything has either file open, as a virus scanner briefly does."""
    for pause in (0.01, 0.05, 0.2, 0.5) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _copy_permissions(descriptor: int, model: os.stat_result) -> None:
    if sys.platform == "win32":  # where a file has its folder's
        return
    mode = stat.S_IMODE(model.st_mode)
    for owner, group in (-1, model.st_gid), (model.st_uid, -1):
        with suppress(OSError):
            os.fchown(descriptor, owner, group)
    if os.fstat(descriptor).st_gid != model.st_gid:  # another group gets only what everyone had
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    with suppress(OSError):  # some file systems have no modes
        os.fchmod(descriptor, mode)


def write_atomically(
    path: Path, content: str | bytes | Iterable[bytes], like: Path | None = None
) -> None:
    """Afterwards the file is whole, old or new, even if the power fails.

    It keeps its permissions, or takes those of `like`.
    """
    content = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            what = "a folder" if path.is_dir() else "not an ordinary file"
            raise VoidmindError(f"{path}: is {what}. Give a file's name.")
        path.parent.stat()  # or "missing/../name" would be read as "name"
        target = real_path(path)
        model = (like or target).stat() if (like or target).exists() else None
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        mode = model.st_mode & 0o600 if model and sys.platform != "win32" else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                if model:
                    _copy_permissions(file.fileno(), model)
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise VoidmindError(f"{path}: can't be written: {error.strerror}.") from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise VoidmindError(f"{folder}: can't be made: {error.strerror}.") from None
