"""Who can fire what, and at which units, doors or reactor."""

from .....rules.core import Moves, compiled, overwrite
from ..abilities import has
from ..actions import ActionKind, allow
from ..blips import could_be
from ..codes import (
    MAX_GUNS,
    MAX_UNITS,
    NOWHERE,
    TOKENS,
    Ability,
    Ammunition,
    DoorState,
    Firing,
    Room,
)
from ..records import Group, Setup, State, Unit, Weapon
from ..sight import inches_between, sees
from ..tokens import is_aboard, side_of, squad_of, unit_of
from .armour import DOOR_ARMOUR, REACTOR_ARMOUR
from .tables import armour_dice, best_armour_roll

RAPID_FIRE_RANGE = 12


@compiled
def in_the_front(setup: Setup, state: State, token: int, group: int) -> int:
    """How many of a group can shoot or fight. In a corridor the plain models stand at the back."""
    squad = squad_of(state, token)
    if not setup.deck.squares[state.tokens[token].square].corridor:
        return squad.models[group]
    room = setup.rulings.frontage
    for later in range(group + 1, unit_of(setup, state, token).group_count):
        room -= squad.models[later]
    return max(0, min(room, squad.models[group]))


@compiled
def shots_each(gun: Weapon, inches: float, has_moved: bool) -> int:
    if inches > gun.range or (gun.firing == Firing.HEAVY and has_moved):
        return 0
    if gun.firing != Firing.RAPID_FIRE:
        return gun.shots
    if inches <= RAPID_FIRE_RANGE:
        return 2 * gun.shots
    return 0 if has_moved else gun.shots


@compiled
def is_relentless(unit: Unit, group: int) -> bool:
    """It fires as if it had stood still, and may charge afterwards. Every walker does."""
    return unit.armour > 0 or has(unit.groups[group], Ability.RELENTLESS)


@compiled
def loaded(model: Group, gun: int, ammunition: Ammunition) -> int:
    """Which of `guns` is the profile that this gun fires with."""
    other = model.guns[MAX_GUNS + gun].strength
    least = model.guns[gun].strength if ammunition == Ammunition.STRONGEST else 0
    return MAX_GUNS + gun if ammunition != Ammunition.USUAL and other > least else gun


@compiled
def shots_from(setup: Setup, state: State, token: int, group: int, gun: int, inches: float) -> int:
    unit = unit_of(setup, state, token)
    if not squad_of(state, token).weapons_lost <= gun % MAX_GUNS < unit.groups[group].gun_count:
        return 0
    has_moved = state.tokens[token].moved and not is_relentless(unit, group)
    return in_the_front(setup, state, token, group) * shots_each(
        unit.groups[group].guns[gun], inches, has_moved
    )


@compiled
def can_harm(
    setup: Setup, state: State, token: int, square: int, armour: int, ammunition: Ammunition
) -> bool:
    """Whether any gun with this ammunition reaches a square, and could beat this armour."""
    unit = unit_of(setup, state, token)
    inches = inches_between(setup.deck, state.tokens[token].square, square)
    for group in range(unit.group_count):
        for number in range(unit.groups[group].gun_count):
            profile = loaded(unit.groups[group], number, ammunition)
            if ammunition == Ammunition.ALTERNATIVE and profile == number:
                continue
            gun = unit.groups[group].guns[profile]
            best = gun.strength + best_armour_roll(armour_dice(gun, inches), gun.rending)
            if best > armour and shots_from(setup, state, token, group, profile, inches):
                return True
    return False


@compiled
def can_breach(setup: Setup, state: State, token: int, square: int, armour: int) -> bool:
    if state.tokens[token].undeclared:
        return _might_breach(setup, state, token, square, armour)
    return can_harm(setup, state, token, square, armour, Ammunition.STRONGEST)


@compiled
def _might_breach(setup: Setup, state: State, token: int, square: int, armour: int) -> bool:
    """A blip with no identity has the guns of any unit that it could be."""
    trial = State()
    overwrite(trial, state)
    for unit in range(MAX_UNITS):
        trial.tokens[token].unit = unit
        is_armed = can_harm(setup, trial, token, square, armour, Ammunition.STRONGEST)
        if is_armed and could_be(state, token, 1 << unit):
            return True
    return False


@compiled
def door_face(setup: Setup, state: State, token: int, door: int) -> int:
    """The square in front of a closed door that a token can see and breach it from."""
    for square in setup.deck.door_squares[door]:
        if sees(setup.deck, state, state.tokens[token].square, square):
            return square if can_breach(setup, state, token, square, DOOR_ARMOUR) else NOWHERE
    return NOWHERE


@compiled
def reactor_face(setup: Setup, state: State, token: int) -> int:
    """The nearest square by the reactor's wall that a token can see and breach it from."""
    deck, origin, nearest = setup.deck, state.tokens[token].square, NOWHERE
    if state.reactor_blown or state.unused[Room.REACTOR] or not deck.has_room[Room.REACTOR]:
        return NOWHERE
    for square in range(deck.square_count):
        if deck.squares[square].by_reactor and sees(deck, state, origin, square):
            is_nearer = nearest == NOWHERE or inches_between(deck, origin, square) < inches_between(
                deck, origin, nearest
            )
            nearest = square if is_nearer else nearest
    return (
        nearest
        if nearest != NOWHERE and can_breach(setup, state, token, nearest, REACTOR_ARMOUR)
        else NOWHERE
    )


@compiled
def _offer_unit(setup: Setup, state: State, token: int, enemy: int, moves: Moves) -> None:
    counter, armour = state.tokens[enemy], unit_of(setup, state, enemy).armour - 1  # to glance
    if can_harm(setup, state, token, counter.square, armour, Ammunition.USUAL):
        allow(moves, ActionKind.SHOOT, target=counter.unit)
    if unit_of(setup, state, token).has_alternatives and can_harm(
        setup, state, token, counter.square, armour, Ammunition.ALTERNATIVE
    ):
        allow(moves, ActionKind.SHOOT_ALTERNATIVE, target=counter.unit)


@compiled
def offer_targets(setup: Setup, state: State, token: int, moves: Moves) -> None:
    """Anything in sight has been revealed. Units in a combat can't be shot at."""
    enemy, origin = 1 - side_of(token), state.tokens[token].square
    if squad_of(state, token).shaken and not state.tokens[token].undeclared:
        return
    for other in range(enemy * TOKENS, (enemy + 1) * TOKENS):
        counter = state.tokens[other]
        is_known = is_aboard(state, other) and counter.revealed
        is_free = not (squad_of(state, other).engaged or state.tokens[token].undeclared)
        if is_known and is_free and sees(setup.deck, state, origin, counter.square):
            _offer_unit(setup, state, token, other, moves)
    if can_breach(setup, state, token, origin, DOOR_ARMOUR):
        for door in range(setup.deck.door_count):
            if (
                state.doors[door].state == DoorState.CLOSED
                and door_face(setup, state, token, door) != NOWHERE
            ):
                allow(moves, ActionKind.SHOOT_DOOR, target=door)
    if (
        can_breach(setup, state, token, origin, REACTOR_ARMOUR)
        and reactor_face(setup, state, token) != NOWHERE
    ):
        allow(moves, ActionKind.SHOOT_REACTOR)
