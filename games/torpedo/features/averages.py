"""Quick averages of what an attack will do, for the value, the script and the observation."""

import math

from ....rules.core import Draw, compiled, overwrite
from ....rules.core.dice import chance_of
from ..rules.boarding import LOSERS_CRITICAL, WIDEST_MARGIN, WINNERS_CRITICAL, boarding_modifiers
from ..rules.codes import CM, FLEET, Craft, Fate, GunKind, Shell, ShipType, Torpedo, TorpedoRule
from ..rules.geometry import advance, aspect_to
from ..rules.markers import is_boarding, is_guided, spare
from ..rules.nova import ON_TARGET, SHELL_RADIUS, scatter_dice, shell_at
from ..rules.ordnance import next_ship_met
from ..rules.ramming import aspect_rammed, ram_test, recoil_dice, run_to_ram, surge_dice
from ..rules.records import Design, Marker, Pose, Setup, Ship, State, Wave
from ..rules.rulings import Rulings
from ..rules.salvos import house_roll, turret_roll
from ..rules.ships import (
    armour_of,
    bays_of,
    gun_strength,
    lowest_armour,
    speed_of,
    turrets_of,
)
from ..rules.volleys import dice_for, hit_roll, shifted

RAID_DAMAGE = 0.5  # a raid kills an escort half as often as damage does
# Each kind of gun, in battery firepower for each point of its strength.
FIREPOWER = (1.0, 3.0, 1.7, 9.0, 0.0)
BAY_FIREPOWER = 3.0
MEAN_DIE = 3.5


@compiled
def chance(needed: int, rerolls: bool = False) -> float:
    """Of one d6."""
    once = max(0, min(6, 7 - needed)) / 6
    return once * (2 - once) if rerolls else once


@compiled
def chance_under(count: int, most: int) -> float:
    """That so many d6 come to this or less."""
    found = 0.0
    for rolled in range(count, min(most, 6 * count) + 1):
        found += chance_of(Draw.TOTAL, count, 6, 0, rolled)
    return found


# The ways in 36 that 2d6 come to each number or less.
_PASSES = (0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36)


@compiled
def pass_chance(leadership: int) -> float:
    return _PASSES[max(0, min(12, leadership))] / 36


@compiled
def shell_chances(squared: int, radius: int) -> tuple[float, float]:
    """That a nova cannon strikes the ship that it is aimed at, and that it only grazes it."""
    count, struck, grazed = scatter_dice(squared), chance(ON_TARGET), 0.0
    for distance in range(count, min(6 * count, (radius + SHELL_RADIUS) // CM) + 1):
        shell = shell_at((CM * distance) ** 2, radius)
        share = (1.0 - chance(ON_TARGET)) * chance_of(Draw.TOTAL, count, 6, 0, distance)
        struck += share * (shell == Shell.STRUCK)
        grazed += share * (shell == Shell.GRAZED)
    return struck, grazed


@compiled
def mean_hits(
    rulings: Rulings, kind: GunKind, strength: int, column: int, squared: int, armour: int
) -> float:
    """Of a gun that bears. A nova cannon's are those of a small base at long range."""
    if kind == GunKind.NOVA_CANNON:
        return min(1, strength) * chance(ON_TARGET) * MEAN_DIE
    count = dice_for(kind, strength, shifted(rulings, column, squared))
    return count * chance(hit_roll(rulings, kind, armour))


@compiled
def salvo_average(
    rulings: Rulings,
    torpedo: Torpedo,
    strength: float,
    design: Design,
    ship: Ship,
    aspect: int,
    stationary: bool,
) -> tuple[float, float]:
    """The damage that a salvo does to a ship, and the strength that runs on."""
    left = max(0.0, strength - turrets_of(design, ship) * chance(turret_roll(rulings, torpedo)))
    if rulings.torpedo_rule == TorpedoRule.RULEBOOK:
        spent = damage = left * chance(armour_of(design, aspect), is_guided(torpedo))
    else:
        needed = house_roll(rulings, design.type, aspect, stationary, is_boarding(torpedo))
        spent = left if ship.fate == Fate.HULK else left * chance(needed, is_guided(torpedo))
        damage = spent * chance(armour_of(design, aspect))
    return damage * (RAID_DAMAGE if is_boarding(torpedo) else 1.0), left - spent


@compiled
def worth_of(design: Design, ship: Ship, damage: float) -> float:
    """An average amount of damage as a share of a ship's points. It levels off at what is left."""
    if ship.fate != Fate.FIGHTING:
        return 0.0
    damage *= 0.5 if ship.braced else 1.0
    return design.points / design.hits * damage / (1.0 + 0.6 * damage / ship.hits)


@compiled
def salvo_worth(
    rulings: Rulings,
    torpedo: Torpedo,
    strength: float,
    design: Design,
    ship: Ship,
    aspect: int,
    stationary: bool,
) -> float:
    """The points that a salvo takes from a ship."""
    damage, _ = salvo_average(rulings, torpedo, strength, design, ship, aspect, stationary)
    return worth_of(design, ship, damage)


@compiled
def marker_harm(setup: Setup, state: State, marker: Marker, target: int, aspect: int) -> float:
    design, ship = setup.designs[target], state.ships[target]
    return salvo_worth(
        setup.rulings, marker.torpedo, marker.strength, design, ship, aspect, ship.stationary
    )


@compiled
def harm_along(setup: Setup, state: State, marker: Marker, reach: int, ignored: int) -> float:
    """What a marker takes from the enemy, less what it takes from its own side, if nothing moves.
    Ships with a bit in `ignored` aren't in its way."""
    ghost, strength, harm = Marker(), float(marker.strength), 0.0
    overwrite(ghost, marker)
    ghost.spared |= ignored
    while strength > 0:
        target, run = next_ship_met(setup, state, ghost)
        if run > reach:
            break
        design, ship = setup.designs[target], state.ships[target]
        aspect, still = aspect_to(ship.pose, marker.pose), ship.stationary
        damage, strength = salvo_average(
            setup.rulings, marker.torpedo, strength, design, ship, aspect, still
        )
        harm += worth_of(design, ship, damage) * (-1 if target // FLEET == marker.side else 1)
        spare(ghost, target, True)
    return harm


@compiled
def firepower(design: Design, ship: Ship) -> float:
    """A ship's guns as one number, in battery firepower."""
    power = BAY_FIREPOWER * bays_of(design, ship)
    for gun in range(design.gun_count):
        power += gun_strength(design, ship, gun) * FIREPOWER[design.guns[gun].kind]
    return power


@compiled
def strike_worth(setup: Setup, state: State, wave: Wave, target: int) -> float:
    """The points that a wave takes from a ship, past its patrol and its turrets."""
    design, ship, strength = setup.designs[target], state.ships[target], float(wave.strength)
    turrets, patrol = turrets_of(design, ship), 0
    for place in range(state.wave_count):
        patrol += state.waves[place].strength * (state.waves[place].guarding == target + 1)
    downed = patrol + turrets * chance(setup.rulings.turret_roll)
    left = strength * strength / (strength + max(0.0, downed - wave.escorts) * (1 + downed / 4))
    if wave.craft == Craft.BOMBERS:
        attacks = left * max(0, 6 - turrets) * (7 - turrets) / 12
        attacks += min(left, max(0, wave.escorts - patrol))
        return worth_of(design, ship, attacks * chance(lowest_armour(design)))
    raids = left * (wave.craft != Craft.FIGHTERS) * (1 + wave.raid_bonus / 4)
    return worth_of(design, ship, RAID_DAMAGE * raids)


@compiled
def _exactly(design: Design, ship: Ship, damage: int, critical_roll: int) -> float:
    """The points lost to so much damage that can't be saved, and a die for a critical."""
    share = min(damage, ship.hits) / design.hits + 0.2 * (damage >= ship.hits)
    critical = 1.0 if design.type == ShipType.ESCORT else 0.08
    share += (damage < ship.hits) * chance(critical_roll) * critical
    return design.points * min(1.0, share)


@compiled
def boarding_worth(setup: Setup, state: State, index: int, target: int) -> tuple[float, float]:
    """The points that boarding takes from the enemy, and those that it costs."""
    attack, defence = boarding_modifiers(setup, state, index, target)
    dealt = taken = 0.0
    for gap in range(-5, 6):
        lead, share = attack - defence + gap, (6 - abs(gap)) / 36
        margin = min(WIDEST_MARGIN, abs(lead))
        own, theirs = WINNERS_CRITICAL[margin], LOSERS_CRITICAL[margin]
        own, theirs = (own, theirs) if lead > 0 else (theirs, own)
        dealt += share * _exactly(setup.designs[target], state.ships[target], max(0, lead), theirs)
        taken += share * _exactly(setup.designs[index], state.ships[index], max(0, -lead), own)
    return dealt, taken


@compiled
def ram_chance(setup: Setup, state: State, index: int, target: int) -> float:
    """That the test is passed, and the dice for Full Ahead carry it there."""
    design, ship = setup.designs[index], state.ships[index]
    count, leadership = ram_test(setup, state, index, target)
    short = run_to_ram(setup, state, index, ship.pose, target) - speed_of(design, ship)
    falls_short = chance_under(surge_dice(design), math.ceil(short / CM) - 1)
    arrives = 1.0 * (CM * ship.surge >= short) if ship.surge else 1.0 - falls_short
    return chance_under(count, leadership) * arrives


@compiled
def ram_worth(setup: Setup, state: State, index: int, target: int) -> tuple[float, float]:
    """As `boarding_worth`, for trying to ram."""
    own, rammed, ship = setup.designs[index], setup.designs[target], state.ships[index]
    aspect = aspect_rammed(setup, state, index, ship.pose, target)
    dealt = worth_of(rammed, state.ships[target], own.hits * chance(armour_of(rammed, aspect)))
    taken = worth_of(own, ship, recoil_dice(rammed, aspect) * chance(own.prow_armour))
    odds = ram_chance(setup, state, index, target)
    return odds * dealt, odds * taken


@compiled
def lead_into(pose: Pose, design: Design, ship: Ship, share: float) -> None:
    """Where a ship will be if it holds its course at a share of its speed."""
    overwrite(pose, ship.pose)
    advance(pose, int(speed_of(design, ship) * max(0.0, min(1.0, share))))


@compiled
def past_shields(hits: float, shields: float) -> float:
    """Roughly what gets by, out of an average number of hits."""
    return hits * hits / (hits + shields + 1e-9)
