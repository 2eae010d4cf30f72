"""A table's rows as keys and values. Each value is still the text of its cell."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...files.spelling import loose_key
from ...schema.keys import Key
from ...schema.lists import items_in
from ...schema.model import Model
from .cells import SheetCell
from .columns import COUNT, LIKE, Column, Reading
from .layouts import KeyPath, SheetLayout
from .tables import Line

MAX_ITEMS = 60  # in one cell's list

_NOTHING = re.compile(r"(?i)[-–—]+|none")
_TICKS = {"x": "true", "✓": "true", "✔": "true", "wahr": "true", "falsch": "false"}
# A cell such as "30/35" under one key holds two.
_PAIRS = {
    "hull": ("hull_left", "hull"),
    "hits": ("hits_left", "hits"),
    "shields": ("shields_left", "shields"),
    "morale": ("morale", "max_morale"),
    "armour": ("prow_armour", "armour"),
    "save": ("save", "invulnerable"),
}
_PAIR = re.compile(r"(?i)(\d+\+?) ?(?:front|prow)? ?/ ?(\d+\+{0,2})|(\d\+) \(?(\d\+\+)\)?")
_TYPE_AND_HITS = re.compile(r"(?i)([a-z][a-z ]*?) ?/ ?(\d+)")  # as in "Cruiser/8"


class CellText(str):
    """Text that remembers its cell, so that a mistake in it can be named there."""

    cell: SheetCell

    @staticmethod
    def of(text: object, cell: SheetCell) -> "CellText":
        own = CellText(text)
        own.cell = cell
        return own


@dataclass
class SheetRecord:
    """One row."""

    reading: Reading
    line: Line
    values: dict[KeyPath, Any] = field(default_factory=dict)  # text, or a list of items

    @property
    def cell(self) -> SheetCell:
        return next(iter(self.line.values()))

    def put(self, path: KeyPath, value: Any) -> None:
        if isinstance(value, list):
            self.values[path] = [*self.values.get(path, ()), *value]
        elif loose_key(earlier := self.values.setdefault(path, value)) != loose_key(value):
            raise value.cell.error(
                f"gives {path[-1]!r} as {value[:60]!r}, but {earlier.cell.where} gives "
                f"{earlier[:60]!r}. Keep one."
            )


def nested(values: dict[KeyPath, Any]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for (key, *inner), value in values.items():
        if inner:
            data.setdefault(key, {})[inner[0]] = value
        else:
            data[key] = value
    return data


def record_of(reading: Reading, line: Line) -> SheetRecord:
    record, layout = SheetRecord(reading, line), reading.layout
    items: dict[tuple[KeyPath, str], dict[Column, SheetCell]] = defaultdict(dict)
    for place, column in reading.columns.items():
        if not (cell := line.get(place)):
            continue
        if cell.problem:
            raise cell.error(cell.problem)
        path = column.path
        if path[0] in layout.holders and len(layout.holders) == 1 and cell.text.isdigit():
            path = COUNT  # "Models" may count them, or list them
        if path in layout.paths and layout.is_list(path):
            beside = line.get(place - 1)
            if not (cell.is_copy and beside and beside.text == cell.text):
                items[path, column.item or f"at {place}"][column] = cell
        else:
            for own, value in _values(layout, path, cell, column.unit):
                record.put(own, value)
    for (path, _), cells in items.items():
        record.put(path, _items(layout, path[0], cells))
    return record


def _values(
    layout: SheetLayout, path: KeyPath, cell: SheetCell, unit: str
) -> Iterator[tuple[KeyPath, Any]]:
    keys, pair = _PAIRS.get(path[0], ()), _PAIR.fullmatch(cell.text)
    if pair and keys and all((key,) in layout.paths for key in keys):
        texts = filter(None, pair.groups())
        yield from (((key,), CellText.of(next(texts), cell)) for key in keys)
    elif path == ("hits",) and (typed := _TYPE_AND_HITS.fullmatch(cell.text)):
        yield LIKE, CellText.of(typed[1], cell)
        yield path, CellText.of(typed[2], cell)
    elif (value := _value(layout.paths.get(path, (None,))[0], cell, unit)) is not None:
        yield path, value


def _value(key: Key | None, cell: SheetCell, unit: str) -> Any:
    text, schema = cell.text, key.schema if key else {}
    if schema.get("type") == "boolean":
        text = "false" if _NOTHING.fullmatch(text) else _TICKS.get(text.lower(), text)
    elif _NOTHING.fullmatch(text):
        if schema.get("type") == "array":
            return []
        if "x-text" not in schema and schema.get("minimum", 1) > 0:
            return None
        text = "-" if "x-text" in schema else "0"
    elif schema.get("type") == "array":
        return [CellText.of(each, cell) for each in _listed(cell, "/")]
    elif unit and "x-unit" in schema and text[-1].isdigit():
        text = f"{text} {unit}"
    return CellText.of(text, cell)


def _listed(cell: SheetCell, also: str = "") -> list[str]:
    parts = re.split(rf"[\n;|{also}]| [+&/] ", cell.text.strip("[]"))
    found = [item.strip("-•* ") for part in parts if part.strip() for item in items_in(part)]
    return [each for each in found if each]


def _items(layout: SheetLayout, key: str, cells: dict[Column, SheetCell]) -> list[Any]:
    """Those of one cell, or the one that several columns tell of."""
    model = layout.item_of(key)
    known = layout.paths_of(model) if model else {}
    given = {c.detail: _value(known[c.detail], v, c.unit) for c, v in cells.items() if c.detail}
    details = nested({path: value for path, value in given.items() if value is not None})
    column, cell = next(((c, v) for c, v in cells.items() if not c.detail), (None, None))
    if not column or not cell:
        return [details] if details else []
    if _NOTHING.fullmatch(cell.text) or cell.text.lower() == "n/a":
        return []
    if column.mount:
        details.setdefault("mount", CellText.of(column.mount, cell))
    found: list[Any] = []
    for text in _listed(cell):
        times = re.fullmatch(r"(?i)(\d\d?) ?[x×]? (\D.*)|(.+?) \(?[x×] ?(\d\d?)\)?", text)
        count = 1
        if times and ("count",) not in known:
            count, text = int(times[1] or times[4]), times[2] or times[3]
        found += (_item(model, known, CellText.of(text, cell), details) for _ in range(count))
        if len(found) > MAX_ITEMS:
            raise cell.error(f"lists over {MAX_ITEMS} things.")
    return found


def _item(
    model: type[Model] | None, known: dict[KeyPath, Key], text: CellText, details: dict[str, Any]
) -> Any:
    if not model or ("count",) in known or (("like",) in known and not details):
        return text
    if ("kind",) not in known or not known["kind",].is_needed:
        return details | {"name": text}
    if "kind" in details:
        return {"name": text} | details
    data: dict[str, Any] = {"kind": str(text)}
    mount_last = re.fullmatch(r"(.+?) ?\((\w+)\)", text)
    phrases = [f"{mount_last[2]} {mount_last[1]}"] if mount_last else []
    mounts = [*known["mount",].schema.get("enum", ())] if ("mount",) in known else []
    for phrase in (*phrases, text, f"{details.get('mount')} {text}"):
        with suppress(ValueError):
            if loose_key((read := model.from_text(phrase)).get("mount")) in mounts:
                data = read
                break
    return {key: CellText.of(each, text.cell) for key, each in data.items() if each} | details
