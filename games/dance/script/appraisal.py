"""What ships, parts and shots are worth."""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from ..features.averages import ExpectedHarm, best_arcs, chance, forecast, nova_damage, weight_of
from ..rules.codes import MAX_WEAPONS, Part, Range, Side, Skill, WeaponKind
from ..rules.combat.arcs import usable_at
from ..rules.combat.gunnery import costs_the_volley
from ..rules.combat.ordnance import turret_test
from ..rules.endings import hull_kept
from ..rules.records import Setup, Ship, State
from ..rules.sets import first, has, only, rest, size
from ..rules.ships import is_crippled, is_quarry, shields, side_of, skill, working_weapons
from .weights import Weights

SHOTS_KEPT = 8


class Shot(Record):
    weapons: int
    distance: Range
    worth: float


class Prize(Record):
    """What hurting one ship is worth."""

    ship: int
    threat: float
    per_damage: float
    per_critical: float
    finishing: float
    # The shots at it that have been weighed, since most moves share some.
    shot_count: int
    shots: Annotated[list[Shot], Length(SHOTS_KEPT, zeroed=False)]


@compiled
def firepower(setup: Setup, state: State, index: int, weapons: int) -> float:
    """About 1 for a stock frigate with a crew of 50."""
    gunnery = chance(skill(setup, state, index, Skill.BALLISTIC_SKILL))
    broadside = weight_of(setup, index, best_arcs(setup, index, weapons, 1))
    return (1.0 if is_crippled(state.ships[index]) else 2.0) * broadside * gunnery * gunnery


@compiled
def threat(setup: Setup, state: State, index: int) -> float:
    weapons = working_weapons(setup.designs[index], state.ships[index])
    return firepower(setup, state, index, weapons)


@compiled
def appraise(setup: Setup, state: State, weights: Weights, index: int, prize: Prize) -> None:
    ship, danger = state.ships[index], threat(setup, state, index)
    worth = weights.worth + weights.worth_per_threat * danger
    if is_quarry(setup, index):
        worth += weights.quarry_worth
    elif is_quarry(setup, setup.quarry) and side_of(index) == side_of(setup.quarry):
        worth *= weights.escort_worth
    prize.ship, prize.per_critical = index, weights.critical + weights.critical_per_threat * danger
    prize.threat, prize.shot_count = danger, 0
    if is_crippled(ship):
        must_die = is_quarry(setup, index) and side_of(index) == Side.PLAYERS
        prize.per_damage = weights.wreck * (danger + must_die * weights.quarry_worth) / 10.0
        prize.per_critical, prize.finishing = 0.0, 0.0
        return
    left = min(ship.hull, ship.morale, ship.population)
    prize.per_damage = worth / (left + abs(weights.softening))
    prize.per_damage += weights.worth_per_share / hull_kept(setup, state, side_of(index))[1]
    prize.finishing = weights.finishing * worth


@compiled
def _endurance(ship: Ship) -> float:
    return 12.0 if is_crippled(ship) else float(min(ship.hull, ship.morale, ship.population))


@compiled
def whole_worth(state: State, prize: Prize) -> float:
    """Of taking the ship out of the fight."""
    return prize.per_damage * _endurance(state.ships[prize.ship]) + prize.finishing


@compiled
def harm_worth(state: State, prize: Prize, found: ExpectedHarm) -> float:
    """Damage beyond what cripples a ship is wasted, but the chance of crippling it isn't."""
    left = _endurance(state.ships[prize.ship])
    share = found.damage / (found.damage + left)
    useful = left * share * (1.0 + share * (1.0 - share))
    gain = prize.per_damage * useful + prize.per_critical * found.criticals
    return gain + prize.finishing * share * share


@compiled
def shot_worth(
    setup: Setup,
    state: State,
    weights: Weights,
    ship: int,
    prize: Prize,
    weapons: int,
    distance: Range,
    raised: int,
) -> float:
    """Of firing these weapons at the prize, less what that uses up and risks."""
    found, design = ExpectedHarm(), setup.designs[ship]
    forecast(setup, state, ship, prize.ship, weapons, distance, raised, found)
    worth, others = harm_worth(state, prize, found), weapons & ~design.batteries
    if costs_the_volley(setup, state, weapons, prize.ship):
        worth *= 1.0 - weights.volley * _share_outranging(setup, state, ship, prize.ship)
    has_time = state.round_number < setup.rulings.round_limit
    worth -= weights.reload * has_time * size(weapons & design.slow) * worth
    while others:
        weapon, others = design.weapons[first(others)], rest(others)
        if weapon.kind == WeaponKind.TORPEDOES:
            worth -= weights.ammunition * has_time
        elif weapon.kind == WeaponKind.LANDING_BAY:
            worth -= weights.squadron * has_time * chance(turret_test(setup, state, prize.ship))
        elif weapon.kind == WeaponKind.NOVA_CANNON:
            worth -= weights.reload * has_time
            if distance == Range.SHORT:
                own = nova_damage(weapon, 0, shields(design, state.ships[ship]))
                worth -= weights.backlash * own / (state.ships[ship].hull + 5.0)
    return worth


@compiled
def _share_outranging(setup: Setup, state: State, ship: int, target: int) -> float:
    """How much of a ship's armament could fire in the opening volley."""
    far = usable_at(setup, state, ship, target, Range.STANDOFF)
    whole = weight_of(setup, ship, only(setup.designs[ship].weapon_count) - 1)
    return weight_of(setup, ship, far) / whole


@compiled
def part_worth(setup: Setup, state: State, weights: Weights, index: int, part: int) -> float:
    """To its own ship, whether or not it works now."""
    design, ship = setup.designs[index], state.ships[index]
    weapons = working_weapons(design, ship)
    if part < MAX_WEAPONS:
        if has(design.tubes, part):
            return weights.torpedoes * min(ship.salvoes[part], 2)
        if has(design.patrols, part):
            return weights.squadron * ship.salvoes[part]
        whole = firepower(setup, state, index, weapons | only(part))
        without = firepower(setup, state, index, weapons & ~only(part))
        return weights.weapon * (whole - 0.8 * without)
    match part:
        case Part.SHIELDS:
            return weights.shields * design.shields
        case Part.SENSORS:
            return weights.sensors * firepower(setup, state, index, weapons)
        case Part.ENGINES:
            return weights.quarry_engines if is_quarry(setup, setup.quarry) else weights.engines
        case Part.THRUSTERS:
            return weights.thrusters
        case _:
            return weights.bridge
