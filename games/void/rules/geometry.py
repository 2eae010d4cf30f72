"""Where ships are, what they can see, and which weapons bear."""

from ....rules.core import Log, compiled, emit
from .codes import (
    FIRST_NPC,
    PLAYER,
    Aspect,
    Bearing,
    Cover,
    Critical,
    EventKind,
    Fate,
    HeadingChange,
    Mount,
    Range,
    WeaponKind,
)
from .records import Setup, Ship, State, Weapon


@compiled
def is_fighting(ship: Ship) -> bool:
    return ship.fate == Fate.FIGHTING


@compiled
def is_armed(ship: Ship) -> bool:
    return is_fighting(ship) and not ship.disarmed


@compiled
def is_exposed(ship: Ship) -> bool:
    return is_fighting(ship) and ship.cover == Cover.NONE


@compiled
def is_under_way(ship: Ship) -> bool:
    """A hidden ship lies still."""
    return is_exposed(ship) and not ship.drifting


@compiled
def is_seen(state: State, ship: Ship) -> bool:
    """Whether the players' own ship can make out an NPC ship."""
    blind = state.command.criticals[Critical.AUGURY]
    return is_exposed(ship) and (ship.range == Range.BOARDING or not blind)


@compiled
def is_alongside(ship: Ship) -> bool:
    return is_exposed(ship) and ship.range == Range.BOARDING


@compiled
def players_aspect(bearing: Bearing) -> Aspect:
    """How the players move, to a ship on this bearing."""
    if bearing == Bearing.FORE:
        return Aspect.CLOSING
    return Aspect.AWAY if bearing == Bearing.AFT else Aspect.PARALLEL


@compiled
def bears(mount: Mount, own_aspect: Aspect) -> bool:
    """Whether a mount faces an enemy that its ship is closing on, passing or leaving."""
    if mount == Mount.PROW:
        return own_aspect == Aspect.CLOSING
    if mount == Mount.BROADSIDE:
        return own_aspect == Aspect.PARALLEL
    return mount == Mount.HANGAR or own_aspect != Aspect.AWAY


@compiled
def needs_loading(weapon: Weapon) -> bool:
    launches = weapon.kind == WeaponKind.TORPEDO or weapon.kind == WeaponKind.HANGAR
    return launches or weapon.special.must_reload


@compiled
def is_ready(setup: Setup, state: State, ship: int, weapon: int) -> bool:
    """Whether the weapon itself could fire: loaded and, on the players' ship, online."""
    if ship == PLAYER and state.command.offline[weapon]:
        return False
    return state.ships[ship].shots[weapon] > 0 or not needs_loading(
        setup.designs[ship].weapons[weapon]
    )


@compiled
def is_lined_up(weapon: Weapon, state: State, ship: int, target: int) -> bool:
    """Whether a ship's weapon bears on a target and reaches it."""
    if ship >= FIRST_NPC:
        npc = state.ships[ship]
        return npc.range <= weapon.reach and bears(weapon.mount, npc.aspect)
    npc = state.ships[target]
    return npc.range <= weapon.reach and bears(weapon.mount, players_aspect(npc.bearing))


@compiled
def after_turn(bearing: Bearing, turn: HeadingChange) -> Bearing:
    return Bearing((bearing - turn) % 4)


@compiled
def turn_players(setup: Setup, state: State, turn: HeadingChange) -> None:
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        if is_fighting(ship):
            ship.bearing = after_turn(ship.bearing, turn)


@compiled
def closing_rate(aspect: Aspect) -> int:
    """+1 for closing, 0 for parallel and -1 for away."""
    return Aspect.PARALLEL - aspect


@compiled
def players_under_way(state: State) -> bool:
    return not (state.round.stopped or state.command.criticals[Critical.THRUSTERS])


@compiled
def drifted(distance: Range, rate: int) -> Range:
    """A positive rate closes one band and a negative one opens one."""
    if rate > 0:
        return Range(max(distance - 1, Range.BOARDING))
    return Range(min(distance + 1, Range.BEYOND)) if rate < 0 else distance


@compiled
def drift_rate(state: State, ship: Ship) -> int:
    own = closing_rate(ship.aspect) if is_under_way(ship) else 0
    return own + (closing_rate(players_aspect(ship.bearing)) if players_under_way(state) else 0)


@compiled
def shift_range(state: State, index: int, rate: int, log: Log) -> None:
    ship = state.ships[index]
    distance = drifted(ship.range, rate)
    if distance != ship.range:
        ship.range = distance
        emit(log, EventKind.RANGE, index, distance)


@compiled
def reveal(state: State, index: int, log: Log) -> None:
    if state.ships[index].cover != Cover.NONE:
        state.ships[index].cover, state.ships[index].seen_to_hide = Cover.NONE, False
        emit(log, EventKind.REVEALED, index)


@compiled
def ship_behind(setup: Setup, state: State, target: int) -> int:
    """The ship that torpedoes run on into after `target`, or -1."""
    if target < FIRST_NPC:
        for index in range(FIRST_NPC):
            if index != target and is_fighting(state.ships[index]):
                return index
        return -1
    struck, nearest = state.ships[target], -1
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        in_line = ship.bearing == struck.bearing and ship.range >= struck.range
        nearer = nearest < 0 or ship.range < state.ships[nearest].range
        if index != target and is_fighting(ship) and in_line and nearer:
            nearest = index
    return nearest
