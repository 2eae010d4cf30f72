"""Reading YAML and JSON as plain data with line numbers, and writing files safely."""

import codecs
import io
import json
import os
import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.scalarstring import LiteralScalarString

from ..rules.core import VoidmindError

MAX_YAML_BYTES = 256 * 1024
MAX_JSON_BYTES = 8 * 1024 * 1024  # a long saved game
MAX_DEPTH = 16
MAX_VALUES = 10_000  # in a YAML file, with its aliases expanded

Place = tuple[str | int, ...]


class Fault(VoidmindError):
    """A mistake at one place in a document, such as ("npc", 0, "hull")."""

    def __init__(self, place: Place, message: str, lines_down: int = 0) -> None:
        """`lines_down` points into a block of text that starts there."""
        super().__init__(message)
        self.place, self.lines_down = place, lines_down


class _Repeated(VoidmindError):
    """A key that is given twice."""


def plain_key(key: object) -> str:
    """Keys and choices ignore case, spelling of armour and defence, and spaces, - or _."""
    return _plain_text(str(key))


@lru_cache(4096)
def _plain_text(key: str) -> str:
    text = unicodedata.normalize("NFKC", key)
    words = text.lower().replace("-", " ").replace("_", " ").split()
    return "_".join(words).replace("armor", "armour").replace("defense", "defence")


@dataclass
class Document:
    data: Any
    origin: str  # the file's name, for messages
    lines: dict[Place, int] = field(default_factory=dict)
    json_text: str = ""

    def error(self, fault: Fault, within: Place = ()) -> VoidmindError:
        """The fault as one message that names the file, line and field."""
        place, lines = (*within, *fault.place), self.lines or self._json_lines()
        known = (place[:length] for length in range(len(place), -1, -1))
        line = next((lines[each] for each in map(_plain_place, known) if each in lines), None)
        line = line and line + fault.lines_down * bool(self.lines)
        where = f"{self.origin}, line {line}" if line else self.origin
        path = "".join(f"[{each + 1}]" if isinstance(each, int) else f".{each}" for each in place)
        return VoidmindError(
            f"{where}: {path.lstrip('.')}: {fault}" if path else f"{where}: {fault}"
        )

    def _json_lines(self) -> dict[Place, int]:
        # JSON is YAML too, and the slower parser is only worth running for a message.
        try:
            return _parse_yaml(self.json_text.replace("\t", " "), self.origin).lines
        except VoidmindError:
            return {}


def _plain_place(place: Place) -> Place:
    return tuple(each if isinstance(each, int) else plain_key(each) for each in place)


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_JSON_BYTES + 1)
    except OSError as error:
        raise VoidmindError(f"{path}: can't be read: {error.strerror}.") from None
    return parse_document(raw, path)


def parse_document(raw: bytes, path: Path) -> Document:
    """The content of a file of this name, which isn't opened."""
    if len(raw) > MAX_JSON_BYTES:
        raise VoidmindError(f"{path}: is over the limit of {MAX_JSON_BYTES // 2**20} MB.")
    text = _as_pasted(_decode(raw, str(path)))
    if path.suffix.lower() == ".json" or text.lstrip().removeprefix("{").lstrip().startswith(
        '"format"'
    ):
        return _parse_json(text, str(path))
    return _parse_yaml(text, str(path))


def _decode(raw: bytes, origin: str) -> str:
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise VoidmindError(f"{origin}: isn't a text file. Save it as UTF-8.")


def _as_pasted(text: str) -> str:
    """Undo what a chat or a web page adds to a file, keeping its line numbers."""
    return re.sub(r"(?m)^```\w*[ \r]*$", "", text.replace("\N{NO-BREAK SPACE}", " "))


def _empty(origin: str) -> VoidmindError:
    return VoidmindError(f"{origin}: is empty. Start from a copy: voidmind new SCENARIO FILE")


def _parse_json(text: str, origin: str) -> Document:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            try:
                _parse_yaml(text.replace("\t", " "), origin)
            except _Repeated:  # which says where
                raise
            except VoidmindError:
                pass
            raise VoidmindError(f"{origin}: {key[:60]!r} is given twice.")
        return found

    if not text.strip():
        raise _empty(origin)
    too_deep = VoidmindError(f"{origin}: is nested over {MAX_DEPTH} deep.")
    try:
        data = json.loads(text, object_pairs_hook=mapping)
    except json.JSONDecodeError as error:
        problem = _json_problem(error)
        raise VoidmindError(
            f"{origin}, line {error.lineno}: isn't valid JSON: {problem}."
        ) from None
    except RecursionError:
        raise too_deep from None
    except VoidmindError:
        raise
    except ValueError:
        raise VoidmindError(f"{origin}: holds a number too long to read.") from None
    if _is_too_deep(data):
        raise too_deep
    return Document(data, origin, json_text=text)


def _json_problem(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after or (error.msg.startswith("Unterminated") and "\n" not in after):
        return "it stops short, so the end of the file may be missing"
    if after.startswith(("//", "/*", "#")):
        return "it can't hold comments"
    if before.endswith(",") and after.startswith(("}", "]")):
        return f"remove the comma before the {after[0]}"
    return error.msg


def _is_too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        level = [item for each in nested for item in _items(each)]
    return bool(level)


def _items(nested: dict[str, Any] | list[Any]) -> Iterable[Any]:
    return nested.values() if isinstance(nested, dict) else nested


def _parse_yaml(text: str, origin: str) -> Document:
    if len(text) > MAX_YAML_BYTES:
        raise VoidmindError(f"{origin}: is over the limit of {MAX_YAML_BYTES // 1024} kB for YAML.")
    try:
        return _Builder(YAML(typ="safe", pure=True).parse(text), origin).document()
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        tabbed = "\t" in "".join(text.splitlines()[mark.line : mark.line + 1])
        problem = "use spaces, not tabs" if tabbed else f"isn't valid YAML: {error.problem}"
        raise VoidmindError(f"{origin}, line {mark.line + 1}: {problem}.") from None
    except (YAMLError, AssertionError) as error:  # ruamel asserts on an unknown %YAML version
        raise VoidmindError(f"{origin}: isn't valid YAML: {str(error).splitlines()[0]}.") from None
    except VoidmindError:
        raise
    except (OverflowError, ValueError):  # from an escape such as "\U99999999"
        raise VoidmindError(f"{origin}: isn't valid YAML: a code in it is out of range.") from None


def read_value(text: str) -> Any:
    """One YAML value as typed on a command line, or None if it is empty."""
    if text.strip() in ("", "~", "null"):
        return None
    is_plain = not text.lstrip().startswith(("{", "[", '"', "'"))
    return text.strip() if is_plain else _parse_yaml(text, "its value").data


class _Builder:
    """Builds data from parser events, so that limits apply before anything large exists.

    Scalars stay text until the schema reads them: a ship may be called No, or 007.
    """

    def __init__(self, parsed: Iterator[Any], origin: str) -> None:
        self._events, self._origin = parsed, origin
        self._lines: dict[Place, int] = {}
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = 0

    def document(self) -> Document:
        found = []
        for event in self._events:
            if isinstance(event, events.NodeEvent) and (data := self._value(event, ())) is not None:
                if found:
                    raise self._error(event, "holds a second document; keep one in a file")
                found.append(data)
        if not found:
            raise _empty(self._origin)
        if _is_too_deep(found[0]):  # through its aliases
            raise VoidmindError(f"{self._origin}: is nested over {MAX_DEPTH} deep.")
        return Document(found[0], self._origin, self._lines)

    def _error(self, event: Any, problem: str) -> VoidmindError:
        return VoidmindError(f"{self._origin}, line {event.start_mark.line + 1}: {problem}.")

    def _value(self, event: Any, place: Place) -> Any:
        self._lines.setdefault(place, event.start_mark.line + 1)
        before = self._values
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(event, f"*{event.anchor} has no &{event.anchor} before it")
            value, size = self._anchors[event.anchor]
            self._count(event, size, place)
            return value
        self._count(event, 1, place)
        if isinstance(event, events.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(each, (*place, n)) for n, each in enumerate(self._children())]
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _count(self, event: Any, values: int, place: Place) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise self._error(event, f"holds over {MAX_VALUES:,} values")
        if len(place) > MAX_DEPTH:
            raise self._error(event, f"is nested over {MAX_DEPTH} deep")

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key in self._children():
            if not isinstance(key, events.ScalarEvent):
                raise self._error(key, "a key must be plain text")
            inner = (*place, plain_key(key.value))
            if key.value in found:
                problem = f"{key.value[:60]!r} is already given on line {self._lines[inner]}"
                raise _Repeated(str(self._error(key, problem)))
            self._lines[inner] = key.start_mark.line + 1  # pyright: ignore[reportOptionalMemberAccess]
            found[key.value] = self._value(next(self._events), inner)
        merged = found.pop("<<") if isinstance(found.get("<<"), dict) else {}
        return merged | found


def to_yaml(data: Any) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 100
    blocks = {
        key: LiteralScalarString(each)
        for key, each in data.items()
        if isinstance(each, str) and "\n" in each
    }
    yaml.dump(data | blocks, text)
    return text.getvalue()


def user_path(name: str | Path) -> Path:
    """A path as a person types it, with ~ for their home folder."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's version raises on "~typo")


def is_taken(path: Path) -> bool:
    """Whether writing here would replace something."""
    return os.path.lexists(path)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Afterwards the file is whole, old or new, even if the power fails."""
    try:
        if path.exists() and not path.is_file():
            what = "a folder" if path.is_dir() else "not an ordinary file"
            raise VoidmindError(f"{path}: is {what}. Give a file's name.")
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise VoidmindError(f"{path}: can't be written: {error.strerror}.") from None
