"""What a game may add to the reading of a sheet, beyond what its schema says."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...plugins.register import GameEntry
from ..section import Remarks
from .layouts import KeyPath

RowValues = dict[KeyPath, Any]  # each is a cell's text, or a list of items


@dataclass(frozen=True)
class SheetConverter:
    """What a game lists as "sheet" in its `CONVERTERS`."""

    # It changes what is written as in the base game's books into what a scenario would have.
    restate: Callable[[RowValues, Remarks], None] = lambda values, remarks: None
    # Stock weapons, each by a pattern for the other names that it goes by.
    stand_ins: Mapping[str, str] = field(default_factory=dict)


def converter_of(game: GameEntry) -> SheetConverter:
    return game.converters.get("sheet") or SheetConverter()


def goes_by(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(f"(?:{pattern})s?", name.lower().replace("-", " ")))
