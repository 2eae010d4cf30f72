"""What a ship must roll under: for a special order or to brace, and in any other test."""

from ....rules.core import compiled
from .records import Setup, State
from .rulings import Rulings
from .ships import end_of, first_of, is_fighting, leadership_of, side_of
from .squadrons import first_among, formation_of

BEST_LEADERSHIP = 10


@compiled
def capped(rulings: Rulings, leadership: int) -> int:
    return min(BEST_LEADERSHIP, leadership) if rulings.command_modifiers else leadership


@compiled
def is_on_orders(state: State, index: int) -> bool:
    return state.ships[index].on_orders or state.ships[index].braced > 0


@compiled
def _best_of(setup: Setup, state: State, ships: int, modifier: int) -> int:
    best, is_under_fire = -BEST_LEADERSHIP, False
    while ships:
        index, ships = first_among(ships), ships & (ships - 1)
        best = max(best, leadership_of(setup.designs[index], state.ships[index]))
        is_under_fire |= state.ships[index].blast_markers > 0
    return best - modifier * is_under_fire


@compiled
def leadership_in_test(setup: Setup, state: State, index: int) -> int:
    """A squadron goes by its best."""
    return capped(setup.rulings, _best_of(setup, state, formation_of(setup, state, index), 0))


@compiled
def command_of(setup: Setup, state: State, index: int) -> int:
    """One less among blast markers, and one more if an enemy is on special orders."""
    if not setup.rulings.command_modifiers:
        return leadership_in_test(setup, state, index)
    enemy, has_contacts = 1 - side_of(index), False
    for other in range(first_of(enemy), end_of(setup, enemy)):
        has_contacts |= is_fighting(state, other) and is_on_orders(state, other)
    best = _best_of(setup, state, formation_of(setup, state, index), 1)
    return capped(setup.rulings, best + has_contacts)
