"""Laying a grid over a map's walls, and finding the floor inside them."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise

import numpy as np

from .flooding import indoors, joined
from .plan import COVER, MAX_FLOOR, MAX_SIDE, Border, DeckError, Plan, Square, beside, border
from .vtt import Point, VttMap

_MOST_CELLS = 400  # along a side of the grid that is laid over the map
_MOST_WALL = 100_000  # cells' sides, along all walls together
_MOST_COMPARISONS = 40_000_000  # of loose ends with pieces of wall
_MARGIN = 40  # cells beyond the crop in which a wall can still close a room
_CRACK = 0.3  # map squares by which a joint drawn freehand may gape
_NUDGE = 0.0137, 0.0071  # so that no wall runs exactly through a cell's centre
_INTRICATE = "has too many walls to trace. Export a part of it, or remove some."


class TooLarge(DeckError):
    """A map that may fit at a smaller scale."""

    def __init__(self, message: str, floor: np.ndarray | None = None) -> None:
        """`floor` is points all over the interior, in the map's squares, if it was traced."""
        super().__init__(message)
        self.floor = floor


def extent(points: np.ndarray, scale: float = 1) -> tuple[int, int, int]:
    """The long side, the short side and the number of the squares that hold these points."""
    squares = np.floor(points * scale).astype(int)
    short, long = sorted(np.ptp(squares, axis=0) + 1)
    return int(long), int(short), len(np.unique(squares @ (2**20, 1)))


def check_size(width: int, height: int, squares: int, floor: np.ndarray | None = None) -> None:
    if width > MAX_SIDE or squares > MAX_FLOOR:
        raise TooLarge(
            f"makes a deck of {width}×{height} with {squares:,} floor squares, "
            f"over the limit of {MAX_SIDE}×{MAX_SIDE} with {MAX_FLOOR}.",
            floor,
        )


def _fineness(scale: float) -> tuple[int, float]:
    """The cells along a square of the deck, and along one of the map.

    Walls are traced at the map's own fineness or better, or thin corridors would be lost.
    """
    merged = math.ceil(1 / scale - 1e-9)
    return merged, scale * merged


def is_traceable(source: VttMap, scale: float) -> bool:
    return round(max(source.size) * _fineness(scale)[1]) <= _MOST_CELLS


def _interior(source: VttMap, scale: float) -> tuple[Plan, np.ndarray, int]:
    """The walls and doors, the largest interior's cells, and how many others have doors."""
    if not is_traceable(source, scale):
        raise TooLarge(f"is {source.size[0]:g}×{source.size[1]:g} squares, too large to trace.")
    density = _fineness(scale)[1]
    width, height = (max(1, round(side * density)) for side in source.size)
    plan = Plan(width, height)
    reach = _lay_walls(plan, source, density)
    parts = joined(indoors(plan.walls | plan.doors, width, height, reach), plan.walls)

    def part_at(x: int, y: int) -> int:
        return int(parts[x, y]) if 0 <= x < width and 0 <= y < height else 0

    ends = ((part_at(*one), part_at(*other)) for one, other in plan.doors)
    with_doors = {one for one, other in ends if one and other}
    # Rock that walls enclose looks like a room, except that no door leads to it.
    sizes = np.bincount(parts[parts > 0], minlength=1)
    sizes[list(with_doors)] *= 4
    main = int(sizes.argmax())
    return plan, np.argwhere((parts == main) & (parts > 0)), len(with_doors - {main})


def floor_points(source: VttMap, scale: float) -> np.ndarray:
    """Points all over the largest interior, in the map's squares."""
    return (_interior(source, scale)[1] + 0.5) / _fineness(scale)[1]


def trace(source: VttMap, scale: float) -> tuple[Plan, int]:
    """The largest interior as a plan, and how many others that have doors were left out."""
    merged, density = _fineness(scale)
    plan, cells, others = _interior(source, scale)
    if len(cells):
        check_size(*extent(cells // merged), (cells + 0.5) / density)
    plan.floor = dict.fromkeys(zip(*cells.T.tolist(), strict=True), "")
    plan.doors = {door for door in plan.doors if door <= plan.floor.keys()}
    for x, y in (point for outline in source.objects for point in _inset(outline)):
        if (square := (math.floor(x * density), math.floor(y * density))) in plan.floor:
            plan.floor[square] = COVER
    return (_coarsen(plan, merged) if merged > 1 else plan), others


def regions(
    squares: Iterable[Square], steps: Callable[[Square], Iterable[Square]]
) -> Iterator[set[Square]]:
    left = set(squares)
    for start in sorted(left):
        if start in left:
            left.remove(start)
            found = [start]
            for square in found:
                found += (fresh := left.intersection(steps(square)))
                left -= fresh
            yield set(found)


def _inset(outline: list[Point]) -> Iterator[Point]:
    """Points just inside an outline, so that one on the grid lines covers only its own squares."""
    mid_x, mid_y = (sum(point[axis] for point in outline) / (len(outline) or 1) for axis in (0, 1))
    return ((0.7 * x + 0.3 * mid_x, 0.7 * y + 0.3 * mid_y) for x, y in outline)


def _lay_walls(plan: Plan, source: VttMap, density: float) -> tuple[range, range]:
    """Adds walls and doors, and gives the columns and rows that surround them all."""
    limits = range(-_MARGIN, plan.width + _MARGIN), range(-_MARGIN, plan.height + _MARGIN)

    def placed(point: Point) -> Point:
        return point[0] * density + _NUDGE[0], point[1] * density + _NUDGE[1]

    lines = [list(map(placed, line)) for line in (*source.walls, *source.doors) if len(line) > 1]
    pieces = [piece for line in lines for piece in pairwise(line)]
    _add_walls(plan, pieces, limits)
    _add_walls(plan, _cracks(lines, plan.walls, _CRACK * density), limits)
    for door in source.doors:
        start, end = map(placed, door)
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        steps = set(_crossed(start, end, limits)) or {_nearest_step(start, end, middle)}
        ranked = sorted(steps, key=lambda step: (math.dist(_middle(step), middle), min(step)))
        plan.doors.update(ranked[: max(1, round(math.dist(start, end)))])
    plan.walls -= plan.doors
    cells = [(0, 0), (plan.width - 1, plan.height - 1)]
    cells += [at for wall in plan.walls for at in wall if at[0] in limits[0] and at[1] in limits[1]]
    columns, rows = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*cells, strict=True))
    return columns, rows


def _add_walls(plan: Plan, pieces: list[tuple[Point, Point]], limits: tuple[range, range]) -> None:
    steps = (step for start, end in pieces for step in _crossed(start, end, limits))
    plan.walls.update(islice(steps, _MOST_WALL))
    if next(steps, None):
        raise DeckError(_INTRICATE)


def _cracks(lines: list[list[Point]], walls: set[Border], gap: float) -> list[tuple[Point, Point]]:
    """From each loose end of a wall to whatever it nearly touches."""
    posts: Counter[Square] = Counter()
    for (x, _), (post_x, post_y) in map(sorted, walls):
        posts.update([(post_x, post_y), (post_x + (x == post_x), post_y + (x != post_x))])
    loose = {
        (math.floor(end[0] + 0.5), math.floor(end[1] + 0.5), number): (end, other)
        for number, line in enumerate(lines)
        for end, other in ((line[0], line[-1]), (line[-1], line[0]))
    }
    pieces = np.array([piece for line in lines for piece in pairwise(line)]).reshape(-1, 2, 2)
    owners = np.repeat(np.arange(len(lines)), [len(line) - 1 for line in lines])
    starts, runs = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
    squared = np.maximum((runs**2).sum(axis=1), 1e-12)
    loose = {key: ends for key, ends in loose.items() if posts[key[:2]] == 1}
    # Each end costs about as much again as 8,000 pieces do.
    if len(loose) * (len(pieces) + 8000) > _MOST_COMPARISONS:
        raise DeckError(_INTRICATE)
    (left, top), (right, bottom) = pieces.min(axis=1).T - gap, pieces.max(axis=1).T + gap
    cracks, compared = [], 0
    for (_, _, number), (end, other) in loose.items():
        around = (left <= end[0]) & (end[0] <= right) & (top <= end[1]) & (end[1] <= bottom)
        near = np.flatnonzero(around & (owners != number))
        if (compared := compared + len(near)) > _MOST_WALL:
            raise DeckError(_INTRICATE)
        shares = np.clip(((end - starts[near]) * runs[near]).sum(axis=1) / squared[near], 0, 1)
        nearest = np.vstack((starts[near] + shares[:, None] * runs[near], other))
        close = nearest[np.linalg.norm(nearest - end, axis=1) <= gap]
        cracks += [(end, (to_x, to_y)) for to_x, to_y in close.tolist()]
    return cracks


def _crossed(start: Point, end: Point, limits: tuple[range, range]) -> Iterator[Border]:
    """The steps from centre to centre that a wall cuts."""
    for along, across in (0, 1), (1, 0):
        low, high = sorted((start[along], end[along]))
        first, stop = math.ceil(low - 0.5), math.ceil(high - 0.5)
        for line in range(max(first, limits[along].start), min(stop, limits[along].stop)):
            share = (line + 0.5 - start[along]) / (end[along] - start[along])
            cut = math.floor(start[across] + share * (end[across] - start[across]) + 0.5)
            if along:
                yield border((cut - 1, line), (cut, line))
            else:
                yield border((line, cut - 1), (line, cut))


def _middle(step: Border) -> Point:
    (x, y), (other_x, other_y) = step
    return (x + other_x + 1) / 2, (y + other_y + 1) / 2


def _nearest_step(start: Point, end: Point, middle: Point) -> Border:
    """For a door too narrow to lie across any step."""
    if abs(start[0] - end[0]) > abs(start[1] - end[1]):
        x, y = math.floor(middle[0]), round(middle[1])
        return border((x, y - 1), (x, y))
    x, y = round(middle[0]), math.floor(middle[1])
    return border((x - 1, y), (x, y))


def _coarsen(fine: Plan, merged: int) -> Plan:
    """One square for each block of cells, joined as the cells are."""
    blocks: dict[Square, list[Square]] = {}
    for x, y in fine.floor:
        blocks.setdefault((x // merged, y // merged), []).append((x, y))

    def open_steps(cell: Square) -> list[Square]:
        return [other for other in beside(cell) if fine.is_open(cell, other)]

    # Where a wall splits a block, its larger part has the square; the rest joins a neighbour.
    owner = {
        cell: square
        for square, cells in blocks.items()
        for cell in sorted(max(regions(cells, open_steps), key=len))
    }
    for steps in open_steps, fine.steps:
        queue = deque(owner)
        while queue:
            cell = queue.popleft()
            for other in steps(cell):
                if other not in owner:
                    owner[other] = owner[cell]
                    queue.append(other)

    plan = Plan(-(-fine.width // merged), -(-fine.height // merged), dict.fromkeys(blocks, ""))
    plan.floor |= {owner[cell]: COVER for cell, marks in fine.floor.items() if marks}
    plan.walls = {border(at, other) for at in blocks for other in beside(at) if other in blocks}
    ways = {
        (border(owner[cell], owner[other]), fine.is_open(cell, other))
        for cell in owner
        for other in fine.steps(cell)
    }
    plan.doors = {way for way, _ in ways if way in plan.walls and (way, True) not in ways}
    plan.walls -= {way for way, _ in ways}
    _rejoin(plan)
    return plan


def _rejoin(plan: Plan) -> None:
    """A door wherever merging cells has cut one part off from another."""
    while len(parts := list(regions(plan.floor, plan.steps))) > 1:
        part = min(parts, key=len)
        door = min((wall for wall in plan.walls if len(wall & part) == 1), key=sorted)
        plan.walls.remove(door)
        plan.doors.add(door)
