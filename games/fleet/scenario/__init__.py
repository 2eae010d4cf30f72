"""Fleet action's scenario files."""

from ....scenarios.plugins.register import Format
from .build import build, doubts
from .capture import capture, survivors
from .generator import any_fight, fair_fight
from .schema import BattleFile
from .unusual import unusual_fight

FORMAT = Format(
    BattleFile,
    build,
    capture,
    survivors,
    any_fight,
    doubts=doubts,
    fair_fight=fair_fight,
    unusual_fight=unusual_fight,
)
