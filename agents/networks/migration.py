"""Carries a network over to a game's present tables and actions, by their names.

Whatever it never met gets no weight, so its outputs stay as they were until it is fine-tuned. A
column that has gone counts as its mean. Rows have no names, and keep their places: in their table,
or in their side's half of it.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from ...rules.core import VoidmindError
from .checkpoint import Metadata
from .encoding import RAMPS
from .layout import HEADS, MAX_WHOLE_ROWS, EntityTable, Layout, words_of
from .network import Tensors
from .vectors import WIDTH

SPREAD = 0.15  # of a new table's embeddings. Nothing reads them yet, but zeros would never learn
UNNAMED = (
    "was trained on other observations or actions than its game has in this version of Voidmind, "
    "and doesn't name them. Train it again."
)

Labels = Sequence[Hashable]  # one for each row of a tensor


def relabelled(tensor: np.ndarray, old: Labels, new: Labels) -> np.ndarray:
    """Its rows in their new order, with zeros for those that it lacks."""
    if len(tensor) != len(old):
        raise VoidmindError("its metadata doesn't fit its tensors.")
    places = {label: place for place, label in enumerate(old)}
    padded = np.concatenate([tensor, np.zeros((1, *tensor.shape[1:]), np.float32)])
    return padded[[places.get(label, len(tensor)) for label in new]]


def row_labels(rows: int, is_halved: bool) -> list[tuple[int, int]]:
    return [divmod(row, rows // 2 if is_halved else rows) for row in range(rows)]


def carried_over(metadata: Metadata, tensors: Tensors, layout: Layout) -> dict[str, np.ndarray]:
    if not (metadata.columns and metadata.actions):
        raise VoidmindError(UNNAMED)
    try:
        found = dict(tensors) | dict(_moves(metadata, tensors, layout))
        for table in layout.tables:
            is_known = f"{table.name}.ramps" in tensors
            is_halved = table.name in layout.rules.halved_tables and not table.owner
            parts = _new_table(table)
            if is_known:
                parts = _known_table(metadata, tensors, table, is_halved)
            found |= {f"{table.name}.{part}": each.astype(np.float32) for part, each in parts}
    except (KeyError, IndexError, ValueError):
        raise VoidmindError("its metadata doesn't fit its tensors.") from None
    ramps = {table.name: len(found[f"{table.name}.ramps"]) for table in layout.tables}
    shapes = layout.matrices() | layout.embeddings(ramps)
    return {name: np.zeros(shape, np.float32) for name, shape in shapes.items()} | found


def _moves(
    metadata: Metadata, tensors: Tensors, layout: Layout
) -> Iterator[tuple[str, np.ndarray]]:
    words = words_of(metadata.actions)
    yield "moves.words", relabelled(tensors["moves.words"], words, layout.words)
    for name in (f"moves.head{head}" for head in range(HEADS)):
        yield name, relabelled(tensors[name], [*metadata.kinds, None], [*layout.kinds, None])


def _ramps(column: int, reached: float, bound: int) -> list[tuple[float, ...]]:
    """For the values above those that a column's ramps reach so far."""
    knots = np.geomspace(1, max(1, bound), RAMPS).round() if bound > RAMPS else range(bound + 1)
    above = {reached, *(knot for knot in (1, *knots) if knot > reached)}
    return [(column, low, high, 0) for low, high in pairwise(sorted(above))]


def _new_table(table: EntityTable) -> Iterator[tuple[str, np.ndarray]]:
    highs = table.table.highs
    ramps = np.array([ramp for n, high in enumerate(highs) for ramp in _ramps(n, 0, high)])
    yield from {"ramps": ramps, "usual": np.zeros(len(highs)), "scale": np.ones(1)}.items()
    yield "met", np.zeros((2, len(highs)))
    yield "embed", np.random.default_rng(0).normal(0, SPREAD, (len(ramps), WIDTH))


def _known_table(
    metadata: Metadata, tensors: Tensors, table: EntityTable, is_halved: bool
) -> Iterator[tuple[str, np.ndarray]]:
    name, old, new = table.name, metadata.columns[table.name], table.table.columns
    stored, ramps, sources = tensors[f"{name}.ramps"], [], []
    for place, (column, bound) in enumerate(zip(new, table.table.highs, strict=True)):
        own = [n for n, ramp in enumerate(stored) if old[int(ramp[0])] == column]
        added = _ramps(place, stored[own, 2].max(initial=0), bound)
        ramps += [*((place, *stored[n, 1:]) for n in own), *added]
        sources += [*own, *[None] * len(added)]
    yield "ramps", np.array(ramps)
    yield "embed", relabelled(tensors[f"{name}.embed"], range(len(stored)), sources)
    yield "usual", relabelled(tensors[f"{name}.usual"], old, new)
    yield "met", relabelled(tensors[f"{name}.met"].T, old, new).T
    places = tensors[f"{name}.places"]
    labels = (row_labels(rows, is_halved) for rows in (len(places), table.places))
    yield "places", relabelled(places, *labels)
    focus = metadata.network.get("focus", [])
    before = _pools(metadata.rows.get(name, 1), [each for each in focus if each in old])
    after = _pools(table.rows, [new[column] for column in table.focus])
    for part in "first", "second":
        if f"{name}.{part}" in tensors:
            yield part, relabelled(tensors[f"{name}.{part}"], before, after)


def _pools(rows: int, focus: list[str]) -> Labels:
    return [*product(range(rows) if rows <= MAX_WHOLE_ROWS else [None, *focus], range(WIDTH))]
