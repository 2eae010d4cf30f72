"""The end of a ship: destroyed, left as a hulk, blown apart, or gone from the fight."""

from ....rules.core import Dice, Log, clear, compiled, emit, overwrite, total
from .blast_markers import count_touching, place_cloud
from .codes import CM, MAX_BLAST, Critical, EventKind, Fate, ShipType, Step
from .geometry import is_within
from .markers import spare
from .records import Pose, Setup, State
from .ships import end_of, first_of, is_on_the_table, nth_ship, ship_count, side_of
from .tasks import done, due, due_if_any

BLAZES, EXPLODES, EXPLODES_IN_FULL = 7, 9, 12
BLAST_DICE = 3


@compiled
def _drop_out(setup: Setup, state: State, index: int, fate: Fate) -> None:
    """Nothing boards, guards or attacks it any more."""
    clear(state.ships[index])
    state.ships[index].fate, enemy = fate, 1 - side_of(index)
    state.chosen *= state.chosen != index + 1
    state.spare_hits.among &= ~(1 << index)
    if state.spare_hits.among == 0:
        clear(state.spare_hits)
    for other in range(first_of(enemy), end_of(setup, enemy)):
        ship = state.ships[other]
        if ship.boarding == index + 1:
            ship.boarding, ship.grappled, ship.fought = 0, False, False
    for place in range(state.wave_count):
        wave = state.waves[place]
        wave.guarding *= wave.guarding != index + 1
        wave.attacking *= wave.attacking != index + 1


@compiled
def take_off_table(setup: Setup, state: State, index: int, fate: Fate) -> None:
    """A ship that leaves keeps its hits, and the criticals that can't be repaired."""
    ship = state.ships[index]
    hits, bridge = ship.hits, ship.criticals[Critical.BRIDGE]
    shields = ship.criticals[Critical.SHIELDS]
    _drop_out(setup, state, index, fate)
    if fate == Fate.LEFT:
        ship.hits = hits
        ship.criticals[Critical.BRIDGE], ship.criticals[Critical.SHIELDS] = bridge, shields
    for place in range(state.marker_count):
        marker = state.markers[place]
        spare(marker, index, False)
        if marker.crossed_by == index:
            marker.crossed = marker.crossed_by = 0


@compiled
def destroy(setup: Setup, state: State, target: int, log: Log) -> None:
    """A capital ship is left to roll for its wreck."""
    ship, pose = state.ships[target], Pose()
    overwrite(pose, ship.pose)
    if setup.designs[target].type != ShipType.CAPITAL:
        emit(log, EventKind.DESTROYED, target)
        take_off_table(setup, state, target, Fate.DESTROYED)
        place_cloud(setup, state, pose, 1)
        done(state)
        return
    acted, blast = ship.acted, ship.due.blast
    _drop_out(setup, state, target, Fate.HULK)
    overwrite(ship.pose, pose)
    ship.acted, ship.due.blast = acted, blast
    count_touching(setup, state, target)
    due(state, Step.WRECK, target)


@compiled
def roll_wreck(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    target, rolled = state.task.target, total(dice, Step.WRECK, 2, 6)
    ship, hits = state.ships[target], setup.designs[target].hits
    lances = 0 if rolled < EXPLODES else hits if rolled >= EXPLODES_IN_FULL else (hits + 1) // 2
    ship.blazing = setup.rulings.blazing_hulks and BLAZES <= rolled < EXPLODES
    emit(log, EventKind.WRECKED, target, rolled, lances, ship.blazing)
    place_cloud(setup, state, ship.pose, max(1, lances))
    due_if_any(state, Step.BLAST_RADIUS, target, lances)


@compiled
def roll_blast_radius(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    wreck, caught = state.task.target, 0
    radius, centre = total(dice, Step.BLAST_RADIUS, BLAST_DICE, 6), state.ships[wreck].pose
    for number in range(ship_count(setup)):
        index = nth_ship(setup, number)
        ship = state.ships[index]
        if index != wreck and is_on_the_table(ship) and is_within(ship.pose, centre, CM * radius):
            ship.due.blast, caught = min(MAX_BLAST, ship.due.blast + state.task.amount), caught + 1
    emit(log, EventKind.EXPLODED, wreck, radius, caught)
    take_off_table(setup, state, wreck, Fate.DESTROYED)
    done(state)
