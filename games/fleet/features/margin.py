"""How far Blue is ahead, in strength left and in Stress to spare."""

from ....rules.core import compiled
from ..rules.endings import stress_to_spare
from ..rules.records import Setup, State
from ..rules.units import strength

STRESS_LEAD = 8  # that counts as much as the whole of a fleet's strength


@compiled
def _kept(setup: Setup, state: State, side: int) -> float:
    return min(1.0, strength(setup, state, side) / setup.rosters[side].strength)


@compiled
def margin(setup: Setup, state: State) -> float:
    lead = (stress_to_spare(setup, state, 0) - stress_to_spare(setup, state, 1)) / STRESS_LEAD
    return (_kept(setup, state, 0) - _kept(setup, state, 1) + max(-1.0, min(1.0, lead))) / 2
