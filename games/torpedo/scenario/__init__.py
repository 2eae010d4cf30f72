"""The torpedo run's scenario files."""

from ....scenarios.plugins.register import Format
from .build import build
from .capture import capture, survivors
from .classes import doubts
from .generator import any_fight, fair_fight
from .migrations import from_version_1
from .schema import TorpedoFile
from .unusual import unusual_fight

FORMAT = Format(
    TorpedoFile,
    build,
    capture,
    survivors,
    any_fight,
    doubts=doubts,
    migrations={1: from_version_1},
    fair_fight=fair_fight,
    unusual_fight=unusual_fight,
)
