"""Which reader takes which file."""

from importlib import import_module

from ...rules.core import VoidmindError
from ..files.kinds import FileKind
from .batch import MAX_FILE_BYTES, ImportBatch, LibraryData, Reader, Upload

# Each is a module here with a `read`. It is imported only when needed, as its libraries are slow.
_READERS = {
    FileKind.ROSTER: "battlescribe.reader",
    FileKind.CATALOGUE: "battlescribe.reader",
    FileKind.GAME_SYSTEM: "battlescribe.reader",
    FileKind.JSON_ROSTER: "battlescribe.reader",
    FileKind.ACTOR: "foundry",
    FileKind.SPREADSHEET: "sheets",
}


def read_upload(upload: Upload, batch: ImportBatch) -> LibraryData:
    if len(upload.raw) > MAX_FILE_BYTES:
        raise VoidmindError(f"{upload.name}: is over the limit of {MAX_FILE_BYTES // 2**20} MB.")
    if not upload.raw.strip():
        raise VoidmindError(f"{upload.name}: is empty.")
    if upload.kind is None:
        raise VoidmindError(
            f"{upload.name}: isn't a file that can be imported. Give a BattleScribe or New Recruit "
            "roster or catalogue, a Foundry actor, or a spreadsheet (.csv or .xlsx)."
        )
    read: Reader = import_module(f".{_READERS[upload.kind]}", __package__).read
    return read(upload, batch)
