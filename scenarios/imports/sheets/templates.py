"""A sheet to start from: a game's columns, with a stock ship or unit as an example."""

import csv
import io
from typing import Any

from ....rules.core import VoidmindError
from ...plugins.register import GameEntry
from .layouts import SheetLayout, layouts_of


def _rows(layout: SheetLayout) -> list[list[Any]]:
    """Its headings and, for the main list, an example. Nothing in them is a user's text."""
    skipped = {"name", "count", "like", "size", "prow", layout.key, *layout.holders}
    example: dict[str, Any] = {layout.what if layout.is_main else "name": "Example"}
    stats = {}
    if layout.reference:
        stats = layout.catalogue(layout.reference).stock[1].as_data()
        example |= {layout.reference: stats["name"], "count": 1}
        if len(layout.holders) > 1:
            example["element"] = layout.holders[1]
    for path, (key, _) in layout.paths.items():
        is_nested = key.is_list and key.name not in stats and "$ref" in key.schema.get("items", {})
        if len(path) == 1 and path[0] not in (*skipped, *example) and not is_nested:
            value = stats.get(path[0])
            example[path[0]] = ", ".join(value) if isinstance(value, list) else value
    headings = [key.replace("_", " ").capitalize() for key in example]
    return [headings, list(example.values())] if layout.is_main else [headings]


def template(game: GameEntry, is_workbook: bool) -> bytes:
    """A workbook also has a sheet for weapons, officers and so on."""
    if not (layouts := layouts_of(game)):
        raise VoidmindError(f"{game.title} has nothing that a sheet can list.")
    if not is_workbook:
        csv.writer(text := io.StringIO()).writerows(_rows(layouts[0]))
        return text.getvalue().encode("utf-8-sig")
    from openpyxl import Workbook  # which is slow to import

    book, saved = Workbook(write_only=True), io.BytesIO()
    for layout in layouts:
        sheet = book.create_sheet(layout.key.replace("_", " ").capitalize())
        for row in _rows(layout):
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()
