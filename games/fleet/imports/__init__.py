"""Imported fleets as this game's."""

from .fights import scenario_for

CONVERTERS = {"scenario": scenario_for}
