"""Reading YAML as plain data with line numbers, within limits, and writing it."""

import io
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scalarstring import LiteralScalarString, SingleQuotedScalarString

from .json_text import MAX_DEPTH, Unreadable, given_twice, line_at, too_deep
from .spelling import loose_key
from .yaml_scalars import KEY_WITHOUT_SPACE, NULL_WORDS, is_empty, null_word, scalar
from .yaml_scanning import CURLY_QUOTED, CurlyQuotes, TabsAsSpaces

# Both hold with its aliases expanded, too.
MAX_YAML_BYTES = 256 * 1024
MAX_YAML_VALUES = 10_000

Lines = dict[tuple[str | int, ...], int]  # by place, with each key as `loose_key` gives it

_STANDARD_TAG = re.compile("tag:yaml.org,2002:(str|int|float|bool|null|map|seq|merge)")
_COLON = re.compile(r"\s*+:")


def _too_long(scale: int) -> str:
    return f"is over the limit of {scale * MAX_YAML_BYTES // 1024} kB for YAML"


def parse_yaml(text: str, scale: int = 1) -> tuple[Any, Lines]:
    """The data is None if there is none. The limits are multiplied by `scale`."""
    if len(text) > scale * MAX_YAML_BYTES:
        raise Unreadable(_too_long(scale))
    builder = _Builder(text, scale)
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
    if re.match(" *\t", line):
        return Unreadable("use spaces, not tabs, in an indent", mark.line + 1)
    if opened and error.context == "while scanning a simple key":
        return Unreadable("needs a colon and then a space after its key", opened.line + 1)
    hint = ""
    if line.rstrip().endswith(": -"):
        hint = '. Put a lone dash in quotes: "-"'
    elif "mapping values" in str(error.problem):
        hint = ". Check its indent, and put quotes round text that holds a colon"
    elif opened and "flow" in error.context and re.search(r"\s#\S", lines[opened.line]):
        return Unreadable("a # starts a comment. Put quotes round text with one", opened.line + 1)
    elif opened and opened.line < mark.line and re.search("flow (seq|map)|quoted", error.context):
        hint = f". Close the bracket or quote that opens on line {opened.line + 1}"
    elif sign := re.search(r"""[:,-]\s+([-?@%`|>&*!'"\[{])""", line[: mark.column + 1]):
        hint = f". If text starts with {sign[1]}, put quotes round the whole of it"
    return Unreadable(f"isn't valid YAML: {error.problem}{hint}", mark.line + 1)


def read_value(text: str) -> Any:
    """One YAML value as typed on a command line, or None if it is empty."""
    if (text := text.strip()) in ("", "~"):
        return None
    if text in NULL_WORDS:
        return null_word(text)
    is_plain = not text.startswith(("{", "[", '"', "'")) and not re.fullmatch(CURLY_QUOTED, text)
    try:
        return text if is_plain else parse_yaml(text)[0]
    except Unreadable as error:
        raise Unreadable(f"its value: {error}.") from None


def _line_of(found: Any) -> int:
    """Of an event or a node."""
    return found.start_mark.line + 1


class _Composer(Composer):
    """Applies the limits as it goes, before anything large exists."""

    def __init__(self, loader: Any = None) -> None:
        super().__init__(loader)
        self.warn_double_anchors = False
        self.reused: set[Node] = set()
        self._sizes: dict[Node, tuple[int, int]] = {}
        self._values = self._characters = self._nesting = 0
        self.scale = 1

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.parser.peek_event()
        if self._nesting > MAX_DEPTH:
            raise too_deep(_line_of(event))
        if isinstance(event, AliasEvent):
            self._reuse(event)
            return super().compose_node(parent, index)
        if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
            problem = "a ! starts a YAML tag. Put quotes round text that starts with one"
            raise Unreadable(problem, _line_of(event))
        values, characters = self._values, self._characters
        self._count(event, 1, len(getattr(event, "value", "")))
        self._nesting += 1
        node = super().compose_node(parent, index)
        self._nesting -= 1
        self._sizes[node] = self._values - values, self._characters - characters
        if isinstance(node, MappingNode):
            self._check_keys(node)
        return node

    def _reuse(self, alias: AliasEvent) -> None:
        if (node := self.anchors.get(alias.anchor)) not in self._sizes:  # or it holds itself
            name = str(alias.anchor)[:60]
            problem = f"*{name} has no &{name} before it. Put quotes round text that starts with *"
            raise Unreadable(problem, _line_of(alias))
        self.reused.add(node)
        self._count(alias, *self._sizes[node])

    def _count(self, event: Any, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > (most := self.scale * MAX_YAML_VALUES):
            raise Unreadable(f"holds over {most:,} values", _line_of(event))
        if self._characters > self.scale * MAX_YAML_BYTES:
            raise Unreadable(f"{_too_long(self.scale)}, with its aliases expanded", _line_of(event))

    def _check_keys(self, mapping: MappingNode) -> None:
        lines: dict[str, int] = {}
        for key, value in mapping.value:
            if not isinstance(key, ScalarNode):
                raise Unreadable("a key must be plain text", _line_of(key))
            if (known := loose_key(key.value)) in lines:
                raise given_twice(key.value, lines[known], _line_of(key))
            lines[known] = _line_of(key)
            if value.value == "" and not _COLON.match(
                self.loader.reader.buffer, key.end_mark.index
            ):
                raise Unreadable(
                    f"{key.value[:60]!r} needs a colon, a space and a value. Within {{ }}, a comma "
                    "ends a value, so put quotes round text that holds one, and [ ] round a list",
                    _line_of(key),
                )


class _Builder:
    """Scalars stay text until the schema reads them: a ship may be called No, or 007."""

    def __init__(self, text: str, scale: int) -> None:
        self.lines: Lines = {}
        self._text = text
        self._yaml: Any = YAML(typ="safe", pure=True)
        self._yaml.Reader, self._yaml.Scanner = TabsAsSpaces, CurlyQuotes
        self._yaml.Composer = _Composer
        self._yaml.composer.scale = scale

    def document(self) -> Any:
        found = None
        for node in self._yaml.compose_all(self._text):
            if not is_empty(data := self._value(node, ())):
                if found is not None:
                    raise Unreadable("holds a second document; keep one in a file", _line_of(node))
                found = data
        return found

    def _value(self, node: Any, place: tuple[str | int, ...], key: Any = None) -> Any:
        self.lines[place] = _line_of(key or node)
        if len(place) > MAX_DEPTH:  # through its aliases
            raise too_deep(_line_of(node))
        if isinstance(node, ScalarNode):
            return scalar(node, key, self._text, node in self._yaml.composer.reused)
        if isinstance(node, SequenceNode):
            return [self._value(each, (*place, n)) for n, each in enumerate(node.value)]
        self._yaml.constructor.flatten_mapping(node)  # its merges, with what wins last
        pairs = {loose_key(key.value): (key, value) for key, value in node.value}
        return {
            key.value: self._value(value, (*place, known), key)
            for known, (key, value) in pairs.items()
        }


def to_yaml(data: Any) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 100
    yaml.dump(styled(data), text)
    return text.getvalue()


def styled(data: Any) -> Any:
    """Short lists of plain values go on one line, and text of several lines in a block."""
    if isinstance(data, dict):
        return {key: styled(each) for key, each in data.items()}
    if isinstance(data, list):
        items = CommentedSeq(map(styled, data))
        if not any(isinstance(each, dict | list) for each in data) and len(str(data)) <= 70:
            items.fa.set_flow_style()
        return items
    if isinstance(data, float) and data.is_integer():
        return int(data)
    if not isinstance(data, str):
        return data
    if "\n" in data:
        return LiteralScalarString(data)
    needs_quotes = re.search(f"^[“”„‘]| {KEY_WITHOUT_SPACE}", data)  # to be read back as it is
    return SingleQuotedScalarString(data) if needs_quotes else str(data)
