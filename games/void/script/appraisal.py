"""Rough sums that both sides' scripts rest on: what a shot is worth, and to whom."""

from ....rules.core import compiled
from ..rules.codes import (
    CREW,
    FIRST_NPC,
    PLAYER,
    Critical,
    HuntNeeds,
    Move,
    Objective,
    Range,
    WeaponKind,
)
from ..rules.damage import criticals_marked, criticals_to_lose, is_soaked
from ..rules.geometry import is_armed, is_lined_up, is_ready, needs_loading
from ..rules.records import Setup, State, Weapon
from ..rules.throws import Throw
from ..rules.void_moves import FULL_SUCCESS, PARTIAL_SUCCESS, move_modifier
from ..rules.weapons import protection, shields_drained, shields_met
from .weights import Weights


@compiled
def beats(throw: Throw, number: int) -> float:
    """About the chance of rolling over a number, taking the dice as flat about their mean."""
    return min(1.0, max(0.0, (throw.most - number) / (2.0 * (throw.most - throw.mean) + 1.0)))


@compiled
def excess(throw: Throw, number: int) -> float:
    """About the average amount by which a roll is over a number."""
    chance = beats(throw, number)
    return throw.mean - number if chance == 1.0 else chance * (throw.most - number + 1) / 2


@compiled
def reaches(throw: Throw, number: int) -> float:
    """The chance that a move's dice reach a number; exact for two dice."""
    if throw.count != 2 or throw.most != 2 * throw.sides:
        return beats(throw, number - 1)
    ways = throw.sides * throw.sides
    if number > throw.sides:
        above = max(0, throw.most - number + 1)
        return above * (above + 1) / (2 * ways)
    under = max(0, number - 2)
    return 1.0 - under * (under + 1) / (2 * ways)


@compiled
def chances(setup: Setup, state: State, move: Move) -> tuple[float, float]:
    """Of any success and of a full one, in the best hands that are free."""
    best, free = CREW, 0
    for officer in range(setup.officer_count):
        if not state.round.has_acted[officer]:
            free += 1
            if best == CREW or setup.stats[officer][move] > setup.stats[best][move]:
                best = officer
    if free < state.round.moves_left and setup.stats[CREW][move] > setup.stats[best][move]:
        best = CREW
    modifier, dice = move_modifier(setup, state, move, best), setup.rulings.move_dice
    return reaches(dice, PARTIAL_SUCCESS - modifier), reaches(dice, FULL_SUCCESS - modifier)


@compiled
def effects(
    setup: Setup, state: State, weapon: Weapon, target: int, modifier: int
) -> tuple[float, float, float, float]:
    """A shot's average Shields and Hull taken, and its chances to drop Shields and to overflow."""
    ship, dice = state.ships[target], weapon.damage
    stopped = protection(weapon, setup.designs[target], ship.shields) - modifier
    hull = excess(dice, stopped) - excess(dice, stopped + ship.hull)
    drained = min(ship.shields, shields_drained(weapon))
    shields, drops = 1.0 * drained, 1.0 if 0 < drained == ship.shields else 0.0
    if drained < ship.shields and weapon.kind == WeaponKind.MACROBATTERY:
        battered = min(ship.shields - drained, shields_met(weapon, ship.shields))
        shields += excess(dice, -modifier) - excess(dice, battered - modifier)
        drops = beats(dice, battered - modifier - 1) if drained + battered == ship.shields else 0.0
    return shields, hull, drops, beats(dice, stopped + ship.hull)


@compiled
def is_quarry(setup: Setup, index: int) -> bool:
    return setup.objective == Objective.HUNT and index == setup.quarry


@compiled
def criticals_needed(setup: Setup, state: State, index: int) -> int:
    """To beat an NPC or allied ship, or to finish off one that is beaten."""
    ship, needs = state.ships[index], setup.rulings.hunt_needs
    needed = (not ship.shields_down) + (not ship.disarmed)
    if index >= FIRST_NPC and is_soaked(setup, ship):
        needed += (ship.hull - 1) // setup.rulings.hull_soak
    if is_quarry(setup, index) and needs != HuntNeeds.DISARMED:
        needed += (not ship.drifting) + (needs == HuntNeeds.DESTROYED)
    return max(1, needed)


@compiled
def progress(weights: Weights, needed: int, criticals: int) -> float:
    """How far some Criticals go towards beating a ship, from 0 to 1."""
    return 1.0 if criticals >= needed else 2.0 * weights.half_beaten * criticals / needed


@compiled
def shot_progress(
    setup: Setup, state: State, weights: Weights, weapon: Weapon, target: int, modifier: int
) -> tuple[float, float]:
    """How far a hit goes towards beating a ship: alone, and with a Critical added."""
    shields, hull, drops, overflows = effects(setup, state, weapon, target, modifier)
    ship, needed = state.ships[target], criticals_needed(setup, state, target)
    both, either = min(drops, overflows), max(drops, overflows)
    one, two = progress(weights, needed, 1), progress(weights, needed, 2)
    worn = weights.hull_chip * hull / (ship.hull + 1)
    chipped = worn + weights.shield_chip * shields / (ship.shields + 1)
    alone = both * two + (either - both) * one + (1.0 - either) * chipped
    added = both * progress(weights, needed, 3) + (either - both) * two
    return alone, added + (1.0 - either) * min(1.0, one + worn)


@compiled
def worth(setup: Setup, state: State, weights: Weights, index: int) -> float:
    """To the players, of beating an NPC ship."""
    bounty = weights.quarry_worth if is_quarry(setup, index) else 0.0
    if state.ships[index].disarmed:
        return bounty + weights.beaten_worth
    design, whole = setup.designs[index], 0
    for other in range(FIRST_NPC, setup.npc_end):
        whole += setup.designs[other].hull
    size = weights.worth_per_hull_share * design.hull / whole
    plain = bounty + weights.worth + weights.worth_per_damage * design.damage.mean + size
    if setup.objective == Objective.ESCAPE:
        return plain * weights.escape_worth
    if setup.objective == Objective.SURVIVE:
        return plain * weights.survival_worth
    return plain * (1.0 + weights.urgency * (state.round_number / setup.rulings.round_limit) ** 2)


@compiled
def critical_fear(setup: Setup, state: State, weights: Weights) -> float:
    """What one more Critical costs the players; more as they near their last."""
    spare = max(1, criticals_to_lose(setup) - criticals_marked(state.command))
    return weights.feared_critical * (1.0 + weights.last_critical / spare)


@compiled
def disability(setup: Setup, state: State, weights: Weights, critical: Critical) -> float:
    """What a Critical stops the players doing, beyond bringing them nearer to defeat."""
    match critical:
        case Critical.SHIELD_GENERATOR:
            return weights.generator * weights.feared_shield * state.ships[PLAYER].shields
        case Critical.ENGINARIUM:
            return weights.enginarium
        case Critical.THRUSTERS:
            return weights.thrusters_out + (
                weights.flight if setup.objective == Objective.ESCAPE else 0.0
            )
        case Critical.BRIDGE:
            return weights.bridge
        case Critical.FIRE:
            return weights.burning
        case Critical.CREW:
            return weights.disarray + (weights.boarders if state.command.boarders_due else 0.0)
        case _:
            return weights.blind * (0.05 if has_enemy_alongside(setup, state) else 0.3)


@compiled
def has_enemy_alongside(setup: Setup, state: State) -> bool:
    for index in range(FIRST_NPC, setup.npc_end):
        if is_armed(state.ships[index]) and state.ships[index].range == Range.BOARDING:
            return True
    return False


@compiled
def weapon_loss(setup: Setup, state: State, lost: int) -> float:
    """What the players lose with a weapon: more if it bears on ships that no other does."""
    design, alone, bearing = setup.designs[PLAYER], 0, 0
    for index in range(FIRST_NPC, setup.npc_end):
        if is_armed(state.ships[index]) and is_lined_up(design.weapons[lost], state, PLAYER, index):
            others = 0
            for weapon in range(design.weapon_count):
                usable = weapon != lost and is_ready(setup, state, PLAYER, weapon)
                others += usable and is_lined_up(design.weapons[weapon], state, PLAYER, index)
            bearing, alone = 1, max(alone, 0 if others else 1)
    gun = 0.5 if needs_loading(design.weapons[lost]) else 1.0
    return gun * (0.03 + 0.05 * bearing + 0.15 * alone)
