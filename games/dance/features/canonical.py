"""What the solver may clear, because no later rule reads it."""

from ....rules.core import clear, compiled
from ..rules.codes import MAX_CREW, CriticalEffect, Fate, Harm, Period, Phase
from ..rules.records import Setup, State
from ..rules.rounds import place_of
from ..rules.sets import first, has, only, rest
from ..rules.ships import enemies_of, is_crippled, is_fighting

WORST_CRITICAL = 10  # in Population or Morale


@compiled
def canonicalise(setup: Setup, state: State) -> None:
    if state.period != Period.COMBAT:
        return
    turn, to_come = state.turn, _yet_to_act(state)
    may_fly = turn.phase < (Phase.ENDED if setup.rulings.close_actions else Phase.WEAPONS)
    to_fly = to_come | (only(turn.actor) if may_fly else 0)
    is_last_round = state.round_number >= setup.rulings.round_limit
    may_explode = _may_explode(setup, state)
    ships = setup.ships
    while ships:
        index, ships = first(ships), rest(ships)
        ship = state.ships[index]
        if ship.fate == Fate.GONE:
            clear(ship)
            ship.fate = Fate.GONE
        if not is_fighting(ship):
            continue
        # These two only set its chance of being caught in a blast, and the first overrides.
        ship.took_short_range &= may_explode
        ship.fired_at_long_range &= may_explode and not ship.took_short_range
        may_be_tested = to_fly & (only(index) | enemies_of(state, index)) != 0
        if not may_be_tested:
            ship.flank = 0
            ship.aid = ship.aid if may_explode else 0  # it helps to steer out of a blast
        if is_last_round and index != turn.actor and not has(to_come, index):
            ship.burning, ship.population_lost, ship.morale_lost = False, 0, 0
            ship.reloading = ship.reloading if may_be_tested else 0  # for parting fire
            if not to_come and not may_explode and _outlasts_the_guns(setup, state, index):
                ship.population = ship.morale = MAX_CREW
                ship.disabled = 0


@compiled
def _outlasts_the_guns(setup: Setup, state: State, index: int) -> bool:
    """Whether only the acting ship's guns are left, and they can't make this crew give in."""
    turn, ship, design = state.turn, state.ships[index], setup.designs[state.turn.actor]
    fittings = setup.designs[index].fittings
    if turn.phase != Phase.WEAPONS or not turn.fired or design.tubes | design.bays:
        return False
    if fittings.population_loss > 0 or fittings.morale_loss > 0:
        return False
    worst = ship.hull
    for number in range(design.weapon_count):
        is_double = design.weapons[number].effect == CriticalEffect.TWO_COMPONENTS
        worst += WORST_CRITICAL * (1 + is_double)
    return min(ship.population, ship.morale) > worst and not is_crippled(ship)


@compiled
def _yet_to_act(state: State) -> int:
    """The ships whose turns follow this one in the round."""
    ships = 0
    for place in range(place_of(state, state.turn.actor) + 1, state.order_count):
        ships |= only(state.order[place])
    return ships


@compiled
def _may_explode(setup: Setup, state: State) -> bool:
    """Only a blow to a crippled ship wrecks it. A duel ends first, unless a salvo is landing."""
    if setup.rulings.overkill or state.aftermath.step >= Harm.CATASTROPHE_ROLL:
        return True
    fighting, ships = 0, setup.ships
    while ships:
        index, ships = first(ships), rest(ships)
        ship = state.ships[index]
        if ship.threatens:
            return True
        if is_fighting(ship):
            fighting += 1
            if is_crippled(ship) or setup.designs[index].tubes:
                return True
    return fighting > 2
