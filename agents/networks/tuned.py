"""Networks that were fine-tuned on one fight, kept in the user's cache folder."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ...rules.core import Position, Rules, VoidmindError
from ...rules.jit.cache import cache_folder
from ...scenarios.files.disk import write_atomically
from .trained import Trained, shipped, shipped_path

RECORD = "record.json"


class TuningRecord(BaseModel):
    """How far the fine-tuning of a fight has got."""

    start: str = ""  # a digest of the state that its games begin in
    runs: int = 0
    is_finished: bool = False

    @staticmethod
    def read(folder: Path) -> "TuningRecord":
        try:
            return TuningRecord.model_validate_json((folder / RECORD).read_bytes())
        except (OSError, ValidationError):
            return TuningRecord()

    def write(self, folder: Path) -> None:
        write_atomically(folder / RECORD, self.model_dump_json())


def fights_folder() -> Path:
    return cache_folder() / "fights"


@cache
def _shipped_digest(rules: Rules) -> bytes:
    return hashlib.sha256(shipped(rules).network.parameters.tobytes()).digest()


def fight_folder(position: Position) -> Path:
    """A fight is its setup. A release with another shipped network starts afresh."""
    digest = hashlib.sha256(_shipped_digest(position.rules) + bytes(position.setup))
    return fights_folder() / f"{position.rules.name}-{digest.hexdigest()[:24]}"


def tuned_path(position: Position) -> Path:
    return fight_folder(position) / "adopted.safetensors"


def read_tuned(path: Path, rules: Rules) -> Trained | None:
    """None if there is none yet. A damaged one is only a cache, and counts as none."""
    try:
        found = path.stat()
        return _read(path, rules, (found.st_mtime_ns, found.st_ino, found.st_size))
    except (OSError, VoidmindError):
        return None


def tuned_for(position: Position) -> Trained | None:
    has_network = shipped_path(position.rules.name)
    return read_tuned(tuned_path(position), position.rules) if has_network else None


@lru_cache(8)
def _read(path: Path, rules: Rules, version: tuple[int, ...]) -> Trained:
    return Trained.load(path, rules)
