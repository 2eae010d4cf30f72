"""What the solver may clear, because no later rule reads it."""

from ....rules.core import clear, compiled
from ..rules.codes import Critical, Fate, Phase, ShipType, SpecialOrder
from ..rules.markers import remove_marker
from ..rules.records import Design, Setup, Ship, State
from ..rules.ships import end_of, first_of, halves_guns, is_on_the_table


@compiled
def canonicalise(setup: Setup, state: State) -> None:
    if state.phase == Phase.ROLL_OFF:
        return
    is_last_round = state.round_number >= setup.rulings.round_limit
    is_last_turn = is_last_round and state.side != state.first
    shields_matter = state.phase <= Phase.SHOOTING or _may_explode(setup, state)
    for side in range(2):
        for index in range(first_of(side), end_of(setup, side)):
            ship = state.ships[index]
            if ship.fate == Fate.LEFT:
                hits = ship.hits
                clear(ship)
                ship.fate, ship.hits = Fate.LEFT, hits
            if not shields_matter:
                ship.shields_used = 0
            if side == state.side:
                _clear_own_turn(setup.designs[index], state, ship, is_last_round)
            elif is_last_turn:
                # It will never launch again, and its fires may have had their last end phase.
                ship.loaded = ship.craft_ready = False
                ship.criticals[Critical.FIRE] *= setup.rulings.both_sides_repair
    if is_last_turn and state.phase == Phase.END:
        while state.marker_count:
            remove_marker(state, state.marker_count - 1)


@compiled
def _may_explode(setup: Setup, state: State) -> bool:
    """After the shooting, only a wreck's blast can test a ship's shields."""
    for side in range(2):
        for index in range(first_of(side), end_of(setup, side)):
            ship, is_capital = state.ships[index], setup.designs[index].type == ShipType.CAPITAL
            if ship.due.blast or ship.fate == Fate.HULK or (is_capital and is_on_the_table(ship)):
                return True
    return False


@compiled
def _clear_own_turn(design: Design, state: State, ship: Ship, is_last_round: bool) -> None:
    if state.phase == Phase.MOVEMENT and not ship.acted:
        return
    # Once a ship has moved, its order matters only for what it does to its guns.
    if ship.order == SpecialOrder.RELOAD or design.gun_count == 0:
        ship.order = SpecialOrder.NONE
    elif halves_guns(ship.order):
        ship.order = SpecialOrder.RETROS
    has_fired = state.phase > Phase.SHOOTING or (state.phase == Phase.SHOOTING and ship.acted)
    if is_last_round and has_fired:
        ship.loaded, ship.braced = False, min(ship.braced, 2 if state.side == state.first else 1)
