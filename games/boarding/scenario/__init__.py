"""Boarding actions' scenario files."""

from ....scenarios.plugins.register import Format
from .armoury import doubts
from .build import build, lineup
from .capture import capture, survivors
from .generator import any_fight, fair_fight
from .migrations import from_version_1
from .schema import BoardingFile
from .unusual import unusual_fight


def _short_and_open(last: int) -> dict[str, int]:
    return {"blips": False, "turns": last, "extra_turns": False, "scoring_from_turn": last}


FORMAT = Format(
    BoardingFile,
    build,
    capture,
    survivors,
    any_fight,
    doubts=doubts,
    short_and_open=_short_and_open,
    migrations={1: from_version_1},
    fair_fight=fair_fight,
    unusual_fight=unusual_fight,
    lineup=lineup,
)
