"""Boarding actions' scenario files."""

from ..games import Format
from .build import build
from .capture import capture, survivors
from .generator import any_fight
from .guide import GUIDE
from .schema import BoardingFile

FORMAT = Format(
    BoardingFile, build, capture, survivors, any_fight, GUIDE, open_rulings={"blips": False}
)
