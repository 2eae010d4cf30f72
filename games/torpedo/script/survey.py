"""What the helm needs to know of each enemy and marker, worked out once for all its courses."""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from ..features.averages import (
    FIREPOWER,
    chance,
    harm_along,
    lead_into,
    past_shields,
    salvo_average,
    salvo_worth,
    worth_of,
)
from ..rules.codes import CM, FLEET, MAX_GUNS, Aspect, Fate, GunKind, Mount, ShipType
from ..rules.endings import fleet_points, losses
from ..rules.geometry import is_within, offset
from ..rules.markers import half_width, half_width_at, may_attack
from ..rules.records import Design, Pose, Setup, State
from ..rules.ships import (
    armour_of,
    end_of,
    first_of,
    gun_strength,
    salvo_strength,
    shields_of,
    side_of,
    speed_of,
)
from ..rules.squadrons import formation_of, size_of
from ..rules.volleys import COLUMNS, column_for
from .weights import Stance, Weights

MEAN_SURGE = 14 * CM
MAX_MARKERS = 8  # that one ship weighs
Figure = Annotated[float, "f4"]
ByAspect = Annotated[list[Figure], Length(len(Aspect))]


class Threat(Record):
    """By this ship's aspect."""

    guns: ByAspect
    salvo: ByAspect


class Foe(Record):
    index: int
    next: Pose  # where it is expected after its move
    shields: Figure
    column: Annotated[list[Annotated[int, "i1"]], Length(len(Aspect))]
    salvo_worth: ByAspect  # of this ship's torpedoes, by the foe's aspect
    threats: Annotated[list[Threat], Length(2)]  # to this ship under way, and stationary
    gun_reach: Figure
    salvo_reach: Figure
    menace: float  # the range at which its threat ends; 0 if no course comes within that


class Hazard(Record):
    place: int
    half: float
    harm: Annotated[list[ByAspect], Length(2)]  # to this ship under way, and stationary
    screened: ByAspect  # what the ships beyond are spared if it takes the salvo first


class Survey(Record):
    index: int
    is_last_turn: bool  # of its side
    enemy_has_turn: bool
    urgency: float  # 1 in the last round, and less before
    fear: float
    may_stop: bool  # some course leaves it stationary
    gun_range: int
    formation: int  # the ships that fire with it, itself among them
    leaders: int  # a bit for each of its squadron that has moved
    salvo_half: float
    company_x: float  # the middle of the rest of its fleet
    company_y: float
    has_company: bool
    strengths: Annotated[list[int], Length(MAX_GUNS)]
    foe_count: int
    hazard_count: int
    foes: Annotated[list[Foe], Length(FLEET)]
    hazards: Annotated[list[Hazard], Length(MAX_MARKERS)]


@compiled
def stance_of(weights: Weights, design: Design) -> Stance:
    return weights.capital if design.type == ShipType.CAPITAL else weights.escort


@compiled
def fade_of(weights: Weights) -> float:
    """The distance over which a threat fades away, half of it beyond the enemy's reach."""
    return CM * (1.0 + abs(weights.threat_fade))


@compiled
def turns_left(setup: Setup, state: State, side: int) -> int:
    """That a side has still to begin."""
    is_yet_to_go = side != state.side and side != state.first
    return setup.rulings.round_limit - state.round_number + is_yet_to_go


@compiled
def take_survey(setup: Setup, state: State, weights: Weights, index: int, seen: Survey) -> None:
    """Fill a survey that holds only `may_stop`."""
    side, design, ship = side_of(index), setup.designs[index], state.ships[index]
    seen.index, seen.is_last_turn = index, turns_left(setup, state, side) == 0
    seen.enemy_has_turn = turns_left(setup, state, 1 - side) > 0
    seen.urgency = 1 / (1 + turns_left(setup, state, side)) ** 2
    lead = (losses(setup, state, 1 - side) - losses(setup, state, side)) / fleet_points(setup, side)
    seen.fear = 1.0 + weights.caution * max(-1.0, min(1.0, lead / 15))
    seen.salvo_half = half_width_at(setup.rulings, salvo_strength(design, ship))
    for gun in range(design.gun_count):
        seen.strengths[gun] = gun_strength(design, ship, gun)
    seen.gun_range, seen.formation = design.gun_range, size_of(formation_of(setup, state, index))
    roam = speed_of(design, ship) + MEAN_SURGE + CM  # farther than any course goes
    reach = max(seen.gun_range, setup.rulings.torpedo_speed + CM) + roam
    for enemy in range(first_of(1 - side), end_of(setup, 1 - side)):
        if state.ships[enemy].fate == Fate.FIGHTING:
            foe = seen.foes[seen.foe_count]
            foe.index, seen.foe_count = enemy, seen.foe_count + 1
            lead_into(foe.next, setup.designs[enemy], state.ships[enemy], weights.leading)
            if is_within(ship.pose, state.ships[enemy].pose, reach):
                _size_up_target(setup, state, weights, index, foe)
            if seen.enemy_has_turn:
                _size_up_threat(setup, state, weights, seen, roam, foe)
    _find_company(setup, state, seen)
    _find_hazards(setup, state, seen)


@compiled
def _size_up_target(setup: Setup, state: State, weights: Weights, index: int, foe: Foe) -> None:
    design, ship, own = setup.designs[foe.index], state.ships[foe.index], setup.designs[index]
    foe.shields = shields_of(design, ship) * abs(weights.shield_share)
    strength, still = salvo_strength(own, state.ships[index]), ship.stationary
    for aspect in range(Aspect.AWAY + 1):
        foe.column[aspect] = column_for(setup.rulings, design, still, Aspect(aspect))
        if strength:
            foe.salvo_worth[aspect] = salvo_worth(
                setup.rulings, own.torpedo, strength, design, ship, aspect, still
            )


@compiled
def _size_up_threat(
    setup: Setup, state: State, weights: Weights, seen: Survey, roam: int, foe: Foe
) -> None:
    design, ship = setup.designs[foe.index], state.ships[foe.index]
    own, own_ship, rulings = setup.designs[seen.index], state.ships[seen.index], setup.rulings
    batteries = lances = 0.0
    reach, slack = 0, speed_of(design, ship) * (weights.threat_reach - 0.5)
    for number in range(design.gun_count):
        gun = design.guns[number]
        # One broadside at most will bear.
        share = 0.5 if gun.mount == Mount.PORT or gun.mount == Mount.STARBOARD else 1.0
        strength = gun_strength(design, ship, number) * share
        if gun.kind != GunKind.NOVA_CANNON:  # which no course escapes
            lances += strength * (gun.kind == GunKind.LANCE)
            batteries += strength * (gun.kind != GunKind.LANCE) * FIREPOWER[gun.kind]
            reach = max(reach, gun.range)
    foe.gun_reach, foe.salvo_reach = reach + slack, rulings.torpedo_speed + slack
    menace = max(foe.gun_reach, foe.salvo_reach) + min(20 * CM, fade_of(weights) / 2 + 1)
    if not is_within(own_ship.pose, foe.next, int(menace) + roam):
        return
    foe.menace = menace
    shields = own.shields * abs(weights.shield_share)
    strength = salvo_strength(design, ship) * (1.0 if ship.loaded else 0.7 * (not ship.braced))
    for still in range(1 + seen.may_stop):
        for aspect in range(Aspect.AWAY + 1):
            dice = batteries * COLUMNS[column_for(rulings, own, still == 1, Aspect(aspect))] / 100
            hits = dice * chance(armour_of(own, aspect)) + lances * chance(rulings.lance_roll)
            foe.threats[still].guns[aspect] = worth_of(own, own_ship, past_shields(hits, shields))
            if strength:
                foe.threats[still].salvo[aspect] = salvo_worth(
                    rulings, design.torpedo, strength, own, own_ship, aspect, still == 1
                )


@compiled
def _find_company(setup: Setup, state: State, seen: Survey) -> None:
    side, points = side_of(seen.index), 0
    for index in range(first_of(side), end_of(setup, side)):
        ship, weight = state.ships[index], setup.designs[index].points
        if ship.fate == Fate.FIGHTING and index != seen.index:
            seen.leaders |= setup.designs[seen.index].squadron & int(ship.acted) << index
            pose = Pose()
            lead_into(pose, setup.designs[index], ship, 0.0 if ship.acted else 0.75)
            seen.company_x += weight * pose.x
            seen.company_y += weight * pose.y
            points += weight
    seen.has_company = points > 0
    seen.company_x, seen.company_y = (
        seen.company_x / max(1, points),
        seen.company_y / max(1, points),
    )


@compiled
def _find_hazards(setup: Setup, state: State, seen: Survey) -> None:
    """The markers whose next two runs come within the ship's move."""
    rulings, design, ship = setup.rulings, setup.designs[seen.index], state.ships[seen.index]
    runs, roam = 2 * rulings.torpedo_speed, 3 * speed_of(design, ship) // 2 + design.radius
    for place in range(state.marker_count):
        marker = state.markers[place]
        ahead, starboard = offset(marker.pose, ship.pose.x, ship.pose.y)
        half = half_width(rulings, marker)
        is_near = -roam <= ahead <= runs + roam and abs(starboard) <= roam + half
        is_near = is_near and may_attack(rulings, state, marker, seen.index)
        if is_near and seen.hazard_count < MAX_MARKERS:
            hazard = seen.hazards[seen.hazard_count]
            hazard.place, hazard.half, seen.hazard_count = place, half, seen.hazard_count + 1
            beyond = harm_along(setup, state, marker, runs, 1 << seen.index)
            beyond *= -1 if marker.side == side_of(seen.index) else 1
            for still in range(int(seen.may_stop), -1, -1):  # screening is rated as under way
                for aspect in range(Aspect.AWAY + 1):
                    damage, left = salvo_average(
                        rulings, marker.torpedo, marker.strength, design, ship, aspect, still == 1
                    )
                    hazard.harm[still][aspect] = worth_of(design, ship, damage)
                    hazard.screened[aspect] = beyond * (1.0 - left / marker.strength)
