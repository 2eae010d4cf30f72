"""A fight between two imported forces."""

from collections.abc import Sequence

from ....scenarios.library.pieces import fitted
from ....scenarios.plugins.library_kit import Data
from ..scenario.library import LIBRARY
from ..scenario.schema import AllyFile, NpcFile, PlayersFile


def scenario_for(forces: Sequence[tuple[str, list[Data]]]) -> Data:
    """The players crew the first ship of the first force, and the rest of it are their allies."""
    (_, (own, *allies)), (_, enemies) = forces
    kind = LIBRARY.pieces[-1]
    return {
        "players": fitted(own, kind, PlayersFile, {}),
        "allies": [fitted(each, kind, AllyFile, {}) for each in allies],
        "npc": [fitted(each, kind, NpcFile, {}) for each in enemies],
    }
