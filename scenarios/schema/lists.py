"""One item, or items with commas between them, where a list is wanted."""

import re
from typing import Any

from ..files.spelling import MAX_PHRASE, loose_key
from ..files.yaml_scalars import Doubtful, Quoted
from ..files.yaml_scanning import CURLY_QUOTED
from .quantities import shown

MAX_LIST_TEXT = 4 * MAX_PHRASE
NO_ITEMS = "none"

# An item in quotes may hold commas, and one between digits is a decimal mark: 6@22,5.
_ITEM = re.compile(
    rf"""\s*+(?:({CURLY_QUOTED}|"[^"]*+"|'[^']*+')(?=\s*+(?:,|$))|((?:[^,\n]|(?<=\d),(?=\d))++))"""
)
_NOT_A_NAME = re.compile(r"\d*|yes|no|true|false|n/a")  # as `loose_key` gives it


def items_in(text: str) -> list[str]:
    if len(text) > MAX_LIST_TEXT:
        raise ValueError(f"must be a list, or at most {MAX_LIST_TEXT} characters long.")
    if loose_key(text) == NO_ITEMS:
        return []
    items = (each[1][1:-1] if each[1] else each[2].strip() for each in _ITEM.finditer(text.strip()))
    return list(items) or [text]


def names_in(value: Any) -> list[str]:
    """Any text could be a name, so what is more likely to mean something else is refused."""
    if isinstance(value, Doubtful):
        raise ValueError(value.problem)
    if loose_key(value) in ("true", "yes"):
        raise ValueError(f"must say which, by name. If {shown(value)} is a name, put [ ] round it.")
    if _NOT_A_NAME.fullmatch(loose_key(value)):
        raise ValueError(
            f"must list its items, and {shown(value)} doesn't look like one. Write [] for none, "
            "or put [ ] round it."
        )
    if len(items := items_in(str(value))) > 1 and isinstance(value, Quoted):
        raise ValueError(
            f'{shown(value)} could be one item or {len(items)}. Write ["A, B"] for one, or [A, B] '
            "for several."
        )
    return items
