"""A ship's destruction, and the explosion that may spread from it to friend and foe."""

from .....rules.core import Dice, Log, compiled, emit, roll_under, total
from ..codes import Blast, Discount, EventKind, Fate, Harm, Why
from ..d100 import passes
from ..records import Aftermath, Setup, State
from ..sets import first, rest
from ..ships import piloting
from ..tasks import suffer
from .damage import past_own_shields, take_damage, take_out

PLASMA_FROM = 8  # on the d10 of a catastrophe
WARP_FROM = 10
PLASMA_BONUS = 4


@compiled
def blast_chance(setup: Setup, state: State, index: int, blast: Blast) -> int:
    """In thousandths, as a tenth off 25% needs."""
    ship, chance = state.ships[index], 500 if blast == Blast.WARP else 250
    if ship.took_short_range:
        return 1000
    if not ship.fired_at_long_range:
        return chance
    return chance - (100 if setup.rulings.long_range_discount == Discount.POINTS else chance // 10)


@compiled
def spread_blast(setup: Setup, state: State) -> bool:
    """Bring an explosion to the next ship that it threatens. False if none is spreading."""
    wrecks = setup.ships & ~state.fighting
    while wrecks:
        wreck, wrecks = state.ships[first(wrecks)], rest(wrecks)
        if wreck.threatens:
            suffer(state, Harm.CAUGHT_ROLL, first(wreck.threatens)).blast = wreck.blast
            wreck.threatens = rest(wreck.threatens)
            if wreck.threatens == 0:
                wreck.blast = Blast.NONE
            return True
    return False


@compiled
def _roll_catastrophe(setup: Setup, state: State, index: int, dice: Dice, log: Log) -> None:
    face, wreck = total(dice, Why.CATASTROPHE, 1, 10), state.ships[index]
    blast = Blast.WARP if face >= WARP_FROM else Blast.PLASMA if face >= PLASMA_FROM else Blast.NONE
    emit(log, EventKind.WRECKED, index, blast)
    take_out(setup, state, index, Fate.DESTROYED)
    if blast != Blast.NONE and state.fighting:
        wreck.blast, wreck.threatens = blast, state.fighting


@compiled
def _is_caught(chance: int, dice: Dice) -> bool:
    if chance % 10:
        return roll_under(dice, Why.CAUGHT, 1000, chance, 1, 1) == 1
    return passes(dice, Why.CAUGHT, chance // 10)


@compiled
def _roll_blast_damage(setup: Setup, state: State, due: Aftermath, dice: Dice, log: Log) -> None:
    if due.blast == Blast.WARP:
        take_damage(setup, state, due.ship, total(dice, Why.BLAST, 1, 10), 0, False, log)
        return
    hits = past_own_shields(setup, state, due.ship, total(dice, Why.HITS, 1, 5), log)
    if hits:
        damage = total(dice, Why.BLAST, hits, 10) + hits * PLASMA_BONUS
        take_damage(setup, state, due.ship, damage, setup.designs[due.ship].armour, False, log)


@compiled
def roll_explosion(setup: Setup, state: State, due: Aftermath, dice: Dice, log: Log) -> None:
    match due.step:
        case Harm.CATASTROPHE_ROLL:
            _roll_catastrophe(setup, state, due.ship, dice, log)
        case Harm.CAUGHT_ROLL:
            chance = blast_chance(setup, state, due.ship, due.blast)
            is_caught = _is_caught(chance, dice)
            emit(log, EventKind.CAUGHT, due.ship, chance, is_caught)
            if is_caught:
                suffer(state, Harm.EVADE_ROLL, due.ship).blast = due.blast
        case Harm.EVADE_ROLL:
            test = piloting(setup, state, due.ship) - setup.rulings.blast_penalty
            evades = passes(dice, Why.EVADE, test)
            emit(log, EventKind.EVADED, due.ship, test, evades)
            if not evades:
                suffer(state, Harm.BLAST_ROLL, due.ship).blast = due.blast
        case _:
            _roll_blast_damage(setup, state, due, dice, log)
