"""A wave attacks a ship: through blast markers, its patrol and its turrets."""

from ....rules.core import Dice, Log, compiled, emit, successes, total
from .blast_markers import HAZARD_ROLL
from .bracing import offer_brace
from .codes import MAX_BLAST, Craft, EventKind, Ordnance, Source, Step
from .damage import raid, strike
from .records import Setup, State, Wave
from .ships import lowest_armour, turrets_of
from .tasks import done, due, due_if_any
from .waves import dogfight, lose_squadrons, man_turrets, patrol_of, remove_wave


@compiled
def press_attack(setup: Setup, state: State, place: int, log: Log) -> None:
    """Take the next step of a wave that has reached a ship."""
    wave = state.waves[place]
    target = wave.attacking - 1
    patrol = patrol_of(state, target, wave.side)
    if state.ships[target].blast_markers and not wave.tested:
        due(state, Step.WAVE_HAZARD).wave = place
    elif patrol >= 0:
        dogfight(state, place, patrol, log)
    else:
        emit(log, EventKind.WAVE_ARRIVED, wave.side, wave.craft, wave.strength, target)
        due(state, Step.FLAK, target).wave = place
        can_be_saved = wave.craft == Craft.BOMBERS or setup.rulings.brace_stops_raids
        offer_brace(state, Source.WAVE, can_be_saved)


@compiled
def roll_wave_hazard(state: State, dice: Dice, log: Log) -> None:
    wave = state.waves[state.task.wave]
    is_lost, wave.tested = successes(dice, Step.WAVE_HAZARD, 1, 6, HAZARD_ROLL) > 0, True
    emit(log, EventKind.ORDNANCE_HAZARD, wave.side, True, is_lost)
    if is_lost:
        remove_wave(state, state.task.wave)
    done(state)


@compiled
def escorts_that_count(escorts: int, survivors: Wave) -> int:
    """Each escort, shot down or not, adds an attack for a bomber that gets through."""
    return min(escorts, survivors.strength) * (survivors.craft == Craft.BOMBERS)


@compiled
def attacks_for(rolled: int, turrets: int) -> int:
    """Of one bomber squadron."""
    return max(0, rolled - turrets)


@compiled
def roll_flak(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task, wave = state.task, state.waves[state.task.wave]
    turrets, escorts = man_turrets(setup, state, task.target, Ordnance.CRAFT), wave.escorts
    downed = successes(dice, Step.FLAK, turrets, 6, setup.rulings.turret_roll)
    downed = min(downed, wave.strength + escorts)
    lose_squadrons(wave, downed)
    left, bonus, are_bombers = wave.strength, wave.raid_bonus, wave.craft == Craft.BOMBERS
    suppressed = escorts_that_count(escorts, wave)
    emit(log, EventKind.FLAK, task.target, turrets, downed, left, suppressed)
    if left and are_bombers:
        task.step, task.amount, wave.escorts = Step.ATTACK_RUN, suppressed, 0
    else:
        remove_wave(state, task.wave)
        raid(setup, state, task.target, left, bonus)


@compiled
def roll_attack_run(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task, wave = state.task, state.waves[state.task.wave]
    turrets = turrets_of(setup.designs[task.target], state.ships[task.target])
    rolled = total(dice, Step.ATTACK_RUN, 1, 6)
    task.amount = min(MAX_BLAST, task.amount + attacks_for(rolled, turrets))
    emit(log, EventKind.ATTACK_RUN, rolled, turrets, task.amount)
    wave.strength -= 1
    if wave.strength == 0:
        remove_wave(state, task.wave)
        due_if_any(state, Step.BOMBS, task.target, task.amount)


@compiled
def roll_bombs(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    target, count = state.task.target, state.task.amount
    armour = lowest_armour(setup.designs[target])
    hits = successes(dice, Step.BOMBS, count, 6, armour)
    emit(log, EventKind.BOMBED, target, count, armour, hits)
    strike(setup, state, target, hits, 0, log)
