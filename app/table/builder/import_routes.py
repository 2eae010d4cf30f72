"""The route that imports dropped files into the GM's library folder."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from pydantic import Base64Bytes, Field

from ....scenarios.files.disk import is_taken, make_folder, write_atomically
from ....scenarios.files.documents import read_content
from ....scenarios.files.locking import locked
from ....scenarios.imports.batch import Upload
from ....scenarios.imports.importing import MAX_FILES, import_files
from ....scenarios.library import library_folder
from ....scenarios.schema.model import MAX_NAME
from ...common.settings import Body

router = APIRouter(prefix="/api", tags=["scenarios"])


class DroppedFile(Body):
    name: Annotated[str, Field(max_length=255)]
    content: Base64Bytes


class Drop(Body):
    files: Annotated[list[DroppedFile], Field(min_length=1, max_length=MAX_FILES)]
    game: str | None = None
    name: Annotated[str, Field(max_length=MAX_NAME)] = ""
    replace: bool = False


@dataclass(frozen=True)
class ImportReport:
    name: str
    file: str  # in the library folder
    stored: bool  # false if another library has that file, and wasn't to be replaced
    games: dict[str, dict[str, list[str]]]  # by game and by list, the names of what came in
    notes: list[str]


@router.post("/imports")
def import_dropped(drop: Drop) -> ImportReport:
    """Make a library from rosters, catalogues, Foundry actors or spreadsheets, given in base64."""
    uploads = [Upload(each.name, each.content) for each in drop.files]
    imported = import_files(uploads, drop.game, drop.name)
    path = library_folder() / imported.file_name
    text = imported.as_file(path)
    make_folder(path.parent)
    with locked(path):
        if stored := drop.replace or not is_taken(path):
            write_atomically(path, text)
        stored = stored or (path.is_file() and read_content(path) == text.encode())
    library = imported.library
    return ImportReport(library.name, path.name, stored, imported.contents, library.notes)
