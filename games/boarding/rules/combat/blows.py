"""What a hit strikes with, and the cover against it.

A task's `cause` says what is striking. With a gun or in melee, `token`, `group` and `gun` say
whose, and `target` is the victim.
"""

from .....rules.core import Record, compiled
from ..codes import BARE_HANDS, NO_SAVE, NOWHERE, Aim, Cause, Ground, Pattern
from ..house_rules import model_of
from ..records import Group, Setup, State, Task, Weapon
from ..sight import PAST_A_UNIT, inches_between, trace
from ..tokens import occupant, squad_of, unit_of
from .arms import GRENADES, blade_of
from .tables import IGNORES_ARMOUR, armour_dice, melee_strength

DAMAGED_COVER = 5
FLAT_OUT_COVER = 3
TOWER_STRENGTH = 7
EXPLOSION_STRENGTH = 3


class Blow(Record):
    strength: int
    ap: int
    cover: int
    armour_dice: int
    armour_modifier: int  # on a walker's damage table


@compiled
def cover_at(setup: Setup, state: State, square: int) -> int:
    cover = setup.rulings.room_cover if setup.deck.squares[square].cover else NO_SAVE
    return min(cover, DAMAGED_COVER if state.ground[square] == Ground.DAMAGED else NO_SAVE)


@compiled
def _cover_of_unit(setup: Setup, state: State, square: int) -> int:
    is_flat_out = state.occupants[square] and state.tokens[occupant(state, square)].flat_out
    return min(cover_at(setup, state, square), FLAT_OUT_COVER if is_flat_out else NO_SAVE)


@compiled
def cover_from(setup: Setup, state: State, origin: int, square: int) -> int:
    screened = trace(setup.deck, state, origin, square) == PAST_A_UNIT
    behind = setup.rulings.unit_cover if screened else NO_SAVE
    return min(_cover_of_unit(setup, state, square), behind)


@compiled
def allows_cover(gun: Weapon) -> bool:
    return gun.pattern != Pattern.TEMPLATE and not gun.ignores_cover


@compiled
def striker_of(task: Task) -> int:
    """No unit is behind a hazard, or the Weapon Tower's wounds."""
    return task.token if task.cause == Cause.GUN or task.cause == Cause.MELEE else NOWHERE


@compiled
def victim_of(task: Task) -> int:
    return task.target if task.aim == Aim.UNIT else NOWHERE


@compiled
def weapon_of(setup: Setup, state: State, task: Task) -> Weapon:
    """A hazard has no special rules, any more than bare hands do."""
    unit = unit_of(setup, state, task.token)
    if task.cause == Cause.GUN:
        return unit.groups[task.group].guns[task.gun]
    if task.cause != Cause.MELEE:
        return setup.weapons[BARE_HANDS]
    if task.gun == GRENADES:
        return unit.groups[task.group].grenades
    return blade_of(setup, unit, squad_of(state, task.token), task.group)


@compiled
def weigh_blow(setup: Setup, state: State, task: Task, blow: Blow) -> None:
    """`task.square` is where a shot comes from, or with a door or the reactor where it lands."""
    weapon, blow.armour_dice = weapon_of(setup, state, task), 1
    blow.ap = blow.cover = NO_SAVE
    victim = state.tokens[task.target].square if task.aim == Aim.UNIT else task.square
    match task.cause:
        case Cause.GUN:
            origin = task.square if task.aim == Aim.UNIT else state.tokens[task.token].square
            blow.strength, blow.ap = weapon.strength, weapon.ap
            blow.armour_dice = armour_dice(weapon, inches_between(setup.deck, origin, victim))
            blow.armour_modifier = (weapon.ap == 1) - (weapon.ap == NO_SAVE)
            if task.aim == Aim.UNIT and allows_cover(weapon):
                blow.cover = cover_from(setup, state, origin, victim)
        case Cause.MELEE:
            model = model_of(setup, state, task.token, task.group, Group())
            charging = task.aim == Aim.DOOR or squad_of(state, task.token).charged
            blow.strength, blow.ap = melee_strength(model, weapon, charging), weapon.ap
            blow.armour_dice = armour_dice(weapon, 0.0)
        case Cause.TOWER:
            blow.strength, blow.cover = TOWER_STRENGTH, _cover_of_unit(setup, state, victim)
            blow.armour_modifier = -1
        case Cause.EXPLOSION:
            blow.strength, blow.cover = EXPLOSION_STRENGTH, cover_at(setup, state, victim)
            blow.armour_modifier = -1
        case Cause.DEBRIS:
            blow.ap = IGNORES_ARMOUR
