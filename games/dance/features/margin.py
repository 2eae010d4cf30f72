"""How far the players are ahead, by what each side has left."""

from ....rules.core import compiled
from ..rules.codes import Fate, Side
from ..rules.records import Setup, State
from ..rules.sets import first, rest
from ..rules.ships import on_side


@compiled
def _kept(setup: Setup, state: State, side: int) -> float:
    """Half of a ship's worth is its Hull, and half that it is afloat. One that left is saved."""
    kept, whole, ships = 0, 0, on_side(setup.ships, side)
    while ships:
        index, ships = first(ships), rest(ships)
        ship, built = state.ships[index], setup.designs[index].hull
        whole += 2 * built
        kept += built + ship.hull if ship.fate == Fate.FIGHTING or ship.fate == Fate.GONE else 0
    return kept / whole


@compiled
def margin(setup: Setup, state: State) -> float:
    return _kept(setup, state, Side.PLAYERS) - _kept(setup, state, Side.NPC)
