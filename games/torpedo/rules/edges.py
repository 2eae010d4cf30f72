"""The table's edges, and how far a ship has to go to reach one."""

from ....rules.core import compiled
from .codes import TURN_STEP, Edge
from .geometry import NEVER, angle_between
from .records import Design, Pose, Ship
from .rulings import Rulings
from .ships import speed_of, turn_of

LOST_IN_TURNING = 0.75  # of a move, for each turn that a ship needs to come round


@compiled
def gap_to_edge(rulings: Rulings, x: float, y: float, edge: int) -> float:
    """Below 0 beyond it."""
    match edge:
        case Edge.NORTH:
            return rulings.table_depth - y
        case Edge.EAST:
            return rulings.table_width - x
        case Edge.SOUTH:
            return y
        case _:
            return x


@compiled
def edge_crossed(rulings: Rulings, x: float, y: float, to_x: float, to_y: float) -> int:
    """The first on a straight line from a point on the table, or NONE."""
    found, first = int(Edge.NONE), NEVER
    for edge in range(Edge.NORTH, Edge.WEST + 1):
        before, after = gap_to_edge(rulings, x, y, edge), gap_to_edge(rulings, to_x, to_y, edge)
        if after < 0 <= before and before / (before - after) < first:
            found, first = edge, before / (before - after)
    return found


@compiled
def angle_to_edge(pose: Pose, edge: int) -> int:
    return angle_between(pose.heading, 90 * (edge - Edge.NORTH))


@compiled
def detour(design: Design, ship: Ship, degrees: int) -> float:
    """Roughly the distance that it costs to turn so far."""
    turns = degrees / (TURN_STEP * max(1, turn_of(design, ship)))
    return LOST_IN_TURNING * speed_of(design, ship) * turns


@compiled
def way_out(
    rulings: Rulings, design: Design, ship: Ship, pose: Pose, wanted: int
) -> tuple[int, float]:
    """The edge that is wanted or, for NONE, the handiest; and the distance to it, with turning."""
    found, least = wanted, NEVER
    for edge in range(Edge.NORTH, Edge.WEST + 1):
        if wanted == Edge.NONE or wanted == edge:
            gap = gap_to_edge(rulings, pose.x, pose.y, edge)
            distance = gap + detour(design, ship, angle_to_edge(pose, edge))
            if distance < least:
                found, least = edge, distance
    return found, least
