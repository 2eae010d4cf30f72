"""Other programs' ships as this game's."""

from ....scenarios.imports.battlescribe.selections import ListConverter
from .fleets import convert, scenario_for
from .hulls import is_hull

CONVERTERS = {
    "battlescribe": ListConverter("Gothic ships", is_hull, convert),
    "scenario": scenario_for,
}
