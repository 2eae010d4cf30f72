"""Networks that were fine-tuned on one fight, kept in the user's cache folder."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path

from ...rules.core import Position, Rules, VoidmindError
from ...rules.jit.cache import cache_folder
from .trained import Trained, shipped, shipped_path


def tuned_folder() -> Path:
    return cache_folder() / "fights"


@cache
def _shipped_digest(rules: Rules) -> bytes:
    return hashlib.sha256(shipped(rules).network.parameters.tobytes()).digest()


def tuned_path(position: Position) -> Path:
    """A fight is its setup. A release with another shipped network starts afresh."""
    digest = hashlib.sha256(_shipped_digest(position.rules) + bytes(position.setup))
    return tuned_folder() / f"{position.rules.name}-{digest.hexdigest()[:24]}.safetensors"


def read_tuned(path: Path, rules: Rules) -> Trained | None:
    """None if there is none yet. A damaged one is only a cache, and counts as none."""
    try:
        return _read(path, rules, path.stat().st_mtime_ns)
    except (OSError, VoidmindError):
        return None


def tuned_for(position: Position) -> Trained | None:
    has_network = shipped_path(position.rules.name)
    return read_tuned(tuned_path(position), position.rules) if has_network else None


@lru_cache(8)
def _read(path: Path, rules: Rules, written: int) -> Trained:
    return Trained.load(path, rules)
