"""Places, arcs and contacts on the table. Ranges and bearings run from centre to centre."""

import math

import numpy as np

from ....rules.core import compiled
from .codes import Arc, Aspect
from .records import Pose
from .rulings import Rulings

# Rounded, so that right angles and diagonals are exact and every machine has the same table.
_SINE = np.round(np.sin(np.radians(np.arange(450))), 12)
NEVER = 1e9  # the distance to something that isn't in the way
_HAIR = 1e-6  # what lies this near a line is on it


@compiled
def direction(heading: int) -> tuple[float, float]:
    return _SINE[heading], _SINE[heading + 90]


@compiled
def turned(heading: int, degrees: int) -> int:
    return (heading + degrees + 360) % 360


@compiled
def angle_between(heading: int, other: int) -> int:
    return 180 - abs(abs(heading - other) - 180)


@compiled
def advance(pose: Pose, distance: int) -> None:
    east, north = direction(pose.heading)
    pose.x += round(east * distance)
    pose.y += round(north * distance)


@compiled
def offset(pose: Pose, x: float, y: float) -> tuple[float, float]:
    """How far a point lies ahead of a pose, and to starboard of it."""
    east, north = direction(pose.heading)
    return (x - pose.x) * east + (y - pose.y) * north, (x - pose.x) * north - (y - pose.y) * east


@compiled
def squared_range(pose: Pose, other: Pose) -> int:
    x, y = pose.x - other.x, pose.y - other.y
    return x * x + y * y


@compiled
def range_to(pose: Pose, other: Pose) -> float:
    return math.sqrt(squared_range(pose, other))


@compiled
def bearing_to(pose: Pose, other: Pose) -> int:
    """In whole degrees to starboard."""
    ahead, starboard = offset(pose, other.x, other.y)
    return round(math.degrees(math.atan2(starboard, ahead)))


@compiled
def is_within(pose: Pose, other: Pose, distance: int) -> bool:
    return squared_range(pose, other) <= distance * distance


@compiled
def is_on_table(rulings: Rulings, pose: Pose) -> bool:
    return 0 <= pose.x <= rulings.table_width and 0 <= pose.y <= rulings.table_depth


@compiled
def arcs_holding(ahead: float, starboard: float) -> int:
    """A bit for each arc. A point on the line between two is in both."""
    along, across = abs(ahead) - _HAIR, abs(starboard) - _HAIR
    found = int(ahead >= across) << Arc.FRONT | int(-ahead >= across) << Arc.REAR
    return found | int(starboard >= along) << Arc.STARBOARD | int(-starboard >= along) << Arc.PORT


@compiled
def aspect_from(ahead: float, starboard: float) -> Aspect:
    """What a ship shows to a point. A line between arcs counts as its prow or stern."""
    if abs(starboard) > abs(ahead) + _HAIR:
        return Aspect.ABEAM
    return Aspect.CLOSING if ahead >= 0 else Aspect.AWAY


@compiled
def aspect_to(ship: Pose, viewer: Pose) -> Aspect:
    ahead, starboard = offset(ship, viewer.x, viewer.y)
    return aspect_from(ahead, starboard)


@compiled
def ends_of(seen_from: Pose, marker: Pose, half: float) -> tuple[float, float, float, float]:
    """The offsets of the two ends of a marker, which is a line across its own course."""
    east, north = direction(marker.heading)
    ahead, starboard = offset(seen_from, marker.x - north * half, marker.y + east * half)
    far_ahead, far_starboard = offset(seen_from, marker.x + north * half, marker.y - east * half)
    return ahead, starboard, far_ahead, far_starboard


@compiled
def aspects_to(ship: Pose, marker: Pose, half: float) -> int:
    """A bit for each aspect that a ship shows to some part of a marker."""
    a, s, far_a, far_s = ends_of(ship, marker, half)
    found = 1 << aspect_from(a, s) | 1 << aspect_from(far_a, far_s)
    # Close in, a marker can reach right across an arc that holds neither of its ends.
    if s * far_s < 0:
        found |= 1 << aspect_from(a + (far_a - a) * s / (s - far_s), 0.0)
    if a * far_a < 0:
        found |= 1 << aspect_from(0.0, s + (far_s - s) * a / (a - far_a))
    return found


@compiled
def run_to_circle(pose: Pose, half: float, x: int, y: int, radius: int, start: float) -> float:
    """How far ahead a line, `half` wide to each side, first touches a circle, from `start` on."""
    ahead, starboard = offset(pose, x, y)
    clear_by = max(0.0, abs(starboard) - half)
    if clear_by > radius + _HAIR:
        return NEVER
    chord = math.sqrt(max(0.0, radius * radius - clear_by * clear_by))
    return max(start, ahead - chord) if ahead + chord >= start else NEVER


@compiled
def run_to_base(marker: Pose, half: float, base: Pose, radius: int, start: float) -> float:
    return run_to_circle(marker, half, base.x, base.y, radius, start)


@compiled
def touches(marker: Pose, half: float, base: Pose, radius: int) -> bool:
    return run_to_base(marker, half, base, radius, 0.0) == 0.0


@compiled
def run_to_marker(pose: Pose, half: float, other: Pose, other_half: float, start: float) -> float:
    """The same for a line `half` wide to each side, against a marker."""
    a, s, far_a, far_s = ends_of(pose, other, other_half)
    if min(s, far_s) > half or max(s, far_s) < -half:
        return NEVER
    if abs(far_s - s) > _HAIR:
        slope, origin = (far_a - a) / (far_s - s), a
        a = origin + slope * (max(-half, min(half, s)) - s)
        far_a = origin + slope * (max(-half, min(half, far_s)) - s)
    return max(start, min(a, far_a)) if max(a, far_a) >= start else NEVER


@compiled
def runs_into(ship: Pose, radius: int, distance: int, marker: Pose, half: float) -> bool:
    """Whether a base touches a marker anywhere along a straight move."""
    if not is_within(ship, marker, distance + radius + int(half) + 1):
        return False
    end = Pose()
    end.x, end.y, end.heading = ship.x, ship.y, ship.heading
    advance(end, distance)
    return (
        run_to_marker(ship, radius, marker, half, 0.0) <= distance
        or touches(marker, half, ship, radius)
        or touches(marker, half, end, radius)
    )
