"""Hits from guns, shells and explosions, on their way through shields and squadrons."""

from ....rules.core import Dice, Log, clear, compiled, emit, successes
from .blast_markers import place_against
from .codes import REROLL, EventKind, Step
from .damage import strike
from .geometry import squared_range
from .records import Pose, Setup, State
from .ships import shields_of
from .squadrons import first_among


@compiled
def throw(dice: Dice, why: int, count: int, needed: int, rerolls: bool) -> int:
    """Successes on d6s, with the failures rolled again if `rerolls`."""
    hits = successes(dice, why, count, 6, needed)
    return hits + successes(dice, REROLL, count - hits, 6, needed) if rerolls else hits


@compiled
def hit(
    setup: Setup, state: State, target: int, hits: int, bonus: int, source: Pose, log: Log
) -> None:
    ship, leaves_markers = state.ships[target], setup.rulings.blast_markers
    stopped = min(hits, shields_of(setup.designs[target], ship))
    if stopped:
        emit(log, EventKind.SHIELDED, target, stopped, leaves_markers)
        ship.shields_used += 0 if leaves_markers else stopped
        for _ in range(stopped):
            place_against(setup, state, target, source)
    strike(setup, state, target, hits - stopped, bonus, log)


@compiled
def nearest_among(state: State, ships: int, pose: Pose) -> int:
    """Of a set that isn't empty; the first, of any that are as near."""
    found = first_among(ships)
    while ships:
        index, ships = first_among(ships), ships & (ships - 1)
        gap = squared_range(pose, state.ships[index].pose)
        found = index if gap < squared_range(pose, state.ships[found].pose) else found
    return found


@compiled
def allocate_hits(setup: Setup, state: State, log: Log) -> None:
    """The nearest of a squadron takes as many as could destroy it, and the last takes them all."""
    spare = state.spare_hits
    source, bonus, hits = state.ships[spare.ship].pose, spare.bonus, spare.count
    target = nearest_among(state, spare.among, source)
    if spare.among != 1 << target:
        ship = state.ships[target]
        hits = min(hits, shields_of(setup.designs[target], ship) + ship.hits)
    emit(log, EventKind.ALLOCATED, target, hits)
    spare.count -= hits
    if spare.count == 0:
        clear(spare)
    hit(setup, state, target, hits, bonus, source, log)


@compiled
def roll_blast(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """An explosion strikes as lances do."""
    target = state.task.target
    ship = state.ships[target]
    count, ship.due.blast = ship.due.blast, 0
    hits = successes(dice, Step.BLAST, count, 6, setup.rulings.lance_roll)
    emit(log, EventKind.BLAST, target, count, hits)
    hit(setup, state, target, hits, 0, ship.pose, log)
