"""Ramming, which a ship declares once it is at Full Ahead."""

from ....rules.core import Dice, Log, Moves, compiled, emit, overwrite, successes, total
from .actions import ActionKind, allow
from .bracing import offer_brace
from .codes import CM, REPLY, Aspect, EventKind, ShipType, Source, Step
from .damage import strike
from .geometry import advance, aspect_to, run_to_base
from .leadership import capped
from .records import Design, Pose, Setup, State
from .ships import armour_of, end_of, first_of, is_fighting, leadership_of, side_of, speed_of
from .tasks import due

SURGE_DICE = 4


@compiled
def surge_dice(design: Design) -> int:
    return SURGE_DICE + design.special.surge_dice


@compiled
def run_to_ram(setup: Setup, state: State, index: int, start: Pose, target: int) -> float:
    contact = setup.designs[index].radius + setup.designs[target].radius
    return run_to_base(start, 0.0, state.ships[target].pose, contact, 0.0)


@compiled
def can_ram(setup: Setup, state: State, index: int, target: int) -> bool:
    """Whether the best roll at Full Ahead would carry it into that enemy."""
    design, ship = setup.designs[index], state.ships[index]
    most = speed_of(design, ship) + CM * (ship.surge or 6 * surge_dice(design))
    is_allowed = setup.rulings.ramming and is_fighting(state, target)
    return is_allowed and run_to_ram(setup, state, index, ship.pose, target) <= most


@compiled
def offer_rams(setup: Setup, state: State, index: int, moves: Moves) -> None:
    enemy = 1 - side_of(index)
    for target in range(first_of(enemy), end_of(setup, enemy)):
        if can_ram(setup, state, index, target):
            allow(moves, ActionKind.RAM, 0, 0, target - first_of(enemy))


@compiled
def _size(design: Design) -> int:
    if design.type == ShipType.CAPITAL:
        return 1 + design.battleship
    return 0 if design.type == ShipType.ESCORT else 3


@compiled
def ram_test(setup: Setup, state: State, index: int, target: int) -> tuple[int, int]:
    """The dice, which are more for a smaller target, and the Leadership to roll under."""
    design, own, other = (
        setup.designs[index],
        _size(setup.designs[index]),
        _size(setup.designs[target]),
    )
    leadership = capped(setup.rulings, leadership_of(design, state.ships[index]))
    return 2 + int(other < own) - int(other > own), leadership


@compiled
def roll_ram_test(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task = state.task
    count, leadership = ram_test(setup, state, task.ship, task.target)
    rolled = total(dice, Step.RAM_TEST, count, 6)
    emit(log, EventKind.RAM_TESTED, task.ship, task.target, count, rolled, leadership)
    task.step, task.rams = Step.THRUST, rolled <= leadership
    task.target *= task.rams


@compiled
def aspect_rammed(setup: Setup, state: State, index: int, start: Pose, target: int) -> Aspect:
    contact = Pose()
    overwrite(contact, start)
    advance(contact, int(run_to_ram(setup, state, index, start, target)))
    return aspect_to(state.ships[target].pose, contact)


@compiled
def collide(
    setup: Setup, state: State, index: int, start: Pose, distance: int, target: int, log: Log
) -> None:
    """After a straight move from `start`."""
    if run_to_ram(setup, state, index, start, target) > distance:
        emit(log, EventKind.RAM_MISSED, index, target)
        return
    task = due(state, Step.RAMMING, target)
    task.ship, task.aspect = index, aspect_rammed(setup, state, index, start, target)
    offer_brace(state, Source.RAM, True)


@compiled
def recoil_dice(rammed: Design, aspect: int) -> int:
    is_head_on = aspect == Aspect.CLOSING or rammed.type == ShipType.DEFENCE
    return rammed.hits if is_head_on else (rammed.hits + 1) // 2


@compiled
def roll_ramming(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """Each rolls by its hits when undamaged, and shields count for nothing."""
    index, target, aspect = state.task.ship, state.task.target, state.task.aspect
    own, rammed = setup.designs[index], setup.designs[target]
    armour, count = armour_of(rammed, aspect), recoil_dice(rammed, aspect)
    dealt = successes(dice, Step.RAMMING, own.hits, 6, armour)
    taken = successes(dice, REPLY, count, 6, own.prow_armour)
    emit(log, EventKind.RAMMED, index, target, own.hits, armour, dealt)
    emit(log, EventKind.RECOILED, target, index, count, own.prow_armour, taken)
    state.ships[index].due.damage = taken
    strike(setup, state, target, dealt, 0, log)
