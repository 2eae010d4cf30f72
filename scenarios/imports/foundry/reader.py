"""A Foundry export as a library: one actor or item, a list of them, or one on each line."""

import re

from ....rules.core import VoidmindError
from ....rules.text.wording import in_words
from ...files.documents import MAX_JSON_BYTES, Document, FieldError
from ...files.encoding import decoded
from ...files.json_text import Unreadable, parse_json
from ...schema.model import MAX_NAME
from ..batch import ImportBatch, LibraryData, Upload
from ..section import SectionWriter, tidy
from .actors import is_starship, read_starship
from .fields import FoundryDocument
from .items import COMPONENTS, WEAPON, read_component, weapons_among
from .starship import FoundryExport

MAX_DOCUMENTS = 500


def read(upload: Upload, batch: ImportBatch) -> LibraryData:
    document, notes = _parsed(upload), []
    try:
        export = _export(document, notes)
    except FieldError as error:
        raise document.error(error) from None
    if not (converters := batch.converters("foundry")):  # only now, as it loads the games
        raise VoidmindError(
            f"{upload.name}: is from Foundry, whose ships can't be used in {batch.game}. "
            "Leave out --game."
        )
    sections = {}
    for game, convert in converters.items():
        convert(export, writer := SectionWriter(upload.name, {}))
        notes += writer.notes()
        sections |= {game: writer.section} if writer.section else {}
    if not sections:
        raise VoidmindError(f"{upload.name}: holds nothing that can be played. {' '.join(notes)}")
    name = export.ships[0].name if len(export.ships) == 1 else tidy(upload.stem) or "Imported"
    return {"library": name, "notes": list(dict.fromkeys(notes)), **sections}


def _parsed(upload: Upload) -> Document:
    try:
        if len(upload.raw) > MAX_JSON_BYTES:
            raise Unreadable(f"is over the limit of {MAX_JSON_BYTES // 2**20} MB")
        text = re.sub(r"\r\n?", "\n", decoded(upload.raw).lstrip("\ufeff").rstrip())
        # A document on each line becomes a list, whose lines keep their numbers.
        joined, joins = re.subn(r"\}(?=\s++\{)(?=[ \t]*+\n)", "},", text)
        if joins and re.match(r"\s*+\{.*\}[ \t]*+\n", text):
            text = f"[{joined}]"
        return Document(parse_json(text), upload.name, json_text=text)
    except Unreadable as error:
        line = f", line {error.line}" if error.line else ""
        raise VoidmindError(f"{upload.name}{line}: {error}.") from None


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
