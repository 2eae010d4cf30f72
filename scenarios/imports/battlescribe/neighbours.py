"""Finding the game system and the linked catalogues that a catalogue needs, by their ids."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ....rules.core import VoidmindError
from ...files.kinds import FileKind
from ..batch import ImportBatch, Upload
from ..section import tidy
from .parsing import ListNode, identity, parsed

MAX_BESIDE = 300  # BattleScribe files that are looked at in a folder
MAX_LINKED = 20
_SUFFIXES = ".cat", ".catz", ".gst", ".gstz"
_KINDS = FileKind.CATALOGUE, FileKind.GAME_SYSTEM


@dataclass
class Neighbours:
    files: list[ListNode]  # the catalogue itself comes first
    listing: list[ListNode]  # those whose top entries are in its list
    missing: list[str] = field(default_factory=list)
    system_name: str = ""


def neighbours_of(root: ListNode, upload: Upload, batch: ImportBatch) -> Neighbours:
    found, seen = Neighbours([root], [root]), {root["id"]}
    if upload.kind == FileKind.GAME_SYSTEM:
        found.system_name = tidy(root["name"])
    for file in found.files:  # which grows
        wanted = [(file["gameSystemId"], None)]
        for id, link in wanted + [(e["targetId"], e) for e in file.under("catalogueLinks")]:
            if not id or id in seen:
                continue
            seen.add(id)
            if len(seen) > MAX_LINKED + 1:
                raise VoidmindError(f"{upload.name}: links to over {MAX_LINKED} other files.")
            if (other := _with_id(id, upload.folder, batch)) is None:
                what = f"the catalogue '{tidy(link['name'])}'" if link else "its game system"
                found.missing.append(f"{what} (a {'.cat' if link else '.gst'} file, id {tidy(id)})")
                continue
            found.files.append(element := parsed(other))
            if not link:
                found.system_name = tidy(element["name"])
            if not link or (link["importRootEntries"] == "true" and file in found.listing):
                found.listing.append(element)
    return found


def _with_id(id: str, folder: Path | None, batch: ImportBatch) -> Upload | None:
    """One that was given, or else the latest revision in the folder."""
    if (key := (__name__, "given")) not in batch.kept:
        given = (each for each in batch.uploads if each.kind in _KINDS)
        batch.kept[key] = {identity(each)[0]: each for each in given}
    if id in batch.kept[key] or folder is None:
        return batch.kept[key].get(id)
    if (key := (__name__, folder)) not in batch.kept:
        batch.kept[key] = {id: path for (id, _), path in sorted(_beside(folder))}
    return Upload.read(batch.kept[key][id]) if id in batch.kept[key] else None


def _beside(folder: Path) -> Iterator[tuple[tuple[str, float], Path]]:
    paths = (each for each in folder.glob("*") if each.suffix.lower() in _SUFFIXES)
    for path in islice(paths, MAX_BESIDE):
        with suppress(VoidmindError):
            yield identity(Upload.read(path)), path
