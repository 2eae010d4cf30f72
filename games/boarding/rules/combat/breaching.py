"""Charging a closed door, to break it down."""

from .....rules.core import Log, Moves, compiled, emit
from ..actions import ActionKind, allow
from ..blips import could_be
from ..codes import MAX_UNITS, NOWHERE, TOKENS, Aim, Cause, DoorState, EventKind, Step
from ..moving.paths import Reach
from ..records import Setup, State, Task
from ..tasks import push
from ..tokens import is_aboard, listing_of, occupant, side_of, unit_of, who
from .armour import DOOR_ARMOUR
from .arms import GRENADES, blade_of, chance_to_score, grenades_do_more
from .assault import touches_foe
from .targets import in_the_front


@compiled
def blows_at_a_door(
    setup: Setup, state: State, listing: int, group: int
) -> tuple[int, bool, float]:
    """Each model's blows, whether they are grenades, and the chance that one penetrates."""
    unit, score = setup.units[listing], DOOR_ARMOUR + 1
    model, blade = unit.groups[group], blade_of(setup, unit, state.squads[listing], group)
    if grenades_do_more(model, blade, True, score, model.attacks + 1.0, 1.0):
        return 1, True, chance_to_score(model, model.grenades, True, score)
    return model.attacks + 1, False, chance_to_score(model, blade, True, score)


@compiled
def _has_the_strength(setup: Setup, state: State, listing: int) -> bool:
    for group in range(setup.units[listing].group_count):
        if state.squads[listing].models[group] and blows_at_a_door(setup, state, listing, group)[2]:
            return True
    return False


@compiled
def can_break_doors(setup: Setup, state: State, token: int) -> bool:
    """A blip with no identity has the strength of any unit that it could be."""
    if not setup.rulings.melee_on_doors:
        return False
    if not state.tokens[token].undeclared:
        return _has_the_strength(setup, state, listing_of(state, token))
    for unit in range(MAX_UNITS):
        is_strong = _has_the_strength(setup, state, side_of(token) * TOKENS + unit)
        if is_strong and could_be(state, token, 1 << unit):
            return True
    return False


@compiled
def square_before(setup: Setup, state: State, token: int, reach: Reach, door: int) -> int:
    """The nearer side of a closed door that a charge can end on without meeting the enemy."""
    squares, sides, nearest = setup.deck.squares, setup.deck.door_squares[door], NOWHERE
    counter = state.tokens[token]
    for place in range(2 if state.doors[door].state == DoorState.CLOSED else 0):
        square = sides[place]
        is_reached = reach.cost[square] > 0 and reach.previous[square] != sides[1 - place]
        if not is_reached or occupant(state, square) not in (NOWHERE, token):
            continue
        leaves_its_room = counter.anchored and squares[square].room != squares[counter.square].room
        if leaves_its_room or touches_foe(setup, state, side_of(token), square):
            continue
        if nearest == NOWHERE or reach.cost[square] < reach.cost[nearest]:
            nearest = square
    return nearest


@compiled
def offer_breaches(setup: Setup, state: State, token: int, reach: Reach, moves: Moves) -> None:
    for door in range(setup.deck.door_count if can_break_doors(setup, state, token) else 0):
        if square_before(setup, state, token, reach, door) != NOWHERE:
            allow(moves, ActionKind.OPEN, target=door)


@compiled
def strike_door(setup: Setup, state: State, task: Task, log: Log) -> None:
    """Every blow hits. Only those that could penetrate are rolled for."""
    token, door = task.token, task.target
    if not is_aboard(state, token) or state.doors[door].state != DoorState.CLOSED:
        return
    unit, landed = unit_of(setup, state, token), 0
    for group in range(unit.group_count):
        each, grenades, chance = blows_at_a_door(setup, state, listing_of(state, token), group)
        attacks = in_the_front(setup, state, token, group) * each
        if attacks and chance > 0:
            blows = push(state, Step.ARMOUR_ROLL, token, door, attacks)
            blows.aim, blows.cause, blows.group = Aim.DOOR, Cause.MELEE, group
            blows.gun = GRENADES * grenades
            landed += attacks
    emit(log, EventKind.DOOR_STRUCK, who(state, token), door, landed)
