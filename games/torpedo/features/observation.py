"""What a side sees, as entity tables. Its own ships come first, and Red sees the table from its own
edge, so that one policy can play either side.

Lengths are in whole cm unless stated, and stop at 255. *The actor* is the ship, marker or wave
that the decision is about: in an attack, the attacker. *Harm* is the average loss in victory
points.
"""

from typing import Annotated

from ....rules.core import Between, Length, Record, compiled
from ....rules.core.observations import MIDDLE, Byte, as_byte
from ..rules.actions import COURSES
from ..rules.boarding import may_board
from ..rules.codes import (
    CM,
    FIRST_ROLL,
    FLEET,
    LASTING,
    MARKER_PHASES,
    MAX_BLAST_MARKERS,
    MAX_GUNS,
    MAX_MARKERS,
    MAX_ROUNDS,
    MAX_SHIPS,
    MAX_TURN,
    MAX_WAVES,
    Aspect,
    Craft,
    Fate,
    GunKind,
    MarkerProgress,
    Mount,
    Phase,
    Priority,
    ShipType,
    Side,
    Source,
    SpecialOrder,
    Step,
)
from ..rules.disengaging import disengage_roll
from ..rules.endings import PERCENT, fleet_points, holds_the_field, is_in_the_field, victory_points
from ..rules.geometry import aspect_to, direction, is_within, offset, turned
from ..rules.gunnery import is_past_nearest, targets_of
from ..rules.leadership import command_of
from ..rules.markers import half_width, is_boarding, is_guided
from ..rules.ramming import can_ram
from ..rules.records import (
    Amount,
    AnyShip,
    Bonus,
    Count,
    Hits,
    Needed,
    Pose,
    Setup,
    Squadrons,
    State,
    Strength,
)
from ..rules.rulings import Rulings
from ..rules.ships import (
    bays_of,
    end_of,
    first_of,
    gun_strength,
    is_among,
    is_crippled,
    is_on_the_table,
    leadership_of,
    salvo_strength,
    shields_of,
    side_of,
    speed_of,
    turn_of,
    turrets_of,
)
from ..rules.squadrons import first_among, formation_of, size_of
from ..rules.volleys import dice_at_marker, dice_at_wave, shot_at_ship
from ..rules.waves import WAVE_RADIUS
from .averages import boarding_worth, chance, harm_along, ram_worth, strike_worth
from .previews import (
    RUNS,
    STANDING_COLUMNS,
    CourseRow,
    Foes,
    RunRow,
    find_foes,
    marker_harm,
    observe_courses,
    observe_runs,
    observe_standing,
)
from .ruling_rows import RulingsRow, observe_rulings
from .sheets import (
    BlastRow,
    ExactRow,
    GunRow,
    SheetRow,
    observe_exactly,
    observe_sheet,
    own_first,
    seen_from,
)

MOUNTS = Mount.PROW + 1  # that have columns of their own. Aft and keel guns count as dorsal


class FightRow(Record):
    is_red: bool  # the observer is Red
    own_turn: bool
    goes_first: bool  # the observer opens each round
    rounds_left: Annotated[int, Between(0, MAX_ROUNDS)]  # after this one
    phase: Annotated[list[bool], Length(len(Phase))]  # one-hot
    orders_over: bool  # a special order has failed in this movement phase
    points: Byte  # scored so far, as a percentage of the enemy fleet's points
    enemy_points: Byte  # likewise, of the observer's fleet
    leads: bool  # in points, were the fight to end now
    trails: bool  # likewise
    holds_field: bool
    enemy_holds_field: bool
    chosen: bool  # the ship that is due was chosen to act first


class PendingRow(Record):
    step: Annotated[list[bool], Length(FIRST_ROLL)]  # one-hot
    source: Annotated[list[bool], Length(len(Source))]  # one-hot, the attack to brace against
    aspect: Annotated[list[bool], Length(len(Aspect))]  # those that a salvo strikes, or may
    amount: Amount  # repairs, or squadrons to launch
    lance: bool  # the gun in use is a lance
    mount: Annotated[list[bool], Length(MOUNTS)]  # one-hot, of that gun
    strength: Strength  # of that gun
    harm: Annotated[list[Byte], Length(len(Aspect))]  # of a salvo in contact, by aspect
    bombardment: bool  # the gun in use is a bombardment cannon
    nova: bool  # it is a nova cannon
    gun: Annotated[int, Between(0, MAX_GUNS)]  # its place among the ship's, from 0
    command: Annotated[int, Between(0, 12)]  # the roll for a special order, or to brace
    disengage: Annotated[int, Between(0, 12)]  # the roll to disengage, from where it stands


PLACE_COLUMNS = 10


class ShipRow(Record):
    """Numbers are as they stand after damage and orders."""

    #: 0 and 1 are x, along the observer's edge, and y; 2 and 3 their further mm; 4 and 5 the x and
    #: y parts of its heading; 6 and 7 the cm ahead and to starboard of the actor, plus 128; 8 and 9
    #: its heading's parts to starboard and ahead of the actor's. A part is `128 + 127 * value`
    place: Annotated[list[Byte], Length(PLACE_COLUMNS)]
    fate: Fate
    on_table: bool
    own: bool
    acting: bool  # it is the actor
    targeted: bool  # by the attack in progress
    acted: bool  # it has finished this phase
    type: Annotated[list[bool], Length(len(ShipType))]  # one-hot
    points: Byte  # in fives
    hits: Hits  # those left
    max_hits: Hits
    crippled: bool
    speed: Byte
    turn: Annotated[int, Between(0, MAX_TURN)]  # in 45° steps
    run: Byte  # that it needs before a turn
    radius: Byte  # of its base, in mm
    shields: Count  # those still up
    max_shields: Count
    armour: Needed
    prow_armour: Needed
    turrets: Count
    leadership: Annotated[int, Between(0, 12)]
    batteries: Annotated[list[Byte], Length(MOUNTS)]  # strength not yet fired
    lances: Annotated[list[Byte], Length(MOUNTS)]  # likewise
    gun_range: Annotated[list[Byte], Length(MOUNTS)]  # the longest on each mount
    torpedoes: Strength  # the strength of its salvo
    guided: bool  # its torpedoes are guided
    boarding: bool  # they are boarding torpedoes
    loaded: bool  # its tubes are ready
    criticals: Annotated[list[Count], Length(LASTING)]  # how many of each
    order: Annotated[list[bool], Length(len(SpecialOrder))]  # one-hot
    braced: Annotated[int, Between(0, 2)]  # ends of its own turns until it stands down
    failed_brace: bool  # in this turn
    stationary: bool  # its last move left it so
    in_field: bool  # it counts towards holding the field
    blast: Amount  # lance dice due to it from explosions
    aspect: Annotated[list[bool], Length(len(Aspect))]  # one-hot, as the actor sees it
    dice: Amount  # that the gun in use rolls against it
    needed: Needed  # on each of those dice
    mean_hits: Byte  # of those dice, in tenths
    #: As in `courses`, but where it stands: 0 is `to_centre`, 1 `to_edge`, 2 `to_enemy`,
    #: 3 `enemy_ahead`, 4 `enemy_abeam`, 5 `ahead_of_enemy`, 6 `guns`, 7 `enemy_guns`,
    #: 8 `enemy_guns_turning` and 9 `enemy_torpedoes`
    standing: Annotated[list[Byte], Length(STANDING_COLUMNS)]
    rear_armour: Needed
    battleship: bool
    bombardment: Byte  # the strength of its bombardment cannons that is not yet fired
    nova: Byte  # its nova cannons that are ready to fire
    bays: Byte
    craft_ready: bool
    blast_markers: Byte  # that touch it
    on_orders: bool  # since its last movement phase
    formation: Annotated[int, Between(0, FLEET)]  # the others of its squadron that are with it
    priority: Priority
    disengaging: bool
    silent: bool  # it may neither fire nor launch this turn
    is_boarding: bool
    grappled: bool
    blazing: bool
    boarding_bonus: Bonus
    patrol: Byte  # the squadrons that guard it
    past_nearest: bool  # the gun in use needs a test to fire at it
    in_reach: bool  # of the wave that is due
    prize: Byte  # the harm that the actor would do it by a ram, by boarding or as a wave
    price: Byte  # the harm that the actor would take in doing so


class MarkerRow(Record):
    place: Annotated[list[Byte], Length(PLACE_COLUMNS)]  # as for a ship
    strength: Strength
    own: bool
    guided: bool
    boarding: bool
    phases_left: Annotated[int, Between(0, MARKER_PHASES)]  # until it runs out of fuel
    moved: bool  # it has finished its move in this ordnance phase
    travelled: Byte  # in this phase
    turned: bool  # in this phase
    acting: bool  # it is the actor
    dice: Strength  # that the gun in use rolls against it
    harm: (
        Byte  # that it does in two moves if no ship stirs; only if `dice` isn't 0, or a wave is due
    )
    in_reach: bool  # of the wave that is due
    raid_bonus: Bonus
    tested: bool  # for blast markers, on this run
    crossed: Annotated[int, Between(0, 7)]  # a bit for each aspect of a ship that has run into it
    spares: Annotated[list[Byte], Length(MAX_SHIPS // 8)]  # a bit for each row of `ships`
    rest: Annotated[list[Byte], Length(4)]  # of x and y: tenths of a mm, then cm beyond 255


class WaveRow(Record):
    place: Annotated[list[Byte], Length(PLACE_COLUMNS)]  # as for a ship
    own: bool
    craft: Annotated[list[bool], Length(len(Craft))]  # one-hot
    strength: Squadrons
    escorts: Squadrons
    speed: Byte
    raid_bonus: Bonus
    guarding: AnyShip  # 1 more than that ship's row
    attacking: AnyShip  # likewise
    moved: bool  # in this ordnance phase
    tested: bool  # for blast markers, in this phase
    saved: bool  # it has used its save in this phase
    acting: bool
    dice: Strength  # that the gun in use rolls against it
    in_reach: bool  # of the wave that is due
    rest: Annotated[list[Byte], Length(4)]  # as for a marker


class Observation(Record):
    fight: FightRow
    pending: PendingRow  # the decision that is due
    rulings: RulingsRow
    #: Rows 0 to 19 are the observer's ships and 20 to 39 the enemy's. A ship off the table has only
    #: `fate` and `own`.
    ships: Annotated[list[ShipRow], Length(MAX_SHIPS)]
    markers: Annotated[list[MarkerRow], Length(MAX_MARKERS)]  # the salvos in flight, oldest first
    #: A row for each `move` and `move-and-turn` action, in order.
    courses: Annotated[list[CourseRow], Length(COURSES)]
    #: A row for each `launch` action, then for each `steer`, and then for each `aim`.
    runs: Annotated[list[RunRow], Length(RUNS)]
    waves: Annotated[list[WaveRow], Length(MAX_WAVES)]  # the attack craft in flight, oldest first
    sheets: Annotated[list[SheetRow], Length(MAX_SHIPS)]  # the same rows as `ships`
    guns: Annotated[list[GunRow], Length(MAX_SHIPS * MAX_GUNS)]  # row `10 * ship + gun`
    blast_markers: Annotated[list[BlastRow], Length(MAX_BLAST_MARKERS)]  # oldest first
    exact: ExactRow


@compiled
def observe(setup: Setup, state: State, side: int, seen: Observation) -> None:
    task = state.task
    _observe_fight(setup, state, side, seen.fight)
    observe_rulings(setup.rulings, seen.rulings)
    _observe_pending(setup, state, seen.pending)
    observe_exactly(setup, state, side, seen.exact, seen.blast_markers)
    by_wave = _is_by_wave(state)
    by_marker = _is_by_marker(state) or by_wave
    by_blast = task.step == Step.BRACE and task.source == Source.BLAST
    actor = task.target if by_blast else task.ship
    origin = state.markers[task.marker].pose if by_marker else state.ships[actor].pose
    origin = state.waves[task.wave].pose if by_wave else origin
    targets = targets_of(setup, state, task.ship, task.gun) if task.step == Step.FIRE else 0
    has_target = Step.TARGET_PICKS <= task.step <= Step.BRACE
    for fleet in range(2):
        foes = Foes()
        find_foes(setup, state, fleet, foes)
        for index in range(first_of(fleet), end_of(setup, fleet)):
            row, ship = seen.ships[own_first(index, side)], state.ships[index]
            row.fate, row.own = ship.fate, fleet == side
            observe_sheet(setup, state, side, index, seen.sheets, seen.guns)
            if is_on_the_table(ship):
                _observe_ship(setup, state, index, row)
                _observe_place(setup.rulings, ship.pose, side, origin, row.place)
                if ship.fate == Fate.FIGHTING:
                    observe_standing(setup, state, index, foes, row.standing)
                    _observe_as_prey(setup, state, index, row)
                row.aspect[aspect_to(ship.pose, origin)] = True
                row.acting = 0 < task.step < FIRST_ROLL and not by_marker and index == actor
                row.targeted = has_target and index == task.target
                is_braced_for = row.targeted and task.source == Source.GUN and not by_marker
                if fleet != state.side and (task.step == Step.FIRE or is_braced_for):
                    row.dice, row.needed = shot_at_ship(setup, state, task.ship, task.gun, index)
                    rerolls = state.ships[task.ship].order == SpecialOrder.LOCK_ON
                    row.mean_hits = as_byte(10 * row.dice * chance(row.needed, rerolls))
                if is_among(targets, index):
                    row.past_nearest = is_past_nearest(setup, state, task.ship, targets, index)
    for place in range(state.marker_count):
        _observe_marker(setup, state, side, place, origin, seen.markers[place])
    for place in range(state.wave_count):
        _observe_wave(setup, state, side, place, origin, seen.waves[place])
        wave = state.waves[place]
        if wave.guarding:
            row = seen.ships[own_first(wave.guarding - 1, side)]
            row.patrol = min(255, row.patrol + wave.strength)
    if task.step == Step.HELM:
        observe_courses(setup, state, seen.courses)
    observe_runs(setup, state, seen.runs)


@compiled
def _is_by_marker(state: State) -> bool:
    step = state.task.step
    is_salvo = step == Step.BRACE and state.task.source == Source.SALVO
    return is_salvo or Step.STEER <= step <= Step.FIRER_PICKS


@compiled
def _is_by_wave(state: State) -> bool:
    task = state.task
    return task.step == Step.FLY or (task.step == Step.BRACE and task.source == Source.WAVE)


@compiled
def _is_in_reach(state: State, pose: Pose, contact: int) -> bool:
    wave = state.waves[state.task.wave]
    return state.task.step == Step.FLY and is_within(
        wave.pose, pose, wave.speed + WAVE_RADIUS + contact
    )


@compiled
def _observe_as_prey(setup: Setup, state: State, index: int, row: ShipRow) -> None:
    task, prize, price, pose = state.task, 0.0, 0.0, state.ships[index].pose
    row.in_reach = _is_in_reach(state, pose, setup.designs[index].radius)
    if _is_by_wave(state) and side_of(index) != state.waves[task.wave].side:
        prize = strike_worth(setup, state, state.waves[task.wave], index)
    elif side_of(index) != state.side and state.phase == Phase.MOVEMENT:
        design, ship = setup.designs[task.ship], state.ships[task.ship]
        reach = speed_of(design, ship) + design.radius + setup.designs[index].radius
        is_sailing = task.step == Step.HELM or task.step == Step.BOARD
        if is_sailing and may_board(setup, state, task.ship) and is_within(ship.pose, pose, reach):
            prize, price = boarding_worth(setup, state, task.ship, index)
        elif (is_sailing or task.step == Step.RAM) and can_ram(setup, state, task.ship, index):
            prize, price = ram_worth(setup, state, task.ship, index)
    row.prize, row.price = as_byte(prize), as_byte(price)


@compiled
def _observe_fight(setup: Setup, state: State, side: int, row: FightRow) -> None:
    row.is_red, row.own_turn = side == Side.RED, side == state.side
    row.goes_first, row.phase[state.phase] = side == state.first, True
    row.rounds_left = max(0, setup.rulings.round_limit - state.round_number)
    row.orders_over, row.chosen = state.orders_over, state.chosen > 0
    ours, theirs = victory_points(setup, state, side), victory_points(setup, state, 1 - side)
    row.points = as_byte(100 * ours / PERCENT / max(1, fleet_points(setup, 1 - side)))
    row.enemy_points = as_byte(100 * theirs / PERCENT / max(1, fleet_points(setup, side)))
    row.leads, row.trails = ours > theirs, ours < theirs
    row.holds_field = holds_the_field(setup, state, side)
    row.enemy_holds_field = holds_the_field(setup, state, 1 - side)


@compiled
def _observe_pending(setup: Setup, state: State, row: PendingRow) -> None:
    task = state.task
    if task.step >= FIRST_ROLL:
        return
    row.step[task.step], row.amount = True, task.amount
    row.source[task.source] = task.step == Step.BRACE
    for aspect in range(Aspect.AWAY + 1):
        row.aspect[aspect] = task.aspects >> aspect & 1 == 1
        if _is_by_marker(state) and task.step != Step.STEER:
            marker = state.markers[task.marker]
            row.harm[aspect] = as_byte(marker_harm(setup, state, marker, task.target, aspect))
    if task.step == Step.BRACE and (task.source == Source.SALVO or task.source >= Source.RAM):
        row.aspect[task.aspect] = True
    if task.step == Step.HELM or task.step == Step.BRACE:
        index = task.ship if task.step == Step.HELM else task.target
        row.command = max(0, command_of(setup, state, index))
    if task.step == Step.HELM and setup.rulings.disengaging:
        row.disengage = max(0, disengage_roll(setup, state, task.ship, state.ships[task.ship].pose))
    if task.step == Step.FIRE or (task.step == Step.BRACE and task.source == Source.GUN):
        design = setup.designs[task.ship]
        row.lance = design.guns[task.gun].kind == GunKind.LANCE
        row.bombardment = design.guns[task.gun].kind == GunKind.BOMBARDMENT_CANNON
        row.nova, row.gun = design.guns[task.gun].kind == GunKind.NOVA_CANNON, task.gun
        row.mount[_column_of(design.guns[task.gun].mount)] = True
        row.strength = gun_strength(design, state.ships[task.ship], task.gun)


@compiled
def _column_of(mount: int) -> int:
    return mount if mount < MOUNTS else int(Mount.DORSAL)


@compiled
def _observe_rest(rulings: Rulings, pose: Pose, side: int, row: list[Byte]) -> None:
    x, y = seen_from(rulings, pose.x, pose.y, side)
    row[0], row[1], row[2], row[3] = x % 10, y % 10, max(0, x // CM - 255), max(0, y // CM - 255)


@compiled
def _observe_place(rulings: Rulings, pose: Pose, side: int, origin: Pose, row: list[Byte]) -> None:
    x, y = seen_from(rulings, pose.x, pose.y, side)
    row[0], row[1], row[2], row[3] = (
        min(255, x // CM),
        min(255, y // CM),
        x % CM // 10,
        y % CM // 10,
    )
    east, north = direction(turned(pose.heading, 180 * side))
    row[4], row[5] = as_byte(MIDDLE + 127 * east), as_byte(MIDDLE + 127 * north)
    ahead, starboard = offset(origin, pose.x, pose.y)
    row[6], row[7] = as_byte(MIDDLE + ahead / CM), as_byte(MIDDLE + starboard / CM)
    east, north = direction(turned(pose.heading, -origin.heading))
    row[8], row[9] = as_byte(MIDDLE + 127 * east), as_byte(MIDDLE + 127 * north)


@compiled
def _observe_ship(setup: Setup, state: State, index: int, row: ShipRow) -> None:
    design, ship = setup.designs[index], state.ships[index]
    row.on_table, row.acted, row.type[design.type] = True, ship.acted, True
    row.points, row.hits, row.max_hits = design.points // 5, ship.hits, design.hits
    row.radius, row.blast = 10 * design.radius // CM, ship.due.blast
    row.rear_armour, row.battleship = design.rear_armour, design.battleship
    row.blast_markers, row.blazing = ship.blast_markers, ship.blazing
    row.armour, row.prow_armour = design.armour, design.prow_armour
    if ship.fate == Fate.HULK:
        return
    row.crippled, row.speed = is_crippled(design, ship), speed_of(design, ship) // CM
    row.turn, row.run = turn_of(design, ship), design.run // CM
    row.shields, row.max_shields = shields_of(design, ship), design.shields
    row.turrets, row.leadership = turrets_of(design, ship), max(0, leadership_of(design, ship))
    for number in range(design.gun_count):
        gun, strength = design.guns[number], gun_strength(design, ship, number)
        mount, strength = _column_of(gun.mount), 0 if ship.fired[number] else strength
        row.batteries[mount] += strength * (gun.kind == GunKind.BATTERY)
        row.lances[mount] += strength * (gun.kind == GunKind.LANCE)
        row.bombardment += strength * (gun.kind == GunKind.BOMBARDMENT_CANNON)
        row.nova += strength * (gun.kind == GunKind.NOVA_CANNON)
        row.gun_range[mount] = max(row.gun_range[mount], min(255, gun.range // CM))
    row.bays, row.craft_ready, row.on_orders = (
        bays_of(design, ship),
        ship.craft_ready,
        ship.on_orders,
    )
    row.formation, row.priority = size_of(formation_of(setup, state, index)) - 1, ship.priority
    row.disengaging, row.silent, row.grappled = ship.disengaging, ship.silent, ship.grappled
    row.is_boarding, row.boarding_bonus = ship.boarding > 0, design.special.boarding
    row.torpedoes, row.loaded = salvo_strength(design, ship), ship.loaded
    row.guided, row.boarding = is_guided(design.torpedo), is_boarding(design.torpedo)
    for critical in range(LASTING):
        row.criticals[critical] = ship.criticals[critical]
    row.order[ship.order], row.braced, row.failed_brace = True, ship.braced, ship.failed_brace
    row.stationary = ship.stationary
    row.in_field = is_in_the_field(setup.rulings, ship.pose)


@compiled
def _observe_marker(
    setup: Setup, state: State, side: int, place: int, origin: Pose, row: MarkerRow
) -> None:
    marker, task = state.markers[place], state.task
    _observe_place(setup.rulings, marker.pose, side, origin, row.place)
    row.strength, row.own = marker.strength, marker.side == side
    row.guided, row.boarding = is_guided(marker.torpedo), is_boarding(marker.torpedo)
    row.phases_left, row.moved = marker.phases_left, marker.progress == MarkerProgress.DONE
    row.travelled, row.turned = marker.travelled // CM, marker.turned
    row.acting = _is_by_marker(state) and place == task.marker
    if task.step == Step.FIRE:
        row.dice = dice_at_marker(setup, state, task.ship, task.gun, place)
    if row.dice or task.step == Step.FLY:
        row.harm = as_byte(harm_along(setup, state, marker, 2 * setup.rulings.torpedo_speed, 0))
    row.in_reach = _is_in_reach(state, marker.pose, int(half_width(setup.rulings, marker)))
    row.raid_bonus, row.tested, row.crossed = marker.raid_bonus, marker.tested, marker.crossed
    spared = marker.spared
    while spared:
        ship, spared = own_first(first_among(spared), side), spared & (spared - 1)
        row.spares[ship >> 3] |= 1 << (ship & 7)
    _observe_rest(setup.rulings, marker.pose, side, row.rest)


@compiled
def _observe_wave(
    setup: Setup, state: State, side: int, place: int, origin: Pose, row: WaveRow
) -> None:
    wave, task = state.waves[place], state.task
    _observe_place(setup.rulings, wave.pose, side, origin, row.place)
    _observe_rest(setup.rulings, wave.pose, side, row.rest)
    row.own, row.craft[wave.craft], row.speed = wave.side == side, True, wave.speed // CM
    row.strength, row.escorts, row.raid_bonus = wave.strength, wave.escorts, wave.raid_bonus
    row.guarding = own_first(wave.guarding - 1, side) + 1 if wave.guarding else 0
    row.attacking = own_first(wave.attacking - 1, side) + 1 if wave.attacking else 0
    row.moved, row.tested, row.saved = wave.moved, wave.tested, wave.saved
    row.acting = _is_by_wave(state) and place == task.wave
    row.in_reach = _is_in_reach(state, wave.pose, WAVE_RADIUS)
    if task.step == Step.FIRE:
        row.dice = dice_at_wave(setup, state, task.ship, task.gun, place)
