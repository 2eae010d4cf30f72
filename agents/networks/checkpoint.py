"""Trained weights on disk: safetensors with JSON metadata, never a pickle."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import BaseModel, ConfigDict, ValidationError

from ...rules.core import Rules, VoidmindError
from ...rules.core.observations import tables_of
from ...scenarios.files.disk import write_atomically
from ...scenarios.files.kinds import refuse_importable_file

FORMAT_VERSION = 2
COMPILED = "compiled"  # the architecture that self-play trains
ENTITIES = "entities"  # the one that PPO trains, and the only one of format 1
METADATA_KEY = "voidmind"
MAX_BYTES = 1 << 30
MAX_METADATA_BYTES = 32 << 20  # a run's holds the scenarios that it was given


class Metadata(BaseModel):
    """Unknown keys are ignored, so more can be added without a new version."""

    model_config = ConfigDict(strict=True, frozen=True)

    version: int = FORMAT_VERSION
    architecture: str
    game: str
    spaces: str  # from `spaces_digest`
    # The names behind that digest, by which a later release can carry the weights over.
    columns: dict[str, list[str]] = {}  # by table
    rows: dict[str, int] = {}  # of each table that has several
    actions: list[str] = []
    kinds: list[str] = []  # of the actions, sorted
    network: dict[str, Any] = {}  # its shape, which each architecture reads in its own way
    seed: int
    steps: int
    seconds: float = 0.0
    device: str = ""
    recipe: dict[str, Any] = {}
    earlier: list[dict[str, Any]] = []  # the runs that this one fine-tuned, oldest first
    has_value: bool = True  # false until a network that began from nothing is first promoted
    # Of an entity network: the values that each ruling had in training, and in its matches.
    rulings: dict[str, list[Any]] = {}
    measured_rulings: dict[str, list[Any]] = {}
    run: dict[str, Any] | None = None  # what --resume needs, beside the tensors

    @property
    def lineage(self) -> list[dict[str, Any]]:
        """Every run that went into these weights."""
        own = self.model_dump(include={"seed", "steps", "seconds", "device", "recipe"})
        return [*self.earlier, own]


def spaces_of(rules: Rules) -> dict[str, Any]:
    """The keys of `Metadata` that say what a network reads and chooses among."""
    tables = tables_of(rules.observation)
    return {
        "game": rules.name,
        "spaces": spaces_digest(rules),
        "columns": {table.name: list(table.columns) for table in tables},
        "rows": {table.name: table.shape[0] for table in tables if len(table.shape) == 2},
        "actions": [action.name for action in rules.actions],
        "kinds": sorted({action.kind for action in rules.actions}),
    }


@cache
def spaces_digest(rules: Rules) -> str:
    """Changes if an observation's tables, columns or bounds do, or an action's name or number."""
    tables = [[t.name, t.shape, t.columns, t.highs] for t in tables_of(rules.observation)]
    described = json.dumps([tables, [action.name for action in rules.actions]])
    return hashlib.sha256(described.encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Checkpoint:
    metadata: Metadata
    tensors: dict[str, np.ndarray]

    def save(self, path: Path) -> None:
        header = {METADATA_KEY: self.metadata.model_dump_json()}
        write_atomically(path, safetensors.numpy.save(self.tensors, header))

    @staticmethod
    def load(path: Path) -> "Checkpoint":
        _check_file(path)
        try:
            with safetensors.safe_open(path, "numpy") as file:
                metadata = _read_metadata(path, (file.metadata() or {}).get(METADATA_KEY))
                names = file.keys()
                tensors = {name: file.get_tensor(name) for name in names}
        # numpy answers a tensor type that it lacks, such as bfloat16, with one of the last two.
        except (safetensors.SafetensorError, OSError, TypeError, AttributeError) as error:
            raise VoidmindError(f"{path}: is cut short or damaged ({error}).") from None
        return Checkpoint(metadata, tensors)


def checked_tensor(
    tensors: Mapping[str, np.ndarray], name: str, shape: tuple[int, ...]
) -> np.ndarray:
    tensor = tensors.get(name)
    if tensor is None or tensor.shape != shape or tensor.dtype != np.float32:
        raise VoidmindError(f"needs a float32 tensor {name!r} of shape {shape}.")
    if not np.isfinite(tensor).all():
        raise VoidmindError(f"has numbers in {name!r} that aren't finite. Train it again.")
    return tensor


def _check_file(path: Path) -> None:
    try:
        if not path.is_file():
            problem = "is a folder, not a checkpoint" if path.is_dir() else "there is no such file"
            raise VoidmindError(f"{path}: {problem}. 'voidmind train' writes checkpoints.")
        with path.open("rb") as file:
            start, size = file.read(9), path.stat().st_size
    except OSError as error:
        raise VoidmindError(f"{path}: can't be read: {error.strerror}.") from None
    if size > MAX_BYTES:
        raise VoidmindError(f"{path}: is over the limit of {MAX_BYTES >> 30} GB for a checkpoint.")
    if start[8:] != b"{":  # a safetensors file has a length, then a JSON object
        refuse_importable_file(path)
        reason = "isn't a safetensors file" if start else "is empty"
        if start.startswith((b"PK", b"\x80")):
            reason = "is a zip or a pickle, which could run code if it were loaded"
        raise VoidmindError(f"{path}: {reason}. 'voidmind train' writes checkpoints.")


def _read_metadata(path: Path, text: str | None) -> Metadata:
    if text is None:
        raise VoidmindError(f"{path}: holds tensors, but isn't a Voidmind checkpoint.")
    if len(text) > MAX_METADATA_BYTES:
        raise VoidmindError(f"{path}: has over {MAX_METADATA_BYTES >> 20} MB of metadata.")
    try:
        data = json.loads(text)
        version = data["version"]
    except (ValueError, RecursionError, TypeError, KeyError):
        raise VoidmindError(f"{path}: its metadata is damaged: it has no version.") from None
    if version not in range(1, FORMAT_VERSION + 1):
        raise VoidmindError(
            f"{path}: is in checkpoint format {version!r}, and this Voidmind reads formats "
            f"up to {FORMAT_VERSION}. Upgrade Voidmind."
        )
    try:
        return Metadata.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise VoidmindError(
            f"{path}: its metadata is damaged: {first['loc'][0]}: {first['msg']}."
        ) from None
