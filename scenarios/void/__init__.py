"""Void combat's scenario files."""

from ..games import Format
from .build import build
from .capture import capture, survivors
from .generator import generate
from .guide import GUIDE
from .schema import VoidFile

FORMAT = Format(VoidFile, build, capture, survivors, generate, GUIDE)
