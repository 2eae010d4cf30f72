"""Reading YAML as plain data with line numbers, within limits, and writing it."""

import io
import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scalarstring import LiteralScalarString

from .json_text import MAX_DEPTH, Unreadable, check_depth, given_twice, line_at, too_deep
from .spelling import loose_key

# Both hold with its aliases expanded, too.
MAX_YAML_BYTES = 256 * 1024
MAX_YAML_VALUES = 10_000

Lines = dict[tuple[str | int, ...], int]  # by place, with each key as `loose_key` gives it

_TOO_LONG = f"is over the limit of {MAX_YAML_BYTES // 1024} kB for YAML"


def parse_yaml(text: str) -> tuple[Any, Lines]:
    """The data is None if there is none."""
    if len(text) > MAX_YAML_BYTES:
        raise Unreadable(_TOO_LONG)
    builder = _Builder(YAML(typ="safe", pure=True).parse(text))
    try:
        return builder.document(), builder.lines
    except MarkedYAMLError as error:
        raise _explained(error, text.split("\n")) from None
    except ReaderError as error:
        raise Unreadable(
            "holds a control character. Remove it", line_at(text, error.position)
        ) from None
    except (YAMLError, AssertionError) as error:  # ruamel asserts on an unknown %YAML version
        raise Unreadable(f"isn't valid YAML: {str(error).splitlines()[0]}") from None
    except Unreadable:
        raise
    except (OverflowError, ValueError):  # from an escape such as "\U99999999"
        raise Unreadable("isn't valid YAML: a code in it is out of range") from None


def _explained(error: MarkedYAMLError, lines: list[str]) -> Unreadable:
    mark, opened = error.problem_mark or error.context_mark, error.context_mark
    line = "".join(lines[mark.line : mark.line + 1])
    if "\t" in line:
        return Unreadable("use spaces, not tabs", mark.line + 1)
    if opened and error.context == "while scanning a simple key":
        return Unreadable("needs a colon and then a space after its key", opened.line + 1)
    hint = ""
    if line.rstrip().endswith(": -"):
        hint = '. Put a lone dash in quotes: "-"'
    elif "mapping values" in str(error.problem):
        hint = ". Check its indent, and put quotes round text that holds a colon"
    elif opened and opened.line < mark.line and re.search("flow (seq|map)|quoted", error.context):
        hint = f". Close the bracket or quote that opens on line {opened.line + 1}"
    return Unreadable(f"isn't valid YAML: {error.problem}{hint}", mark.line + 1)


def read_value(text: str) -> Any:
    """One YAML value as typed on a command line, or None if it is empty."""
    if text.strip() in ("", "~", "null"):
        return None
    is_plain = not text.lstrip().startswith(("{", "[", '"', "'"))
    try:
        return text.strip() if is_plain else parse_yaml(text)[0]
    except Unreadable as error:
        raise Unreadable(f"its value: {error}.") from None


def _line_of(event: Any) -> int:
    return event.start_mark.line + 1


class _Builder:
    """Builds data from parser events, so that limits apply before anything large exists.

    Scalars stay text until the schema reads them: a ship may be called No, or 007.
    """

    def __init__(self, parsed: Iterator[Any]) -> None:
        self.lines: Lines = {}
        self._events = parsed
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._characters = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, events.NodeEvent) and (data := self._value(event, ())) is not None:
                if found is not None:
                    raise Unreadable("holds a second document; keep one in a file", _line_of(event))
                found = data
        check_depth(found)  # through its aliases
        return found

    def _value(self, event: Any, place: tuple[str | int, ...]) -> Any:
        self.lines.setdefault(place, _line_of(event))
        if len(place) > MAX_DEPTH:
            raise too_deep(_line_of(event))
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                name = str(event.anchor)[:60]
                raise Unreadable(f"*{name} has no &{name} before it", _line_of(event))
            value, *size = self._anchors[event.anchor]
            self._count(event, *size)
            return value
        values, characters = self._values, self._characters
        self._count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, events.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(each, (*place, n)) for n, each in enumerate(self._children())]
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = (
                value,
                self._values - values,
                self._characters - characters,
            )
        return value

    def _count(self, event: Any, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_YAML_VALUES:
            raise Unreadable(f"holds over {MAX_YAML_VALUES:,} values", _line_of(event))
        if self._characters > MAX_YAML_BYTES:
            raise Unreadable(f"{_TOO_LONG}, with its aliases expanded", _line_of(event))

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event

    def _mapping(self, place: tuple[str | int, ...]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key in self._children():
            if not isinstance(key, events.ScalarEvent):
                raise Unreadable("a key must be plain text", _line_of(key))
            inner = (*place, loose_key(key.value))
            if key.value in found:
                raise given_twice(key.value, self.lines[inner], _line_of(key))
            self._count(key, 1, len(key.value))
            self.lines[inner] = _line_of(key)
            found[key.value] = self._value(next(self._events), inner)
        merged = found.pop("<<") if isinstance(found.get("<<"), dict) else {}
        own = set(map(loose_key, found))
        return {key: each for key, each in merged.items() if loose_key(key) not in own} | found


def to_yaml(data: Any) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 100
    yaml.dump(_styled(data), text)
    return text.getvalue()


def _styled(data: Any) -> Any:
    """Short lists of plain values go on one line, and text of several lines in a block."""
    if isinstance(data, dict):
        return {key: _styled(each) for key, each in data.items()}
    if isinstance(data, list):
        items = CommentedSeq(map(_styled, data))
        if not any(isinstance(each, dict | list) for each in data) and len(str(data)) <= 70:
            items.fa.set_flow_style()
        return items
    if isinstance(data, float) and data.is_integer():
        return int(data)
    return LiteralScalarString(data) if isinstance(data, str) and "\n" in data else data
