"""How far Blue is ahead, in victory points and in what is left of its ships."""

import math

from ....rules.core import compiled
from ..rules.codes import Fate
from ..rules.endings import PERCENT, fleet_points, victory_points
from ..rules.records import Setup, State
from ..rules.ships import end_of, first_of


@compiled
def _damage(setup: Setup, state: State, side: int) -> float:
    """In points. A ship that has left the table is saved, as is one that has yet to arrive."""
    points = 0.0
    for index in range(first_of(side), end_of(setup, side)):
        design, ship = setup.designs[index], state.ships[index]
        is_saved = ship.fate in (Fate.FIGHTING, Fate.LEFT, Fate.ABSENT)
        points += design.points * (1.0 - is_saved * ship.hits / design.hits)
    return points


@compiled
def margin(setup: Setup, state: State) -> float:
    lead = (victory_points(setup, state, 0) - victory_points(setup, state, 1)) / PERCENT
    lead += _damage(setup, state, 1) - _damage(setup, state, 0)
    lead /= max(1, fleet_points(setup, 0) + fleet_points(setup, 1))
    return lead / math.sqrt(1.0 + lead * lead)
