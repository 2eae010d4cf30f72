"""Fleet action's scenario files."""

from ....scenarios.plugins.register import Format
from .build import build, doubts
from .capture import capture, survivors
from .clash import hand_over, take_back
from .generator import any_fight, fair_fight
from .migrations import from_version_1
from .mission import lineup
from .schema import BattleFile
from .unusual import unusual_fight

FORMAT = Format(
    BattleFile,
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
)
