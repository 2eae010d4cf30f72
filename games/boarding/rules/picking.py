"""Which units can still act in this phase, and picking one."""

from ....rules.core import Log, Moves, compiled
from .abilities import units_with
from .actions import ActionKind, allow
from .blips import REAL, could_be, learn, reveal, take_a_counter
from .codes import NOWHERE, TOKENS, Ability, DoorState, Phase, Place, Room, Step
from .combat.assault import CHARGE_DISTANCE, is_helpless
from .combat.breaching import can_break_doors, square_before
from .records import Setup, State, Task
from .ship.room_uses import can_use, use
from .ship.rooms import holder_of
from .sight import is_within
from .spots import Spots, find_spots
from .tasks import push
from .tokens import is_aboard, is_real, is_steady, side_of, squad_of, token_for

CHARGE_THREAT = CHARGE_DISTANCE + 4.25  # inches to an enemy that a charge could end next to


@compiled
def scouts(setup: Setup, side: int) -> int:
    mask = 0
    for place in range(TOKENS):
        mask |= setup.units[side * TOKENS + place].scout << place
    return mask


@compiled
def is_among(state: State, token: int, units: int) -> bool:
    counter = state.tokens[token]
    return could_be(state, token, units) if counter.undeclared else units >> counter.unit & 1 == 1


@compiled
def can_move(state: State, token: int) -> bool:
    squad = squad_of(state, token)
    is_stuck = squad.stunned or (squad.immobilised and is_aboard(state, token))
    return not state.tokens[token].revealed or (is_steady(squad) and not is_stuck)


@compiled
def can_act(setup: Setup, state: State, token: int) -> bool:
    """Whether a token still has something to do in this phase."""
    counter = state.tokens[token]
    if counter.done or counter.place in (Place.ABSENT, Place.RESERVE, Place.GONE):
        return False
    match state.phase:
        case Phase.DEPLOY:
            return counter.place == Place.WAITING
        case Phase.SCOUT:
            return can_move(state, token) and is_among(state, token, scouts(setup, state.side))
        case Phase.MOVE:
            return can_move(state, token) and not counter.moved
        case Phase.SHOOT:
            is_able = not counter.revealed or is_steady(squad_of(state, token))
            return is_aboard(state, token) and is_able and not counter.boosted
        case _:
            return is_aboard(state, token) and _can_assault(setup, state, token)


@compiled
def _may_charge_as(setup: Setup, state: State, token: int) -> int:
    """The units that could charge in a token's place."""
    has_run = state.tokens[token].ran
    return units_with(setup, state, side_of(token), Ability.FLEET) if has_run else REAL


@compiled
def _can_assault(setup: Setup, state: State, token: int) -> bool:
    counter = state.tokens[token]
    if counter.revealed and squad_of(state, token).engaged:
        return not squad_of(state, token).charged and is_helpless(setup, state, token)
    if (
        counter.no_charge
        or not can_move(state, token)
        or not (is_real(state, token) or counter.undeclared)
    ):
        return False
    if counter.ran and not is_among(state, token, _may_charge_as(setup, state, token)):
        return False
    return _can_reach_a_foe(setup, state, token) or _can_reach_a_door(setup, state, token)


@compiled
def _find_charges(setup: Setup, state: State, token: int, spots: Spots) -> None:
    charge = Task()
    charge.step, charge.token, charge.amount = Step.CHARGE, token, CHARGE_DISTANCE
    find_spots(setup, state, charge, spots)


@compiled
def _can_reach_a_foe(setup: Setup, state: State, token: int) -> bool:
    counter, enemy = state.tokens[token], 1 - side_of(token)
    for other in range(enemy * TOKENS, (enemy + 1) * TOKENS):
        is_known = is_aboard(state, other) and state.tokens[other].revealed
        if is_known and is_within(
            setup.deck, counter.square, state.tokens[other].square, CHARGE_THREAT
        ):
            spots = Spots()
            _find_charges(setup, state, token, spots)
            return spots.count > 0
    return False


@compiled
def _can_reach_a_door(setup: Setup, state: State, token: int) -> bool:
    if not can_break_doors(setup, state, token):
        return False
    spots = Spots()
    _find_charges(setup, state, token, spots)
    for door in range(setup.deck.door_count):
        if square_before(setup, state, token, spots.reach, door) != NOWHERE:
            return True
    return False


@compiled
def is_idle_pick(setup: Setup, state: State, token: int) -> bool:
    """Whether all that a unit could charge is a door that it can simply open. No rule reads this:
    agents skip such a unit, since picking a blip shows that it is real."""
    if state.phase != Phase.CHARGE or squad_of(state, token).engaged:
        return False
    for door in range(setup.deck.door_count):
        is_shut = state.doors[door].state == DoorState.CLOSED
        if is_shut and state.doors[door].locked_by == 2 - side_of(token):
            square = setup.deck.door_squares[door][0]
            if is_within(setup.deck, state.tokens[token].square, square, CHARGE_THREAT):
                return False
    return not _can_reach_a_foe(setup, state, token)


@compiled
def offer_units(setup: Setup, state: State, moves: Moves) -> None:
    """Deployment goes on until every unit is placed or held back. Other phases can be ended."""
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        if can_act(setup, state, token):
            allow(moves, ActionKind.UNIT, state.tokens[token].unit)
    if state.phase != Phase.DEPLOY or moves.count == 0:
        allow(moves, ActionKind.PASS)
    if state.phase == Phase.SHOOT and can_use(setup, state, Room.TOWER):
        allow(moves, ActionKind.TOWER)


@compiled
def pick_unit(setup: Setup, state: State, unit: int) -> None:
    token = take_a_counter(setup, state, token_for(state, state.side, unit))
    state.tokens[token].done = True
    match state.phase:
        case Phase.DEPLOY:
            push(state, Step.DEPLOY, token)
        case Phase.SHOOT:
            push(state, Step.FIRE, token)
        case Phase.CHARGE:
            push(state, Step.CHARGE, token)
        case _:
            push(state, Step.MOVE, token)
    # Picking a unit out is an open act, so it shows what that blip must be.
    if state.phase == Phase.SCOUT:
        learn(state, token, scouts(setup, state.side))
    elif state.phase == Phase.CHARGE:
        learn(state, token, _may_charge_as(setup, state, token))


@compiled
def man_the_tower(setup: Setup, state: State, log: Log) -> None:
    token = holder_of(setup, state, Room.TOWER)
    use(setup, state, Room.TOWER, token, log)
    reveal(state, token, log)
    push(state, Step.TOWER, token)
