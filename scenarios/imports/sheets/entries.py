"""Rows as a library's entries: several may make one ship, and one may also define its class."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ....rules.text.wording import in_words, spoken
from ...files.spelling import loose_key
from ...schema.keys import keys_of
from ...schema.model import Model
from ...schema.quantities import whole
from ..section import Remarks, SectionWriter
from .columns import COUNT, HOLDER, LIKE, NAME, Reading
from .converter import RowValues, converter_of
from .layouts import KeyPath, SheetLayout
from .records import CellText, SheetRecord, nested, record_of
from .section import SheetSection

MAX_COUNT = 60


@dataclass
class _PieceRows:
    name: CellText | None
    rows: list[SheetRecord] = field(default_factory=list)  # one, or one for each group of models


def section_of(readings: Sequence[Reading], name: str, notes: list[str]) -> SheetSection:
    """`name` is for a fleet that the sheet gives none."""
    section = SheetSection(readings[0].layout.game, notes)
    for reading in (each for each in readings if not each.layout.is_main):
        for record in _records(reading, notes):
            if NAME in record.values and len(record.values) > 1:
                section.add(reading.layout, nested(record.values))
            else:
                notes.append(reading.table.left_out(record.line, "lacks a name or any stats"))
    if main := [each for each in readings if each.layout.is_main]:
        builder = _EntryBuilder(main[0].layout, section, name)
        # Tables that only add weapons or officers come after those that they add to.
        for reading in sorted(main, key=builder.only_adds):
            builder.gather(reading)
        for piece in sorted(builder.pieces, key=lambda each: each.name is not None):
            builder.write(piece)
    return section


def _records(reading: Reading, notes: list[str]) -> Iterable[SheetRecord]:
    for line in reading.table.rows:
        cells = list(line.values())
        if len(cells) > 2 and len({each.text for each in cells}) == 1 and cells[1].is_copy:
            notes.append(reading.table.left_out(line, "is a note"))
        elif line.keys() & reading.columns.keys():
            yield record_of(reading, line)


def _count(values: RowValues) -> int:
    if (text := values.get(COUNT)) is None:
        return 1
    try:
        return int(whole(0, MAX_COUNT).read(text.lower().strip("x× ")))
    except ValueError as error:
        raise text.cell.error(f"count: {error}") from None


@dataclass
class _EntryBuilder:
    layout: SheetLayout
    section: SheetSection
    spare_name: str
    pieces: list[_PieceRows] = field(default_factory=list)

    def __post_init__(self) -> None:
        layout = self.layout
        assert layout.definition
        self.reference, self.catalogue = (layout.reference,), layout.catalogue(layout.reference)
        self.stats = layout.paths_of(layout.definition).keys() - {NAME}
        self.has_elements = len(layout.holders) > 1

    def only_adds(self, reading: Reading) -> bool:
        paths = {each.path for each in reading.columns.values()} - {NAME, self.reference}
        is_list = [each in self.layout.paths and self.layout.is_list(each) for each in paths]
        is_one = len({NAME, self.reference} & {each.path for each in reading.columns.values()}) == 1
        return bool(paths) and all(is_list) and is_one and not self.has_elements

    def gather(self, reading: Reading) -> None:
        notes, last = self.section.notes, None
        adds = self.only_adds(reading) and bool(self.pieces)
        has_names = any(each.path == NAME for each in reading.columns.values())
        records = list(_records(reading, notes))
        for record, following in zip(records, [*records[1:], None], strict=False):
            values = record.values
            name, kind = values.pop(NAME, None), values.get(self.reference)
            lists = [path for path, each in values.items() if isinstance(each, list)]
            is_alone = len(record.line) == 1 and len(reading.columns) > 1 and not lists
            if adds and (name or kind):
                last = self._earlier(name or values.pop(self.reference))
            elif name and self.has_elements:  # a fleet's rows needn't be together
                last = next((p for p in self.pieces if loose_key(p.name) == loose_key(name)), last)
            if adds and last:
                self._extend(last.rows, record)
            elif is_alone and not self._heads_a_piece(name, kind, following):
                notes.append(reading.table.left_out(record.line, "has no stats"))
            elif last and self._continues(last, record, name):
                if self.layout.group and kind and not self._repeats(last.rows[-1], record):
                    last.rows.append(record)
                else:
                    self._extend(last.rows[-1:], record)
            elif name or kind:
                if self.has_elements and not name and {COUNT, HOLDER} & values.keys():
                    name = CellText.of(reading.table.title or self.spare_name, record.cell)
                self.pieces.append(last := _PieceRows(name, [record]))
                last = last if name or not (has_names or self.layout.group) else None
            elif values and (lists or len(values) > 2) and following:
                raise record.cell.error(f"has no name or {self.layout.reference}. Give it one.")
            elif values:
                notes.append(reading.table.left_out(record.line, "names nothing"))

    def _heads_a_piece(self, name: Any, kind: Any, following: SheetRecord | None) -> bool:
        """Whether a row of one cell is more than a subtitle or a remark."""
        if self.layout.group and name and following and NAME not in following.values:
            return True
        known = self.section.find(self.catalogue, name or kind or "")
        return bool(known) and loose_key(known.name) == loose_key(name or kind)

    def _continues(self, last: _PieceRows, record: SheetRecord, name: str | None) -> bool:
        values, row = record.values, last.rows[-1]
        is_same = bool(name and last.name and loose_key(name) == loose_key(last.name))
        if self.layout.group and self.reference in values:
            return is_same or (not name and bool(last.name))
        kind = values.get(self.reference)
        if not is_same and (name or (kind and not kind.cell.is_copy)):
            return False
        return self._repeats(row, record) or (is_same and self.reference not in values)

    def _repeats(self, row: SheetRecord, record: SheetRecord) -> bool:
        """Whether it only brings another weapon, or the like, to the row before."""
        lists = {path: each for path, each in record.values.items() if isinstance(each, list)}
        rest = {path: each for path, each in record.values.items() if path not in lists}
        is_fresh = any(not each.cell.is_copy for each in rest.values())
        is_listed = any(each.item for each in record.reading.columns.values())
        if is_fresh and (self.layout.group or not is_listed or NAME not in self._paths(record)):
            return False
        return bool(lists) and all(row.values.get(path) == each for path, each in rest.items())

    def _paths(self, record: SheetRecord) -> set[KeyPath]:
        return {each.path for each in record.reading.columns.values()}

    def _earlier(self, name: CellText) -> _PieceRows:
        for key in (lambda p: p.name, lambda p: p.rows[0].values.get(self.reference)):
            if found := [each for each in self.pieces if loose_key(key(each)) == loose_key(name)]:
                return found[0]
        raise name.cell.error(f"{name[:60]!r} isn't a {self.layout.what} in any other table.")

    def _extend(self, rows: list[SheetRecord], record: SheetRecord) -> None:
        for row in rows:
            for path, value in record.values.items():
                is_new = not isinstance(value, list) or not _is_merged(value)
                if is_new or path not in row.values:
                    row.put(path, value)

    def write(self, piece: _PieceRows) -> None:
        layout, data, name = self.layout, {}, piece.name
        rows = [each for each in piece.rows if self._is_counted(each)]
        own = layout.paths_of(layout.model).keys()
        for row in rows:
            values = self._restated(row, name)
            is_listed = any(path[0] in layout.holders for path in values)
            is_heading = not values.keys() - own - {COUNT} and len(rows) > 1
            is_heading = is_heading or (self.has_elements and self.reference not in values)
            if self.reference not in values and (is_listed or is_heading):
                data |= self._kept(values, layout.model, row)
                continue
            is_used = bool(values.keys() - self.stats - {self.reference}) or not (
                values.keys() & self.stats
            )
            is_named = bool(name) and (not layout.group or self.reference in values or is_used)
            kind = self._defined(values, name, row, is_whole=not (is_named or is_used))
            if not (is_named or is_used):
                if name:
                    told = "A row with no Count gives a profile to use, and not a unit."
                    self.section.notes.append(told)
                continue
            name, values[self.reference] = name or kind, kind
            if layout.group:
                data.setdefault(self._holder(values, row), []).append(
                    self._taken(values, layout.group)
                )
            data |= self._kept(values, layout.model, row)
        if data and name:
            copies = 1 if layout.group else _count(rows[0].values)
            for _ in range(copies):
                self.section.add_piece(layout, {"name": name} | data, is_numbered=copies > 1)

    def _restated(self, row: SheetRecord, name: str | None) -> RowValues:
        subject = name or row.values.get(self.reference) or row.cell.where.capitalize()
        remarks = Remarks(SectionWriter(self.spare_name, {}), subject)
        converter_of(self.layout.game).restate(row.values, remarks)
        self.section.notes += remarks.writer.notes()
        return row.values

    def _is_counted(self, row: SheetRecord) -> bool:
        if not (count := _count(row.values)):
            self.section.notes.append(row.reading.table.left_out(row.line, "has a count of 0"))
        elif COUNT in row.values:
            row.values[COUNT] = CellText.of(count, row.values[COUNT].cell)
        return bool(count)

    def _taken(self, values: RowValues, model: type[Model]) -> dict[str, Any]:
        paths = [path for path in values if path in self.layout.paths_of(model)]
        return self.section.resolved(self.layout, nested({p: values.pop(p) for p in paths}))

    def _kept(self, values: RowValues, model: type[Model], row: SheetRecord) -> dict[str, Any]:
        data = self._taken(values, model)
        for path, each in values.items():
            if path != COUNT and isinstance(each, CellText):
                told = f"Left out {each[:60]!r} at {each.cell.where}, which is only for a new"
                self.section.notes.append(f"{told} {self.layout.reference}.")
        return data

    def _holder(self, values: RowValues, row: SheetRecord) -> str:
        holders = self.layout.holders
        if (given := values.pop(HOLDER, None)) is None:
            usual = holders[len(holders) // 2]
            if self.has_elements:
                self.section.notes.append(f"Units that are given no element are in {usual}.")
            return usual
        digits = {"first": "1", "second": "2", "third": "3", "1st": "1", "2nd": "2", "3rd": "3"}
        words = [digits.get(each, str(each)) for each in re.findall(r"\w+", given.lower())]
        said = "".join(sorted(words, key=str.isdigit))
        said = holders[-1] if said.endswith("train") else said
        if len(found := [each for each in holders if said and each.endswith(said)]) != 1:
            raise given.cell.error(f"{given[:60]!r} isn't one of {in_words(holders)}.")
        return found[0]

    def _defined(
        self, values: RowValues, name: CellText | None, row: SheetRecord, is_whole: bool
    ) -> CellText:
        """The name of its class, profile or type. What goes to define that leaves `values`."""
        layout, section = self.layout, self.section
        given = values.pop(self.reference, None)
        self._settle_like(values)
        stats = [path for path in values if path in self.stats and path != LIKE]
        if not (given or stats) and LIKE in values:
            return values.pop(LIKE)
        if not (kind := given or name):
            raise row.cell.error(f"has no {layout.reference}. Give it one.")
        holder = layout.paths_of(layout.group or layout.model)
        is_known = section.find(self.catalogue, kind)
        if is_known and not is_whole and all(path in holder for path in stats):
            values.pop(LIKE, None)
            return kind
        if not is_whole and (given or layout.group):  # a ship's own gear isn't its class's
            stats = [path for path in stats if not self._is_gear(path, holder)]
        if not stats and LIKE not in values and (layout.group or not self._guess(kind)):
            return kind  # and the library says what it isn't
        entry = nested({path: values.pop(path) for path in (LIKE, *stats) if path in values})
        if not (is_known or layout.group or "like" in entry) and (like := self._guess(kind)):
            entry["like"] = CellText.of(like, kind.cell)
        if like := entry.get("like"):
            section.notes.append(f"{kind}: is like the {like.lower()} where the sheet doesn't say.")
        elif not (is_known or layout.group or {"type", "size"} & entry.keys()):
            for usual in (each for key, each in self.catalogue.plain if key in ("type", "size")):
                section.notes.append(f"{kind}: has no Type, so its type is {spoken(usual)}.")
        return section.define(self.catalogue, section.resolved(layout, entry), kind, name)

    def _is_gear(self, path: KeyPath, holder: Iterable[KeyPath]) -> bool:
        return (
            path in holder
            and path[0] in self.layout.kit.references
            and (
                bool(self.layout.group)
                or not self.layout.paths[path][0].schema["items"].get("$ref")
            )
        )

    def _guess(self, kind: str) -> str:
        return self.section.stock_within(self.catalogue, kind)

    def _settle_like(self, values: RowValues) -> None:
        """A "Type" column holds a stock class, or else one of the choices of the key `type`."""
        assert self.layout.definition
        like = values.get(LIKE)
        if like is None or self.section.find(self.catalogue, like):
            return
        if "type" in keys_of(self.layout.definition):
            choices = keys_of(self.layout.definition)["type"].schema.get("enum", ())
            if loose_key(like) in map(loose_key, choices):
                values["type",] = values.pop(LIKE)
                return
        if guess := not self.layout.group and self._guess(like):
            values[LIKE] = CellText.of(guess, like.cell)
        elif self.layout.group:  # such as "Infantry"
            what = self.catalogue.what
            self.section.notes.append(
                f"Left out the type {values.pop(LIKE)!r}, which isn't {what}."
            )


def _is_merged(items: list[Any]) -> bool:
    texts = (each for item in items for each in (item.values() if type(item) is dict else [item]))
    return bool(items) and all(each.cell.is_copy for each in texts if isinstance(each, CellText))
