"""The exact figures behind the observation's rounded ones, so that it leaves no fact out.

A *wide* number takes two columns: its 256s, and the rest. Wide lengths are in tenths of a mm.
"""

from typing import Annotated

from ....rules.core import Between, Length, Record, compiled
from ....rules.core.observations import Byte
from ..rules.codes import (
    BAYS,
    CM,
    FLEET,
    MAX_GUNS,
    MAX_SHIPS,
    MAX_TURN,
    TUBES,
    Craft,
    GunKind,
    Mount,
    Ordnance,
    Shell,
)
from ..rules.records import Amount, AnyShip, Bonus, Count, Hits, Needed, Setup, State, Strength
from ..rules.rulings import Rulings
from ..rules.ships import is_on_the_table
from ..rules.squadrons import first_among

Wide = Annotated[list[Byte], Length(2)]
_KINDS = len(Craft)


class SheetRow(Record):
    """A ship as it was built, and the details of its state."""

    x: Wide
    y: Wide
    heading: Wide
    points: Wide
    hits: Hits  # those left, for a ship that has left the fight too
    max_hits: Hits
    speed: Wide
    run: Wide
    radius: Wide
    turn: Annotated[int, Between(0, MAX_TURN)]
    turrets: Count
    leadership: Annotated[int, Between(0, 12)]
    torpedoes: Strength
    squadron: AnyShip  # 1 more than the row of its squadron's first ship
    craft: Annotated[list[Byte], Length(_KINDS)]  # the speed of each kind that it carries, in cm
    raid_bonus: Bonus
    gunnery_bonus: Bonus
    surge_dice: Bonus
    ponderous: bool
    ignores_prow_criticals: bool
    shields_used: Count
    boarding: AnyShip  # 1 more than the row of the ship that it is boarding
    fought: bool  # its boarding action, in this end phase
    alongside: bool  # it is yet to say whether it boards
    follows: bool  # its squadron's chance of an order has gone
    surge: Amount  # the cm that its squadron rolled at Full Ahead
    turrets_on: Ordnance
    tubes_fired: bool  # or passed over, in this phase
    bays_fired: bool  # likewise
    damage_due: Amount
    shell_due: Shell
    critical_due: Needed
    hazard_due: bool


class GunRow(Record):
    kind: GunKind
    mount: Mount
    arcs: Annotated[int, Between(0, 15)]  # a bit for each: front, starboard, port and rear
    strength: Strength  # as built
    range: Wide
    fired: bool  # or passed over, in this phase


class BlastRow(Record):
    #: 1 for any, or 2 for one that the ship or squadron which is still firing has made
    present: Annotated[int, Between(0, 2)]
    x: Wide
    y: Wide


class ExactRow(Record):
    """The rulings that are lengths, and any hits on a squadron that no ship has taken yet."""

    torpedo_speed: Wide
    marker_width: Wide
    width_per_strength: Wide
    close_range: Wide
    long_range: Wide
    stationary_under: Wide
    table_width: Wide
    table_depth: Wide
    field_radius: Wide
    spare_hits: Amount


@compiled
def own_first(index: int, side: int) -> int:
    """A ship's row."""
    return (index + FLEET * side) % MAX_SHIPS


@compiled
def seen_from(rulings: Rulings, x: int, y: int, side: int) -> tuple[int, int]:
    return (rulings.table_width - x, rulings.table_depth - y) if side else (x, y)


@compiled
def _put(wide: list[Byte], number: int) -> None:
    wide[0], wide[1] = number >> 8, number & 255


@compiled
def observe_exactly(
    setup: Setup, state: State, side: int, row: ExactRow, blasts: list[BlastRow]
) -> None:
    rulings, row.spare_hits = setup.rulings, state.spare_hits.count
    _put(row.torpedo_speed, rulings.torpedo_speed)
    _put(row.marker_width, rulings.marker_width)
    _put(row.width_per_strength, rulings.width_per_strength)
    _put(row.close_range, rulings.close_range)
    _put(row.long_range, rulings.long_range)
    _put(row.stationary_under, rulings.stationary_under)
    _put(row.table_width, rulings.table_width)
    _put(row.table_depth, rulings.table_depth)
    _put(row.field_radius, rulings.field_radius)
    for place in range(state.blast_count):
        marker = state.blast_markers[place]
        x, y = seen_from(rulings, marker.x, marker.y, side)
        blasts[place].present = 1 + (place >= state.blast_count - state.fresh_blasts)
        _put(blasts[place].x, x)
        _put(blasts[place].y, y)


@compiled
def observe_sheet(
    setup: Setup, state: State, side: int, index: int, rows: list[SheetRow], guns: list[GunRow]
) -> None:
    design, ship, row = setup.designs[index], state.ships[index], rows[own_first(index, side)]
    _put(row.points, design.points)
    row.hits, row.max_hits = ship.hits, design.hits
    if not is_on_the_table(ship):
        return
    x, y = seen_from(setup.rulings, ship.pose.x, ship.pose.y, side)
    _put(row.x, x)
    _put(row.y, y)
    _put(row.heading, (ship.pose.heading + 180 * side) % 360)
    _put(row.speed, design.speed)
    _put(row.run, design.run)
    _put(row.radius, design.radius)
    row.turn, row.turrets, row.leadership = design.turn, design.turrets, design.leadership
    row.torpedoes, special = design.torpedoes, design.special
    row.squadron = own_first(first_among(design.squadron), side) + 1 if design.squadron else 0
    for craft in range(_KINDS if design.has_bays else 0):
        row.craft[craft] = design.craft[craft] // CM
    row.raid_bonus, row.gunnery_bonus, row.surge_dice = (
        special.raids,
        special.gunnery,
        special.surge_dice,
    )
    row.ponderous, row.ignores_prow_criticals = special.ponderous, special.ignores_prow_criticals
    row.boarding = own_first(ship.boarding - 1, side) + 1 if ship.boarding else 0
    row.shields_used, row.fought, row.alongside = ship.shields_used, ship.fought, ship.alongside
    row.follows, row.surge, row.turrets_on = ship.follows, ship.surge, ship.turrets_on
    row.tubes_fired, row.bays_fired = ship.fired[TUBES], ship.fired[BAYS]
    row.damage_due, row.shell_due = ship.due.damage, ship.due.shell
    row.critical_due, row.hazard_due = ship.due.critical_roll, ship.due.hazard
    for number in range(design.gun_count):
        gun, seen = design.guns[number], guns[MAX_GUNS * own_first(index, side) + number]
        seen.kind, seen.mount, seen.arcs, seen.strength = (
            gun.kind,
            gun.mount,
            gun.arcs,
            gun.strength,
        )
        seen.fired = ship.fired[number]
        _put(seen.range, gun.range)
