"""Finding libraries: beside a scenario, or in the user's library folder."""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import platformdirs

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ..files.disk import is_inside, user_path
from ..files.documents import Document, FieldError, Place, parse_document, read_content
from ..files.kinds import refuse_importable_file
from ..files.named_files import file_in, folder_of, names_a_file
from ..files.spelling import loose_key, matching
from ..plugins.register import GameEntry
from ..schema.model import FORMAT_VERSION, ScenarioFile, parse
from .reading import UserLibrary, is_library
from .sections import GameSection


def library_folder() -> Path:
    given = os.environ.get("VOIDMIND_LIBRARY")
    return user_path(given) if given else platformdirs.user_data_path("voidmind") / "library"


def files_in(folder: Path, is_confined: bool = False) -> list[Path]:
    """Those that could be libraries. If `is_confined`, none that a link leads out to."""
    with suppress(OSError):
        found = [each for each in sorted(folder.glob("[!.]*")) if names_a_file(each.name)]
        return [p for p in found if (not is_confined or is_inside(p, folder)) and p.is_file()]
    return []


@lru_cache(32)
def _library_of(content: bytes, path: Path) -> UserLibrary:
    return UserLibrary(parse_document(content, path))


def read_library(path: Path) -> UserLibrary:
    """One that hasn't changed since it was last read isn't parsed again."""
    return _library_of(read_content(path), path)


def is_library_file(path: Path) -> bool:
    with suppress(VoidmindError):
        content = read_content(path)
        return b"library" in content.lower().replace(b"\0", b"") and _holds_library(content, path)
    return False


@lru_cache(256)
def _holds_library(content: bytes, path: Path) -> bool:
    try:
        return bool(_library_of(content, path))
    except VoidmindError:
        return is_library(parse_document(content, path).data)


def library_path(name: str, source: Document, place: Place = ()) -> Path:
    """The file that a scenario means. One that has no folder can reach none at all."""
    folder = folder_of(source, place, "what it uses from libraries")
    files = files_in(library_folder(), source.is_confined)
    if names_a_file(name):
        try:
            return file_in(folder, name, source.is_confined, place)
        except FieldError as error:
            if found := matching(name, [each.name for each in files]):
                return files[found[0]]
            near = [each.name for each in (*files_in(folder, source.is_confined), *files)]
            hint = did_you_mean(name, near)
            raise FieldError(place, f"{error} {hint * hint.startswith('Did')}".strip()) from None
    found = matching(name, [each.stem for each in files]) or matching(name, [*map(_title, files)])
    if found[1:]:
        either = " or ".join(files[each].name for each in found[:2])
        raise FieldError(place, f"{name!r} could be {either}. Give the file's whole name.")
    if not found:
        with suppress(FieldError):
            refuse_importable_file(file_in(folder, name, source.is_confined, place))
        beside = [each.name for each in files_in(folder, True) if matching(name, [each.stem])]
        hint = did_you_mean(name, beside or [each.stem for each in files])
        hint = hint or "For a file elsewhere, give its whole name, such as navy.yaml."
        raise FieldError(
            place, f"there is no library called {name!r} in {library_folder()}. {hint}"
        )
    return files[found[0]]


def _title(path: Path) -> str:
    with suppress(VoidmindError):
        return read_library(path).name
    return ""


def library_named(name: str, folder: Path = Path()) -> UserLibrary:
    """A file, which is found from `folder`, or else one in the user's library folder."""
    try:
        return read_library(library_path(name, Document({}, name, folder=folder)))
    except FieldError as error:
        raise VoidmindError(str(error)[0].upper() + str(error)[1:]) from None


def libraries_in(data: Mapping[str, Any], entry: GameEntry, source: Document) -> list[GameSection]:
    """The game's section of each library that a scenario names."""
    heading = {key: data[key] for key in data if loose_key(key) in ("libraries", "version")}
    file, sections = parse(ScenarioFile, heading | {"game": entry.name}), []
    if file.libraries and file.version < FORMAT_VERSION:
        advice = "Convert the file first, with 'voidmind new OLD NEW'."
        raise FieldError(("libraries",), f"can't be in a file of version {file.version}. {advice}")
    for number, name in enumerate(file.libraries):
        path = library_path(name, source, place := ("libraries", number))
        try:
            sections.append(read_library(path).section(entry.name))
        except VoidmindError as error:
            raise FieldError(place, str(error)) from None
    return sections
