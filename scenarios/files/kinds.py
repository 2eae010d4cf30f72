"""Telling other programs' files by their content, so that any command can point to `import`."""

import json
import re
from collections.abc import Mapping
from enum import Enum
from itertools import islice
from pathlib import Path

from ...rules.core import VoidmindError

CAMPAIGN = "voidmind-campaign"  # under `format`
A_CAMPAIGN = "this is a campaign: use `voidmind campaign`."

_START = 64 * 1024  # the bytes that are enough to tell a text by
_ZIP_HEADER = re.compile(rb"PK\x03\x04.{22}(..)..", re.DOTALL)
_XML_ROOT = re.compile(r"<(?:\w+:)?(roster|catalogue|gameSystem)[\s>]")


class FileKind(Enum):
    ROSTER = "a BattleScribe roster"
    CATALOGUE = "a BattleScribe catalogue"
    GAME_SYSTEM = "a BattleScribe game system"
    JSON_ROSTER = "a New Recruit roster"
    ACTOR = "a Foundry actor"  # or any other of Foundry's documents, for its reader to tell
    SPREADSHEET = "a spreadsheet"  # a zip if it is a workbook, and otherwise text


BATTLESCRIBE = {".ros": FileKind.ROSTER, ".cat": FileKind.CATALOGUE, ".gst": FileKind.GAME_SYSTEM}
_ROOTS: dict[str, FileKind] = dict(
    zip(("roster", "catalogue", "gameSystem"), BATTLESCRIBE.values(), strict=True)
)
_SHEETS = ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"


def is_zip(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


def is_ours(text: str) -> bool:
    """Whether it is a scenario, a library or a saved game."""
    return bool(re.search(r'(?m)^(game|library): |"(game|library)": "|"format": "voidmind', text))


def kind_of(raw: bytes, name: str) -> FileKind | None:
    """Only a sheet saved as text, or a damaged file, has to be told by its name."""
    suffix = Path(name).suffix.lower()
    if is_zip(raw):
        found = _zipped_kind(raw) or BATTLESCRIBE.get(suffix.removesuffix("z"))
    else:
        text = raw[:_START].decode(json.detect_encoding(raw), "replace")
        found = _text_kind(text)
        if suffix in _SHEETS and is_ours(text):
            return None  # it is only oddly named
    return found or (FileKind.SPREADSHEET if suffix in _SHEETS else None)


def _zipped_kind(raw: bytes) -> FileKind | None:
    for header in islice(_ZIP_HEADER.finditer(raw), 100):
        name = raw[header.end() : header.end() + int.from_bytes(header[1], "little")]
        if name.startswith(b"xl/"):
            return FileKind.SPREADSHEET
        if kind := BATTLESCRIBE.get(name[-4:].decode("latin-1").lower()):
            return kind
    return None


def _text_kind(text: str) -> FileKind | None:
    text = text.lstrip("\ufeff \t\r\n")
    if text.startswith("<"):
        return _ROOTS[root[1]] if (root := _XML_ROOT.search(text)) else None
    if not text.startswith(("{", "[")) or re.search(r'"(game|library|format)"\s*+:\s*+"', text):
        return None
    if re.match(r'\{\s*+"roster"\s*+:\s*+\{', text):
        return FileKind.JSON_ROSTER
    if re.search(r'"(system|data)"\s*+:\s*+\{', text) and re.search(r'"type"\s*+:\s*+"', text):
        return FileKind.ACTOR
    return None


def is_campaign(data: object) -> bool:
    return isinstance(data, Mapping) and data.get("format") == CAMPAIGN


def refuse_importable(raw: bytes, path: Path) -> None:
    """For a command that reads some other sort of file."""
    if kind := kind_of(raw, path.name):
        raise VoidmindError(f"{path}: this is {kind.value}: use `voidmind import`.")


def refuse_importable_file(path: Path) -> None:
    """Whatever stops it being read is left for the caller's own reader to report."""
    try:
        if not path.is_file():
            return
        with path.open("rb") as file:
            start = file.read(_START)
    except (OSError, ValueError):
        return
    refuse_importable(start, path)
