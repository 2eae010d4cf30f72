"""The setup and state of a boarding action.

The only secret is `Token.unit` of a token that isn't revealed. Whatever rolls dice against a blip
reveals it first, so everything else, casualties included, is known to both sides.
"""

from typing import Annotated

from ....rules.core import Between, Length, Record
from ....rules.core.observations import Byte
from .codes import (
    MAX_AMOUNT,
    MAX_ARMOUR,
    MAX_ATTACKS,
    MAX_DOORS,
    MAX_ENTRANCES,
    MAX_GROUPS,
    MAX_GUNS,
    MAX_MODELS,
    MAX_MOVE,
    MAX_POINTS,
    MAX_RANGE,
    MAX_SHOTS,
    MAX_SIDE,
    MAX_SQUARES,
    MAX_STAT,
    MAX_TASKS,
    MAX_TURNS,
    MAX_UNITS,
    MAX_WEAPONS,
    NO_SAVE,
    ROOMS,
    TOKENS,
    Ability,
    Aim,
    Cause,
    DeckSide,
    DoorState,
    Ending,
    Fate,
    Firing,
    Ground,
    Pattern,
    Phase,
    Place,
    Room,
    Side,
    Step,
)
from .rulings import Rulings

PLAN_RUN = 16  # squares in a row of the plan
FAR = 255  # inches of walking, as the most that the table of distances holds

Stat = Annotated[int, Between(0, MAX_STAT)]
Save = Annotated[int, Between(0, NO_SAVE)]
Models = Annotated[int, Between(0, MAX_MODELS)]
Amount = Annotated[int, Between(0, MAX_AMOUNT)]
Inches = Annotated[int, Between(0, MAX_RANGE)]
Coordinate = Annotated[int, Between(0, MAX_SIDE)]
SquareIndex = Annotated[int, Between(-1, MAX_SQUARES)]
DoorIndex = Annotated[int, Between(-1, MAX_DOORS)]
Doors = Annotated[int, Between(0, MAX_DOORS)]
TokenIndex = Annotated[int, Between(-1, 2 * TOKENS)]
WeaponIndex = Annotated[int, Between(0, MAX_WEAPONS - 1)]
Mask = Annotated[int, Between(0, (1 << TOKENS) - 1)]  # one bit for each place in an army


class Weapon(Record):
    """A gun, a close-combat weapon or a grenade."""

    number: WeaponIndex  # its row; 0 is bare hands
    range: Inches
    strength: Stat  # 0 in close combat for its wielder's
    ap: Save  # 7 where it has none
    shots: Annotated[int, Between(0, MAX_SHOTS)]  # 0 but for a gun
    firing: Firing
    pattern: Pattern
    melta: bool
    gets_hot: bool
    pinning: bool
    rerolls_hits: bool
    rerolls_wounds: bool
    rending: bool
    wounds_on: Save  # whatever the Toughness; 0 where Strength decides
    ignores_cover: bool
    extra_armour_die: bool  # 2D6 against armour at any range
    doubles_strength: bool
    strength_bonus: Stat
    unwieldy: bool
    grenade: bool


class Group(Record):
    """The like models of a unit."""

    count: Models
    ws: Stat
    bs: Stat
    strength: Stat
    toughness: Stat
    wounds: Stat
    initiative: Stat
    attacks: Stat
    leadership: Stat
    save: Save
    invulnerable: Save
    feel_no_pain: Save  # 0 for none
    abilities: Annotated[int, Between(0, (1 << len(Ability)) - 1)]  # one bit each
    blade: Weapon
    grenades: Weapon  # of Strength 0 for none
    gun_count: Annotated[int, Between(0, MAX_GUNS)]
    guns: Annotated[list[Weapon], Length(2 * MAX_GUNS)]  # then the alternative profile of each
    points: Amount  # of one model; for heuristics, as no rule reads it


class Unit(Record):
    """Its groups are in the order that they take casualties. A false blip has none."""

    move: Annotated[int, Between(0, MAX_MOVE)]
    armour: Annotated[int, Between(0, MAX_ARMOUR)]  # 0 but for a walker
    fearless: bool
    scout: bool
    deep_strike: bool
    has_alternatives: bool  # a gun of its has two profiles
    abilities: Annotated[int, Between(0, (1 << len(Ability)) - 1)]  # that any group has
    group_count: Annotated[int, Between(0, MAX_GROUPS)]
    groups: Annotated[list[Group], Length(MAX_GROUPS)]


class Square(Record):
    x: Coordinate
    y: Coordinate
    room: Room
    entrance: DeckSide
    corridor: bool
    cover: bool
    narrow: bool
    by_reactor: bool  # it touches the reactor's outer wall
    deployable: bool
    from_front: Amount  # quarter inches
    from_reactor: Amount  # quarter inches from its outer walls
    to_entrance: Annotated[list[Byte], Length(len(DeckSide))]  # inches' walk; NONE is to any
    to_room: Annotated[list[Byte], Length(ROOMS)]
    steps: Annotated[list[SquareIndex], Length(8)]  # clockwise from north
    doors: Annotated[list[DoorIndex], Length(8)]


class PlanRow(Record):
    """A run of 16 floor squares, in reading order."""

    x: Annotated[list[Coordinate], Length(PLAN_RUN)]
    y: Annotated[list[Coordinate], Length(PLAN_RUN)]
    #: the sum of 1 for a wall above it, 2 to its right, 4 below and 8 to its left
    walls: Annotated[list[Annotated[int, Between(0, 15)]], Length(PLAN_RUN)]
    room: Annotated[list[Room], Length(PLAN_RUN)]
    #: the sum of 1 if damaged, 2 destroyed, 4 cover, 8 corridor, 16 narrow, 32 an entrance and 64
    #: open to deployment
    marks: Annotated[list[Annotated[int, Between(0, 127)]], Length(PLAN_RUN)]
    #: quarter inches from the reactor's walls
    from_reactor: Annotated[list[Byte], Length(PLAN_RUN)]


class DeckTables(Record):
    """Tables made from a deck plan's graph."""

    width: Coordinate
    height: Coordinate
    square_count: SquareIndex
    door_count: DoorIndex
    entrance_count: Amount
    has_room: Annotated[list[bool], Length(ROOMS)]
    room_squares: Annotated[list[SquareIndex], Length(ROOMS)]  # the rearmost of each
    room_to_entrance: Annotated[list[Annotated[list[Byte], Length(len(DeckSide))]], Length(ROOMS)]
    entrances: Annotated[list[SquareIndex], Length(MAX_ENTRANCES)]
    door_squares: Annotated[list[Annotated[list[SquareIndex], Length(2)]], Length(MAX_DOORS)]
    squares: Annotated[list[Square], Length(MAX_SQUARES)]
    grid: Annotated[
        list[Annotated[list[SquareIndex], Length(MAX_SIDE)]], Length(MAX_SIDE)
    ]  # [y][x]
    plan: Annotated[list[PlanRow], Length(MAX_SQUARES // PLAN_RUN)]  # ready for the observation
    # One bit for each pair of squares with no wall between them, and the walk in inches.
    unwalled: Annotated[list[Annotated[list[Byte], Length(MAX_SQUARES // 8)]], Length(MAX_SQUARES)]
    walk: Annotated[list[Annotated[list[Byte], Length(MAX_SQUARES)]], Length(MAX_SQUARES)]


class Setup(Record):
    rulings: Rulings
    unit_counts: Annotated[list[Annotated[int, Between(0, MAX_UNITS)]], Length(2)]
    units: Annotated[list[Unit], Length(2 * TOKENS)]  # the attacker's army, then the defender's
    weapon_count: Annotated[int, Between(0, MAX_WEAPONS)]
    weapons: Annotated[list[Weapon], Length(MAX_WEAPONS)]  # each that a group carries, once
    deck: DeckTables


class Token(Record):
    """A counter on the table: a blip, or a revealed unit."""

    place: Place
    unit: Annotated[int, Between(0, TOKENS - 1)]  # its place in its army
    revealed: bool
    undeclared: bool  # a blip whose `unit` is only a guess, until its owner says
    exposed: bool  # and that must now be declared
    doom: Annotated[int, Between(0, len(Fate))]  # one more than the fate that it has met meanwhile
    unnumbered: bool  # off the ship, and never yet picked, so its counter is still to be chosen
    square: SquareIndex
    may_be: Mask  # what its public history allows
    done: bool  # in this phase
    moved: bool  # this turn, as are the next five
    no_charge: bool
    ran: bool  # so it charges only if it is fleet
    boosted: bool  # so it neither shoots nor runs
    posted: bool  # it began the turn able to hold the room that it is in
    anchored: bool  # it has used that room, so it stays in it
    flat_out: bool  # its turbo-boost gives it cover until its next turn
    marked: bool  # for a hazard that is going round
    rattled: bool  # it owes a pinning test


class Squad(Record):
    """What has become of a unit."""

    models: Annotated[list[Models], Length(MAX_GROUPS)]
    wounds_taken: Annotated[list[Stat], Length(MAX_GROUPS)]  # by each group's next model to fall
    losses: Models  # in this phase
    falling_back: bool
    pinned: bool
    shaken: bool  # a walker that can't shoot in its next turn
    stunned: bool  # or move
    immobilised: bool
    weapons_lost: Annotated[int, Between(0, MAX_GUNS + 1)]
    engaged: bool
    charged: bool
    slowed: bool  # it charged through cover
    dazed: bool  # it charged into defensive grenades
    # While a combat is fought.
    combat: TokenIndex  # one more than the lowest token in it
    fought_at: SquareIndex
    strikers: Annotated[list[Models], Length(MAX_GROUPS)]  # yet to strike at this Initiative
    suffered: Amount
    beaten_by: Amount


class Door(Record):
    state: DoorState
    locked_by: Annotated[int, Between(0, 2)]  # one more than the side


class Task(Record):
    """A pending step, with those of these facts that it needs."""

    step: Step
    token: TokenIndex  # that acts
    target: Annotated[int, Between(0, MAX_DOORS)]  # a token, or a door
    aim: Aim
    cause: Cause
    group: Annotated[int, Between(0, MAX_GROUPS)]
    gun: Annotated[int, Between(0, 2 * MAX_GUNS)]  # in melee, 1 for grenades
    square: SquareIndex
    amount: Annotated[int, Between(0, MAX_ATTACKS)]  # dice, or what was rolled
    spent: Amount  # quarter inches moved, or the successes before a re-roll
    flag: bool
    zone: Annotated[int, Between(0, 64)]  # one more than the part of the deck that was picked


class State(Record):
    turn: Annotated[int, Between(0, MAX_TURNS + 2)]
    side: Side  # whose turn it is
    phase: Phase
    ending: Ending
    attack_edge: DeckSide
    points: Annotated[list[Annotated[int, Between(-MAX_POINTS, MAX_POINTS)]], Length(2)]
    shields_down: bool
    decaying: bool
    burned: Amount  # inches from the front
    reactor_blown: bool
    unused: Annotated[list[bool], Length(ROOMS)]  # special rooms that are plain in this game
    uses: Annotated[list[Doors], Length(ROOMS)]  # this turn; for the Control Room, a bit a job
    engine_disturbed: bool
    initiative: Annotated[int, Between(0, MAX_STAT + 1)]  # now striking
    task_count: Annotated[int, Between(0, MAX_TASKS)]
    tasks: Annotated[list[Task], Length(MAX_TASKS)]  # a stack: the last is settled first
    tokens: Annotated[list[Token], Length(2 * TOKENS)]  # the attacker's, then the defender's
    squads: Annotated[list[Squad], Length(2 * TOKENS)]  # in the order of `Setup.units`
    doors: Annotated[list[Door], Length(MAX_DOORS)]
    ground: Annotated[list[Ground], Length(MAX_SQUARES)]
    occupants: Annotated[list[TokenIndex], Length(MAX_SQUARES)]  # one more than the token
