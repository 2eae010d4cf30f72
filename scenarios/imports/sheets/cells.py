"""A sheet's cells, and reading them from CSV or tab-separated text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ....rules.core import VoidmindError
from ...files.encoding import decoded
from ...files.json_text import Unreadable

MAX_COLUMNS = 200
MAX_ROWS = 1000  # that hold something, in one sheet
MAX_CELLS = 30_000  # likewise
MAX_CELL = 2000  # characters
MAX_TEXT_BYTES = 2 * 2**20


@dataclass(frozen=True)
class SheetCell:
    """One that holds something. Rows and columns count from 1."""

    text: str
    sheet: str  # its name, or "" in a CSV file
    row: int
    column: int
    problem: str = ""  # why its text can't be trusted
    is_copy: bool = False  # it is merged with the one before it, which holds the text
    row_length: int = MAX_COLUMNS  # in a CSV file, with blank cells counted

    @property
    def where(self) -> str:
        letters, number = "", self.column
        while number:
            number, last = divmod(number - 1, 26)
            letters = chr(ord("A") + last) + letters
        return f"{f'sheet {self.sheet!r}, ' if self.sheet else ''}row {self.row}, column {letters}"

    def error(self, message: str) -> "SheetError":
        return SheetError(f", {self.where}: {message}")


class SheetError(VoidmindError):
    """Its message follows the file's name."""


@dataclass(frozen=True)
class Worksheet:
    name: str
    cells: list[SheetCell]

    @staticmethod
    def of(name: str, cells: Iterable[SheetCell]) -> "Worksheet":
        kept, rows = [], set()
        for cell in cells:
            rows.add(cell.row)
            if len(rows) > MAX_ROWS:
                raise cell.error(f"is past the limit of {MAX_ROWS:,} filled rows.")
            if cell.column > MAX_COLUMNS:
                raise cell.error(f"is past the limit of {MAX_COLUMNS} columns.")
            if len(kept) == MAX_CELLS:
                raise cell.error(f"is past the limit of {MAX_CELLS:,} filled cells.")
            if len(cell.text) > MAX_CELL:
                raise cell.error(f"is over the limit of {MAX_CELL:,} characters.")
            kept.append(cell)
        return Worksheet(name, kept)


def tidied(text: str) -> str:
    """Without spare or invisible spaces, or the ' that keeps text from being a formula."""
    lines = re.sub("[\u200b\ufeff]", "", text).splitlines()
    text = "\n".join(filter(None, (" ".join(each.split()) for each in lines)))
    return re.sub(r"^'(?=[-+=@\d])", "", re.sub(r'^="([^"]*)"$', r"\1", text))


def read_text(raw: bytes, is_heading: Callable[[str], bool]) -> Worksheet:
    """Its separator is the one that gives a row with the most headings."""
    if len(raw) > MAX_TEXT_BYTES:
        raise SheetError(f": is over the limit of {MAX_TEXT_BYTES // 2**20} MB for a CSV file.")
    try:
        text = decoded(raw).lstrip("\ufeff").rstrip("\x1a")
    except Unreadable as error:
        raise SheetError(f", line {error.line}: {error} ('CSV UTF-8' in Excel).") from None
    if stated := re.match(r'(?i)"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', text):
        text = text[stated.end() :]

    def headings(separator: str) -> int:
        rows = (line.split(separator)[:MAX_COLUMNS] for line in text[:8000].splitlines())
        found = [[is_heading(each.strip(' "')) for each in row] for row in rows if len(row) > 1]
        on_its_side = sum(row[0] for row in found)
        return max([on_its_side, *map(sum, islice(found, 50))])

    return Worksheet.of("", _cells(text, stated[1] if stated else max(",;\t|", key=headings)))


def _cells(text: str, separator: str) -> Iterator[SheetCell]:
    text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)  # which `strict` refuses
    lines, number = io.StringIO(text, newline=""), 0
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, 1):
            for column, each in enumerate(row, 1):
                if each and (own := tidied(each)):
                    yield SheetCell(own, "", number, column, row_length=len(row))
    except csv.Error:
        raise SheetError(
            f', row {number + 1}: a quote (") is left open, or stands in the middle of a cell.'
        ) from None
