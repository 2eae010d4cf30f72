"""Turning other programs' ships into this game's."""

from .foundry import convert

CONVERTERS = {"foundry": convert}
