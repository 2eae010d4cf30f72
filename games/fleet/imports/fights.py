"""A fight between two imported fleets."""

from collections.abc import Sequence

from ....rules.core import VoidmindError
from ....scenarios.plugins.library_kit import Data
from ..scenario.library import with_flag_officer


def scenario_for(forces: Sequence[tuple[str, list[Data]]]) -> Data:
    for name, fleets in forces:
        if fleets[1:]:
            raise VoidmindError(
                f"{name} has {len(fleets)} fleets, and a side is one. Import it as a library, "
                "and pick from that."
            )
    sides = zip(("blue", "red"), forces, strict=True)
    return {side: with_flag_officer(fleets[0]) for side, (_, fleets) in sides}
