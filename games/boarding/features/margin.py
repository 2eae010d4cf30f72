"""How far the attacker is ahead, in victory points and in what is left of its army."""

from ....rules.core import compiled
from ..rules.codes import TOKENS, Side
from ..rules.records import Setup, State

WIDE_LEAD = 10  # in victory points: half of the most that a lead can count for


@compiled
def _kept(setup: Setup, state: State, side: int) -> float:
    kept, whole = 0, 0
    for place in range(side * TOKENS, side * TOKENS + setup.unit_counts[side]):
        unit = setup.units[place]
        for number in range(unit.group_count):
            points = max(1, unit.groups[number].points)
            kept += points * state.squads[place].models[number]
            whole += points * unit.groups[number].count
    return kept / max(1, whole)


@compiled
def margin(setup: Setup, state: State) -> float:
    lead = state.points[Side.ATTACKER] - state.points[Side.DEFENDER]
    kept = _kept(setup, state, Side.ATTACKER) - _kept(setup, state, Side.DEFENDER)
    return (2 * lead / (abs(lead) + WIDE_LEAD) + kept) / 3
