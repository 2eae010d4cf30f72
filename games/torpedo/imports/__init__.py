"""Other programs' ships as this game's."""

from ....scenarios.imports.battlescribe.selections import ListConverter
from ....scenarios.imports.sheets.converter import SheetConverter
from .fleets import convert, scenario_for
from .hulls import is_hull
from .sheets import restate

CONVERTERS = {
    "battlescribe": ListConverter("Gothic ships", is_hull, convert),
    "sheet": SheetConverter(restate),
    "scenario": scenario_for,
}
