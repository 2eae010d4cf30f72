"""Turning other programs' ships into this game's."""

from .fights import scenario_for
from .foundry import convert

CONVERTERS = {"foundry": convert, "scenario": scenario_for}
