"""Victory points, and who wins."""

from ....rules.core import compiled
from .codes import Fate
from .records import Pose, Setup, State
from .rulings import Rulings
from .ships import end_of, first_of, is_crippled

PERCENT = 100  # points are counted in hundredths


@compiled
def has_ships(setup: Setup, state: State, side: int) -> bool:
    for index in range(first_of(side), end_of(setup, side)):
        if state.ships[index].fate == Fate.FIGHTING:
            return True
    return False


@compiled
def fleet_points(setup: Setup, side: int) -> int:
    points = 0
    for index in range(first_of(side), end_of(setup, side)):
        points += setup.designs[index].points
    return points


@compiled
def share_lost(setup: Setup, state: State, index: int) -> int:
    """The percentage of a ship's points that the enemy scores for it."""
    rulings, ship = setup.rulings, state.ships[index]
    crippled = is_crippled(setup.designs[index], ship)
    if ship.fate == Fate.FIGHTING:
        return rulings.crippled_share * crippled
    if ship.fate == Fate.LEFT:
        return max(rulings.left_share, rulings.left_crippled_share * crippled)
    return PERCENT


@compiled
def losses(setup: Setup, state: State, side: int) -> int:
    lost = 0
    for index in range(first_of(side), end_of(setup, side)):
        lost += setup.designs[index].points * share_lost(setup, state, index)
    return lost


@compiled
def is_in_the_field(rulings: Rulings, pose: Pose) -> bool:
    x, y = 2 * pose.x - rulings.table_width, 2 * pose.y - rulings.table_depth
    return x * x + y * y <= 4 * rulings.field_radius * rulings.field_radius


@compiled
def points_in_the_field(setup: Setup, state: State, side: int) -> int:
    points = 0
    for index in range(first_of(side), end_of(setup, side)):
        ship = state.ships[index]
        if ship.fate == Fate.FIGHTING and is_in_the_field(setup.rulings, ship.pose):
            points += setup.designs[index].points
    return points


@compiled
def holds_the_field(setup: Setup, state: State, side: int) -> bool:
    return points_in_the_field(setup, state, side) > points_in_the_field(setup, state, 1 - side)


@compiled
def victory_points(setup: Setup, state: State, side: int) -> int:
    """In hundredths, were the fight to end now."""
    share = setup.rulings.field_share if holds_the_field(setup, state, side) else 0
    return losses(setup, state, 1 - side) + share * fleet_points(setup, 1 - side)


@compiled
def lead_of(setup: Setup, state: State, side: int) -> int:
    return victory_points(setup, state, side) - victory_points(setup, state, 1 - side)


@compiled
def result(setup: Setup, state: State) -> float:
    lead = lead_of(setup, state, 0)
    return 0.5 if lead == 0 else 1.0 if lead > 0 else 0.0
