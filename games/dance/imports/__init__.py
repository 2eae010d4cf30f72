"""Turning other programs' ships into this game's."""

from ....scenarios.imports.sheets.converter import SheetConverter
from .fights import scenario_for
from .foundry import convert
from .sheets import restate

CONVERTERS = {"foundry": convert, "sheet": SheetConverter(restate), "scenario": scenario_for}
