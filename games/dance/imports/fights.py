"""A fight between two imported forces."""

from collections.abc import Sequence

from ....scenarios.plugins.library_kit import Data


def scenario_for(forces: Sequence[tuple[str, list[Data]]]) -> Data:
    return {side: ships for side, (_, ships) in zip(("players", "npc"), forces, strict=True)}
