"""Distances and choke points on a deck's graph."""

from collections.abc import Iterable
from typing import Any

import networkx as nx

from .deck import Deck
from .plan import DeckError, Square, in_reading_order

DOOR_INCHES = 2.0


def walkable(deck: Deck, *, walker: bool = False) -> nx.Graph:
    """A copy of the graph without destroyed squares, or narrow ones for a walker."""
    graph = deck.graph.copy()
    graph.remove_nodes_from(
        square
        for square, data in deck.graph.nodes(data=True)
        if data["destroyed"] or (walker and data["narrow"])
    )
    return graph


def entrances(deck: Deck, side: str | None = None) -> list[Square]:
    """The entrances on the "top" or "bottom" edge, or on both."""
    if side not in (None, "top", "bottom"):
        raise DeckError(f"{side!r} isn't a long side. Choose from: top, bottom.")
    return [at for at, edge in deck.graph.nodes(data="entrance") if edge and side in (None, edge)]


def distances(deck: Deck, starts: Iterable[Square], *, walker: bool = False) -> dict[Square, float]:
    """Inches of movement from the nearest start to each square in reach, with 2" a door."""
    starts, graph = list(starts), walkable(deck, walker=walker)
    for start in starts:
        if start not in deck.graph:
            raise DeckError(f"{start!r} isn't a floor square. Give a list of (x, y).")
    starts = [start for start in starts if start in graph]
    return nx.multi_source_dijkstra_path_length(graph, starts, weight=_cost) if starts else {}


def _cost(one: Square, other: Square, step: dict[str, Any]) -> float:
    return step["length"] + DOOR_INCHES * step["door"]


def choke_points(deck: Deck, *, walker: bool = False) -> list[Square]:
    """The squares where one unit cuts part of the deck off from the rest."""
    return in_reading_order(nx.articulation_points(walkable(deck, walker=walker)))
