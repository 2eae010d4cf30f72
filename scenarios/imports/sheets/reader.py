"""A spreadsheet as a library."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from ....rules.core import VoidmindError
from ....rules.text.wording import in_words
from ...files.kinds import is_zip
from ...library import UserLibrary
from ...library.checking import check_library
from ...plugins.register import all_games, game_entry
from ..batch import ImportBatch, LibraryData, Upload
from ..section import tidy
from .cells import SheetError, Worksheet, read_text
from .columns import Reading, is_heading, readings
from .entries import section_of
from .section import SheetDocument
from .tables import tables_in

MAX_TABLES = 60
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # which is also how a workbook with a password starts
_HOW_TO_SAVE = "Open it, choose Save As, and pick Excel Workbook (.xlsx) or CSV UTF-8."


def read(upload: Upload, batch: ImportBatch) -> LibraryData:
    try:
        return _library(upload, batch)
    except SheetError as error:
        raise VoidmindError(f"{upload.name}{error}") from None


def _library(upload: Upload, batch: ImportBatch) -> LibraryData:
    games, notes = [game_entry(batch.game)] if batch.game else all_games(), []
    known = cache(partial(is_heading, games))
    sheets, tables = _sheets(upload, known, notes), []
    for sheet in sheets:
        tables += (own := tables_in(sheet, known, notes))
        is_blank = all(known(each.text) for each in sheet.cells)  # as a template's may be
        if not (own or is_blank):
            notes.append(f"Left out the sheet {sheet.name!r}, which has no table that is known.")
    if len(tables) > MAX_TABLES:
        raise SheetError(f": has over {MAX_TABLES} tables.")
    found = readings(tables, games) if tables else []
    for each in found:
        _check_columns(each, notes)
    name = tidy(upload.stem) or "Sheet"
    if not (found := [each for each in found if each.fit]):
        raise SheetError(
            ": has no table of ships or units. It needs a row of headings, such as Name, Class "
            "and Hull, with rows below. For a sheet to start from, use --template."
        )
    section = section_of(found, name, notes)
    if not section.lists:
        raise SheetError(f": holds no ships or units. {' '.join(notes[-3:])}")
    library = UserLibrary.read(
        SheetDocument({"library": name, section.game.name: section.lists}, upload.name)
    )
    check_library(library)
    return library.as_data() | {"notes": list(dict.fromkeys(notes))}


def _sheets(upload: Upload, known: Callable[[str], bool], notes: list[str]) -> list[Worksheet]:
    raw, suffix = upload.raw, Path(upload.name).suffix.lower()
    if raw.startswith(_OLD_EXCEL):
        raise SheetError(f": is an old Excel file (.xls), or has a password. {_HOW_TO_SAVE}")
    if is_zip(raw) and (suffix == ".ods" or b"opendocument.spreadsheet" in raw[:200]):
        raise SheetError(f": is an OpenDocument sheet (.ods), which isn't read. {_HOW_TO_SAVE}")
    if is_zip(raw):
        from .workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(raw, upload.name, notes)
    if suffix in (".xls", ".ods", ".xlsx", ".xlsm"):
        raise SheetError(f": is damaged, or is in a format that isn't read. {_HOW_TO_SAVE}")
    return [read_text(raw, known)]


def _check_columns(reading: Reading, notes: list[str]) -> None:
    table = reading.table
    if not reading.fit:
        notes.append(table.left_out(table.headings, "heads a table with no column of names"))
        return
    unknown, length = {}, next(iter(table.headings.values())).row_length
    for row in table.rows:
        for place in row.keys() - reading.columns.keys():
            if place > length and not table.is_sideways:
                raise row[place].error(
                    "is past the last heading. Put quotes round any cell that holds the "
                    "separator, or give this column a heading."
                )
            unknown.setdefault(place, row[place])
    for place in sorted(unknown):
        heading, where = table.headings.get(place), unknown[place].where
        if not heading:
            notes.append(f"Left out the cells that have no heading, such as {where}.")
    if named := [repr(table.headings[n].text[:60]) for n in sorted(unknown) if n in table.headings]:
        sheet, title = f" of sheet {table.sheet!r}" * bool(table.sheet), reading.layout.game.title
        notes.append(
            f"Left out the columns{sheet} that {title.lower()} has no use for: "
            f"{in_words(dict.fromkeys(named))}."
        )
