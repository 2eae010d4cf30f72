"""A YAML or JSON file as plain data, and mistakes that name their line in it."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...rules.core import VoidmindError
from .encoding import decoded
from .json_text import Unreadable, line_in_json, parse_json
from .kinds import refuse_importable
from .spelling import loose_key
from .yaml_text import Lines, parse_yaml

MAX_JSON_BYTES = 8 * 1024 * 1024  # a long saved game
LIBRARY_SCALE = 4  # of the limits on YAML, for a file that may hold a whole catalogue

Place = tuple[str | int, ...]

_LIBRARY = re.compile(r"""(?mi)^["']?library["']? *+:""")
_WIDE_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"


class FieldError(VoidmindError):
    """A mistake at one place in a document, such as ("npc", 0, "hull")."""

    def __init__(self, place: Place, message: str, lines_down: int = 0) -> None:
        """`lines_down` points into a block of text that starts there."""
        super().__init__(message)
        self.place, self.lines_down = place, lines_down


@dataclass
class Document:
    data: Any
    origin: str  # the file's name, for messages
    lines: Lines = field(default_factory=dict)
    json_text: str = ""  # whose lines are only worth finding for a message
    folder: Path | None = None  # from which the files that it names are found, if it may name any
    is_confined: bool = False  # they must be inside that folder

    def error(self, error: FieldError, within: Place = ()) -> VoidmindError:
        """The fault as one message that names the file, line and field."""
        place = (*within, *error.place)
        where = _where(self.origin, self._line_of(place, error.lines_down))
        path = "".join(f"[{each + 1}]" if isinstance(each, int) else f".{each}" for each in place)
        return VoidmindError(
            f"{where}: {path.removeprefix('.')}: {error}" if path else f"{where}: {error}"
        )

    def _line_of(self, place: Place, lines_down: int) -> int | None:
        if self.json_text:
            return line_in_json(self.json_text, place)
        known: Place = ()
        for step in place:
            if (
                inner := (*known, step if isinstance(step, int) else loose_key(step))
            ) in self.lines:
                known = inner
            elif step != 0:  # a list's only item may stand in its place
                break
        return self.lines[known] + lines_down if known in self.lines else None


def _where(origin: str | Path, line: int | None) -> str:
    return f"{origin}, line {line}" if line else str(origin)


def read_content(path: Path) -> bytes:
    """No more of it than shows that it is too long."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_JSON_BYTES + 1)
    except OSError as error:
        raise VoidmindError(f"{path}: can't be read: {error.strerror}.") from None


def read_document(path: Path) -> Document:
    return replace(parse_document(read_content(path), path), folder=path.parent)


def parse_document(raw: bytes, path: Path) -> Document:
    """The content of a file of this name, which isn't opened."""
    refuse_importable(raw, path)
    try:
        if len(raw) > MAX_JSON_BYTES:
            raise Unreadable(f"is over the limit of {MAX_JSON_BYTES // 2**20} MB")
        text = _as_pasted(decoded(raw))
        is_json = path.suffix.lower() == ".json" or re.match(r'\s*+\{\s*+"format"', text)
        if is_json and text.strip():
            return Document(parse_json(text), str(path), json_text=text)
        data, lines = parse_yaml(text, LIBRARY_SCALE if _LIBRARY.search(text) else 1)
    except Unreadable as error:
        raise VoidmindError(f"{_where(path, error.line)}: {error}.") from None
    if data is None:
        raise VoidmindError(f"{path}: is empty. Start from a copy: voidmind new SCENARIO FILE")
    return Document(data, str(path), lines)


def _as_pasted(text: str) -> str:
    """Undo what a chat, a web page or another system adds to a file, keeping its line numbers."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for space in _WIDE_SPACES:
        text = text.replace(space, " ")
    return re.sub(r"(?m)^```\w*+ *+$", "", text) if "```" in text else text
