"""Short stand-ins for code, weights and data, by which a change in them is noticed."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..agents.adapters.external import look_in_working_folder, sb3_path
from ..agents.names import BUILT_IN, is_external, split_name
from ..scenarios.files.disk import user_path

LENGTH = 16
PLAYING_LAYERS = "rules", "scenarios", "agents", "evaluation", "games"
WORKING_LAYERS = *PLAYING_LAYERS, "envs", "training"  # all that a cluster's worker may run


def digest_of(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:LENGTH]


@cache
def code_digest(layers: tuple[str, ...] = PLAYING_LAYERS) -> str:
    """Of Voidmind's code, weights and scenarios: by default, all that decide a game."""
    found, root = hashlib.sha256(), __name__.partition(".")[0]
    for layer in layers:
        package: Any = find_spec(f"{root}.{layer}")
        for path in sorted(Path(package.origin).parent.rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".json", ".yaml", ".safetensors"):
                found.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()[:LENGTH]


def agent_digest(name: str) -> str | None:
    """Of the file that an agent's name points to: its weights or its module. None if built in."""
    return next(filter(None, map(file_digest, files_named(split_name(name)[0]))), None)


def file_digest(path: Path) -> str | None:
    """None if it can't be read."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:LENGTH]
    return None


def files_named(name: str) -> list[Path]:
    if (path := sb3_path(name)) is not None:
        return [user_path(path), user_path(f"{path}.zip")]
    if is_external(name):
        return _module_file(name.partition(":")[0])
    player, _, checkpoint = name.strip().partition("@")
    if player.strip().lower().partition(":")[0] in BUILT_IN:
        return [user_path(checkpoint)] if checkpoint else []
    return [user_path(name)]


def _module_file(name: str) -> list[Path]:
    """Found without running any of it."""
    look_in_working_folder()
    spec, folders = None, None
    for part in name.split("."):
        if not (spec := PathFinder.find_spec(part, folders)):
            return []
        folders = list(spec.submodule_search_locations or ())
    return [Path(spec.origin)] if spec and spec.origin else []
