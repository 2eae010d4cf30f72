"""Other programs' units as this game's."""

from ....scenarios.imports.battlescribe.selections import ListConverter
from .armies import convert, scenario_for
from .stat_lines import is_stat_line

CONVERTERS = {
    "battlescribe": ListConverter("units with 5th edition's stat line", is_stat_line, convert),
    "scenario": scenario_for,
}
