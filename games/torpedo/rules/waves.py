"""The list of attack craft in flight, and what fighters and turrets do to ordnance."""

from ....rules.core import Dice, Log, clear, compiled, emit, overwrite, successes
from .codes import CM, Craft, EventKind, Ordnance, Step
from .markers import remove_marker
from .records import Setup, State, Wave
from .ships import turrets_of
from .tasks import done

WAVE_RADIUS = CM
CRAFT_SAVE = 4


@compiled
def can_fight(craft: int) -> bool:
    return craft == Craft.FIGHTERS or craft == Craft.GUNSHIPS


@compiled
def can_strike(craft: int) -> bool:
    return craft != Craft.FIGHTERS


@compiled
def fighters_in(wave: Wave) -> int:
    return wave.strength - wave.downed if can_fight(wave.craft) else wave.escorts


@compiled
def remove_wave(state: State, place: int) -> None:
    state.wave_count -= 1
    for later in range(place, state.wave_count):
        overwrite(state.waves[later], state.waves[later + 1])
    clear(state.waves[state.wave_count])


@compiled
def _sweep(state: State) -> None:
    for place in range(state.wave_count - 1, -1, -1):
        if state.waves[place].strength == 0:
            remove_wave(state, place)


@compiled
def lose_squadrons(wave: Wave, count: int) -> None:
    """Escorts go first."""
    escorts = min(count, wave.escorts)
    wave.escorts, wave.strength = wave.escorts - escorts, max(0, wave.strength - count + escorts)


@compiled
def _lose_to_ordnance(wave: Wave, count: int) -> None:
    """Gunships have a save, once in a phase."""
    if wave.craft == Craft.GUNSHIPS and not wave.saved:
        wave.downed = count
    else:
        lose_squadrons(wave, count)


@compiled
def losses_in_dogfight(wave: Wave, other: Wave) -> int:
    """Each fighter squadron takes one of the enemy's with it, so both waves lose as many."""
    most = min(wave.strength + wave.escorts, other.strength + other.escorts)
    return min(most, max(fighters_in(wave), fighters_in(other)))


@compiled
def dogfight(state: State, place: int, other_place: int, log: Log) -> None:
    wave, other = state.waves[place], state.waves[other_place]
    lost = losses_in_dogfight(wave, other)
    emit(log, EventKind.DOGFIGHT, wave.side, wave.craft, other.side, other.craft, lost)
    _lose_to_ordnance(wave, lost)
    _lose_to_ordnance(other, lost)
    _sweep(state)


@compiled
def down_salvo(state: State, place: int, salvo: int, log: Log) -> None:
    """One fighter squadron and the whole salvo are lost."""
    marker = state.markers[salvo]
    emit(log, EventKind.SALVO_DOWNED, marker.side, marker.strength, marker.torpedo)
    remove_marker(state, salvo)
    _lose_to_ordnance(state.waves[place], 1)
    _sweep(state)


@compiled
def roll_craft_saves(state: State, dice: Dice, log: Log) -> None:
    wave = state.waves[state.task.wave]
    saved = successes(dice, Step.CRAFT_SAVES, wave.downed, 6, CRAFT_SAVE)
    emit(log, EventKind.SHRUGGED_OFF, wave.side, wave.downed, saved)
    lose_squadrons(wave, wave.downed - saved)
    wave.downed, wave.saved = 0, True
    _sweep(state)
    done(state)


@compiled
def patrol_of(state: State, index: int, attacker: int) -> int:
    """The place of a wave that guards a ship against that side's ordnance, or -1."""
    for place in range(state.wave_count):
        if state.waves[place].guarding == index + 1 and state.waves[place].side != attacker:
            return place
    return -1


@compiled
def turrets_against(setup: Setup, state: State, index: int, ordnance: Ordnance) -> int:
    """In one phase, they fire at torpedoes or at craft, whichever comes first."""
    ship = state.ships[index]
    is_free = ship.turrets_on == Ordnance.NONE or ship.turrets_on == ordnance
    return turrets_of(setup.designs[index], ship) if is_free else 0


@compiled
def man_turrets(setup: Setup, state: State, index: int, ordnance: Ordnance) -> int:
    turrets = turrets_against(setup, state, index, ordnance)
    if turrets and state.wave_count:
        state.ships[index].turrets_on = ordnance
    return turrets
