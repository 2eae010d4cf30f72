"""Fleet action scenarios of earlier format versions."""

from contextlib import suppress

from ....scenarios.files.documents import FieldError
from ....scenarios.schema.catalogue import restated
from ....scenarios.schema.migrations import Warn
from .menus import TYPES
from .schema import BattleFile, TypeFile


def from_version_1(file: BattleFile, warn: Warn) -> BattleFile:
    """It could change a stock type twice, under two of its names."""
    merged: dict[str | int, TypeFile] = {}
    for number, own in enumerate(file.unit_types):
        key = number
        with suppress(FieldError):
            key = TYPES.find(own.name).name
        merged[key] = restated(merged.get(key, own), own)
    return file.model_copy(update={"unit_types": list(merged.values())})
