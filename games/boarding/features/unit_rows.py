"""The observation's rows for units and for the enemy's blips."""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from ....rules.core.observations import Byte
from ..rules.abilities import kill_points
from ..rules.codes import (
    MAX_GUNS,
    NO_SAVE,
    TOKENS,
    Ability,
    Place,
    Room,
)
from ..rules.combat.tables import IGNORES_ARMOUR, melee_strength
from ..rules.records import (
    Coordinate,
    Models,
    Save,
    Setup,
    Squad,
    Square,
    Stat,
    State,
    Token,
    Unit,
)
from ..rules.tokens import (
    front_group,
    full_count,
    model_count,
    room_at,
)
from .spot_rows import PRIZES, Distances

MOST = 255
_SHOWN_ONCE_DEAD = 3  # a group that few units have, and the one that stored networks expect


class UnitRow(Record):
    """Models' stats are those of the group that takes the next casualty."""

    listed: bool  # the row is in use
    is_enemy: bool
    is_false: bool  # a false blip
    models: Models  # those left
    wounds_taken: Stat  # by the next model to fall
    points: Byte  # of the models left, in fives
    ws: Stat  # Weapon Skill
    bs: Stat  # Ballistic Skill
    strength: Stat
    toughness: Stat
    initiative: Stat
    attacks: Stat
    leadership: Stat
    save: Save  # 7 for none
    armour: Byte  # 0 but for a walker
    move: Byte  # in inches
    firepower: Byte  # shots times Strength, summed over its guns
    best_strength: Stat  # of its strongest gun
    range: Byte  # of its longest gun
    blades: Models  # models with a power weapon or fist
    fearless: bool
    scout: bool
    deep_strike: bool
    falling_back: bool
    pinned: bool
    shaken: bool  # a walker that can't shoot in its next turn
    stuck: bool  # a walker that is stunned or immobilised
    engaged: bool  # in close combat
    # The rest are 0 for an enemy that isn't revealed.
    place: Place
    revealed: bool
    acting: bool
    done: bool  # it has acted in this phase
    moved: bool  # in this turn
    no_charge: bool  # it has given up this turn's charge
    posted: bool  # it began the turn able to hold the room that it is in
    x: Coordinate  # this and the next four columns are of its square
    y: Coordinate
    room: Room
    cover: bool
    corridor: bool
    to_room: Distances  # the distance to each room
    # For a revealed enemy, against the acting unit.
    walk: Byte  # the distance between them
    shot: Byte  # the harm of the acting unit's volley, from where it stands
    blows: Byte  # the harm that the acting unit does in a charge
    their_blows: Byte  # the harm that it takes in that charge
    # For every unit.
    wounds: Stat
    invulnerable: Save  # 7 for none
    best_ap: Save  # of its guns; 7 for none
    full_models: Models  # at full strength
    kill_points: Models  # the victory points that it can still give away
    feel_no_pain: Save  # 0 for none
    melee_strength: Stat  # of its strongest blade or grenade
    rending: Models  # models with a rending gun or blade
    rerolls: Models  # models with a gun or blade that re-rolls to hit or to wound
    alternative_strength: Stat  # of its guns' strongest second profile
    steadfast: bool  # this and the next eleven: a living model has the ability
    stubborn: bool
    fleet: bool
    relentless: bool
    turbo_boost: bool
    furious_charge: bool
    assault_grenades: bool
    defensive_grenades: bool
    no_pursuit: bool
    no_instant_death: bool
    stealth: bool
    leader: bool
    losses: Models  # in this phase
    weapons_lost: Stat
    immobilised: bool
    stunned: bool
    charged: bool
    slowed: bool  # it charged through cover
    dazed: bool  # it charged into defensive grenades
    combat: Byte  # the number of the combat that is being fought
    fought_x: Coordinate  # where it stood as that began
    fought_y: Coordinate
    suffered: Byte  # wounds, in that combat
    beaten_by: Byte
    # These too are 0 for an enemy that isn't revealed.
    ran: bool  # it may still charge if it is fleet
    flat_out: bool  # its turbo-boost gives it cover


class BlipRow(Record):
    """Columns are as in `units`."""

    place: Place
    acting: bool
    x: Coordinate
    y: Coordinate
    room: Room
    to_room: Distances
    #: the places in the enemy's army that its history allows
    may_be: Annotated[list[bool], Length(TOKENS)]


@compiled
def observe_unit(setup: Setup, state: State, listing: int, row: UnitRow) -> None:
    unit, squad = setup.units[listing], state.squads[listing]
    shown = front_group(squad) if model_count(squad) else _SHOWN_ONCE_DEAD
    model, points, firepower = unit.groups[shown], 0, 0
    row.models, row.wounds_taken = model_count(squad), squad.wounds_taken[front_group(squad)]
    row.ws, row.bs, row.strength, row.toughness = (
        model.ws,
        model.bs,
        model.strength,
        model.toughness,
    )
    row.initiative, row.attacks, row.leadership = model.initiative, model.attacks, model.leadership
    row.save, row.armour, row.move = model.save, unit.armour, unit.move
    row.wounds, row.invulnerable = model.wounds, model.invulnerable
    row.best_ap = NO_SAVE if row.models else 0
    for place in range(unit.group_count):
        group, count = unit.groups[place], squad.models[place]
        points += count * group.points
        row.blades += count * (group.blade.ap <= IGNORES_ARMOUR)
        for number in range(squad.weapons_lost, group.gun_count if count else 0):
            gun = group.guns[number]
            firepower += count * gun.shots * gun.strength
            row.best_ap = min(row.best_ap, gun.ap)
            row.best_strength, row.range = (
                max(row.best_strength, gun.strength),
                max(row.range, gun.range),
            )
    row.points, row.firepower = min(MOST, points // 5), min(MOST, firepower)
    row.fearless, row.scout, row.deep_strike = unit.fearless, unit.scout, unit.deep_strike
    row.falling_back, row.pinned, row.shaken = squad.falling_back, squad.pinned, squad.shaken
    row.stuck, row.engaged = squad.stunned or squad.immobilised, squad.engaged
    row.full_models, row.feel_no_pain = full_count(unit), model.feel_no_pain
    if row.models:
        _observe_special_rules(unit, squad, row)
    _observe_fighting(setup, squad, row)


@compiled
def _observe_special_rules(unit: Unit, squad: Squad, row: UnitRow) -> None:
    row.kill_points, bits = kill_points(unit, squad), 0
    for place in range(unit.group_count):
        group, count = unit.groups[place], squad.models[place]
        if count == 0:
            continue
        blade, bits = group.blade, bits | group.abilities
        strength = max(melee_strength(group, blade, False), group.grenades.strength)
        rends, rerolls = blade.rending, blade.rerolls_hits or blade.rerolls_wounds
        for number in range(squad.weapons_lost, group.gun_count):
            gun, other = group.guns[number], group.guns[MAX_GUNS + number]
            rends, rerolls = rends or gun.rending, rerolls or gun.rerolls_hits or gun.rerolls_wounds
            row.alternative_strength = max(row.alternative_strength, other.strength)
        row.melee_strength = max(row.melee_strength, strength)
        row.rending, row.rerolls = row.rending + count * rends, row.rerolls + count * rerolls
    row.steadfast = bits >> Ability.STEADFAST & 1 == 1
    row.stubborn = bits >> Ability.STUBBORN & 1 == 1
    row.fleet = bits >> Ability.FLEET & 1 == 1
    row.relentless = bits >> Ability.RELENTLESS & 1 == 1
    row.turbo_boost = bits >> Ability.TURBO_BOOST & 1 == 1
    row.furious_charge = bits >> Ability.FURIOUS_CHARGE & 1 == 1
    row.assault_grenades = bits >> Ability.ASSAULT_GRENADES & 1 == 1
    row.defensive_grenades = bits >> Ability.DEFENSIVE_GRENADES & 1 == 1
    row.no_pursuit = bits >> Ability.NO_PURSUIT & 1 == 1
    row.no_instant_death = bits >> Ability.NO_INSTANT_DEATH & 1 == 1
    row.stealth = bits >> Ability.STEALTH & 1 == 1
    row.leader = bits >> Ability.LEADER & 1 == 1


@compiled
def _observe_fighting(setup: Setup, squad: Squad, row: UnitRow) -> None:
    row.losses, row.weapons_lost = squad.losses, squad.weapons_lost
    row.immobilised, row.stunned = squad.immobilised, squad.stunned
    row.charged, row.slowed, row.dazed = squad.charged, squad.slowed, squad.dazed
    row.beaten_by = min(MOST, squad.beaten_by)
    if squad.combat:
        square = setup.deck.squares[squad.fought_at]
        row.combat, row.suffered = squad.combat, min(MOST, squad.suffered)
        row.fought_x, row.fought_y = square.x, square.y


@compiled
def _measure(square: Square, distances: Distances) -> None:
    for place, room in enumerate(PRIZES):
        distances[place] = square.to_room[room]


@compiled
def observe_place(setup: Setup, state: State, token: Token, row: UnitRow) -> None:
    row.place, row.revealed, row.done, row.moved = (
        token.place,
        token.revealed,
        token.done,
        token.moved,
    )
    row.no_charge, row.posted = token.no_charge, token.posted
    row.ran, row.flat_out = token.ran, token.flat_out
    if token.place == Place.ABOARD:
        square = setup.deck.squares[token.square]
        row.x, row.y, row.room = square.x, square.y, room_at(setup, state, token.square)
        row.cover, row.corridor = square.cover, square.corridor
        _measure(square, row.to_room)


@compiled
def observe_blip(setup: Setup, state: State, token: Token, row: BlipRow) -> None:
    row.place = token.place
    for unit in range(TOKENS):
        row.may_be[unit] = token.may_be >> unit & 1 == 1
    if token.place == Place.ABOARD:
        square = setup.deck.squares[token.square]
        row.x, row.y, row.room = square.x, square.y, room_at(setup, state, token.square)
        _measure(square, row.to_room)
