"""Void combat's scenario files."""

from ....scenarios.plugins.register import Format
from .beachhead import hand_over, take_back
from .build import build
from .capture import capture, survivors
from .generator import any_fight, fair_fight
from .migrations import from_version_1
from .mission import lineup
from .schema import VoidFile
from .ships import doubts
from .unusual import unusual_fight

FORMAT = Format(
    VoidFile,
    build,
    capture,
    survivors,
    any_fight,
    doubts=doubts,
    hand_over=hand_over,
    take_back=take_back,
    migrations={1: from_version_1},
    fair_fight=fair_fight,
    unusual_fight=unusual_fight,
    lineup=lineup,
    victory_keys=("objective", "quarry"),
)
