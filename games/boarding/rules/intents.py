"""What each legal move is for, as doctrine, house rules and the script's goals read it."""

from ....rules.core import compiled
from ....rules.missions.records import Intent
from .actions import ActionKind, parts_of
from .codes import NOWHERE, TOKENS, Room, Step
from .combat.assault import foe_beside
from .facts import BREACHING, CHARGING, MOVING, middle_of
from .leaving import EITHER_EDGE, to_exit, ways_out
from .records import FAR, Setup, State, Task
from .ship.room_uses import patient
from .ship.rooms import holder_of
from .spots import Spots, find_spots, zone_of
from .tasks import top
from .tokens import has_enemy, is_aboard, is_real, listing_of, occupant, side_of, token_for

_ON_THE_MOVE = ActionKind.SQUARE, ActionKind.ZONE, ActionKind.DEBRIS, ActionKind.BOOST
_PLACING = Step.DEPLOY, Step.MOVE, Step.RUN, Step.CHARGE, Step.DEEP_STRIKE


@compiled
def actor_of(setup: Setup, state: State, action: int) -> int:
    """The mover's token that an action is for, if there is one."""
    kind, unit, _, _ = parts_of(action)
    if kind == ActionKind.DECLARE:
        return NOWHERE
    if state.task_count > 0:
        return NOWHERE if top(state).step == Step.MISPLACE else top(state).token
    match kind:
        case ActionKind.UNIT | ActionKind.TELEPORT:
            return token_for(state, state.side, unit)
        case ActionKind.HEAL | ActionKind.REVIVE:
            return patient(setup, state, unit)
        case ActionKind.CONTROL:
            return holder_of(setup, state, Room.CONTROL)
        case ActionKind.ENGINE:
            return holder_of(setup, state, Room.ENGINE)
        case ActionKind.LOCK_OPEN | ActionKind.LOCK_SHUT:
            return holder_of(setup, state, Room.SECURITY)
        case ActionKind.SEARCH:
            return holder_of(setup, state, Room.VAULT)
        case ActionKind.TOWER:
            return holder_of(setup, state, Room.TOWER)
        case _:
            return NOWHERE


@compiled
def is_known_unit(state: State, token: int) -> bool:
    """To its owner. The guess that stands in for a blip with no identity counts for nothing."""
    return is_real(state, token) and not state.tokens[token].undeclared


@compiled
def kinds_of(state: State, action: int) -> int:
    """The kinds of move that an action is at this step. Coming aboard isn't moving."""
    kind = parts_of(action)[0]
    if state.task_count == 0:
        return 0
    task = top(state)
    if kind == ActionKind.SHOOT_DOOR:
        return BREACHING
    if task.step == Step.CHARGE and kind == ActionKind.OPEN:
        return CHARGING | BREACHING
    if task.step == Step.CHARGE:
        return CHARGING if kind in _ON_THE_MOVE else 0
    is_walking = task.step == Step.MOVE and is_aboard(state, task.token)
    return MOVING if is_walking and (kind in _ON_THE_MOVE or kind == ActionKind.LEAVE) else 0


@compiled
def intend(setup: Setup, state: State, action: int, intent: Intent) -> None:
    kind, _, option, target = parts_of(action)
    token = actor_of(setup, state, action)
    if token == NOWHERE or not is_known_unit(state, token):
        return
    intent.actor, intent.kinds = listing_of(state, token), kinds_of(state, action)
    if state.task_count == 0:
        return
    task, enemy = top(state), 1 - side_of(token)
    if kind in (ActionKind.SHOOT, ActionKind.SHOOT_ALTERNATIVE):
        intent.target = enemy * TOKENS + target
    elif task.step == Step.TOWER:
        _aim_the_tower(setup, state, task, kind, option, intent)
    else:
        _steer(setup, state, task, kind, option, intent)


@compiled
def _aim_the_tower(
    setup: Setup, state: State, task: Task, kind: int, option: int, intent: Intent
) -> None:
    if kind == ActionKind.SQUARE:
        square = _square_for(setup, state, task, kind, option, EITHER_EDGE)
        struck = occupant(state, square)
        if has_enemy(state, square, side_of(task.token)) and state.tokens[struck].revealed:
            intent.target = listing_of(state, struck)


@compiled
def _square_for(setup: Setup, state: State, task: Task, kind: int, option: int, edges: int) -> int:
    """For a block of squares, the one that is nearest to the way out."""
    spots, squares, best = Spots(), setup.deck.squares, NOWHERE
    find_spots(setup, state, task, spots)
    if kind == ActionKind.SQUARE:
        return spots.squares[option]
    for place in range(spots.count):
        square = spots.squares[place]
        if zone_of(setup.deck, square) == option and (
            best == NOWHERE or to_exit(squares[square], edges) < to_exit(squares[best], edges)
        ):
            best = square
    return best


@compiled
def _steer(setup: Setup, state: State, task: Task, kind: int, option: int, intent: Intent) -> None:
    """A retreat goes by the walk to the way out, runs when it can, and never charges."""
    token, edges = task.token, ways_out(setup, state, intent.actor)
    edges = edges if edges else EITHER_EDGE
    is_a_pick = kind == ActionKind.SQUARE or kind == ActionKind.ZONE
    intent.edge = 0 if edges == EITHER_EDGE else edges
    if kind in (ActionKind.LEAVE, ActionKind.RUN, ActionKind.WITHDRAW):
        intent.retreat = 1.0
        return
    if task.step not in _PLACING or not (is_a_pick or is_aboard(state, token)):
        return
    square = state.tokens[token].square
    square = _square_for(setup, state, task, kind, option, edges) if is_a_pick else square
    here = setup.deck.squares[square]
    intent.is_move, intent.place = kind == ActionKind.SQUARE or kind == ActionKind.PASS, here.area
    intent.x, intent.y = middle_of(here)
    if task.step != Step.CHARGE:
        intent.retreat = (FAR - to_exit(here, edges)) / (FAR + 1)
    elif kind == ActionKind.PASS:
        intent.retreat = 1.0
    for direction in range(8 if task.step == Step.CHARGE and kind == ActionKind.SQUARE else 0):
        foe = foe_beside(setup, state, side_of(token), square, direction)
        if foe != NOWHERE:
            intent.target = listing_of(state, foe)
            return
