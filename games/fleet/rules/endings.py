"""How a battle ends, and who wins it."""

from ....rules.core import compiled
from ....rules.missions.facts import awaits_help
from .codes import IN_LINE, Ending, Side
from .records import Setup, State
from .units import is_manned, strength


@compiled
def stress_to_spare(setup: Setup, state: State, side: int) -> int:
    return setup.rosters[side].stress_gauge - state.fleets[side].stress


@compiled
def defeat_of(setup: Setup, state: State, side: int) -> Ending:
    """Why a fleet can't fight on, if it can't."""
    if stress_to_spare(setup, state, side) < 0:
        return Ending.STRESS
    for element in range(IN_LINE):
        if is_manned(state.fleets[side].elements[element]):
            return Ending.NONE
    return Ending.NONE if awaits_help(setup.mission, state.progress, side) else Ending.NO_UNITS


@compiled
def ending_now(setup: Setup, state: State) -> Ending:
    """At the end of a round."""
    blue, red = defeat_of(setup, state, Side.BLUE), defeat_of(setup, state, Side.RED)
    if blue != Ending.NONE and red != Ending.NONE:
        return Ending.BOTH_SPENT
    if blue != Ending.NONE or red != Ending.NONE:
        return max(blue, red)
    return Ending.ROUND_LIMIT if state.round_number >= setup.rulings.round_limit else Ending.NONE


@compiled
def result(setup: Setup, state: State) -> float:
    """Where neither or both have lost: more Stress to spare, then more of its starting strength."""
    lead = (defeat_of(setup, state, Side.RED) != Ending.NONE) - (
        defeat_of(setup, state, Side.BLUE) != Ending.NONE
    )
    if lead == 0:
        lead = stress_to_spare(setup, state, Side.BLUE) - stress_to_spare(setup, state, Side.RED)
    if lead == 0:
        blue = strength(setup, state, Side.BLUE) * setup.rosters[Side.RED].strength
        lead = blue - strength(setup, state, Side.RED) * setup.rosters[Side.BLUE].strength
    return 0.5 if lead == 0 else 1.0 if lead > 0 else 0.0
