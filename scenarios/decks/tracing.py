"""Laying a grid over a map's walls, and finding the floor inside them."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product

import numpy as np

from .plan import COVER, Border, DeckError, Plan, Square, beside, border
from .vtt import Point, VttMap

_MOST_CELLS = 400  # along a side of the grid that is laid over the map
_MARGIN = 40  # cells beyond the crop in which a wall can still close a room
_CRACK = 0.3  # map squares by which a joint drawn freehand may gape
_NUDGE = 0.0137, 0.0071  # so that no wall runs exactly through a cell's centre
_LEAKY = 0.2  # the share of its outline that is open map edge, from which a region is outdoors


class TooLarge(DeckError):
    """A map that may fit at a smaller scale."""


def trace(source: VttMap, scale: float) -> tuple[Plan, int]:
    """The largest interior as a plan, and how many others that have doors were left out."""
    # Walls are traced at the map's own fineness or better, or thin corridors would be lost.
    merged = math.ceil(1 / scale - 1e-9)
    density = scale * merged
    width, height = (max(1, round(side * density)) for side in source.size)
    if max(width, height) > _MOST_CELLS:
        raise TooLarge(f"is {source.size[0]:g}×{source.size[1]:g} squares, too large to trace.")
    plan = Plan(width, height)
    reach = _lay_walls(plan, source, density)
    plan.floor = dict.fromkeys(_indoors(plan, reach), "")
    plan.doors = {door for door in plan.doors if door <= plan.floor.keys()}
    by_doors = {square for door in plan.doors for square in door}
    parts = list(regions(plan.floor, plan.steps))
    # Rock that walls enclose looks like a room, except that no door leads to it.
    main = max(parts, key=lambda part: len(part) * (4 if part & by_doors else 1), default=set())
    plan.floor = dict.fromkeys(sorted(main), "")
    plan.doors = {door for door in plan.doors if door <= main}
    for x, y in (point for outline in source.objects for point in _inset(outline)):
        if (square := (math.floor(x * density), math.floor(y * density))) in main:
            plan.floor[square] = COVER
    others = sum(part is not main and bool(part & by_doors) for part in parts)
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
    for start, end in (piece for line in lines for piece in pairwise(line)):
        plan.walls.update(_crossed(start, end, limits))
    for start, end in _cracks(lines, plan.walls, _CRACK * density):
        plan.walls.update(_crossed(start, end, limits))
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
    cracks = []
    for (x, y, number), (end, other) in loose.items():
        if posts[x, y] == 1:
            shares = np.clip(((end - starts) * runs).sum(axis=1) / squared, 0, 1)
            nearest = np.vstack(((starts + shares[:, None] * runs)[owners != number], other))
            close = nearest[np.linalg.norm(nearest - end, axis=1) <= gap]
            cracks += [(end, (float(to_x), float(to_y))) for to_x, to_y in close]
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


def _indoors(plan: Plan, reach: tuple[range, range]) -> Iterator[Square]:
    barriers = plan.walls | plan.doors

    def steps(square: Square) -> list[Square]:
        return [other for other in beside(square) if border(square, other) not in barriers]

    # The first region holds the corner beyond every wall.
    outdoors = next(regions(product(*reach), steps))
    crop = set(product(range(plan.width), range(plan.height)))
    yield from crop - outdoors
    corners = set(product((0, plan.width - 1), (0, plan.height - 1)))
    for region in regions(crop & outdoors, steps):
        # A corridor that runs off the edge lets the outdoors in, but is mostly wall.
        sides = [other for square in region for other in steps(square)]
        edge, walled = sum(other not in crop for other in sides), 4 * len(region) - len(sides)
        if edge < _LEAKY * (edge + walled) and len(region & corners) < 2:
            yield from region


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
