"""Finding a file that another one names, without leaving the folder that it may reach."""

import os
from pathlib import Path

from .disk import is_inside, user_path
from .documents import Document, FieldError, Place

SUFFIXES = ".yaml", ".yml", ".json"


def names_a_file(name: str) -> bool:
    return Path(name).suffix.lower() in SUFFIXES


def folder_of(source: Document, place: Place, what: str) -> Path:
    """`what` is what the file would have given, such as "its house rules"."""
    if source.folder is None:
        raise FieldError(
            place,
            "names a file, which can't be reached from here. 'voidmind new SCENARIO FILE' writes "
            f"a copy of a scenario with {what} inside.",
        )
    return source.folder


def file_in(folder: Path, name: str, is_confined: bool, place: Place) -> Path:
    path = folder / user_path(name.replace("\\", "/"))
    if is_confined and not is_inside(path, folder):
        raise FieldError(place, f"names a file outside {folder}. Copy it into that folder.")
    if not os.path.isfile(path):  # noqa: PTH113 (Path's version raises on a name that is too long)
        raise FieldError(place, f"there is no file {path}.")
    return path
