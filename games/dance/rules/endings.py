"""How a fight ends, and who wins it."""

from ....rules.core import Log, clear, compiled, emit
from .codes import Blast, Ending, EventKind, Fate, Objective, Period, Side
from .combat.damage import forget_fight
from .records import Setup, State
from .sets import first, rest
from .ships import fighting_on, is_beaten, is_crippled, is_fighting, on_side


@compiled
def finish(setup: Setup, state: State, ending: Ending, log: Log) -> None:
    clear(state.turn)
    clear(state.task)
    clear(state.aftermath)
    ships = setup.ships
    while ships:
        ship, ships = state.ships[first(ships)], rest(ships)
        forget_fight(ship)
        ship.initiative, ship.threatens, ship.blast = 0, 0, Blast.NONE
    for place in range(state.order_count):
        state.order[place] = 0
    state.period, state.ending, state.order_count, state.volley_lost = Period.OVER, ending, 0, 0
    emit(log, EventKind.ENDED, ending)


@compiled
def is_side_beaten(state: State, side: int) -> bool:
    ships = fighting_on(state, side)
    while ships and is_crippled(state.ships[first(ships)]):
        ships = rest(ships)
    return ships == 0


@compiled
def ending_now(setup: Setup, state: State) -> Ending:
    """Whether the fight is decided, at a moment when nothing is pending."""
    quarry = state.ships[setup.quarry]
    if setup.objective == Objective.ESCAPE and not is_fighting(quarry):
        return Ending.ESCAPED if quarry.fate == Fate.GONE else Ending.NO_ESCAPE
    if setup.objective == Objective.HUNT and quarry.fate == Fate.GONE:
        return Ending.QUARRY_LOST
    is_caught = setup.objective == Objective.HUNT and is_beaten(quarry)
    has_won = is_caught or is_side_beaten(state, Side.NPC)
    if is_side_beaten(state, Side.PLAYERS):
        return Ending.BOTH_BEATEN if has_won else Ending.PLAYERS_BEATEN
    if is_caught:
        return Ending.QUARRY_CAUGHT
    return Ending.NPC_BEATEN if has_won else Ending.NONE


@compiled
def hull_kept(setup: Setup, state: State, side: int) -> tuple[int, int]:
    """The Hull that a side still has in the fight, and the Hull that its ships were built with."""
    kept, whole, ships = 0, 0, on_side(setup.ships, side)
    while ships:
        index, ships = first(ships), rest(ships)
        whole += setup.designs[index].hull
        kept += state.ships[index].hull if is_fighting(state.ships[index]) else 0
    return kept, whole


@compiled
def ending_at_limit(setup: Setup, state: State) -> Ending:
    match setup.objective:
        case Objective.ESCAPE:
            return Ending.NO_ESCAPE
        case Objective.SURVIVE:
            return Ending.SURVIVED
        case Objective.HUNT:
            return Ending.QUARRY_LOST
    ours, our_whole = hull_kept(setup, state, Side.PLAYERS)
    theirs, their_whole = hull_kept(setup, state, Side.NPC)
    lead = ours * their_whole - theirs * our_whole
    return Ending.LEVEL if lead == 0 else Ending.PLAYERS_AHEAD if lead > 0 else Ending.NPC_AHEAD


@compiled
def result(setup: Setup, state: State) -> float:
    if state.ending >= Ending.PLAYERS_BEATEN:
        return 0.0
    return 0.5 if state.ending >= Ending.BOTH_BEATEN else 1.0
