"""What a gun may fire at, and firing it."""

from ....rules.core import Dice, Log, Moves, compiled, emit, successes, total
from .actions import ActionKind, allow
from .bracing import offer_brace
from .codes import REROLL, EventKind, GunKind, Priority, Source, SpecialOrder, Step
from .geometry import squared_range
from .hits import hit, nearest_among, throw
from .leadership import leadership_in_test
from .markers import remove_marker
from .nova import roll_scatter
from .records import Setup, State
from .ships import end_of, first_of, is_fighting, shields_of, side_of
from .squadrons import first_among, formation_of
from .tasks import done
from .volleys import (
    BOMBARDMENT_BONUS,
    ORDNANCE_ROLL,
    combine_fire,
    dice_at_marker,
    dice_at_wave,
    shot_at_ship,
)
from .waves import remove_wave

MOST_SHELL_HITS = 6


@compiled
def has_a_target(setup: Setup, state: State, index: int, gun: int) -> bool:
    enemy = 1 - side_of(index)
    for target in range(first_of(enemy), end_of(setup, enemy)):
        if shot_at_ship(setup, state, index, gun, target)[0]:
            return True
    for place in range(state.marker_count):
        if dice_at_marker(setup, state, index, gun, place):
            return True
    for place in range(state.wave_count):
        if dice_at_wave(setup, state, index, gun, place):
            return True
    return False


@compiled
def targets_of(setup: Setup, state: State, index: int, gun: int) -> int:
    """The ships that a gun has dice against. Of a squadron it can pick only the nearest, unless it
    is a nova cannon."""
    enemy, found = 1 - side_of(index), 0
    for target in range(first_of(enemy), end_of(setup, enemy)):
        found |= int(shot_at_ship(setup, state, index, gun, target)[0] > 0) << target
    unchecked = 0 if setup.designs[index].guns[gun].kind == GunKind.NOVA_CANNON else found
    while unchecked:
        formation = formation_of(setup, state, first_among(unchecked)) & found
        found = found & ~formation | 1 << nearest_among(state, formation, state.ships[index].pose)
        unchecked &= ~formation
    return found


@compiled
def is_past_nearest(setup: Setup, state: State, index: int, targets: int, target: int) -> bool:
    """Whether a shot passes over a nearer one of the gun's targets, without leave to."""
    ship = state.ships[index]
    if not setup.rulings.target_priority or ship.priority == Priority.PASSED:
        return False
    gap = squared_range(ship.pose, state.ships[target].pose)
    while targets:
        other, targets = first_among(targets), targets & (targets - 1)
        if is_fighting(state, other) and squared_range(ship.pose, state.ships[other].pose) < gap:
            return True
    return False


@compiled
def offer_targets(setup: Setup, state: State, index: int, gun: int, moves: Moves) -> None:
    targets = left = targets_of(setup, state, index, gun)
    has_failed = state.ships[index].priority == Priority.FAILED
    while left:
        target, left = first_among(left), left & (left - 1)
        if not (has_failed and is_past_nearest(setup, state, index, targets, target)):
            allow(moves, ActionKind.FIRE, 0, 0, target - first_of(side_of(target)))
    for place in range(state.marker_count):
        if dice_at_marker(setup, state, index, gun, place):
            allow(moves, ActionKind.INTERCEPT, 0, 0, place)
    for place in range(state.wave_count):
        if dice_at_wave(setup, state, index, gun, place):
            allow(moves, ActionKind.INTERCEPT_WAVE, 0, 0, place)


@compiled
def needs_test(setup: Setup, state: State, target: int) -> bool:
    """For the gun in use."""
    if not setup.rulings.target_priority:
        return False
    targets = targets_of(setup, state, state.task.ship, state.task.gun)
    return is_past_nearest(setup, state, state.task.ship, targets, target)


@compiled
def take_aim(setup: Setup, state: State, target: int) -> None:
    state.task.target = target
    if needs_test(setup, state, target):
        state.task.step = Step.PRIORITY_TEST
    else:
        _open_fire(setup, state)


@compiled
def roll_priority(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """One test serves a ship, or a squadron, for the whole phase."""
    index, rolled = state.task.ship, total(dice, Step.PRIORITY_TEST, 2, 6)
    leadership, ships = leadership_in_test(setup, state, index), formation_of(setup, state, index)
    emit(log, EventKind.PRIORITY_TESTED, index, state.task.target, rolled, leadership)
    while ships:
        ship, ships = state.ships[first_among(ships)], ships & (ships - 1)
        if not ship.acted:
            ship.priority = Priority.PASSED if rolled <= leadership else Priority.FAILED
    if rolled <= leadership:
        _open_fire(setup, state)
    else:
        state.ships[index].fired[state.task.gun] = False
        done(state)


@compiled
def most_hits(setup: Setup, state: State, target: int) -> int:
    """That the gun in use can score."""
    count, needed = shot_at_ship(setup, state, state.task.ship, state.task.gun, target)
    return count if needed else count * MOST_SHELL_HITS


@compiled
def _open_fire(setup: Setup, state: State) -> None:
    target = state.task.target
    shields = shields_of(setup.designs[target], state.ships[target])
    offer_brace(state, Source.GUN, most_hits(setup, state, target) > shields)


@compiled
def exposed_with(setup: Setup, state: State, target: int) -> int:
    """The target, and those of its formation that are no harder for the gun in use to hit."""
    index, gun, found = state.task.ship, state.task.gun, 0
    count, needed = shot_at_ship(setup, state, index, gun, target)
    ships = formation_of(setup, state, target)
    while ships:
        mate, ships = first_among(ships), ships & (ships - 1)
        own_count, own_needed = shot_at_ship(setup, state, index, gun, mate)
        found |= int(own_count >= count and own_needed <= needed) << mate
    return found


@compiled
def roll_gunnery(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    index, gun, target = state.task.ship, state.task.gun, state.task.target
    design, ship = setup.designs[index], state.ships[index]
    if design.guns[gun].kind == GunKind.NOVA_CANNON:
        roll_scatter(setup, state, dice, log)
        return
    count, needed = shot_at_ship(setup, state, index, gun, target)
    exposed = exposed_with(setup, state, target) if setup.designs[target].squadron else 0
    if design.squadron:
        combine_fire(setup, state, index, gun, target, True)
    hits = throw(dice, Step.GUNNERY, count, needed, ship.order == SpecialOrder.LOCK_ON)
    emit(log, EventKind.SHOT, index, target, count, needed, hits)
    bonus = BOMBARDMENT_BONUS * (design.guns[gun].kind == GunKind.BOMBARDMENT_CANNON)
    if hits and exposed & ~(1 << target):
        spare = state.spare_hits
        spare.among, spare.count, spare.ship, spare.bonus = exposed, hits, index, bonus
        done(state)
    else:
        hit(setup, state, target, hits, bonus, ship.pose, log)


@compiled
def roll_intercept(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """One hit destroys a whole salvo or wave."""
    task, is_wave = state.task, state.task.step == Step.INTERCEPT_WAVE
    if is_wave:
        count = dice_at_wave(setup, state, task.ship, task.gun, task.wave)
    else:
        count = dice_at_marker(setup, state, task.ship, task.gun, task.marker)
    is_hit = successes(dice, Step.INTERCEPT, count, 6, ORDNANCE_ROLL) > 0
    if not is_hit and state.ships[task.ship].order == SpecialOrder.LOCK_ON:
        is_hit = successes(dice, REROLL, count, 6, ORDNANCE_ROLL) > 0
    emit(log, EventKind.INTERCEPTED, task.ship, count, is_hit, is_wave)
    if is_hit and is_wave:
        remove_wave(state, task.wave)
    elif is_hit:
        remove_marker(state, task.marker)
    done(state)
