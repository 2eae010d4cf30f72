"""Other programs' units as this game's."""

from ....scenarios.imports.battlescribe.selections import ListConverter
from ....scenarios.imports.sheets.converter import SheetConverter
from .armies import convert, scenario_for
from .sheets import STAND_INS, restate
from .stat_lines import is_stat_line

CONVERTERS = {
    "battlescribe": ListConverter("units with 5th edition's stat line", is_stat_line, convert),
    "sheet": SheetConverter(restate, STAND_INS),
    "scenario": scenario_for,
}
