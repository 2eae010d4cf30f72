"""The tables that compiled rules read, made from a deck plan's graph."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

import networkx as nx
import numpy as np

from ....rules.jit import Library
from ....rules.jit.records import dtype_of
from ....scenarios.decks import Deck, DeckError, Square
from ....scenarios.files.documents import FieldError, Place
from ..rules import records
from ..rules.codes import INCH, MAX_AMOUNT, NOWHERE, SQUARE, DeckSide, DoorState, Room
from ..rules.moving.paths import DOOR_COST
from ..rules.records import FAR, PLAN_RUN, State
from ..rules.sight import DX, DY, survey_walls
from .schema import Front

SURVEY = Library("boarding-sight", survey_walls)


@dataclass(frozen=True)
class NumberedDeck:
    """A deck with its squares and doors numbered."""

    deck: Deck
    squares: tuple[Square, ...]
    doors: tuple[tuple[int, int], ...]
    tables: records.DeckTables

    def label(self, square: int) -> str:
        return self.deck.label(self.squares[square])

    def door_label(self, door: int) -> str:
        return "-".join(map(self.label, self.doors[door]))

    def square(self, label: str, place: Place) -> int:
        try:
            x, y = self.deck.square(label)
        except DeckError as error:
            raise FieldError(place, str(error)) from None
        return self.tables.grid[y][x]

    def door(self, label: str, place: Place) -> int:
        sides = re.split(r"(?<=\d)[ _/–—-]+", label)
        ends = tuple(sorted(self.square(each, place) for each in sides))
        if ends not in self.doors:
            raise FieldError(
                place, f"{label!r} isn't a door. Give the squares on its two sides, as in C7-C8."
            )
        return self.doors.index(ends)


@lru_cache(maxsize=16)
def lay_out(deck: Deck, front: Front, deployment_distance: int) -> NumberedDeck:
    squares = tuple(sorted(deck.graph, key=lambda square: square[::-1]))
    number = {square: index for index, square in enumerate(squares)}
    pairs = ((number[a], number[b]) for a, b, is_door in deck.graph.edges(data="door") if is_door)
    doors = tuple(sorted((min(pair), max(pair)) for pair in pairs))
    tables = records.DeckTables(
        width=deck.width, height=deck.height, square_count=len(squares), door_count=len(doors)
    )
    arrays = np.frombuffer(memoryview(tables), dtype_of(records.DeckTables))[0]
    arrays["grid"][:] = NOWHERE
    deployable, door_numbers = (
        set(deck.deployable(deployment_distance)),
        {pair: n for n, pair in enumerate(doors)},
    )
    for index, (x, y) in enumerate(squares):
        tables.grid[y][x] = index
        square = tables.squares[index]
        _describe(deck, (x, y), front, square)
        square.deployable = (x, y) in deployable
        for direction, step in enumerate(zip(DX, DY, strict=True)):
            beside = x + step[0], y + step[1]
            other = number[beside] if deck.graph.has_edge((x, y), beside) else NOWHERE
            square.steps[direction] = other
            square.doors[direction] = door_numbers.get(
                (min(index, other), max(index, other)), NOWHERE
            )
        _enter_in_plan(square, tables.plan[index // PLAN_RUN], index % PLAN_RUN)
        if square.entrance:
            tables.entrances[tables.entrance_count] = index
            tables.entrance_count += 1
    for door, pair in enumerate(doors):
        tables.door_squares[door][:] = pair
    _measure_walks(deck, squares, tables, arrays)
    bare = State()
    for door in bare.doors:
        door.state = DoorState.OPEN
    SURVEY[survey_walls](tables, bare)
    return NumberedDeck(deck, squares, doors, tables)


def _describe(deck: Deck, at: Square, front: Front, square: records.Square) -> None:
    facts = deck.graph.nodes[at]
    square.x, square.y = at
    square.room, square.entrance = (
        Room[(facts["room"] or "none").upper()],
        DeckSide[(facts["entrance"] or "none").upper()],
    )
    square.corridor, square.cover, square.narrow = (
        facts["corridor"],
        facts["cover"],
        facts["narrow"],
    )
    square.from_front = (
        at[0] if front == Front.LEFT else deck.width - 1 - at[0]
    ) * SQUARE + SQUARE // 2
    # From a square's centre to the nearest point of the reactor's walls.
    gaps = [
        math.hypot(*(max(0, abs(a - b) - 0.5) for a, b in zip(at, each, strict=True)))
        for each in deck.reactor
    ]
    square.from_reactor = min(MAX_AMOUNT, math.ceil(SQUARE * min(gaps))) if gaps else MAX_AMOUNT
    square.by_reactor = square.from_reactor == SQUARE // 2


def _enter_in_plan(square: records.Square, row: records.PlanRow, place: int) -> None:
    """The two lowest marks are left for its `Ground`."""
    row.x[place], row.y[place], row.room[place] = square.x, square.y, square.room
    row.walls[place] = sum((square.steps[2 * side] == NOWHERE) << side for side in range(4))
    marks = square.cover, square.corridor, square.narrow, square.entrance > 0, square.deployable
    row.marks[place] = sum(mark << bit for bit, mark in enumerate(marks, 2))
    row.from_reactor[place] = min(255, square.from_reactor)


def _measure_walks(
    deck: Deck, squares: tuple[Square, ...], tables: records.DeckTables, arrays: np.void
) -> None:
    """Whole inches on foot between any two squares, opening every door on the way."""
    walking = nx.Graph()
    walking.add_nodes_from(squares)
    for a, b, edge in deck.graph.edges(data=True):
        walking.add_edge(a, b, weight=edge["length"] + edge["door"] * DOOR_COST / INCH)
    count = len(squares)
    walk = np.minimum(FAR, np.rint(nx.floyd_warshall_numpy(walking, squares))).astype(np.uint8)
    arrays["walk"][:count, :count] = walk
    rows = arrays["squares"][:count]
    for edge in DeckSide:
        entrances = rows["entrance"] == edge if edge else rows["entrance"] > 0
        rows["to_entrance"][:, edge] = walk[:, entrances].min(axis=1, initial=FAR)
    for room in list(Room)[1:]:
        inside = rows["by_reactor"] if room == Room.REACTOR else rows["room"] == room
        rows["to_room"][:, room] = walk[:, inside].min(axis=1, initial=FAR)
        tables.has_room[room] = bool(deck.reactor) if room == Room.REACTOR else bool(inside.any())
        tables.room_squares[room] = int(np.argmax(rows["from_front"] * inside))
        arrays["room_to_entrance"][room] = rows["to_entrance"][inside].min(axis=0, initial=FAR)
