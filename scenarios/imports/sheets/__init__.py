"""Spreadsheets of ships or units, for any game. The columns come from the game's own schema."""

from .reader import read
from .templates import template
