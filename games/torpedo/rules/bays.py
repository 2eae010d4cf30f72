"""Launching attack craft."""

from ....rules.core import Moves, compiled
from .actions import ActionKind, allow
from .codes import BAYS, MAX_BLAST, MAX_WAVE, MAX_WAVES, Craft, Side
from .records import Setup, State
from .ships import bays_of, end_of, first_of, halved, is_fighting, side_of
from .tasks import done
from .waves import can_fight

_KINDS = len(Craft)


@compiled
def squadrons_ready(setup: Setup, state: State, index: int) -> int:
    """A fleet can't have more in flight than it has bays."""
    ship, side, spare = state.ships[index], side_of(index), 0
    if not ship.craft_ready or state.wave_count == MAX_WAVES:
        return 0
    for other in range(first_of(side), end_of(setup, side)):
        spare += bays_of(setup.designs[other], state.ships[other]) * is_fighting(state, other)
    for place in range(state.wave_count):
        wave = state.waves[place]
        spare -= (wave.strength + wave.escorts) * (wave.side == side)
    own = halved(bays_of(setup.designs[index], ship), ship.braced > 0)
    return max(0, min(own, spare, MAX_BLAST))


@compiled
def _can_add_escorts(setup: Setup, state: State) -> bool:
    """To the wave that the ship has just launched."""
    index = state.task.ship
    if not (state.ships[index].fired[BAYS] and state.wave_count):
        return False
    wave = state.waves[state.wave_count - 1]
    is_unguarded = wave.side == side_of(index) and not can_fight(wave.craft) and not wave.escorts
    return is_unguarded and setup.designs[index].craft[Craft.FIGHTERS] > 0


@compiled
def offer_waves(setup: Setup, state: State, is_whole_menu: bool, moves: Moves) -> None:
    """Short of the whole menu: all that are left, all but an escort, or a lone fighter."""
    design, left = setup.designs[state.task.ship], min(MAX_WAVE, state.task.amount)
    for count in range(left, 0, -1):
        for craft in range(_KINDS if state.wave_count < MAX_WAVES else 0):
            is_usual = count == (1 if can_fight(craft) else max(2, left - 1)) or count == left
            if design.craft[craft] and (is_whole_menu or is_usual):
                allow(moves, ActionKind.SCRAMBLE, 0, craft, count)
        if _can_add_escorts(setup, state) and (is_whole_menu or count == left):
            allow(moves, ActionKind.ESCORT, 0, 0, count)


@compiled
def _spend(state: State, squadrons: int) -> None:
    ship = state.ships[state.task.ship]
    ship.craft_ready, ship.fired[BAYS] = False, True
    state.task.amount -= squadrons
    if state.task.amount == 0:
        done(state)


@compiled
def scramble(setup: Setup, state: State, craft: int, count: int) -> None:
    index, wave = state.task.ship, state.waves[state.wave_count]
    design, pose = setup.designs[index], state.ships[index].pose
    wave.pose.x, wave.pose.y, wave.pose.heading = pose.x, pose.y, 180 * side_of(index)
    wave.side, wave.craft, wave.strength = Side(side_of(index)), Craft(craft), count
    wave.speed = design.craft[craft]
    wave.raid_bonus = design.special.raids * (craft >= Craft.ASSAULT_BOATS)
    state.wave_count += 1
    _spend(state, count)


@compiled
def add_escorts(setup: Setup, state: State, count: int) -> None:
    """A wave flies at the speed of its slowest."""
    wave = state.waves[state.wave_count - 1]
    wave.escorts = count
    wave.speed = min(wave.speed, setup.designs[state.task.ship].craft[Craft.FIGHTERS])
    _spend(state, count)
