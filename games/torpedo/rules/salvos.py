"""A salvo meets a ship: aspect, turrets, the roll to hit and the roll to penetrate."""

from ....rules.core import Dice, Log, compiled, emit, successes, total
from .bracing import offer_brace
from .codes import (
    Aspect,
    EventKind,
    Fate,
    Ordnance,
    RollKind,
    ShipType,
    Source,
    Step,
    Torpedo,
    TorpedoRule,
)
from .damage import raid, strike
from .facts import modifier
from .markers import is_boarding, is_guided, launcher_of, remove_marker
from .records import Marker, Setup, State
from .rolls import AUTOMATIC, IMPOSSIBLE, needed_for, throw_again
from .rulings import Rulings
from .ships import armour_of, side_of
from .tasks import done, due
from .waves import fire_turrets


@compiled
def house_roll(
    rulings: Rulings, target: ShipType, aspect: int, stationary: bool, steady: bool, bonus: int = 0
) -> int:
    """What each torpedo needs to hit. `steady` is a boarding torpedo that hasn't just turned."""
    if target == ShipType.DEFENCE:
        needed = rulings.defence_to_hit
    else:
        needed = rulings.escort_to_hit if target == ShipType.ESCORT else rulings.capital_to_hit
    if target != ShipType.DEFENCE or rulings.defence_aspect:
        needed -= rulings.closing_modifier * (aspect == Aspect.CLOSING)
        needed -= rulings.abeam_modifier * (aspect == Aspect.ABEAM)
    needed -= int(stationary) + int(steady) + bonus
    return max(AUTOMATIC, min(needed, 6 if rulings.six_always_hits else IMPOSSIBLE))


@compiled
def roll_needed(
    setup: Setup, state: State, marker: Marker, launcher: int, target: int, aspect: int
) -> int:
    design, ship = setup.designs[target], state.ships[target]
    if ship.fate == Fate.HULK or setup.rulings.torpedo_rule == TorpedoRule.RULEBOOK:
        return AUTOMATIC
    steady = is_boarding(marker.torpedo) and not marker.turned
    bonus = modifier(setup, state, RollKind.TORPEDOES, launcher, target)
    return house_roll(setup.rulings, design.type, aspect, ship.stationary, steady, bonus)


@compiled
def roll_to_penetrate(setup: Setup, state: State, launcher: int, target: int, aspect: int) -> int:
    armour = armour_of(setup.designs[target], state.ships[target], aspect)
    return needed_for(setup, state, RollKind.PENETRATION, launcher, target, armour)


@compiled
def turret_roll(rulings: Rulings, torpedo: Torpedo) -> int:
    return rulings.guided_turret_roll if is_guided(torpedo) else rulings.turret_roll


@compiled
def rerolls_armour(rulings: Rulings, torpedo: Torpedo) -> bool:
    """The house rule moves a guided torpedo's second chance to the roll to hit."""
    return is_guided(torpedo) and rulings.torpedo_rule == TorpedoRule.RULEBOOK


@compiled
def meet(setup: Setup, state: State, place: int, target: int, aspects: int) -> None:
    """`aspects` holds more than one where the marker straddles a facing line."""
    task, launcher = due(state, Step.STRADDLE, target), launcher_of(state, place)
    task.marker, task.aspects = place, aspects
    chosen = needed = armour = 0
    for aspect in range(Aspect.AWAY, -1, -1):
        if aspects >> aspect & 1:
            here = roll_needed(setup, state, state.markers[place], launcher, target, aspect)
            armour_here = roll_to_penetrate(setup, state, launcher, target, aspect)
            if needed and (here != needed or armour_here != armour):
                return
            chosen, needed, armour = aspect, here, armour_here
    take_aspect(setup, state, chosen)  # the only one, or else it makes no difference


@compiled
def picker(state: State, step: Step) -> int:
    """The side that picks a straddled aspect."""
    task = state.task
    return side_of(task.target) if step == Step.TARGET_PICKS else state.markers[task.marker].side


@compiled
def roll_straddle(state: State, dice: Dice, log: Log) -> None:
    rolled = total(dice, Step.STRADDLE, 1, 6)
    state.task.step = Step.FIRER_PICKS if rolled % 2 else Step.TARGET_PICKS
    emit(log, EventKind.STRADDLED, rolled, picker(state, state.task.step))


@compiled
def take_aspect(setup: Setup, state: State, aspect: int) -> None:
    task = state.task
    task.aspect, task.aspects = Aspect(aspect), 0
    marker, launcher = state.markers[task.marker], launcher_of(state, task.marker)
    can_hit = roll_needed(setup, state, marker, launcher, task.target, aspect) < IMPOSSIBLE
    can_be_saved = setup.rulings.brace_stops_raids or not is_boarding(marker.torpedo)
    offer_brace(state, Source.SALVO, can_hit and can_be_saved)


@compiled
def _spend(state: State, place: int, torpedoes: int) -> None:
    state.markers[place].strength -= torpedoes
    if state.markers[place].strength == 0:
        remove_marker(state, place)


@compiled
def roll_turrets(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task, marker = state.task, state.markers[state.task.marker]
    launcher, needed = launcher_of(state, task.marker), turret_roll(setup.rulings, marker.torpedo)
    turrets, downed = fire_turrets(
        setup, state, dice, Ordnance.TORPEDOES, launcher, marker.strength, needed, log
    )
    left = marker.strength - downed
    if turrets:
        emit(log, EventKind.TURRETS, task.target, turrets, downed, left)
    _spend(state, task.marker, downed)
    if left == 0:
        done(state)
    elif setup.rulings.torpedo_rule == TorpedoRule.HOUSE:
        task.step = Step.TO_HIT
    else:
        task.step, task.amount = Step.PENETRATION, left


@compiled
def roll_to_hit(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task, marker = state.task, state.markers[state.task.marker]
    launcher, target = launcher_of(state, task.marker), task.target
    needed = roll_needed(setup, state, marker, launcher, target, task.aspect)
    hits = successes(dice, Step.TO_HIT, marker.strength, 6, needed)
    misses, guided = marker.strength - hits, is_guided(marker.torpedo)
    hits += throw_again(
        setup, state, dice, RollKind.TORPEDOES, launcher, target, misses, needed, guided, log
    )
    emit(log, EventKind.TO_HIT, task.target, marker.strength, task.aspect, needed, hits)
    if hits:
        task.step, task.amount = Step.PENETRATION, hits
    else:
        done(state)


@compiled
def roll_penetration(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task, rulings = state.task, setup.rulings
    target, count, marker = task.target, task.amount, state.markers[task.marker]
    launcher = launcher_of(state, task.marker)
    armour = roll_to_penetrate(setup, state, launcher, target, task.aspect)
    torpedo, bonus = marker.torpedo, marker.raid_bonus
    through = successes(dice, Step.PENETRATION, count, 6, armour)
    misses, guided = count - through, rerolls_armour(rulings, torpedo)
    through += throw_again(
        setup, state, dice, RollKind.PENETRATION, launcher, target, misses, armour, guided, log
    )
    spent = count if rulings.torpedo_rule == TorpedoRule.HOUSE else through
    emit(log, EventKind.PENETRATED, target, count, armour, through, marker.strength - spent)
    _spend(state, task.marker, spent)
    if is_boarding(torpedo) and state.ships[target].fate == Fate.FIGHTING:
        raid(setup, state, target, through, bonus)
    else:
        strike(setup, state, target, through, 0, log)
