"""Void dancing's scenario files."""

from ..games import Format
from .build import build
from .capture import capture, survivors
from .generator import any_fight
from .guide import GUIDE
from .meanings import MEANINGS
from .schema import DanceFile
from .ships import doubts

FORMAT = Format(DanceFile, build, capture, survivors, any_fight, GUIDE, doubts, meanings=MEANINGS)
