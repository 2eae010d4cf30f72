"""Reading JSON within limits, and finding the line that a value is on."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...rules.core import VoidmindError
from .spelling import loose_key

MAX_DEPTH = 16
MAX_JSON_VALUES = 1_000_000
MAX_KEYS = 1000  # in one mapping

_KEY_OR_BRACE = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[{}]')
_GAP = re.compile(r"[\s,:]*+")


class Unreadable(VoidmindError):
    """Text that isn't data. The message leaves its file for the caller to name."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem)
        self.line = line


def given_twice(key: str, first_line: int, line: int) -> Unreadable:
    return Unreadable(f"{key[:60]!r} is already given on line {first_line}", line)


def too_deep(line: int | None = None, depth: int = MAX_DEPTH) -> Unreadable:
    return Unreadable(f"is nested over {depth} deep", line)


def check_depth(data: Any, depth: int = MAX_DEPTH) -> None:
    level = [data]
    for _ in range(depth + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        level = [
            item for each in nested for item in (each.values() if type(each) is dict else each)
        ]
    if level:
        raise too_deep(depth=depth)


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def parse_json(text: str, depth: int = MAX_DEPTH) -> Any:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(pairs) > MAX_KEYS:
            raise Unreadable(f"holds a mapping with over {MAX_KEYS:,} keys")
        if len(found := dict(pairs)) < len(pairs):
            raise _repeated_key(text)
        return found

    # Every value but the first follows one of these, so they are counted before any is built.
    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise Unreadable(f"holds over {MAX_JSON_VALUES:,} values")
    try:
        data = json.loads(text, object_pairs_hook=mapping)
    except json.JSONDecodeError as error:
        raise Unreadable(f"isn't valid JSON: {_problem(error)}", error.lineno) from None
    except RecursionError:
        raise too_deep(depth=depth) from None
    except Unreadable:
        raise
    except ValueError:
        raise Unreadable("holds a number too long to read") from None
    check_depth(data, depth)
    return data


def _problem(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after or (error.msg.startswith("Unterminated") and "\n" not in after):
        return "it stops short, so the end of the file may be missing"
    if error.msg.startswith("Invalid control"):
        is_tab = error.doc[error.pos] == "\t"
        return "use spaces, not tabs, within quotes" if is_tab else "a quote is left open"
    if after.startswith(("//", "/*", "#")):
        return "it can't hold comments"
    if after.startswith(tuple("'‘’“”")):
        return 'use straight double quotes (")'
    if before.endswith(",") and after.startswith(("}", "]")):
        return f"remove the comma before the {after[0]}"
    if after.startswith(",") and after[1:].lstrip().startswith(("}", "]")):  # as from Python 3.13
        return f"remove the comma before the {after[1:].lstrip()[0]}"
    if re.match(r'[+%°"a-z]', after) and (before[-1:].isdigit() or after[0] == "+"):
        return 'a comma is missing, or a number with a sign or a unit needs quotes, as in "4+"'
    return error.msg


def _repeated_key(text: str) -> Unreadable:
    open_mappings: list[dict[str, int]] = []
    for token in _KEY_OR_BRACE.finditer(text):
        if token[2]:
            key = json.loads(token[1]) if "\\" in token[1] else token[1][1:-1]
            if (first := open_mappings[-1].setdefault(key, token.start())) != token.start():
                return given_twice(key, line_at(text, first), line_at(text, token.start()))
        elif token[0] == "{":
            open_mappings.append({})
        elif token[0] == "}":
            open_mappings.pop()
    return Unreadable("gives a key twice")


def line_in_json(text: str, place: tuple[str | int, ...]) -> int:
    """The line of a place in valid JSON, or of the nearest one that holds it."""
    start = value = _past_gap(text, 0)
    for step in place:
        wanted = step if isinstance(step, int) else loose_key(step)
        found = next((each for key, *each in _members(text, value) if key == wanted), None)
        if found is not None:
            start, value = found
        elif step != 0:  # a list's only item may stand in its place
            break
    return line_at(text, start)


def _past_gap(text: str, index: int) -> int:
    return gap.end() if (gap := _GAP.match(text, index)) else index


def _members(text: str, index: int) -> Iterator[tuple[str | int, int, int]]:
    """For the list or mapping here: each key, where it starts, and where its value does."""
    opening, decoder, number = text[index], json.JSONDecoder(), 0
    index += 1
    while opening in "[{" and text[start := _past_gap(text, index)] not in "]}":
        key, value = number, start
        if opening == "{":
            key, index = decoder.raw_decode(text, start)
            key, value = loose_key(key), _past_gap(text, index)
        yield key, start, value
        index, number = decoder.raw_decode(text, value)[1], number + 1
