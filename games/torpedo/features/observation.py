"""What a side sees, as entity tables. Its own ships come first, and Red sees the table from its own
edge, so that one policy can play either side.

Lengths are in whole cm unless stated. *The actor* is the ship or marker that the decision is about:
in an attack, the attacker. *Harm* is the average loss in victory points.
"""

from typing import Annotated

from ....rules.core import Between, Length, Record, compiled
from ....rules.core.observations import MIDDLE, Byte, as_byte
from ..rules.actions import COURSES
from ..rules.codes import (
    CM,
    FIRST_ROLL,
    FLEET,
    LASTING,
    MARKER_PHASES,
    MAX_BLAST,
    MAX_MARKERS,
    MAX_ROUNDS,
    MAX_SHIPS,
    MAX_TURN,
    Aspect,
    Fate,
    GunKind,
    MarkerProgress,
    Mount,
    Phase,
    ShipType,
    Side,
    Source,
    SpecialOrder,
    Step,
)
from ..rules.endings import PERCENT, fleet_points, holds_the_field, is_in_the_field, victory_points
from ..rules.geometry import aspect_to, direction, offset, turned
from ..rules.gunnery import dice_at_marker, shot_at_ship
from ..rules.markers import is_boarding, is_guided
from ..rules.records import Count, Hits, Needed, Percent, Pose, Setup, State, Strength
from ..rules.rulings import Rulings
from ..rules.ships import (
    end_of,
    first_of,
    gun_strength,
    is_crippled,
    is_on_the_table,
    leadership_of,
    salvo_strength,
    shields_of,
    speed_of,
    turn_of,
    turrets_of,
)
from .averages import chance, harm_along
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

Amount = Annotated[int, Between(0, MAX_BLAST)]
MODIFIER_OFFSET = 3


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


class PendingRow(Record):
    step: Annotated[list[bool], Length(FIRST_ROLL)]  # one-hot
    source: Annotated[list[bool], Length(len(Source))]  # one-hot, the attack to brace against
    aspect: Annotated[list[bool], Length(len(Aspect))]  # those that a salvo strikes, or may
    amount: Amount  # repairs left
    lance: bool  # the gun in use is a lance
    mount: Annotated[list[bool], Length(len(Mount))]  # one-hot, of that gun
    strength: Strength  # of that gun
    harm: Annotated[list[Byte], Length(len(Aspect))]  # of a salvo in contact, by aspect


class RulingsRow(Record):
    rulebook: bool  # `torpedo_rule` is `rulebook`
    defence_aspect: bool
    #: `escort_to_hit`, `capital_to_hit` and `defence_to_hit`
    to_hit: Annotated[list[Needed], Length(len(ShipType))]
    closing_modifier: Count  # plus 3
    abeam_modifier: Count  # plus 3
    six_always_hits: bool
    torpedo_speed: Byte
    marker_width: Byte  # in mm
    width_per_strength: Byte  # in mm
    ships_meet_markers: bool
    flying_together: Byte
    turret_roll: Needed
    guided_turret_roll: Needed
    lance_roll: Needed
    critical_roll: Needed
    close_range: Byte
    long_range: Byte
    stationary_under: Byte
    stationary_as_defence: bool
    retros_turn_freely: bool
    brace_save: Needed
    brace_retry: bool
    brace_stops_raids: bool
    table_width: Byte
    table_depth: Byte
    crippled_share: Percent  # in percent
    left_share: Percent  # in percent
    field_share: Percent  # in percent
    field_radius: Byte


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
    batteries: Annotated[list[Byte], Length(len(Mount))]  # strength not yet fired
    lances: Annotated[list[Byte], Length(len(Mount))]  # likewise
    gun_range: Annotated[list[Byte], Length(len(Mount))]  # the longest on each mount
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
    dice: Strength  # that the gun in use rolls against it
    needed: Needed  # on each of those dice
    mean_hits: Byte  # of those dice, in tenths
    #: As in `courses`, but where it stands: 0 is `to_centre`, 1 `to_edge`, 2 `to_enemy`,
    #: 3 `enemy_ahead`, 4 `enemy_abeam`, 5 `ahead_of_enemy`, 6 `guns`, 7 `enemy_guns`,
    #: 8 `enemy_guns_turning` and 9 `enemy_torpedoes`
    standing: Annotated[list[Byte], Length(STANDING_COLUMNS)]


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
    harm: Byte  # that it does in two moves if no ship stirs; only if `dice` isn't 0


class Observation(Record):
    fight: FightRow
    pending: PendingRow  # the decision that is due
    rulings: RulingsRow
    #: Rows 0 to 9 are the observer's ships and 10 to 19 the enemy's. A ship off the table has only
    #: `fate` and `own`.
    ships: Annotated[list[ShipRow], Length(MAX_SHIPS)]
    markers: Annotated[list[MarkerRow], Length(MAX_MARKERS)]  # the salvos in flight, oldest first
    #: A row for each `move` and `move-and-turn` action, in order.
    courses: Annotated[list[CourseRow], Length(COURSES)]
    #: A row for each `launch` action, and then for each `steer`.
    runs: Annotated[list[RunRow], Length(RUNS)]


@compiled
def observe(setup: Setup, state: State, side: int, seen: Observation) -> None:
    task = state.task
    _observe_fight(setup, state, side, seen.fight)
    _observe_rulings(setup.rulings, seen.rulings)
    _observe_pending(setup, state, seen.pending)
    by_marker = _is_by_marker(state)
    by_blast = task.step == Step.BRACE and task.source == Source.BLAST
    actor = task.target if by_blast else task.ship
    origin = state.markers[task.marker].pose if by_marker else state.ships[actor].pose
    has_target = Step.TARGET_PICKS <= task.step <= Step.BRACE
    for fleet in range(2):
        foes = Foes()
        find_foes(setup, state, fleet, foes)
        for index in range(first_of(fleet), end_of(setup, fleet)):
            row, ship = seen.ships[(index + FLEET * side) % MAX_SHIPS], state.ships[index]
            row.fate, row.own = ship.fate, fleet == side
            if is_on_the_table(ship):
                _observe_ship(setup, state, index, row)
                _observe_place(setup.rulings, ship.pose, side, origin, row.place)
                if ship.fate == Fate.FIGHTING:
                    observe_standing(setup, state, index, foes, row.standing)
                row.aspect[aspect_to(ship.pose, origin)] = True
                row.acting = 0 < task.step < FIRST_ROLL and not by_marker and index == actor
                row.targeted = has_target and index == task.target
                is_braced_for = row.targeted and task.source == Source.GUN and not by_marker
                if fleet != state.side and (task.step == Step.FIRE or is_braced_for):
                    row.dice, row.needed = shot_at_ship(setup, state, task.ship, task.gun, index)
                    rerolls = state.ships[task.ship].order == SpecialOrder.LOCK_ON
                    row.mean_hits = as_byte(10 * row.dice * chance(row.needed, rerolls))
    for place in range(state.marker_count):
        _observe_marker(setup, state, side, place, origin, seen.markers[place])
    if task.step == Step.HELM:
        observe_courses(setup, state, seen.courses)
    observe_runs(setup, state, seen.runs)


@compiled
def _is_by_marker(state: State) -> bool:
    step = state.task.step
    is_salvo = step == Step.BRACE and state.task.source == Source.SALVO
    return is_salvo or Step.STEER <= step <= Step.FIRER_PICKS


@compiled
def _observe_fight(setup: Setup, state: State, side: int, row: FightRow) -> None:
    row.is_red, row.own_turn = side == Side.RED, side == state.side
    row.goes_first, row.phase[state.phase] = side == state.first, True
    row.rounds_left = max(0, setup.rulings.round_limit - state.round_number)
    row.orders_over = state.orders_over
    ours, theirs = victory_points(setup, state, side), victory_points(setup, state, 1 - side)
    row.points = as_byte(100 * ours / PERCENT / max(1, fleet_points(setup, 1 - side)))
    row.enemy_points = as_byte(100 * theirs / PERCENT / max(1, fleet_points(setup, side)))
    row.leads, row.trails = ours > theirs, ours < theirs
    row.holds_field = holds_the_field(setup, state, side)
    row.enemy_holds_field = holds_the_field(setup, state, 1 - side)


@compiled
def _observe_rulings(rulings: Rulings, row: RulingsRow) -> None:
    row.rulebook, row.defence_aspect = rulings.torpedo_rule > 0, rulings.defence_aspect
    row.to_hit[ShipType.ESCORT] = rulings.escort_to_hit
    row.to_hit[ShipType.CAPITAL] = rulings.capital_to_hit
    row.to_hit[ShipType.DEFENCE] = rulings.defence_to_hit
    row.closing_modifier = rulings.closing_modifier + MODIFIER_OFFSET
    row.abeam_modifier = rulings.abeam_modifier + MODIFIER_OFFSET
    row.six_always_hits, row.torpedo_speed = rulings.six_always_hits, rulings.torpedo_speed // CM
    row.marker_width = 10 * rulings.marker_width // CM
    row.width_per_strength = 10 * rulings.width_per_strength // CM
    row.ships_meet_markers = rulings.ships_meet_markers
    row.flying_together, row.turret_roll = rulings.flying_together, rulings.turret_roll
    row.guided_turret_roll, row.lance_roll = rulings.guided_turret_roll, rulings.lance_roll
    row.critical_roll, row.stationary_under = rulings.critical_roll, rulings.stationary_under // CM
    row.close_range, row.long_range = rulings.close_range // CM, rulings.long_range // CM
    row.stationary_as_defence = rulings.stationary_as_defence
    row.retros_turn_freely, row.brace_save = rulings.retros_turn_freely, rulings.brace_save
    row.brace_retry, row.brace_stops_raids = rulings.brace_retry, rulings.brace_stops_raids
    row.table_width, row.table_depth = rulings.table_width // CM, rulings.table_depth // CM
    row.crippled_share, row.left_share = rulings.crippled_share, rulings.left_share
    row.field_share, row.field_radius = rulings.field_share, rulings.field_radius // CM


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
    if task.step == Step.BRACE and task.source == Source.SALVO:
        row.aspect[task.aspect] = True
    if task.step == Step.FIRE or (task.step == Step.BRACE and task.source == Source.GUN):
        design = setup.designs[task.ship]
        row.lance = design.guns[task.gun].kind == GunKind.LANCE
        row.mount[design.guns[task.gun].mount] = True
        row.strength = gun_strength(design, state.ships[task.ship], task.gun)


@compiled
def _observe_place(rulings: Rulings, pose: Pose, side: int, origin: Pose, row: list[Byte]) -> None:
    x = rulings.table_width - pose.x if side else pose.x
    y = rulings.table_depth - pose.y if side else pose.y
    row[0], row[1], row[2], row[3] = x // CM, y // CM, x % CM // 10, y % CM // 10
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
    row.radius, row.blast = 10 * design.radius // CM, ship.blast
    row.armour, row.prow_armour = design.armour, design.prow_armour
    if ship.fate == Fate.HULK:
        return
    row.crippled, row.speed = is_crippled(design, ship), speed_of(design, ship) // CM
    row.turn, row.run = turn_of(design, ship), design.run // CM
    row.shields, row.max_shields = shields_of(design, ship), design.shields
    row.turrets, row.leadership = turrets_of(design, ship), max(0, leadership_of(design, ship))
    for number in range(design.gun_count):
        gun = design.guns[number]
        totals = row.lances if gun.kind == GunKind.LANCE else row.batteries
        totals[gun.mount] += 0 if ship.fired[number] else gun_strength(design, ship, number)
        row.gun_range[gun.mount] = max(row.gun_range[gun.mount], gun.range // CM)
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
    if row.dice:
        row.harm = as_byte(harm_along(setup, state, marker, 2 * setup.rulings.torpedo_speed, 0))
