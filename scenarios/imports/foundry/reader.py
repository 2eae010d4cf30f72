"""A Foundry export as a library: one actor or item, a list of them, or one on each line."""

import re
from pathlib import Path

from ....rules.core import VoidmindError
from ....rules.text.wording import in_words
from ...files.documents import Document, FieldError, parse_document
from ...files.encoding import decoded
from ...files.json_text import Unreadable
from ...schema.model import MAX_NAME
from ..batch import ImportBatch, LibraryData, Upload
from .actors import is_starship, read_starship
from .fields import FoundryDocument
from .items import COMPONENTS, WEAPON, read_component, weapons_among
from .starship import FoundryExport

MAX_DOCUMENTS = 500
_AS_JSON = Path("export.json")  # whatever the file is called


def read(upload: Upload, batch: ImportBatch) -> LibraryData:
    if not (converters := batch.converters("foundry")):
        raise VoidmindError(
            f"{upload.name}: is from Foundry, whose ships can't be used in {batch.game}. "
            "Leave out --game."
        )
    document, notes = _parsed(upload), []
    try:
        export = _export(document, notes)
    except FieldError as error:
        raise document.error(error) from None
    sections = {game: convert(export, notes) for game, convert in converters.items()}
    if not (sections := {game: section for game, section in sections.items() if section}):
        raise VoidmindError(f"{upload.name}: holds nothing that can be played. {' '.join(notes)}")
    name = export.ships[0].name if len(export.ships) == 1 else upload.stem
    return {"library": name, "notes": list(dict.fromkeys(notes)), **sections}


def _parsed(upload: Upload) -> Document:
    try:
        text = decoded(upload.raw).lstrip("\ufeff").rstrip()
    except Unreadable as error:
        raise VoidmindError(f"{upload.name}, line {error.line}: {error}.") from None
    # A document on each line becomes a list, whose lines keep their numbers.
    joined, joins = re.subn(r"\}(?=\s++\{)(?=[ \t\r]*+\n)", "},", text)
    is_lines = joins and re.match(r"\s*+\{.*\}[ \t\r]*+\n", text)
    try:
        document = parse_document(
            (f"[{joined}]" if is_lines else text).encode(), _AS_JSON, is_import=True
        )
    except VoidmindError as error:
        raise VoidmindError(upload.name + str(error).removeprefix(str(_AS_JSON))) from None
    document.origin = upload.name
    return document


def _export(document: Document, notes: list[str]) -> FoundryExport:
    data = document.data
    listed = [((n,), each) for n, each in enumerate(data)] if type(data) is list else [((), data)]
    if len(listed) > MAX_DOCUMENTS:
        raise FieldError((), f"holds over {MAX_DOCUMENTS} actors and items.")
    for place, each in listed:
        if not isinstance(each, dict):
            raise FieldError(place, "isn't a Foundry actor or item.")
    found = [FoundryDocument(each, place) for place, each in listed]
    others = [each for each in found if not is_starship(each)]
    others = [each for each in others if each.type not in (WEAPON, *COMPONENTS)]
    if len(others) == len(found):
        raise VoidmindError(f"{document.origin}: {_refusal(others)}")
    if others:
        names = in_words(repr(each.name) for each in others)
        notes.append(f"Left out what is no Rogue Trader starship, weapon or component: {names}.")
    loose: list[str] = []
    export = FoundryExport(
        [read_starship(each, notes) for each in found if is_starship(each)],
        weapons_among(found, "", loose),
        [read_component(each) for each in found if each.type in COMPONENTS],
    )
    notes += (each[0].upper() + each[1:] for each in loose)
    return export


def _refusal(others: list[FoundryDocument]) -> str:
    if not others:
        return "holds no actor."
    first = others[0]
    stated = first.at("_stats", "systemId") or first.at("flags", "exportSource", "system")
    system = str(stated or "")[:MAX_NAME]
    if (system and not system.startswith("rogue")) or first.type in ("ship", "starship"):
        which = f"the Foundry system {system!r}" if system else "another Foundry system"
        return f"{first.name!r} is from {which}. Only Rogue Trader's starships can be imported."
    return (
        f"{first.name!r} isn't a Rogue Trader starship: its type in Foundry is {first.type!r}. "
        "Export the ship's own actor."
    )
