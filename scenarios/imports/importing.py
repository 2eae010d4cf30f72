"""Several files of any kind as one library, or as a fight between two of them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from textwrap import wrap

from ...rules.core import VoidmindError
from ...rules.text.wording import in_words
from ..files.documents import Document, parse_document
from ..files.kinds import A_CAMPAIGN, CAMPAIGN, FileKind, is_ours
from ..files.yaml_text import to_yaml
from ..library import UserLibrary, merged
from ..library.checking import check_library
from ..plugins.register import game_entry
from ..schema.model import FORMAT_VERSION, MAX_STORY
from .batch import MAX_FILE_BYTES, ImportBatch, LibraryData, Reader, Upload
from .section import printable, tidy

MAX_FILES = 40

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
    if upload.kind is None and CAMPAIGN.encode() in upload.raw[:100]:
        raise VoidmindError(f"{upload.name}: {A_CAMPAIGN}")
    if upload.kind is None and is_ours(upload.raw[:4096].decode(errors="replace")):
        raise VoidmindError(f"{upload.name}: is Voidmind's own file, so it needs no importing.")
    if upload.kind is None:
        raise VoidmindError(
            f"{upload.name}: isn't a file that can be imported. Give a BattleScribe or New Recruit "
            "roster or catalogue, a Foundry actor, or a spreadsheet (.csv or .xlsx)."
        )
    read: Reader = import_module(f".{_READERS[upload.kind]}", __package__).read
    return read(upload, batch)


@dataclass(frozen=True)
class Imported:
    library: UserLibrary
    parts: list[tuple[Upload, UserLibrary]]  # what each file gave, in the order that they came

    @property
    def contents(self) -> dict[str, dict[str, list[str]]]:
        """By game and by list, the names of what came in."""
        sections = {game: self.library.section(game) for game in self.library.games}
        return {
            game: {key: section.names(key) for key, each in section.lists.items() if each}
            for game, section in sections.items()
        }

    @property
    def file_name(self) -> str:
        """One that suits it in the library folder, on any system."""
        words = "".join(each if each.isalnum() else " " for each in self.library.name).split()
        return f"{'-'.join(words).lower() or 'imported'}.yaml"

    def as_file(self, path: Path) -> str:
        """JSON for a path that ends in .json. It is read back, since a file has limits too."""
        data = self.library.as_data()
        data |= {"notes": data.pop("notes")} if "notes" in data else {}  # after what is used
        is_json = path.suffix.lower() == ".json"
        text = json.dumps(data, indent=2, ensure_ascii=False) + "\n" if is_json else to_yaml(data)
        try:
            parse_document(text.encode(), path)
        except VoidmindError as error:
            raise VoidmindError(f"{error} Import fewer files at a time.") from None
        return text


def import_files(uploads: Sequence[Upload], game: str | None = None, name: str = "") -> Imported:
    """All of them, or none. The library is checked as `voidmind check` would."""
    if not 0 < len(uploads) <= MAX_FILES:
        raise VoidmindError(f"Import 1 to {MAX_FILES} files at a time, not {len(uploads)}.")
    batch = ImportBatch(uploads, game and game_entry(game).name)
    # A catalogue's standard ship should have the plain name, before a roster's refit takes it.
    first = sorted(enumerate(uploads), key=lambda each: each[1].kind != FileKind.CATALOGUE)
    read = {number: _library_of(upload, batch) for number, upload in first}
    parts = [(upload, read[n]) for n, upload in enumerate(uploads) if read[n].games]
    if not parts:
        raise VoidmindError(f"{uploads[0].name}: has no ships or units. Add a catalogue.")
    chief = [each for upload, each in parts if upload.kind != FileKind.GAME_SYSTEM]
    name = tidy(name or in_words(dict.fromkeys(each.name for each in chief)))
    library = merged([each for _, each in parts], name)
    check_library(library)
    return Imported(library, parts)


def _library_of(upload: Upload, batch: ImportBatch) -> UserLibrary:
    data = read_upload(upload, batch)
    notes = [
        line
        for note in data.get("notes", ())
        for line in wrap(printable(note), MAX_STORY, subsequent_indent="... ")
    ]
    return UserLibrary.read(
        Document(data | {"version": FORMAT_VERSION, "notes": notes}, upload.name)
    )
