"""Quick estimates of what dice will bring, for the value and the script. No rule reads them."""

from typing import Annotated, Any

import numpy as np

from ....rules.core import Length, Record, compiled
from ..rules.codes import (
    ALL_ARCS,
    MAX_COUNT,
    MAX_DEGREES,
    MAX_HITS,
    MAX_MODIFIER,
    Craft,
    Range,
    Skill,
    WeaponKind,
)
from ..rules.combat.arcs import covered_by, usable_at, useful_arcs
from ..rules.combat.craft import BOMBER_HITS, wave_bonus
from ..rules.combat.gunnery import degrees_per_hit, to_hit
from ..rules.combat.ordnance import DIRECT_HITS, SHELL_SIDES, guidance_test, turret_test
from ..rules.combat.raids import boat_raid_test, raid_defence
from ..rules.combat.ramming import prow_armour
from ..rules.d100 import DEGREE, MAX_LEAD, SIDES, faces_with, pairs_winning
from ..rules.leaving import best_pilot, degrees_to_catch, free_to_chase
from ..rules.records import Design, Setup, State, Weapon
from ..rules.sets import first, rest, size
from ..rules.ships import enemies_of, piloting, skill, strength

MAX_COUNTED_HITS = 20  # more in one salvo count as this many


def _mean_excess() -> Any:
    """By number of d10s and threshold: the mean of what their sum has above it."""
    table, sums = np.zeros((MAX_COUNTED_HITS + 1, MAX_MODIFIER + 1)), np.ones(1)
    for count in range(MAX_COUNTED_HITS + 1):
        above = np.arange(len(sums))[:, None] - np.arange(MAX_MODIFIER + 1)
        table[count] = sums @ np.maximum(above, 0)
        sums = np.convolve(sums, [0.0] + [0.1] * 10)
    return table.round(9)  # so that the compiled code's cache key is the same on any machine


_EXCESS = _mean_excess()
_SHARES: Any = np.arange(SIDES + 1) / SIDES  # by number of faces; quicker than dividing


class ExpectedHarm(Record):
    damage: float  # past Armour
    criticals: float
    shields_left: float


class _Tally(Record):
    chances: Annotated[list[float], Length(MAX_DEGREES + 1)]


class _Odds(Record):
    chances: Annotated[list[float], Length(MAX_HITS + 1, zeroed=False)]


@compiled
def chance(test: int, degrees: int = 0) -> float:
    """Of passing by at least this many degrees."""
    return _SHARES[faces_with(test, degrees)]


@compiled
def mean_grade(test: int, every: int, best: int) -> float:
    mean = 0.0
    for grade in range(min(best, test // (10 * every) + 1)):
        mean += chance(test, grade * every)
    return mean


@compiled
def chance_to_win(setup: Setup, test: int, rival_test: int, benefits: int) -> float:
    return pairs_winning(test, rival_test, benefits, setup.rulings.degrees) / (SIDES * SIDES)


@compiled
def chance_of_critical(weapon: Weapon, test: int) -> float:
    return chance(test, weapon.crit) if weapon.crit else 0.0


@compiled
def mean_degrees(test: int, rival_test: int) -> float:
    """Roughly those by which an opposed test is won, when it is."""
    own = (test - min(test, SIDES) / 2) / DEGREE - 0.5
    rival = max(0, rival_test - DEGREE / 2) ** 2 / (2 * SIDES * DEGREE)
    return min(MAX_LEAD - 1.0, max(0.4 * own, own - 0.7 * rival, 0.0))


@compiled
def add_raids(setup: Setup, raids: float, test: int, rival_test: int, found: ExpectedHarm) -> None:
    wins = raids * chance_to_win(setup, test, rival_test, 1)
    found.damage += wins * mean_degrees(test, rival_test)
    found.criticals += wins


@compiled
def mean_hit(weapon: Weapon) -> float:
    return weapon.dice * (weapon.sides + 1) / 2 + weapon.bonus


@compiled
def mean_ram(design: Design) -> float:
    """Its damage, before the target's Armour."""
    return prow_armour(design) + 3.0 * design.fittings.ram_d5s + 5.5 * design.fittings.ram_d10s


@compiled
def _past_armour(dice: int, bonus: float, armour: int) -> float:
    threshold = min(armour - int(bonus + 0.5), MAX_MODIFIER)
    return float(_EXCESS[dice, max(0, threshold)]) + max(0, -threshold)


@compiled
def _add_roll(tally: _Tally, top: int, test: int, most: int, limit: int) -> int:
    """Add a test's 0 to `most` hits to a tally that reaches `top`, and give its new top."""
    most = max(0, min(most, (test + 9) // 10))
    roll, at_least = _Odds(), 1.0
    for hits in range(most + 1):
        more = chance(test, hits) if hits < most else 0.0
        roll.chances[hits], at_least = at_least - more, more
    for had in range(top, -1, -1):
        share, tally.chances[had] = tally.chances[had], 0.0
        for hits in range(most + 1):
            tally.chances[min(had + hits, limit)] += share * roll.chances[hits]
    return min(top + most, limit)


@compiled
def nova_damage(weapon: Weapon, extra_hits: int, shields: float) -> float:
    hits = 0.0
    for face in range(1, SHELL_SIDES + 1):
        hits += max(0.0, face + extra_hits - shields) / SHELL_SIDES
    return hits * mean_hit(weapon)


@compiled
def forecast(
    setup: Setup,
    state: State,
    ship: int,
    target: int,
    weapons: int,
    distance: Range,
    shields: int,
    found: ExpectedHarm,
) -> None:
    """These weapons fired in their best order: the batteries merged, then the rest."""
    design = setup.designs[ship]
    found.damage, found.criticals, found.shields_left = 0.0, 0.0, shields
    if weapons & design.batteries:
        _add_salvo(setup, state, ship, target, weapons & design.batteries, distance, found)
    others, ahead = weapons & ~design.batteries, size(weapons & design.batteries)
    while others:
        number, others = first(others), rest(others)
        test = to_hit(setup, state, ship, number, target, distance, ahead)
        weapon, most = design.weapons[number], strength(setup, state, ship, number)
        ahead += weapon.kind != WeaponKind.LANDING_BAY
        if weapon.kind == WeaponKind.LANDING_BAY:
            _add_craft(setup, state, ship, target, weapon, test, most, found)
        elif weapon.kind == WeaponKind.TORPEDOES:
            _add_torpedoes(setup, state, ship, target, weapon, test, most, found)
        elif weapon.kind == WeaponKind.LANCE:
            hits = mean_grade(test, degrees_per_hit(setup.rulings, weapon), most)
            stopped = min(hits, chance(test) * found.shields_left)
            found.damage += (hits - stopped) * mean_hit(weapon)
            found.criticals += chance_of_critical(weapon, test)
            found.shields_left -= stopped
        else:
            direct, left = chance(test, 2), found.shields_left
            found.damage += direct * nova_damage(weapon, DIRECT_HITS, left)
            found.damage += (chance(test) - direct) * nova_damage(weapon, 0, left)
            found.shields_left *= 1.0 - chance(test)
    found.damage += 0.5 * found.criticals  # the point that a critical hit is sure of


@compiled
def _add_salvo(
    setup: Setup,
    state: State,
    ship: int,
    target: int,
    weapons: int,
    distance: Range,
    found: ExpectedHarm,
) -> None:
    design, tally, shields = setup.designs[ship], _Tally(), int(found.shields_left)
    tally.chances[0], top, bonus, plain, count = 1.0, 0, 0, 1.0, size(weapons)
    pierced = 0
    for ahead in range(count):
        number, weapons = first(weapons), rest(weapons)
        weapon, test = (
            design.weapons[number],
            to_hit(setup, state, ship, number, target, distance, ahead),
        )
        top = _add_roll(tally, top, test, strength(setup, state, ship, number), MAX_COUNTED_HITS)
        bonus, pierced = bonus + weapon.bonus, max(pierced, weapon.penetration)
        plain *= 1.0 - chance_of_critical(weapon, test)
    armour = max(0, setup.designs[target].armour - pierced)
    found.criticals, found.shields_left = 1.0 - plain, 0.0
    for hits in range(top + 1):
        through = hits - shields
        if through > 0:
            mean = _past_armour(through, through * bonus / count, armour)
            found.damage += tally.chances[hits] * mean
        else:
            found.shields_left -= tally.chances[hits] * through


@compiled
def _add_torpedoes(
    setup: Setup,
    state: State,
    ship: int,
    target: int,
    weapon: Weapon,
    test: int,
    most: int,
    found: ExpectedHarm,
) -> None:
    if weapon.guided:
        degrees = mean_grade(guidance_test(setup, state, ship) - 10, 1, MAX_COUNT)
        test += int(setup.rulings.guidance_bonus * degrees)
    turrets, hits = turret_test(setup, state, target), 0.0
    for torpedo in range(most):
        hits += chance(test, torpedo) * (1.0 - chance(turrets, 2 * (most - torpedo - 1)))
    as_d10s = mean_hit(weapon) - 5.5 * weapon.dice
    armour = max(0, setup.designs[target].armour - weapon.penetration)
    found.damage += hits * _past_armour(weapon.dice, as_d10s, armour)
    if weapon.crit:
        found.criticals += (
            hits * weapon.dice * max(0, weapon.sides + 1 - weapon.crit) / weapon.sides
        )


@compiled
def chance_to_survive(turrets: int, launched: int, left: int) -> float:
    """That exactly this many torpedoes or squadrons, and at least one, get past the turrets."""
    killed = launched - left
    return (chance(turrets, 2 * (killed - 1)) if killed else 1.0) - chance(turrets, 2 * killed)


@compiled
def _add_craft(
    setup: Setup,
    state: State,
    ship: int,
    target: int,
    bay: Weapon,
    test: int,
    launched: int,
    found: ExpectedHarm,
) -> None:
    turrets, raids = turret_test(setup, state, target), 0.0
    armour = max(0, setup.designs[target].armour - bay.penetration)
    for left in range(1, launched + 1):
        share, wave = chance_to_survive(turrets, launched, left), test + wave_bonus(left)
        if bay.craft == Craft.ASSAULT_BOATS:
            raids += share * mean_grade(wave, 1, left)
            continue
        found.criticals += share * chance_of_critical(bay, wave)
        for hits in range(1, left + BOMBER_HITS + 1):
            more = chance(wave, hits) if hits < left + BOMBER_HITS else 0.0
            mean = _past_armour(hits, hits * (mean_hit(bay) - 5.5), armour)
            found.damage += share * (chance(wave, hits - 1) - more) * mean
    if raids:
        own, rival = boat_raid_test(setup, state, ship), raid_defence(setup, state, target)
        add_raids(setup, raids, own, rival, found)


@compiled
def best_arcs(setup: Setup, ship: int, weapons: int, most: int) -> int:
    """The weapons of the `most` arcs that hold the heaviest of these."""
    design = setup.designs[ship]
    useful = useful_arcs(design, weapons)
    if size(useful) <= most:
        return weapons
    best, heaviest = 0, 0.0
    for arcs in range(1, ALL_ARCS + 1):
        if arcs & ~useful == 0 and size(arcs) == most:
            bearing = covered_by(design, arcs) & weapons
            weight = weight_of(setup, ship, bearing)
            if weight > heaviest:
                best, heaviest = bearing, weight
    return best


@compiled
def weight_of(setup: Setup, ship: int, weapons: int) -> float:
    """A rough measure of some weapons, whatever they fire at. A macrocannon comes to about 1."""
    weight = 0.0
    while weapons:
        weapon, weapons = setup.designs[ship].weapons[first(weapons)], rest(weapons)
        if weapon.kind == WeaponKind.MACROBATTERY:
            weight += mean_hit(weapon) * (min(weapon.strength, 6) + 3) / 45
        elif weapon.kind == WeaponKind.LANCE:
            weight += mean_hit(weapon) * (weapon.strength + 2) / 27
        elif weapon.kind == WeaponKind.LANDING_BAY:
            weight += 0.5 + 0.5 * weapon.strength
        else:
            weight += 2.0
    return weight


@compiled
def weapons_for(
    setup: Setup, state: State, ship: int, target: int, distance: Range, arcs: int
) -> int:
    return best_arcs(setup, ship, usable_at(setup, state, ship, target, distance), arcs)


@compiled
def chance_to_catch(setup: Setup, state: State, pursuer: int, ship: int) -> float:
    needed, tally, top = degrees_to_catch(setup, state, pursuer, ship), _Tally(), 0
    test, tally.chances[0] = skill(setup, state, pursuer, Skill.CREW), 1.0
    for _ in range(setup.rulings.chase_tests):
        top = _add_roll(tally, top, test - 10, needed, needed)  # a bare success earns nothing
    return tally.chances[needed]


@compiled
def chance_to_outrun(setup: Setup, state: State, ship: int) -> float:
    """In a stern chase against the enemy's best pursuer."""
    caught, enemies = 0.0, free_to_chase(state, ship)
    while enemies:
        caught = max(caught, chance_to_catch(setup, state, first(enemies), ship))
        enemies = rest(enemies)
    return 1.0 - caught


@compiled
def chance_to_run(setup: Setup, state: State, ship: int) -> float:
    return chance(piloting(setup, state, ship) + setup.rulings.routine)


@compiled
def chance_to_slip(setup: Setup, state: State, ship: int) -> float:
    rival = best_pilot(setup, state, enemies_of(state, ship))
    return chance_to_win(setup, piloting(setup, state, ship), piloting(setup, state, rival), 1)
