"""Finding the tables in a sheet, among its titles and notes, upright or on their side."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice

from .cells import SheetCell, Worksheet
from .headings import is_a_name_heading

Line = dict[int, SheetCell]  # a row by column, or for a table on its side a column by row

_TITLE_LINES = 20  # within which a header must be, unless it has a heading such as "Name"
_CELLS_TRIED = 60
_MAX_TRIED = 5000
_NUMBER = re.compile(r"[-+]?[\d.,]+\W{0,2}")
_TOTAL = re.compile(
    r"(?i)((grand|sub|fleet|army)[ -]?)?(totals?|sum|averages?)( (points|pts|cost))?\W*"
)
_REMARK = re.compile(r"(?is)(#|//|\*|(notes?|nb|sources?)\b ?(:|$)).*")


@dataclass
class SheetTable:
    sheet: str
    title: str  # the lone text above it, if any
    headings: Line
    rows: list[Line] = field(default_factory=list)
    is_sideways: bool = False

    def place_of(self, row: Line) -> str:
        """Such as "sheet 'Ships', row 4"."""
        *sheet, across, down = next(iter(row.values())).where.rsplit(", ", 2)
        return ", ".join([*sheet, down if self.is_sideways else across])

    def left_out(self, row: Line, why: str) -> str:
        text = ", ".join(each.text for each in row.values() if not each.is_copy)
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        return f"Left out {self.place_of(row)} ({shown!r}), which {why}."


def _lines(sheet: Worksheet, is_sideways: bool) -> list[Line]:
    lines: dict[int, Line] = defaultdict(dict)
    for cell in sheet.cells:
        line, place = (cell.column, cell.row) if is_sideways else (cell.row, cell.column)
        lines[line][place] = cell
    return [lines[each] for each in sorted(lines)]


def _as_headers(lines: list[Line], is_heading: Callable[[str], bool]) -> list[int]:
    """How much each looks like a header, or 0. Telling a heading is slow, so few are tried."""
    scores, tried = [], 0
    for number, line in enumerate(lines):
        texts = {each.text for each in islice(line.values(), _CELLS_TRIED)}
        is_named, known = any(map(is_a_name_heading, texts)), 0
        if (is_named or number < _TITLE_LINES) and not any(map(_NUMBER.fullmatch, texts)):
            if (tried := tried + len(texts)) > _MAX_TRIED:
                raise next(iter(line.values())).error("is past too many rows of headings.")
            known = sum(map(is_heading, texts))
        is_header = known > 1 if is_named else known > 2 and 2 * known > len(texts)
        scores.append(known + _CELLS_TRIED * is_named if is_header else 0)
    return scores


def tables_in(
    sheet: Worksheet, is_heading: Callable[[str], bool], notes: list[str]
) -> list[SheetTable]:
    ways = [_lines(sheet, is_sideways) for is_sideways in (False, True)]
    scores = [_as_headers(lines, is_heading) for lines in ways]
    is_sideways = max(scores[1], default=0) > max(scores[0], default=0)
    lines, headers = ways[is_sideways], scores[is_sideways]
    if not any(headers) and len(ways[1]) == 1:  # a plain list, under one heading
        headers = [is_a_name_heading(cell.text) for line in lines for cell in line.values()]
    tables: list[SheetTable] = []
    for number, (line, is_header) in enumerate(zip(lines, headers, strict=True)):
        above = lines[number - 1] if number else {}
        texts = [each.text for each in line.values()]
        is_named = any(map(is_a_name_heading, texts))
        # A row of data can hold several words that are also headings, but seldom "Name".
        if is_header and (is_named or not tables or not tables[-1].rows):
            is_title = len({each.text for each in above.values()}) == 1
            if is_title and tables and tables[-1].rows[-1:] == [above] and _is_apart(lines, number):
                tables[-1].rows.pop()
            title = next(iter(above.values())).text if is_title else ""
            headings = line if is_title else _under_groups(line, above)
            tables.append(SheetTable(sheet.name, title, headings, is_sideways=is_sideways))
        elif tables:
            first = next((each for each in texts if not _NUMBER.fullmatch(each)), "")
            if _TOTAL.fullmatch(first):
                notes.append(tables[-1].left_out(line, "is a total"))
            elif _REMARK.fullmatch(texts[0]) and len(set(texts)) <= 2:
                notes.append(tables[-1].left_out(line, "is a note"))
            else:
                tables[-1].rows.append(line)
    return [each for each in tables if each.rows]


def _is_apart(lines: list[Line], number: int) -> bool:
    """Whether a blank line stands before the title of the header with this number."""
    before, title = (next(iter(lines[number - back].values())) for back in (2, 1))
    return max(title.row - before.row, title.column - before.column) > 1


def _under_groups(line: Line, above: Line) -> Line:
    """ "Mount" under a merged "Weapon 1" is "Weapon 1: Mount"."""
    groups = {each.text for each in above.values() if each.is_copy}
    return {
        place: replace(cell, text=f"{above[place].text}: {cell.text}")
        if place in above and above[place].text in groups - {cell.text}
        else cell
        for place, cell in line.items()
    }
