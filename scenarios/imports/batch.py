"""What a reader is given: one file, and the batch that it came in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...rules.core import VoidmindError
from ..files.kinds import FileKind, kind_of
from ..plugins.register import all_games

MAX_FILE_BYTES = 16 * 2**20

LibraryData = dict[str, Any]  # `library` (its name), `notes`, and a section for each game


@dataclass(frozen=True)
class Upload:
    """A file to import."""

    name: str  # for messages: its path as typed, or its name as dropped
    raw: bytes
    folder: Path | None = None  # where its neighbours are, if it came from disk

    @staticmethod
    def read(path: Path) -> "Upload":
        try:
            if path.exists() and not path.is_file():
                what = "a folder" if path.is_dir() else "not an ordinary file"
                raise VoidmindError(f"{path}: is {what}. Give the files to import.")
            with path.open("rb") as file:
                return Upload(str(path), file.read(MAX_FILE_BYTES + 1), path.parent)
        except OSError as error:
            raise VoidmindError(f"{path}: can't be read: {error.strerror}.") from None

    @cached_property
    def kind(self) -> FileKind | None:
        is_text = self.name.lower().endswith(".txt")  # as Excel's "Unicode Text" is named
        return kind_of(self.raw, self.name) or (FileKind.SPREADSHEET if is_text else None)

    @property
    def stem(self) -> str:
        return Path(self.name).stem


@dataclass(frozen=True)
class ImportBatch:
    """The files that are imported together."""

    uploads: Sequence[Upload]
    game: str | None = None  # the only game that is wanted, if the user has named one
    kept: dict[Any, Any] = field(default_factory=dict)  # for a reader's work that files share

    def converters(self, format: str) -> dict[str, Any]:
        """By game, what each wanted one lists under this name in its `CONVERTERS`."""
        wanted = (each for each in all_games() if self.game in (None, each.name))
        return {each.name: each.converters[format] for each in wanted if format in each.converters}


# It raises a VoidmindError that begins with the upload's name.
Reader = Callable[[Upload, ImportBatch], LibraryData]
