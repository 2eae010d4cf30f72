"""Quick estimates of what dice will bring, for the value and the script. No rule reads them."""

from typing import Annotated, Any

import numpy as np

from ....rules.core import Length, Record, compiled
from ....rules.core.dice import Draw, chance_of
from ....rules.missions.codes import NOBODY
from ..rules.codes import (
    ALL_ARCS,
    MAX_COUNT,
    MAX_DEGREES,
    MAX_DICE,
    MAX_HITS,
    MAX_MODIFIER,
    Craft,
    Range,
    RollKind,
    WeaponKind,
)
from ..rules.combat.arcs import covered_by, usable_at, useful_arcs
from ..rules.combat.craft import BOMBER_HITS, wave_bonus
from ..rules.combat.gunnery import degrees_per_hit, to_hit
from ..rules.combat.ordnance import DIRECT_HITS, SHELL_SIDES, guidance_test, turret_test
from ..rules.combat.raids import boat_raid_test, raid_defence
from ..rules.combat.ramming import ram_damage
from ..rules.d100 import DEGREE, MAX_LEAD, SIDES, faces_with, pairs_winning
from ..rules.facts import rerolls
from ..rules.helm import piloting_against
from ..rules.house_rules import dice_thrown, modifier_at, rerolls_at
from ..rules.leaving import best_pilot, chase_test, degrees_to_catch, disengage_test, free_to_chase
from ..rules.records import Setup, State, Weapon
from ..rules.sets import first, rest, size
from ..rules.ships import armour_of, enemies_of, strength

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
def reroll_factor(
    setup: Setup, state: State, kind: int, ship: int, target: int, passes: float
) -> float:
    """What any re-roll multiplies the chance of each degree of success by."""
    return 2.0 - passes if rerolls(setup, state, kind, ship, target, 1) else 1.0


@compiled
def with_reroll(
    setup: Setup, state: State, kind: int, ship: int, target: int, passes: float
) -> float:
    return passes * reroll_factor(setup, state, kind, ship, target, passes)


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
def mean_ram(setup: Setup, state: State, ship: int, target: int) -> float:
    """Its damage, before the target's Armour."""
    d10s, d5s, added = ram_damage(setup, state, ship, target)
    return added + 3.0 * d5s + 5.5 * d10s


@compiled
def _added_damage(setup: Setup, state: State, ship: int, target: int, distance: Range) -> float:
    """Roughly what house rules add to each damage roll."""
    dice = dice_thrown(setup, state, RollKind.DAMAGE, ship, target, MAX_DICE) - MAX_DICE
    return 5.5 * dice + modifier_at(setup, state, RollKind.DAMAGE, ship, target, distance)


@compiled
def _past_armour(dice: int, bonus: float, armour: int) -> float:
    threshold = min(armour - int(bonus + 0.5), MAX_MODIFIER)
    return float(_EXCESS[dice, max(0, threshold)]) + max(0, -threshold)


@compiled
def _add_roll(tally: _Tally, top: int, test: int, most: int, limit: int, factor: float) -> int:
    """Add a test's 0 to `most` hits to a tally that reaches `top`, and give its new top. `factor`
    multiplies the chance of each success."""
    most = max(0, min(most, (test + 9) // 10))
    roll, at_least = _Odds(), 1.0
    for hits in range(most + 1):
        more = factor * chance(test, hits) if hits < most else 0.0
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
        added = _added_damage(setup, state, ship, target, distance)
        has_reroll = rerolls_at(setup, state, RollKind.HIT, ship, target, distance) > ahead
        factor = 2.0 - chance(test) if has_reroll else 1.0
        ahead += weapon.kind != WeaponKind.LANDING_BAY
        if weapon.kind == WeaponKind.LANDING_BAY:
            _add_craft(setup, state, ship, target, weapon, test, most, added, found)
        elif weapon.kind == WeaponKind.TORPEDOES:
            _add_torpedoes(setup, state, ship, target, weapon, test, most, factor, added, found)
        elif weapon.kind == WeaponKind.LANCE:
            hits = factor * mean_grade(test, degrees_per_hit(setup.rulings, weapon), most)
            stopped = min(hits, factor * chance(test) * found.shields_left)
            through = hits - stopped
            found.damage += max(0.0, through * mean_hit(weapon) + min(through, 1.0) * added)
            found.criticals += factor * chance_of_critical(weapon, test)
            found.shields_left -= stopped
        else:
            lands, direct, left = (
                factor * chance(test),
                factor * chance(test, 2),
                found.shields_left,
            )
            found.damage += direct * max(0.0, nova_damage(weapon, DIRECT_HITS, left) + added)
            found.damage += (lands - direct) * max(0.0, nova_damage(weapon, 0, left) + added)
            found.shields_left *= 1.0 - lands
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
    pierced, spare = 0, rerolls_at(setup, state, RollKind.HIT, ship, target, distance)
    for ahead in range(count):
        number, weapons = first(weapons), rest(weapons)
        weapon, test = (
            design.weapons[number],
            to_hit(setup, state, ship, number, target, distance, ahead),
        )
        most = strength(setup, state, ship, number)
        factor = 2.0 - chance(test) if spare > ahead else 1.0
        top = _add_roll(tally, top, test, most, MAX_COUNTED_HITS, factor)
        bonus, pierced = bonus + weapon.bonus, max(pierced, weapon.penetration)
        plain *= 1.0 - factor * chance_of_critical(weapon, test)
    armour = max(0, armour_of(setup, state, target) - pierced)
    added = _added_damage(setup, state, ship, target, distance)
    found.criticals, found.shields_left = 1.0 - plain, 0.0
    for hits in range(top + 1):
        through = hits - shields
        if through > 0:
            mean = _past_armour(through, through * bonus / count + added, armour)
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
    factor: float,
    added: float,
    found: ExpectedHarm,
) -> None:
    if weapon.guided:
        degrees = mean_grade(guidance_test(setup, state, ship, target) - 10, 1, MAX_COUNT)
        test += int(setup.rulings.guidance_bonus * degrees)
    (turrets, kills), hits = point_defence(setup, state, ship, target), 0.0
    for torpedo in range(most):
        survives = 1.0 - kills * chance(turrets, 2 * (most - torpedo - 1))
        hits += min(1.0, factor * chance(test, torpedo)) * survives
    as_d10s = mean_hit(weapon) - 5.5 * weapon.dice + added
    armour = max(0, armour_of(setup, state, target) - weapon.penetration)
    found.damage += hits * _past_armour(weapon.dice, as_d10s, armour)
    if weapon.crit:
        found.criticals += (
            hits * weapon.dice * max(0, weapon.sides + 1 - weapon.crit) / weapon.sides
        )


@compiled
def point_defence(setup: Setup, state: State, ship: int, target: int) -> tuple[int, float]:
    """The test of the target's turrets against a ship, and its `reroll_factor`."""
    test = turret_test(setup, state, target, ship)
    return test, reroll_factor(setup, state, RollKind.TURRETS, target, ship, chance(test))


@compiled
def chance_to_survive(turrets: int, factor: float, launched: int, left: int) -> float:
    """That exactly this many torpedoes or squadrons, and at least one, get past the turrets."""
    killed = launched - left
    at_least = factor * chance(turrets, 2 * (killed - 1)) if killed else 1.0
    return at_least - factor * chance(turrets, 2 * killed)


@compiled
def _add_craft(
    setup: Setup,
    state: State,
    ship: int,
    target: int,
    bay: Weapon,
    test: int,
    launched: int,
    added: float,
    found: ExpectedHarm,
) -> None:
    (turrets, kills), raids = point_defence(setup, state, ship, target), 0.0
    armour = max(0, armour_of(setup, state, target) - bay.penetration)
    for left in range(1, launched + 1):
        share, wave = chance_to_survive(turrets, kills, launched, left), test + wave_bonus(left)
        share *= reroll_factor(setup, state, RollKind.CRAFT, ship, target, chance(wave))
        if bay.craft == Craft.ASSAULT_BOATS:
            raids += share * mean_grade(wave, 1, left)
            continue
        found.criticals += share * chance_of_critical(bay, wave)
        for hits in range(1, left + BOMBER_HITS + 1):
            more = chance(wave, hits) if hits < left + BOMBER_HITS else 0.0
            mean = _past_armour(hits, hits * (mean_hit(bay) - 5.5) + added, armour)
            found.damage += share * (chance(wave, hits - 1) - more) * mean
    if raids:
        own = boat_raid_test(setup, state, ship, target)
        add_raids(setup, raids, own, raid_defence(setup, state, ship, target), found)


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
def _chance_to_total(test: int, needed: int, passed: int, thrown: int) -> float:
    """Of so many degrees, from tests that are known to be passed and others that are not."""
    tally, top = _Tally(), 0
    tally.chances[0] = 1.0
    for number in range(passed + thrown):
        factor = 1.0 / chance(test) if number < passed else 1.0
        top = _add_roll(tally, top, test - 10, needed, needed, factor)  # a bare success earns none
    return tally.chances[needed]


@compiled
def chance_to_catch(setup: Setup, state: State, pursuer: int, ship: int) -> float:
    needed, tests = degrees_to_catch(setup, state, pursuer, ship), setup.rulings.chase_tests
    test, caught = chase_test(setup, state, pursuer, ship), 0.0
    spare = rerolls_at(setup, state, RollKind.CHASE, pursuer, ship, Range.NONE)
    if spare == 0 or not 0 < test < SIDES:
        return _chance_to_total(test, needed, 0, tests)
    for failed in range(tests + 1):
        share = chance_of(Draw.SUCCESSES, tests, SIDES, test + 1, failed)
        caught += share * _chance_to_total(test, needed, tests - failed, min(failed, spare))
    return caught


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
    passes = chance(disengage_test(setup, state, ship, NOBODY))
    return with_reroll(setup, state, RollKind.DISENGAGE, ship, NOBODY, passes)


@compiled
def chance_to_slip(setup: Setup, state: State, ship: int) -> float:
    rival = best_pilot(setup, state, enemies_of(state, ship))
    own = disengage_test(setup, state, ship, rival)
    wins = chance_to_win(setup, own, piloting_against(setup, state, rival, ship), 1)
    return with_reroll(setup, state, RollKind.DISENGAGE, ship, rival, wins)


@compiled
def chances_to_outfly(
    setup: Setup, state: State, ship: int, target: int, own: int, rival: int
) -> tuple[float, float]:
    """Of one benefit or more, and of two or more."""
    wins, twice = chance_to_win(setup, own, rival, 1), chance_to_win(setup, own, rival, 2)
    factor = reroll_factor(setup, state, RollKind.PILOTING, ship, target, wins)
    return factor * wins, factor * twice
