"""The cells of an XLSX workbook, within limits."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]
from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import to_excel

from ....rules.core import VoidmindError
from ..zips import unzipped
from .cells import MAX_COLUMNS, MAX_ROWS, SheetCell, SheetError, Worksheet, tidied

MAX_SHEETS = 30
MAX_XML_BYTES = 4 * 2**20  # unzipped, of all but its pictures
MAX_STORED = 150_000  # rows and cells, with those that are only formatted
MAX_TAGS = 400_000  # of any kind
MAX_VISITS = 2_500_000  # to rows and cells, blank ones too
MAX_MERGED = 20_000  # cells in one sheet that take another's text

_MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_TOO_BIG = "Copy just the filled cells into a new workbook."


def read_workbook(raw: bytes, name: str, notes: list[str]) -> list[Worksheet]:
    parts = {key: each for key, each in unzipped(raw, name).items() if "/media/" not in key}
    if sum(map(len, parts.values())) > MAX_XML_BYTES:
        limit = f"{MAX_XML_BYTES // 2**20} MB of cells and styles"
        raise SheetError(f": is over the limit of {limit}. {_TOO_BIG}")

    def count(tag: bytes) -> int:
        return sum(len(re.findall(rb"[<:](?:%s)[\s/>]" % tag, each)) for each in parts.values())

    if count(b"c|row") > MAX_STORED:
        raise SheetError(f": has over {MAX_STORED:,} filled or formatted cells. {_TOO_BIG}")
    if count(b"sheet") > MAX_SHEETS:
        raise SheetError(f": has over {MAX_SHEETS} sheets.")
    if sum(each.count(b"<") - each.count(b"</") for each in parts.values()) > MAX_TAGS:
        raise SheetError(f": holds over {MAX_TAGS:,} XML tags. {_TOO_BIG}")
    try:
        for key in (each for each in parts if re.fullmatch(r"xl/.*\.xml", each)):
            _check_nesting(parts[key])
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which aren't read
            return _sheets(raw, parts, notes)
    except VoidmindError:
        raise
    except Exception:  # openpyxl raises whatever a damaged part happens to cause
        raise SheetError(": is damaged, or isn't a workbook. Save it again as .xlsx.") from None


def _check_nesting(xml: bytes) -> None:
    """lxml stops at a depth of 256, but the parser that openpyxl uses for sheets never does."""
    etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _sheets(raw: bytes, parts: dict[str, bytes], notes: list[str]) -> list[Worksheet]:
    def opened(values: bool) -> Any:
        return load_workbook(io.BytesIO(raw), read_only=True, data_only=values, keep_links=False)

    found, visits, formulas = [], [0], None
    for number, sheet in enumerate(opened(values=True).worksheets):
        if sheet.sheet_state != "visible":
            notes.append(f"Left out the sheet {sheet.title!r}, which is hidden.")
            continue
        xml, worked_out = parts.get(sheet._worksheet_path, b""), set()
        if re.search(rb"[<:]f[ >]", xml):
            formulas = formulas or opened(values=False)
            written = _visited(formulas.worksheets[number], [0])
            worked_out = {(each.row, each.column) for each in written if each.data_type == "f"}
        cells = (
            _cell(each, sheet.title, (each.row, each.column) in worked_out)
            for each in _visited(sheet, visits)
        )
        own = Worksheet.of(sheet.title, (each for each in cells if each.text)).cells
        found.append(Worksheet(sheet.title, _with_merges(own, xml)))
    return found


def _visited(sheet: Any, visits: list[int]) -> Iterator[Any]:
    sheet.reset_dimensions()  # the size that it claims may be too large, or too small
    for row in sheet.iter_rows():
        visits[0] += 1 + len(row)
        if visits[0] > MAX_VISITS:
            raise SheetError(f", sheet {sheet.title!r}: has too many blank cells. {_TOO_BIG}")
        if row:
            yield from (each for each in row if hasattr(each, "row"))


def _cell(cell: Any, sheet: str, is_formula: bool) -> SheetCell:
    value, problem = cell.value, ""
    if isinstance(value, datetime) and value.year == 1900:  # a small number, shown as a date
        value = to_excel(value)
    if value is None and is_formula and cell.data_type != "str":
        value, problem = "=", "is a formula with no saved value. Open the workbook and save it."
    elif cell.data_type == "e":
        problem = f"holds the error {value}."
    elif isinstance(value, date | time | timedelta):
        problem = (
            "has been turned into a date or a time by the spreadsheet. Format the cell as text, "
            "and type it again."
        )
    elif isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, int | float):
        is_share = re.search(r'(?<!["\\])%', cell.number_format or "")
        value = f"{100 * value:.10g}%" if is_share else f"{value:.10g}"
    text = tidied("" if value is None else str(value))
    return SheetCell(text, sheet, cell.row, cell.column, problem)


def _with_merges(cells: list[SheetCell], xml: bytes) -> list[SheetCell]:
    """Each cell of a merged block has its text. A read-only openpyxl doesn't tell of them."""
    by_place, count = {(each.row, each.column): each for each in cells}, 0
    for block in _MERGE.findall(xml):
        left, top, right, bottom = (each or 0 for each in range_boundaries(block.decode()))
        if (first := by_place.get((top, left))) is None:
            continue
        for row in range(top, min(bottom, top + MAX_ROWS) + 1):
            for column in range(left, min(right, MAX_COLUMNS) + 1):
                if (count := count + 1) > MAX_MERGED:
                    raise first.error(f"brings the sheet to over {MAX_MERGED:,} merged cells.")
                copy = replace(first, row=row, column=column, is_copy=True)
                by_place.setdefault((row, column), copy)
    return [by_place[place] for place in sorted(by_place)]
