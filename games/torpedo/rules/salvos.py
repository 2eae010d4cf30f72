"""A salvo meets a ship: aspect, turrets, the roll to hit and the roll to penetrate."""

from ....rules.core import Dice, Log, compiled, emit, successes, total
from .bracing import offer_brace
from .codes import Aspect, EventKind, Fate, Ordnance, ShipType, Source, Step, Torpedo, TorpedoRule
from .damage import raid, strike
from .hits import throw
from .markers import is_boarding, is_guided, remove_marker
from .records import Marker, Setup, State
from .rulings import Rulings
from .ships import armour_of, side_of
from .tasks import done, due
from .waves import man_turrets

AUTOMATIC, IMPOSSIBLE = 1, 7


@compiled
def house_roll(
    rulings: Rulings, target: ShipType, aspect: int, stationary: bool, steady: bool
) -> int:
    """What each torpedo needs to hit. `steady` is a boarding torpedo that hasn't just turned."""
    if target == ShipType.DEFENCE:
        needed = rulings.defence_to_hit
    else:
        needed = rulings.escort_to_hit if target == ShipType.ESCORT else rulings.capital_to_hit
    if target != ShipType.DEFENCE or rulings.defence_aspect:
        needed -= rulings.closing_modifier * (aspect == Aspect.CLOSING)
        needed -= rulings.abeam_modifier * (aspect == Aspect.ABEAM)
    needed -= int(stationary) + int(steady)
    return max(AUTOMATIC, min(needed, 6 if rulings.six_always_hits else IMPOSSIBLE))


@compiled
def roll_needed(setup: Setup, state: State, marker: Marker, target: int, aspect: int) -> int:
    design, ship = setup.designs[target], state.ships[target]
    if ship.fate == Fate.HULK or setup.rulings.torpedo_rule == TorpedoRule.RULEBOOK:
        return AUTOMATIC
    steady = is_boarding(marker.torpedo) and not marker.turned
    return house_roll(setup.rulings, design.type, aspect, ship.stationary, steady)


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
    task, design = due(state, Step.STRADDLE, target), setup.designs[target]
    task.marker, task.aspects = place, aspects
    chosen = needed = armour = 0
    for aspect in range(Aspect.AWAY, -1, -1):
        if aspects >> aspect & 1:
            here = roll_needed(setup, state, state.markers[place], target, aspect)
            if needed and (here != needed or armour_of(design, aspect) != armour):
                return
            chosen, needed, armour = aspect, here, armour_of(design, aspect)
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
    marker = state.markers[task.marker]
    can_hit = roll_needed(setup, state, marker, task.target, aspect) < IMPOSSIBLE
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
    turrets = man_turrets(setup, state, task.target, Ordnance.TORPEDOES)
    needed = turret_roll(setup.rulings, marker.torpedo)
    downed = min(marker.strength, successes(dice, Step.TURRETS, turrets, 6, needed))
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
    needed = roll_needed(setup, state, marker, task.target, task.aspect)
    hits = throw(dice, Step.TO_HIT, marker.strength, needed, is_guided(marker.torpedo))
    emit(log, EventKind.TO_HIT, task.target, marker.strength, task.aspect, needed, hits)
    if hits:
        task.step, task.amount = Step.PENETRATION, hits
    else:
        done(state)


@compiled
def roll_penetration(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task, rulings = state.task, setup.rulings
    target, count, marker = task.target, task.amount, state.markers[task.marker]
    armour = armour_of(setup.designs[target], task.aspect)
    torpedo, bonus = marker.torpedo, marker.raid_bonus
    through = throw(dice, Step.PENETRATION, count, armour, rerolls_armour(rulings, torpedo))
    spent = count if rulings.torpedo_rule == TorpedoRule.HOUSE else through
    emit(log, EventKind.PENETRATED, target, count, armour, through, marker.strength - spent)
    _spend(state, task.marker, spent)
    if is_boarding(torpedo) and state.ships[target].fate == Fate.FIGHTING:
        raid(setup, state, target, through, bonus)
    else:
        strike(setup, state, target, through, 0, log)
