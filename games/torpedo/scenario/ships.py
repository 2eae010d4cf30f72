"""A ship's place, damage and progress through its turn, from a file and back."""

from collections.abc import Sequence
from typing import Any

from ....rules.core.action_space import slug
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.plugins.building import left_of
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import find_name
from ..rules.codes import (
    CM,
    FLEET,
    LASTING,
    MAX_COUNT,
    MAX_GUNS,
    REPAIRABLE,
    Critical,
    Fate,
    Phase,
    ShipType,
    SpecialOrder,
)
from ..rules.damage import can_repeat, has_part
from ..rules.geometry import is_on_table
from ..rules.orders import orders_are_felt
from ..rules.records import Design, Due, Pose, Setup, Ship, State
from ..rules.rulings import Rulings, RulingsFile
from ..rules.ships import is_fighting, is_on_the_table, side_of
from ..rules.turns import stand_down
from ..text.words import Names, length
from .classes import in_units, listed_ships
from .schema import ShipFile, TorpedoFile

SPACING = 12 * CM  # between ships that aren't placed, where the table has room
_COPIED = (
    "braced", "order", "shields_used", "failed_brace", "on_orders", "grappled", "fought",
    "disengaging", "alongside", "silent", "follows", "surge", "priority", "turrets_on",
)  # fmt: skip
_DUE = tuple(Due.FIELDS)
STATUS = (
    "at", "heading", "fate", "hits_left", "criticals", "loaded", "craft_ready", "blazing",
    "stationary", "acted", "fired", "boarding", *_COPIED, *_DUE,
)  # fmt: skip
_KEPT = {
    Fate.HULK: {"at", "heading", "acted", "blast", "shell", "blazing"},
    Fate.DESTROYED: set(),
    Fate.LEFT: {"hits_left", "criticals"},
}


def build_pose(at: list[float], heading: int, rulings: Rulings, place: Place) -> Pose:
    pose = Pose(x=in_units(at[0]), y=in_units(at[1]), heading=heading)
    if not is_on_table(rulings, pose):
        table = f"{length(rulings.table_width)} by {length(rulings.table_depth)}"
        raise FieldError((*place, "at"), f"is off the table, which is {table}.")
    return pose


def spot_of(pose: Pose) -> list[float]:
    return [pose.x / CM, pose.y / CM]


def _deployed(setup: Setup, index: int, depth: float) -> list[float]:
    """In line abreast about the middle of its own edge, from the fleet's port wing."""
    side, number = divmod(index, FLEET)
    width, table_depth, count = (
        setup.rulings.table_width,
        setup.rulings.table_depth,
        setup.counts[side],
    )
    x = width / 2 + (number - (count - 1) / 2) * min(SPACING, width / count)
    y = min(in_units(depth), table_depth)
    return [(width - x) / CM, (table_depth - y) / CM] if side else [x / CM, y / CM]


def weapon_labels(design: Design, guns: Sequence[str]) -> list[str]:
    """By place among a ship's weapons, with "" where it has none."""
    ordnance = "torpedoes" * (design.torpedoes > 0), "craft" * design.has_bays
    return [*guns, *[""] * (MAX_GUNS - len(guns)), *ordnance]


def build_ship(
    file: ShipFile,
    rulings: RulingsFile,
    guns: Sequence[str],
    setup: Setup,
    state: State,
    index: int,
    place: Place,
) -> None:
    design, ship = setup.designs[index], state.ships[index]
    _check_fate(file, design, place)
    ship.fate, ship.acted = file.fate, file.acted
    ship.blazing = file.blazing and file.fate == Fate.HULK and setup.rulings.blazing_hulks
    ship.due = Due(**{key: getattr(file, key) for key in _DUE if key in _KEPT.get(file.fate, _DUE)})
    if is_on_the_table(ship):
        at = file.at or _deployed(setup, index, rulings.deployment_depth)
        ship.pose = build_pose(
            at, given_or(file.heading, 180 * side_of(index)), setup.rulings, place
        )
    if file.fate in (Fate.FIGHTING, Fate.LEFT):
        _build_damage(file, setup.rulings, design, ship, place)
    if file.fate == Fate.FIGHTING:
        for key in _COPIED:
            setattr(ship, key, getattr(file, key))
        ship.loaded = file.loaded and design.torpedoes > 0
        ship.craft_ready = file.craft_ready and design.has_bays
        ship.on_orders = (file.on_orders or bool(file.order)) and orders_are_felt(setup.rulings)
        ship.stationary = file.stationary or design.speed == 0
        for number, label in enumerate(file.fired):
            where = (*place, "fired", number)
            labels = weapon_labels(design, guns)
            ship.fired[find_name(label, labels, where, "one of its weapons")] = True
    _check_progress(file, design, state, index, place)


def _check_fate(file: ShipFile, design: Design, place: Place) -> None:
    if file.fate == Fate.ABSENT:
        raise FieldError((*place, "fate"), "must be fighting, hulk, destroyed or left.")
    if file.fate == Fate.HULK and design.type != ShipType.CAPITAL:
        raise FieldError((*place, "fate"), "only a capital ship leaves a hulk. Write 'destroyed'.")
    # Whatever else a lost ship had is ignored, so that a GM need only add its fate.
    if file.blast and "blast" not in _KEPT.get(file.fate, STATUS):
        raise FieldError((*place, "blast"), "can't strike a ship that isn't on the table.")


def _build_damage(
    file: ShipFile, rulings: Rulings, design: Design, ship: Ship, place: Place
) -> None:
    ship.hits = left_of(file, "hits", design.hits, place)
    for number, critical in enumerate(file.criticals):
        where = (*place, "criticals", number)
        if critical >= LASTING:
            raise FieldError(where, "only does damage. Take that off 'hits_left' instead.")
        if not has_part(design, critical):
            raise FieldError(
                where, f"the ship has nothing for a {slug(critical)} critical to harm."
            )
        most = MAX_COUNT if can_repeat(rulings, critical) else 1
        if ship.fate == Fate.FIGHTING or critical >= REPAIRABLE:
            ship.criticals[critical] = min(most, ship.criticals[critical] + 1)


def _check_progress(file: ShipFile, design: Design, state: State, index: int, place: Place) -> None:
    ship, phase = state.ships[index], state.phase
    ship.acted &= is_on_the_table(ship)
    phases = {
        "acted": (ship.acted and phase != Phase.END, (Phase.MOVEMENT, Phase.SHOOTING, Phase.END)),
        "order": (ship.order, (Phase.MOVEMENT, Phase.SHOOTING)),
        "fired": (any(ship.fired), (Phase.SHOOTING,)),
        "priority": (ship.priority, (Phase.SHOOTING,)),
        "silent": (ship.silent, (Phase.MOVEMENT, Phase.SHOOTING)),
        **{
            key: (getattr(ship, key), (Phase.MOVEMENT,))
            for key in ("disengaging", "alongside", "follows", "surge")
        },
    }
    for key, (is_given, allowed) in phases.items():
        if is_given and not (side_of(index) == state.side and phase in allowed):
            when = " or ".join(map(slug, allowed))
            raise FieldError((*place, key), f"is only for its own side's {when} phase. See 'turn'.")
    for key in _DUE if phase == Phase.ROLL_OFF else ():
        if getattr(ship.due, key):
            raise FieldError((*place, key), "needs a turn in progress. Give 'turn' a side.")
    if ship.order == SpecialOrder.FULL_AHEAD and not design.speed:
        raise FieldError((*place, "order"), "a ship that can't move can't go full ahead.")
    if ship.acted and phase == Phase.SHOOTING:
        stand_down(ship)
    ship.alongside &= ship.acted
    if ship.order == SpecialOrder.RELOAD and phase == Phase.MOVEMENT:
        ship.loaded, ship.craft_ready = design.torpedoes > 0, design.has_bays


def build_boarding(file: TorpedoFile, setup: Setup, state: State, names: Names) -> None:
    for index, place, listed in listed_ships(file):
        ship, where = state.ships[index], (*place, "boarding")
        if listed.boarding is None or not is_fighting(state, index):
            ship.grappled = ship.fought = False
            continue
        if not setup.rulings.boarding_actions:
            raise FieldError(where, "needs the ruling 'boarding_actions'.")
        target = find_name(listed.boarding, names, where, "a ship")
        if side_of(target) == side_of(index):
            raise FieldError(where, "must be an enemy.")
        if is_fighting(state, target):  # so that a GM need only add a lost ship's fate
            ship.boarding = target + 1
        ship.grappled &= ship.boarding > 0
        ship.fought &= ship.grappled and state.phase == Phase.END


def capture_ship(design: Design, ship: Ship, guns: Sequence[str], names: Names) -> dict[str, Any]:
    status = {
        "at": spot_of(ship.pose),
        "heading": ship.pose.heading,
        "hits_left": ship.hits if ship.hits < design.hits else None,
        "criticals": [Critical(n) for n, count in enumerate(ship.criticals) for _ in range(count)],
        "loaded": ship.loaded or not design.torpedoes,
        "craft_ready": ship.craft_ready or not design.has_bays,
        "boarding": names[ship.boarding - 1] if ship.boarding else None,
        **{key: getattr(ship.due, key) for key in _DUE},
        "stationary": ship.stationary and design.speed > 0,
        "fired": [
            name
            for name, fired in zip(weapon_labels(design, guns), ship.fired, strict=True)
            if fired
        ],
    }
    status = {key: status[key] if key in status else getattr(ship, key) for key in STATUS}
    kept = _KEPT.get(ship.fate, STATUS)
    return ShipFile.defaults(*STATUS) | {key: status[key] for key in kept} | {"fate": ship.fate}
