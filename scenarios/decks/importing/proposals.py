"""Making a playable deck from a Universal VTT map, by proposing what such a map lacks."""

import math
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from ....rules.text.wording import counted
from ...files.kinds import refuse_importable_file
from ..areas import find_areas
from ..deck import Deck, read_deck
from ..grid import write_grid
from ..placing import BY_IMPORTANCE, centre, mark_rooms, spread
from ..plan import (
    COVER,
    MAX_DOORS,
    MAX_FLOOR,
    MAX_SIDE,
    Border,
    DeckError,
    DeckPlan,
    Square,
    beside,
    block_at,
    border,
    label_of,
)
from .joining import add_door, add_walled, join_parts
from .notes import listing, on_deck
from .omissions import omissions
from .scaling import coarsen
from .tracing import TooLarge, check_size, extent, floor_points, is_traceable, trace
from .vtt import VttMap, read_vtt

MIN_SCALE, MAX_SCALE = 0.1, 4.0

_SMALLER_SCALES = 3, 2, 1.5, 1, 0.75, 0.5, 0.33, 0.25, 0.2, 0.1
_FEWEST_SQUARES = 12
_SQUARES_AN_ENTRANCE = 12  # along a long side


@dataclass(frozen=True)
class ImportedMap:
    deck: Deck
    turned: bool  # a quarter turn anticlockwise, to bring the long sides to the top and bottom
    notes: tuple[str, ...]  # what was added to the map or left out of it


def import_map(path: str | Path, scale: float = 1.0, windows: str = "wall") -> ImportedMap:
    """The deck in a Universal VTT file, with `scale` deck squares along each of the map's.

    `windows` is what a see-through portal becomes: "wall" or "door".
    """
    if windows not in ("wall", "door"):
        raise DeckError(f"A window can be a wall or a door, not {windows!r:.60}.")
    if not MIN_SCALE <= scale <= MAX_SCALE:
        raise DeckError(f"The scale must be from {MIN_SCALE:g} to {MAX_SCALE:g}, not {scale:g}.")
    refuse_importable_file(Path(path))
    try:
        source = read_vtt(Path(path))
        try:
            return _convert(source, scale, windows)
        except TooLarge as error:
            raise DeckError(f"{error} {_how_to_fit(source, scale, error.floor)}") from None
    except DeckError as error:
        where = f"{path}, line {error.line}" if error.line else path
        raise DeckError(f"{where}: {error}", error.line) from None


def _how_to_fit(source: VttMap, scale: float, floor: np.ndarray | None) -> str:
    """Judged from one tracing, since trying each scale on a large map would take long."""
    smaller = [each for each in _SMALLER_SCALES if each < scale and is_traceable(source, each)]
    if smaller and floor is None:
        floor = floor_points(source, smaller[0])
    for each in smaller if floor is not None and len(floor) else ():
        width, height, squares = extent(np.asarray(floor), each)
        if width <= MAX_SIDE and squares + 2 * height <= MAX_FLOOR:  # with corridors to be dug
            return f"Try --scale {each:g}, or export only a part of the map."
    return "Export only a part of the map."


def _convert(source: VttMap, scale: float, windows: str) -> ImportedMap:
    if not any(source.walls):
        raise DeckError(
            "has no walls, so there is no interior to import. Draw walls round its rooms in the "
            "map editor, and export it again."
        )
    traced = trace(source, scale, windows == "door")
    if not traced.plan.floor:
        raise DeckError(
            "has no interior: its walls enclose no square of the exported part. Close the gaps "
            "in its outer wall with walls or doors, and export it again."
        )
    scaled, owner = coarsen(traced.plan, traced.merged)
    plan, turned, moved = _trimmed(scaled)
    square_of = {cell: moved[square] for cell, square in owner.items()}
    if len(plan.floor) < _FEWEST_SQUARES or plan.height < 2:
        raise DeckError(
            f"has an interior of only {len(plan.floor)} squares, {plan.width}×{plan.height}. "
            "Raise --scale, or close any gaps in its outer wall and export it again."
        )
    notes = ["The map is turned a quarter anticlockwise: its top is now on the left."] * turned
    notes += omissions(traced, plan, square_of)
    panes = {
        frozenset(map(square_of.__getitem__, step))
        for portal, steps in traced.portals
        for step in steps
        if portal.is_window and step <= square_of.keys()
    } & (plan.walls if windows == "wall" else plan.doors)
    other = "door" if windows == "wall" else "wall"
    notes += listing(
        f"Windows, or other see-through portals, are made {windows}s (the windows option can make "
        f"them {other}s)",
        on_deck(panes),
    )
    notes += _furnish(plan, panes)
    return ImportedMap(read_deck(write_grid(plan)), turned, tuple(notes))


def furnished(bare: DeckPlan) -> DeckPlan:
    """Floor, walls and doors, with all that is proposed for an imported map."""
    plan = _trimmed(bare)[0]
    _furnish(plan, set())
    return plan


def _furnish(plan: DeckPlan, windows: set[Border]) -> list[str]:
    notes = _join(plan, windows)
    rooms = [area.squares for area in find_areas(plan) if not area.corridor]
    for y in 0, plan.height - 1:
        notes += _add_entrances(plan, y, set(max(rooms, key=len, default=())))
    check_size(plan.width, plan.height, len(plan.floor))
    if extra := sorted(plan.doors, key=sorted)[MAX_DOORS:]:
        plan.doors.difference_update(extra)
        notes += listing(f"Doors past the limit of {MAX_DOORS} are now gaps", on_deck(extra))
        rooms = [area.squares for area in find_areas(plan) if not area.corridor]
    _add_cover(plan, rooms)
    _add_special_rooms(plan, rooms)
    return notes


def _join(plan: DeckPlan, windows: set[Border]) -> list[str]:
    doors, corridors = [], []
    for way, size in join_parts(plan, windows):
        reaches = f"to reach {counted(size, 'square')}"
        if len(way) == 2:
            doors.append(f"{on_deck([border(*way)])[0]}, {reaches}")
        else:
            corridors.append(f"from {label_of(way[0])} to {label_of(way[-1])}, {reaches}")
    return listing("Doors are proposed where the map has no way in", doors) + listing(
        "Corridors are dug between separate parts, with a door at each end", corridors
    )


def _trimmed(plan: DeckPlan) -> tuple[DeckPlan, bool, dict[Square, Square]]:
    """Without the rock round it, and on its side if it was tall. Also where each square went."""
    (left, right), (top, bottom) = (
        (min(axis), max(axis)) for axis in zip(*plan.floor, strict=True)
    )
    width, height = right - left + 1, bottom - top + 1
    turned = height > width
    moved = {(x, y): (y - top, right - x) if turned else (x - left, y - top) for x, y in plan.floor}
    walls, doors = (
        {frozenset(moved[at] for at in each) for each in borders if each <= moved.keys()}
        for borders in (plan.walls, plan.doors)
    )
    floor = {moved[at]: marks for at, marks in plan.floor.items()}
    return DeckPlan(max(width, height), min(width, height), floor, walls, doors), turned, moved


def _add_entrances(plan: DeckPlan, edge: int, heart: set[Square]) -> list[str]:
    """Entrances spaced along one long side, where the least digging reaches the floor.

    They keep out of `heart`, the Control Room to be, if another way in is as easy.
    """
    rows = range(plan.height) if edge == 0 else range(edge, -1, -1)
    depths = {
        x: next(depth for depth, y in enumerate(rows) if (x, y) in plan.floor)
        for x in sorted({x for x, _ in plan.floor})
    }
    elsewhere = {x: each for x, each in depths.items() if (x, rows[each]) not in heart}
    if elsewhere and min(elsewhere.values()) == min(depths.values()):
        depths = elsewhere
    count = min(4, max(1, round(plan.width / _SQUARES_AN_ENTRANCE)) + (plan.width >= 16))
    notes = []
    for number in range(count):
        if not depths:
            break
        target = (number + 0.5) * plan.width / count - 0.5
        x = min(depths, key=lambda x: depths[x] + abs(x - target) / 2)
        plan.entrances.add((x, edge))
        if dug := [(x, y) for y in rows[: depths[x]]]:
            add_walled(plan, dug)
            add_door(plan, border(dug[-1], (x, rows[depths[x]])))
            notes.append(f"A corridor is dug from the entrance at {label_of((x, edge))}.")
        depths = {other: depth for other, depth in depths.items() if abs(other - x) > 2}
    return notes


def _add_cover(plan: DeckPlan, rooms: list[list[Square]]) -> None:
    doorways = plan.entrances.union(*plan.doors)
    for room in rooms:
        if not any(plan.floor[at] for at in room):
            plan.floor |= {(x, y): COVER for x, y in set(room) - doorways if (x + 3 * y) % 7 == 0}


def _add_special_rooms(plan: DeckPlan, rooms: list[list[Square]]) -> None:
    if not rooms:
        return
    rooms = sorted(rooms, key=len, reverse=True)
    chosen = spread(["engine"], rooms[: len(rooms) // 2 + 1], {"control": rooms[0]})
    chosen = spread([kind for kind in BY_IMPORTANCE[2:] if kind != "reactor"], rooms, chosen)
    if core := _rock_beside(plan, chosen.get("engine", rooms[0])):
        add_walled(plan, core)
        chosen["reactor"] = core
    mark_rooms(plan, chosen)


def _rock_beside(plan: DeckPlan, room: list[Square]) -> list[Square]:
    """A place for the reactor that takes nothing from the map: 2×2 squares, or else one."""
    rock = set(product(range(plan.width), range(plan.height))) - plan.floor.keys()
    against, middle = rock & {out for at in room for out in beside(at)}, centre(room)
    blocks = [list(block_at(at)) for at in sorted(rock) if rock.issuperset(block_at(at))]
    places = [block for block in blocks if against.intersection(block)]
    places = places or [[at] for at in sorted(against)]
    return min(places, key=lambda place: math.dist(centre(place), middle), default=[])
